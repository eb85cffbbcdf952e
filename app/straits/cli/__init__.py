"""Starts the `straits` command: opens the window, or runs one of the other commands."""

import gc
import io
import sys
from pathlib import Path
from typing import NoReturn

from straits.cli.errors import CommandError, require_qt
from straits.files.errors import FaultyFile, FileError
from straits.ui import import_qt

COMMANDS = (
    "scenarios",
    "games",
    "inspect",
    "route",
    "render",
    "report",
    "print",
    "import",
    "export",
    "share",
    "check",
    "setup",
    "simulate",
    "mail",
)


def main(arguments: list[str] | None = None) -> NoReturn:
    words = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may have letters that the terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if words[:1] == ["--window"] and len(words) < 3:
            # For a desktop's launcher, which has no terminal: the window refuses a bad file.
            sys.exit(_play(Path(words[1]) if words[1:] else None, check=False))
        if len(words) < 2 and not any(w in COMMANDS or w.startswith("-") for w in words):
            sys.exit(_play(Path(words[0]) if words else None))
        # Imported late, so that opening the window does not wait for the other commands.
        from straits.cli.commands import app

        app(words, prog_name="straits")
    except (FileError, CommandError) as error:
        print(f"straits: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        from straits.control.error_report import ErrorReport

        apology = "an unexpected error stopped the command. To report it, copy these details."
        print(f"straits: {apology}\n\n{ErrorReport.of(error).details}", end="", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.enable()
    sys.exit(0)


def _play(path: Path | None, check: bool = True) -> int:
    # Launch makes much that lasts and little rubbish. The window turns collection on again.
    gc.disable()
    from straits.files import parsing
    from straits.files.maps import is_map_file, load_board
    from straits.files.pictures import is_picture, read_picture
    from straits.files.saves import open_game
    from straits.rules.engine.words import suggestion

    game = None
    # The window itself takes a picture, a map, a shared game, a turn file and a VASSAL module.
    if path and check and is_picture(path):
        read_picture(path)
    elif path and check and is_map_file(path):
        load_board(str(path))
    elif (
        path
        and check
        and not (
            parsing.archive_kind(path) in ("game", "turn")
            or (path.suffix.lower() == ".vmod" and path.is_file())
        )
    ):
        if not path.exists() and (hint := suggestion(str(path), COMMANDS)):
            raise CommandError(f"{path}: there is no such command or file.{hint}")
        try:
            game = open_game(path)
        except FaultyFile:
            if parsing.load(path)[0] != "setup":
                raise
            from straits.control.editing.document import SetupDocument

            SetupDocument.open(path)  # One that only breaks rules opens in the editor.
    require_qt(windowed=True)
    import_qt()
    from straits.ui.window.app import run

    return run(path, game)
