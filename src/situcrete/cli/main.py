"""The `situcrete` command."""

import gc
import io
import os
import sys
from typing import Any, NoReturn

import click

from situcrete.cli.app import app
from situcrete.cli.job_command import JobCommand
from situcrete.cli.starters import examples, firm, template
from situcrete.commands import FAMILIES, jobs_for
from situcrete.core.errors import InputError
from situcrete.core.settings import as_flag, flag_of
from situcrete.core.version import __version__
from situcrete.files.disk import NOT_WRITTEN

FAILED, BAD_INPUT = 1, 2
# With Python's usual 700, a fifth of a short run goes on searching freshly imported modules for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class Commands(click.Group):
    """Lists commands in the order of work, and turns bad input into one message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            lines = (
                "".join(letter if letter.isprintable() else " " for letter in line)
                for line in error.lines(flag_of, as_flag)
            )
            click.echo("Error: " + "\n".join(lines), err=True)
            ctx.exit(FAILED if error.notices[0].code == NOT_WRITTEN else BAD_INPUT)


def build(first_word: str = "") -> click.Group:
    """The command line. Given the `first_word` that was typed, it may hold only the jobs that go with it."""
    root = Commands(
        "situcrete",
        help="Strength and stiffness of concrete in place, and how far to trust them.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    click.version_option(__version__, prog_name="situcrete")(root)
    groups = {"": root}
    for job in jobs_for(first_word):
        family, _, name = job.command.rpartition(" ")
        if family not in groups:
            groups[family] = Commands(family, help=FAMILIES[family], short_help=FAMILIES[family])
            root.add_command(groups[family])
        groups[family].add_command(JobCommand(job), name)
    for command in (template, examples, firm, app):
        root.add_command(command)
    return root


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old Windows console cannot print every name
    try:
        try:
            # Click would take a pattern such as --sensors "S2*" for files' names, on Windows.
            build("".join(sys.argv[1:2]))(prog_name="situcrete", windows_expand_args=False)
        finally:
            gc.freeze()  # so that Python does not search it all for garbage as it exits
            sys.stdout.flush()
    except MemoryError:
        _fail("There is not enough memory. Close other programs, or split the file.")
    except OSError as error:
        # Python would try to write what is left once more, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(f"The output cannot be written ({error.strerror}).")


def _fail(message: str) -> NoReturn:
    click.echo(f"Error: {message}", err=True)
    sys.exit(FAILED)
