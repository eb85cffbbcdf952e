"""Describes an error that the program did not expect, for a bug report."""

import platform
import traceback

from msgspec import Struct

from straits.version import VERSION


class ErrorReport(Struct, frozen=True):
    """Holds what may safely be shown and copied of an unexpected error."""

    kind: str
    """The error's class."""
    place: str
    """The same each time that one fault recurs."""
    details: str
    """The versions and the traceback. An error's own words are left out: they may tell a secret."""

    @classmethod
    def of(cls, error: BaseException, *libraries: str) -> "ErrorReport":
        frames = traceback.extract_tb(error.__traceback__)
        kind = type(error).__name__
        place = f"{kind} {frames[-1].filename}:{frames[-1].lineno}" if frames else kind
        versions = f"Straits {VERSION}", f"Python {platform.python_version()}", *libraries
        trace = "\nWhich led to:\n\n".join(map(_trace, _chain(error)))
        return cls(kind, place, f"{', '.join(versions)}\n{platform.platform()}\n\n{trace}")


def _chain(error: BaseException) -> list[BaseException]:
    """Returns the errors that led to this one, the first of them first, and then this one."""
    chain = [error]
    while (cause := chain[0].__cause__ or chain[0].__context__) and cause not in chain:
        chain.insert(0, cause)
    return chain


def _trace(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    words = f": {error}" if isinstance(error, ImportError) else ""  # Names a library, and no more.
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{words}\n"
