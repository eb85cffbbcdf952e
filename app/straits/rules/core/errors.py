"""How the rules say no."""

import msgspec


class IllegalAction(ValueError):
    """An action that the rules refuse. `rule` is the id of the rulebook entry that says so."""

    def __init__(self, reason: str, rule: str = "core.actions") -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule


class Fault(msgspec.Struct, frozen=True):
    """Something wrong with a setup or a position."""

    text: str
    rule: str = ""
    hex: str = ""
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text
