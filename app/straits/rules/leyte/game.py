"""Leyte Gulf, as the engine sees it."""

from straits.rules.core.components import Kit, Option
from straits.rules.core.errors import Fault
from straits.rules.core.overlays import Overlay
from straits.rules.core.rules import Chart, Sight, Stock
from straits.rules.core.views import Face
from straits.rules.leyte import actions, air, battle, charts, counters, faults, sequence, sight
from straits.rules.leyte.gulf import Gulf
from straits.rules.leyte.orders import Launch, Plot, Sail
from straits.rules.leyte.state import State
from straits.rules.leyte.tables import Tables, Terms
from straits.rules.naval.game import NavalRules
from straits.rules.naval.state import ADJECTIVE, ALLIES, JAPAN


class Leyte(NavalRules[Gulf]):
    id = "leyte"
    title = "Leyte Gulf: October 1944"
    map = "leyte"
    options = (
        Option(
            sequence.SECOND_CARRIER,
            "Japan's second carrier",
            "With stronger air forces. It gives the Allies points.",
            default=False,
        ),
    )
    actions = actions.ALL
    state = State
    tables = Tables
    terms = Terms
    kinds = faults.VALUES
    steps = (
        *(Launch, Plot, Sail, battle.Fire, battle.Pursue, battle.Stand),
        *(battle.Engage, battle.Firing, battle.Round, battle.RoundEnd, sequence.AfterBattles),
        *(sequence.Battles, sequence.Impulse, sequence.Move, sequence.Turn, sequence.TurnEnd),
    )

    def table(self, kit: Kit, seed: int) -> Gulf:
        return Gulf(kit, seed)

    def begin(self, table: Gulf) -> None:
        sequence.begin(table)

    def sight(self, table: Gulf, side: str) -> Sight:
        return sight.sight(table, side)

    def setup_faults(self, table: Gulf) -> list[Fault]:
        return faults.setup_faults(table)

    def charts(self, table: Gulf) -> list[Chart]:
        return charts.charts(table)

    def date(self, table: Gulf, turn: int) -> str:
        return table.when(turn)

    def faces(self, kit: Kit, unit: str) -> tuple[Face, ...]:
        return counters.faces(kit, unit)

    def stock(self, kit: Kit) -> list[Stock]:
        return [
            *(Stock(f"Marker/{n}", 1, JAPAN) for n in range(1, kit.tables["markers"] + 1)),
            *(Stock(f"Force/{n}", 1, ALLIES) for n in range(1, 9)),
            Stock("Beach-/head", 1, ALLIES),
        ]

    def effects(self, table: Gulf, hex: str) -> list[tuple[str, str]]:
        effects = [("Ships", "1 hex an impulse" if hex in table.board.sea else "Cannot enter")]
        if hex in table.bases:
            effects.append(("Base", ADJECTIVE[table.bases[hex]]))
        if hex in table.sites:
            effects.append(("Points a transport a day", str(table.sites[hex])))
        return effects

    def overlays(self, table: Gulf, side: str) -> list[Overlay]:
        reach: dict[str, frozenset[str]] = {}
        for unit in table.squadrons(side):
            if (hex := table.station(unit)) in table.board:
                disc = table.seas.within(hex, air.reach(table, unit))
                reach[hex] = reach.get(hex, frozenset()).union(disc)
        return [Overlay.air_range(reach, air.RANGE)]

    def milestones(self, table: Gulf) -> dict[str, int]:
        never = table.kit.setup.last_turn + 1
        names = ("Landing", "Surface battle", "Landing site reached")
        return {name: table.state.firsts.get(name, never) for name in names}
