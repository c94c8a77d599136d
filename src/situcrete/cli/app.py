"""The command that opens the page."""

import signal
import threading
from contextlib import suppress
from pathlib import Path

import click

_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # the last two come from a closed terminal, by system


@click.command(short_help="Open a page on this computer that does every job.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port. By default, the last used.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option("--folder", type=Path, metavar="FOLDER", help="Keep the projects here, not in your own folder.")
def app(port: int, no_browser: bool, folder: Path | None) -> None:
    """Open a page on this computer that does every job. It works offline and sends nothing anywhere."""
    import webbrowser

    from situcrete.web.server import serving

    # Each then unwinds as Ctrl+C does, which deletes the temporary files.
    for stop in signal.Signals:
        if stop.name in _STOPS and (stop.name != "SIGHUP" or signal.getsignal(stop) != signal.SIG_IGN):
            signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), serving(port, folder) as (address, run):
        click.echo(f"situcrete is at {address} (press Ctrl+C to stop)")  # echo flushes
        click.echo("Keep this window open while you use the page.")
        if not no_browser:
            # Some browsers return only once they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        run()
