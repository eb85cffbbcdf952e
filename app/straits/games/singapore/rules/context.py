"""What every rule of Singapore is given, with its answers to the shared land rules."""

from collections.abc import Iterator, Sequence, Set

from straits.games.singapore.rules.lookups import FERRY, RIVER, STRAIT, SingaporeLookups
from straits.games.singapore.rules.state import ARMOUR, COMMONWEALTH, ENEMY, JAPAN
from straits.rules.land.context import CombatEffect, DeclaredAttack, HexsideCrossing
from straits.rules.land.rule_ids import Refusal

_COMBAT, _STRAIT = "singapore.combat", "singapore.strait"
_ROAD_ONLY = Refusal("Armour enters such ground only by road.", "singapore.terrain")
_NO_BRIDGE = Refusal("Armour crosses a river only by a bridge.", "singapore.bridges")
_NO_BRIDGEHEAD = Refusal("Armour is ferried over the strait only to join a friend.", _STRAIT)
_NO_BOATS = Refusal("The assault boats come up on the turn after Johore Bahru falls.", _STRAIT)


class SingaporeContext(SingaporeLookups):
    """Holds one game of Singapore, and says how its ground and its armies bear on the rules."""

    must_stop = Refusal("Crossing the strait is a whole move, from the shore.", _STRAIT)
    what_closes_railways = (
        "Enemy units, their zones of control, their towns and blown bridges all close it."
    )

    def optional_unit_price(self, side: str) -> int:
        return self.tables.points.optional_unit[side]

    @property
    def shells_left(self) -> int | None:
        """Gives for how many rounds Japan has shells, with this one, if there is a limit."""
        over = self.state.turn - self.data.setup.first_turn + self.state.assault_rounds
        return self.terms.shells - over if self.terms.shells else None

    @property
    def last_round(self) -> int:
        """Gives the round after which this turn ends, if the island is assailed."""
        return min(
            self.terms.rounds, self.state.round - 1 + (self.shells_left or self.terms.rounds)
        )

    def scores_for_holding(self, side: str, hex: str) -> bool:
        terms, city = self.terms, self.tables.sites.singapore
        places = *terms.objectives, *terms.round_objectives, terms.reservoirs, city
        return side == COMMONWEALTH and hex in places

    def wins_by_entering(self, side: str, hex: str) -> bool:
        return side == JAPAN and hex == self.tables.sites.singapore

    def zones_felt(self, units: Sequence[str]) -> Set[str]:
        if all(map(self.infiltrates, units)):
            return self.zone_felt_by_infiltrators()
        return self.zone(ENEMY[self.side(units[0])])

    def holds(self, side: str, hex: str) -> bool:
        return self.state.control.get(hex) == side or hex in self.occupied(side)

    # Movement.

    @property
    def in_first_movement_phase(self) -> bool:
        return self.state.phase == "movement" and self.state.round == 1

    def allowance(self, unit: str) -> int:
        points, limits = self.supplied_value(unit, "movement", halves=True), self.tables.movement
        if self.state.phase == "exploitation":
            return min(points, limits.exploitation)
        return min(points, limits.assault_round) if self.state.round > 1 else points

    def phase_refusal(self, unit: str) -> Refusal | None:
        state = self.state.units[unit]
        if self.state.phase in ("exploitation", "pursuit") and not state.exploits:
            return Refusal("Only units that have just won a hex exploit.", "singapore.exploitation")
        # A unit that has left the inset in this phase may finish its move.
        if self.state.round > 1 and not (state.spent or self.board.on_inset(self.hex(unit))):
            reason = "Only units on the inset act in an assault round."
            return Refusal(reason, "singapore.assault-rounds")
        return None

    def water_refusal(self, side: str, crossing: HexsideCrossing) -> Refusal | None:
        """Says why a side can neither move nor attack over a hexside yet, if it cannot."""
        if crossing.feature != STRAIT or side != JAPAN or self.has_bridge(crossing):
            return None
        too_soon = self.state.captured.get(self.tables.sites.strait_staging) == self.state.turn
        return _NO_BOATS if too_soon else None

    def armour_refusal(self, crossing: HexsideCrossing, by_road: bool) -> Refusal | None:
        """Says why armour cannot enter or attack a hex this way, if it cannot."""
        if crossing.feature == RIVER and not self.has_bridge(crossing):
            return _NO_BRIDGE
        return None if by_road or self.ground[crossing.to].armour else _ROAD_ONLY

    def terrain_cost(
        self, side: str, kinds: Set[str], crossing: HexsideCrossing, by_road: bool
    ) -> int | Refusal:
        costs, armour = self.tables.movement, ARMOUR in kinds
        wet = "" if not crossing.feature or self.has_bridge(crossing) else crossing.feature
        if wet == STRAIT:
            if armour and crossing.to not in self.occupied(side):
                return _NO_BRIDGEHEAD
            return self.water_refusal(side, crossing) or self.whole_move
        if armour and (refusal := self.armour_refusal(crossing, by_road)):
            return refusal
        if wet:
            return self.ground[crossing.to].cost + (costs.ferry if wet == FERRY else costs.river)
        ground = self.ground[crossing.to]
        return costs.road + ground.winding if by_road else ground.cost

    def rail_units(self, side: str) -> int | Refusal:
        if side == JAPAN and self.state.turn == 1:
            return Refusal("Japan may not move by rail on turn 1.", "singapore.first-turn-rail")
        return self.tables.movement.rail_units[side]

    # Combat.

    def attack_refusal(self, unit: str, hex: str) -> Refusal | None:
        state = self.state.units[unit]
        if state.beach == hex:
            return None
        if not state.hex or hex not in self.crossings[state.hex]:
            return self.not_next_to_it
        if state.busy:
            return Refusal("It has already fought, gone by rail, dug in or refitted.", _COMBAT)
        crossing = self.crossings[state.hex][hex]
        if refusal := self.phase_refusal(unit) or self.water_refusal(self.side(unit), crossing):
            return refusal
        if self.counters[unit].kind != ARMOUR:
            return None
        if self.needs_boats(crossing):
            return Refusal("Armour does not attack across open water.", _STRAIT)
        return self.armour_refusal(crossing, hex in self.board.route_exits("road", state.hex))

    def lacks_water(self, hex: str) -> bool:
        """Tells whether a hex is on the island while Japan holds the reservoirs."""
        return self.state.control.get(self.terms.reservoirs) == JAPAN and self.on_island(hex)

    def combat_effects(self, battle: DeclaredAttack) -> Iterator[CombatEffect]:
        hex, values, units = battle.hex, self.tables.combat.modifiers, self.state.units
        defenders = self.occupied(ENEMY[battle.side])[hex]
        origins = {units[unit].hex for unit in battle.attackers}
        ashore = [origin for origin in origins if origin]
        crossings = [self.crossings[origin][hex] for origin in ashore]
        afloat = None in origins or any(map(self.needs_boats, crossings))
        over_water = None not in origins and all(crossing.feature for crossing in crossings)
        tanks = any(
            self.counters[unit].kind == ARMOUR and units[unit].hex for unit in battle.attackers
        ) and not any(self.counters[unit].kind == ARMOUR for unit in defenders)
        dug_in = battle.side == JAPAN and hex in self.state.positions
        cut_off = all(units[unit].unsupplied for unit in defenders)
        thirsty = battle.side == JAPAN and self.lacks_water(hex)
        terrain = self.board.spec.terrain[self.board.terrain(hex)].name
        candidates = (
            (True, terrain, self.terrain(hex).die, "singapore.terrain"),
            (over_water, "All attack across water", values.water, _COMBAT),
            (afloat, "Amphibious assault", values.amphibious, "singapore.amphibious-assault"),
            (dug_in, "Prepared position", values.position, "singapore.positions"),
            (tanks, "Tanks against none", values.armour, _COMBAT),
            (self.envelops(ashore), "Envelopment", values.envelopment, _COMBAT),
            (cut_off, "Defender out of supply", values.unsupplied, "singapore.supply"),
            (thirsty, "Japan holds the reservoirs", values.reservoirs, "singapore.reservoirs"),
        )
        return (CombatEffect(name, rule, die) for holds, name, die, rule in candidates if holds)

    # Supply and aircraft.

    def supply_sources(self, side: str) -> Sequence[str]:
        sites = self.tables.sites
        beaches = self.board.hexes_with("beach")
        return [*sites.land_entry, *beaches] if side == JAPAN else [sites.singapore]

    def supply_range(self, side: str) -> int:
        return self.tables.supply.overland[side]

    def air_points(self, side: str) -> int:
        by_turn = self.tables.air.points
        return 0 if self.has_air_units else by_turn[min(self.state.turn, len(by_turn)) - 1][side]

    def is_base_closed(self, side: str, base: str) -> bool:
        sheltered = side == COMMONWEALTH and self.board.on_inset(base)
        return not sheltered and super().is_base_closed(side, base)
