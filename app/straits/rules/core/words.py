"""Small helps for the sentences that rules write."""

from collections.abc import Iterable


def listed(names: Iterable[str], joint: str = "and") -> str:
    """Such as "A, B and C"."""
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 step" or "2 steps"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
