"""The commands that take a setup to a spreadsheet and back."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from straits.cli.refusal import Refusal
from straits.files import documents, scenarios, spreadsheets
from straits.files.errors import FaultyFile
from straits.files.setup_writing import save_setup
from straits.files.text import printable

app = typer.Typer(help="Take a setup's units to a spreadsheet and back.", rich_markup_mode=None)


@app.command("export")
def export_units(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FILE")],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .csv file.")],
) -> None:
    """Write a setup's units as CSV."""
    spreadsheets.export_units(scenarios.well_formed(source).setup, out)


@app.command("import")
def import_units(
    sheet: Annotated[Path, typer.Argument(metavar="IN.csv|IN.xlsx")],
    base: Annotated[str, typer.Option(metavar="SCENARIO|FILE", help="Gives all but the units.")],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .toml file.")],
) -> None:
    """Make a setup from a spreadsheet of units."""
    if out.suffix.lower() != ".toml":
        raise Refusal(f"{out}: a setup is written as TOML, so the name must end in .toml.")
    setup = spreadsheets.import_units(sheet, scenarios.well_formed(base).setup)
    save_setup(out, setup, documents.read_text(scenarios.find_setup(base)[0]))
    try:
        scenarios.load_kit(out, {})
    except FaultyFile as faulty:
        heading = f"straits: warning: {out} is written, but cannot be played until this is mended:"
        print(heading, *map(printable, faulty.faults), sep="\n  ", file=sys.stderr)
