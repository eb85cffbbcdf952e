"""The two sides of a counter, and the markers."""

from straits.rules.core.components import Kit
from straits.rules.core.rules import Stock
from straits.rules.core.views import Face
from straits.rules.singapore.state import AIR, COMMONWEALTH, JAPAN


def faces(kit: Kit, id: str) -> tuple[Face, ...]:
    counter = kit.counters[id]
    formation, air = kit.sheet.formations[counter.formation], counter.kind == AIR
    names = "attack", "defence", "range" if air else "movement"

    def face(values: dict[str, int], reverse: bool) -> Face:
        return Face(
            counter.label,
            counter.symbol or counter.kind,
            "-".join(str(values.get(name, 0)) for name in names),
            formation.fill,
            formation.ink,
            formation.accent,
            counter.size,
            dots=0 if air or kit.options["revised-stacking"] else values.get("stacking", 0),
            reverse=reverse,
        )

    front = face(counter.values, False)
    return (
        (front, face(counter.values | counter.reduced, True))
        if air or counter.reduced
        else (front,)
    )


def stock(kit: Kit) -> list[Stock]:
    """The markers for play on paper."""
    return [
        Stock("Japanese/control", 16, JAPAN, "Allied/control", COMMONWEALTH),
        Stock("Prepared/position", 12, COMMONWEALTH),
        Stock("Bridge/blown", 12),
        Stock("Out of/supply", 10),
        Stock("1 step/lost", 16, back="2 steps/lost"),
    ]
