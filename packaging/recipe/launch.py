"""Starts the programs in a bundle."""

import contextlib
import ctypes
import io
import multiprocessing
import subprocess
import sys
from pathlib import Path

ERROR_ICON = 0x10
ALERT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run"


def main() -> None:
    from straits import cli

    from_finder = sys.platform == "darwin" and not sys.argv[1:] and not sys.stderr.isatty()
    if Path(sys.executable).stem != "straits-window" and not from_finder:
        cli.main()
    # There is no terminal, so what the program would print there is kept for a message box.
    with contextlib.redirect_stderr(io.StringIO()) as printed:
        try:
            cli.main(["--window", *sys.argv[1:2]])
        except SystemExit as ending:
            if ending.code:
                show_failure(printed.getvalue())
            raise


def show_failure(cause: str) -> None:
    """Shows the system's own message box, since it may be Qt that has failed."""
    title = "Straits could not start"
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, cause, title, ERROR_ICON)
    else:
        subprocess.call(["osascript", "-e", ALERT, title, cause])


if __name__ == "__main__":
    # A worker process is this same program, started again. It goes no further than this line.
    multiprocessing.freeze_support()
    main()
