"""Counters as they lie in the box."""

from typing import Any

from straits.rules.core.components import Kit
from straits.rules.core.rules import Rules
from straits.rules.core.views import Face, UnitView

TRAY = "Tray"


def in_the_tray(rules: Rules[Any], kit: Kit, id: str, turned: bool = False) -> UnitView:
    counter = kit.counters[id]
    if formation := kit.sheet.formations.get(counter.formation):
        face = rules.faces(kit, id)[-1 if turned else 0]
    else:
        face = Face(counter.label, "unknown", "", "#d9d9d9", "#222222", "#ffffff")
    name = formation.name if formation else ""
    return UnitView(id, counter.name, counter.side, counter.kind, None, face, name, box=TRAY)
