"""The calendar."""

import datetime

from straits.rules.indian_ocean.ocean import WATCHES, Ocean

HOURS_A_TURN = 24 // len(WATCHES)


def watch(turn: int) -> str:
    return WATCHES[(turn - 1) % len(WATCHES)]


def when(c: Ocean, turn: int) -> str:
    """Such as "5 Apr, morning"."""
    day = c.terms.first_day + datetime.timedelta(days=(turn - 1) // len(WATCHES))
    return f"{day.day} {day:%b}, {watch(turn).lower()}"
