"""Singapore, as the engine sees it."""

from collections.abc import Sequence

from straits.board.paths import StepCost, Way
from straits.rules.core.actions import Referee
from straits.rules.core.components import Kit, Option, Placement
from straits.rules.core.errors import Fault
from straits.rules.core.overlays import Overlay
from straits.rules.core.rules import Chart, Rules, Sight, Stock
from straits.rules.core.views import Face, SideView, UnitView
from straits.rules.singapore import (
    actions,
    charts,
    counters,
    faults,
    overlays,
    placing,
    referee,
    sequence,
    sight,
)
from straits.rules.singapore.arrivals import Arrivals, Arrive
from straits.rules.singapore.bases import Displace
from straits.rules.singapore.battle import Advance, Aftermath, Defend
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.combat import Combat
from straits.rules.singapore.force_z import ForceZ
from straits.rules.singapore.losses import Losses, Toll
from straits.rules.singapore.march import March
from straits.rules.singapore.movement import Movement
from straits.rules.singapore.party import Party
from straits.rules.singapore.retreat import Defeat, Retreat
from straits.rules.singapore.state import COMMONWEALTH, JAPAN, State
from straits.rules.singapore.supply import Supply
from straits.rules.singapore.tables import Tables, Terms
from straits.rules.singapore.works import Repairs


class Singapore(Rules[Campaign]):
    id = "singapore"
    title = "Singapore: Malaya, 1941-42"
    map = "malaya"
    sides = (SideView(JAPAN, "Japan", "#b5352b"), SideView(COMMONWEALTH, "Commonwealth", "#2f5d8c"))
    options = (
        Option(
            "revised-stacking",
            "Revised stacking",
            "Count units in a hex. Off, count their stacking points.",
        ),
        Option(
            "revised-air",
            "Revised air units",
            "Aircraft stand on bases on the map. Off, each side has air points.",
        ),
    )
    actions = actions.ALL
    state = State
    tables = Tables
    terms = Terms
    kinds = faults.VALUES
    steps = (
        *(Advance, Arrive, Combat, Defend, Displace, ForceZ, Losses, Movement, Retreat),
        *(Aftermath, Arrivals, Defeat, March, Repairs, Supply, Toll),
        *(sequence.AssaultRound, sequence.Begin, sequence.Turn),
    )

    def table(self, kit: Kit, seed: int) -> Campaign:
        return Campaign(kit, seed)

    def begin(self, table: Campaign) -> None:
        sequence.begin(table)

    def sight(self, table: Campaign, side: str) -> Sight:
        return sight.sight(table, side)

    def setup_faults(self, table: Campaign) -> list[Fault]:
        return faults.setup_faults(table)

    def state_faults(self, table: Campaign) -> list[Fault]:
        return faults.state_faults(table)

    def charts(self, table: Campaign) -> list[Chart]:
        return charts.charts(table)

    def travel(self, table: Campaign) -> StepCost:
        sequence.lay_out(table)
        infantry = Party(table, (), COMMONWEALTH, "", 0, False, (), False, set(), ())

        def steps(came_from: str | None, hex: str) -> list[tuple[str, float]]:
            roads = table.board.along("road", hex, came_from)
            ways = table.crossings.get(hex, {}).items()
            costs = ((to, infantry.cost(hex, crossing, to in roads)) for to, crossing in ways)
            return [(to, cost) for to, cost in costs if isinstance(cost, int)]

        return steps

    def date(self, table: Campaign, turn: int) -> str:
        return sequence.date(table, turn)

    def faces(self, kit: Kit, unit: str) -> tuple[Face, ...]:
        return counters.faces(kit, unit)

    def placed(self, kit: Kit, units: Sequence[str], at: str) -> dict[str, Placement]:
        return placing.placed(kit, units, at)

    def scheduled(self, kit: Kit, units: Sequence[str], turn: int) -> dict[str, Placement]:
        return placing.scheduled(kit, units, turn)

    def referee(self, table: Campaign, side: str, ruling: Referee) -> None:
        referee.rule_on(table, side, ruling)

    def stock(self, kit: Kit) -> list[Stock]:
        return [
            Stock("Japanese/control", 16, JAPAN, "Allied/control", COMMONWEALTH),
            Stock("Prepared/position", 12, COMMONWEALTH),
            Stock("Bridge/blown", 12),
            Stock("Out of/supply", 10),
            Stock("1 step/lost", 16, back="2 steps/lost"),
        ]

    def fare(self, table: Campaign, by: str, way: Way) -> str:
        return overlays.fare(table, by, way)

    def effects(self, table: Campaign, hex: str) -> list[tuple[str, str]]:
        return list(overlays.effects(table, hex))

    def overlays(self, table: Campaign, side: str) -> list[Overlay]:
        return list(overlays.overlays(table, side))

    def pose(self, table: Campaign, units: Sequence[UnitView]) -> None:
        overlays.pose(table, units)

    def milestones(self, table: Campaign) -> dict[str, int]:
        never = table.kit.setup.last_turn + 1
        return {
            table.board.places(hex)[0].name: table.state.captured.get(hex, never)
            for hex in table.tables.sites.milestones
            if hex not in table.kit.hexes(table.terms.japan_holds)
        }
