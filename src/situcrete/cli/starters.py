"""Commands that give a new user something to start from."""

from pathlib import Path

import click

from situcrete.commands import all_jobs
from situcrete.core.errors import InputError
from situcrete.files.disk import check_targets, make_folder, write_whole
from situcrete.jobs.job import EXAMPLES


@click.command(short_help="Write a workbook to fill in.")
@click.argument("job", nargs=-1, required=True)
@click.option("--output", "-o", type=Path, metavar="FILE", help="Where to write it (.xlsx).")
def template(job: tuple[str, ...], output: Path | None) -> None:
    """Write a workbook to fill in for JOB, such as "assess" or "maturity calibrate"."""
    from situcrete.report.template import template_bytes

    tables = {name: known.inputs[0] for name, known in all_jobs().items() if known.inputs[0].template}
    # "maturity" alone means the first of its commands.
    typed = " ".join(job).lower()
    command = next(
        (name for name in tables if typed in (name, name.replace(" ", "-"), name.split()[0])), None
    )
    if command is None:
        raise InputError(f'There is no template for "{" ".join(job)}"', f"Choose from: {', '.join(tables)}")
    target = output or Path(f"{command.replace(' ', '-')}-template.xlsx")
    if target.suffix.lower() != ".xlsx":
        raise InputError("A template is a workbook", "End its name in .xlsx", file=target.name)
    if target.exists():
        raise InputError(
            "The file exists, and may hold readings", "Choose another name with --output", file=target.name
        )
    table = tables[command]
    write_whole(
        target, template_bytes(table.template, table.schema.quantities if table.schema else table.quantities)
    )
    click.echo(f"Wrote {target}")


@click.command(short_help="Copy the example files into a folder.")
@click.argument("folder", type=Path, default="situcrete-examples")
def examples(folder: Path) -> None:
    """Copy the example files into FOLDER. Files that are there already are kept."""
    for path in sorted(EXAMPLES.rglob("*")):
        target = folder / path.relative_to(EXAMPLES)
        if path.is_file() and not target.exists():
            make_folder(target.parent)
            write_whole(target, path.read_bytes())
    click.echo(f"The examples are in {folder}")


@click.command(short_help="Enter your firm's details once, for every report.")
@click.option("--name", required=True, help="The firm's name.")
@click.option("--address", default="", help="Its address, on one line.")
@click.option("--logo", type=Path, metavar="FILE", help="Its logo, as PNG or JPEG.")
@click.option("--instrument", multiple=True, help="An instrument and its last check. May be repeated.")
@click.option("--output", "-o", type=Path, default="firm.json", metavar="FILE", help="Where to write them.")
def firm(name: str, address: str, logo: Path | None, instrument: tuple[str, ...], output: Path) -> None:
    """Save your firm's details. Give the file to any job as --firm, or name it in SITUCRETE_FIRM."""
    from situcrete.files.letterhead import Letterhead, open_logo
    from situcrete.files.saved import document_bytes, saved_kind

    check_targets([output], [logo] if logo else [])
    if output.exists() and saved_kind(output) != "firm":
        raise InputError("The file exists, and is not a firm's", "Choose another name", file=output.name)
    details = Letterhead(name, address, instrument, open_logo(logo) if logo else None)
    write_whole(output, document_bytes(details.document()))
    click.echo(f"Wrote {output}")
