"""Runs `straits import` and `straits export`, which take a game from VASSAL and to it."""

from pathlib import Path
from typing import Annotated

import typer

from straits.cli.errors import CommandError, check_side, require_qt
from straits.files.errors import printable
from straits.files.saves import open_game


def import_module(
    module: Annotated[Path, typer.Argument(metavar="IN.vmod")],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="FOLDER", help="A new folder.")],
    board: Annotated[
        str, typer.Option(metavar="NAME", help="The board to take; the main one if left out.")
    ] = "",
    onto: Annotated[
        str, typer.Option(metavar="SCENARIO", help="Lay the pictures on this game instead.")
    ] = "",
) -> None:
    """Make a map, counters and a setup from a VASSAL module."""
    require_qt(windowed=False)
    from straits.files.vassal import importing
    from straits.ui.vassal.import_painter import QtImportPainter

    setup, notes = importing.import_module(module, out, QtImportPainter(), board, onto)
    print(printable(f"{notes}\n\nThe setup is {setup}"))


def export_module(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FILE")],
    out: Annotated[Path, typer.Option("-o", "--out", help="A .vmod file.")],
    side: Annotated[str | None, typer.Option(help="Show what this side knows.")] = None,
) -> None:
    """Make a VASSAL module of a scenario, a setup or a saved position."""
    game = open_game(source)
    if not game.data.board.hexes:
        raise CommandError(f"{source} is played without a map, and a module needs one.")
    side = check_side(game, side, needed=game.secrets)
    require_qt(windowed=False)
    from straits.files.vassal.exporting import is_anothers_module
    from straits.ui.vassal import module_export

    if is_anothers_module(out):
        raise CommandError(f"{out}: Straits did not make this module. Give another name.")
    module_export.export_module(game.data, game.view(side or game.sides[0]), out)
