"""An error that the program did not expect, described for a report."""

import platform
import traceback
from dataclasses import dataclass

from straits.version import VERSION


@dataclass(frozen=True, slots=True)
class Mishap:
    kind: str
    """The error's class, which unlike its words cannot name a hidden unit."""
    place: str
    """The same each time that one fault recurs."""
    details: str

    @classmethod
    def of(cls, error: BaseException, *libraries: str) -> "Mishap":
        frames = traceback.extract_tb(error.__traceback__)
        kind = type(error).__name__
        place = f"{kind} {frames[-1].filename}:{frames[-1].lineno}" if frames else kind
        versions = f"Straits {VERSION}", f"Python {platform.python_version()}", *libraries
        trace = "".join(traceback.format_exception(error))
        return cls(kind, place, f"{', '.join(versions)}\n{platform.platform()}\n\n{trace}")
