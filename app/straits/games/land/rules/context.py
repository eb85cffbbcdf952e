"""What every rule of a land game is given, with its settings' answers to the shared rules."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property

from straits.games.land.rules import terrain_effects
from straits.games.land.rules.lookups import CustomLookups
from straits.games.land.rules.terrain_effects import HEXSIDES, TERRAIN, Cover, DefendedHex
from straits.rules.engine.words import counted
from straits.rules.land.actions import Units
from straits.rules.land.context import CombatEffect, DeclaredAttack, HexsideCrossing
from straits.rules.land.odds import defence_strength
from straits.rules.land.rule_ids import Refusal

ARTILLERY, NIGHT = "land.artillery", "land.night"


class CustomContext(CustomLookups):
    """Holds one land game, and says how its settings bear on the rules."""

    must_stop = Refusal("The only way there is through terrain in which a unit must stop.", TERRAIN)

    def optional_unit_price(self, side: str) -> int:
        return self.terms.optional_unit_points

    def scores_for_holding(self, side: str, hex: str) -> bool:
        return hex in self.terms.objectives

    def wins_by_entering(self, side: str, hex: str) -> bool:
        return hex in self.terms.objectives and self.terms.objectives[hex].wins_for == side

    def terrain_name(self, hex: str) -> str:
        return self.board.spec.terrain[self.board.terrain(hex)].name

    # Movement.

    def zone_entry_refusal(self) -> Refusal | None:
        reason = "No unit enters an enemy zone of control at night."
        return Refusal(reason, NIGHT) if self.too_dark_to_fight else None

    def off_road_refusal(self, kinds: Set[str], crossing: HexsideCrossing) -> Refusal | None:
        """Says why units of these kinds need a road for a step or an attack, if they do."""
        to = crossing.to
        if self.ground.terrain[to].entry == "road only":
            return Refusal(f"{self.terrain_name(to)} is entered only by road.", TERRAIN)
        for kind in sorted(kinds):
            if not (barred := self.tables.kinds[kind].road_only):
                continue
            if self.board.terrain(to) in barred:
                ground = self.terrain_name(to).lower()
                return Refusal(f"{kind.capitalize()} enters {ground} only by road.", TERRAIN)
            for word in () if crossing.bridged else self.ground.features.get(crossing.hexside, ()):
                if word in barred:
                    reason = f"{kind.capitalize()} crosses the {word} only by a road or a bridge."
                    return Refusal(reason, HEXSIDES)
        return None

    def terrain_cost(
        self, side: str, kinds: Set[str], crossing: HexsideCrossing, by_road: bool
    ) -> int | Refusal:
        # Path finding asks this most, and few steps differ.
        ground = self.board.terrain(crossing.to), crossing.feature and crossing.hexside
        if (key := (ground, frozenset(kinds), by_road)) not in self._costs:
            self._costs[key] = self._find_cost(kinds, crossing, by_road)
        return self._costs[key]

    @cached_property
    def _costs(self) -> dict[object, int | Refusal]:
        return {}

    def _find_cost(
        self, kinds: Set[str], crossing: HexsideCrossing, by_road: bool
    ) -> int | Refusal:
        refusal = self.off_road_refusal(kinds, crossing)
        if refusal and not by_road:
            return refusal
        usual, terrain = self.ground.terrain[crossing.to].cost, self.board.terrain(crossing.to)
        cost = max([self.tables.kinds[k].costs.get(terrain, usual) for k in kinds] or [usual])
        if crossing.feature:
            cost += self.ground.crossing_cost(crossing)
        if by_road:
            cost = self.movement.road if refusal else min(cost, self.movement.road)
        return self.parts(cost)

    def rail_units(self, side: str) -> int | Refusal:
        rail = self.tables.rail
        return rail.units[side] if rail.on else Refusal("No unit goes by rail.", self.rule_ids.rail)

    # Combat.

    def in_gun_range(self, unit: str) -> list[str]:
        """Returns the enemy hexes within the range of a unit, if it is artillery."""
        if self.kind(unit).role != "artillery":
            return []
        enemies = self.occupied(self.opponent(self.side(unit)))
        return sorted(enemies.keys() & self.board.within(self.hex(unit), self.value(unit, "range")))

    def find_distant_attackers(self, side: str) -> Mapping[str, Units]:
        found: dict[str, Units] = {}
        for unit in (unit for stack in self.stacks(side).values() for unit in stack):
            for hex in self.in_gun_range(unit):
                if hex not in self.crossings[self.hex(unit)]:
                    found[hex] = (*found.get(hex, ()), unit)
        return found

    def attack_refusal(self, unit: str, hex: str) -> Refusal | None:
        state = self.state.units[unit]
        if not state.hex:
            return Refusal("It is not on the map.", self.rule_ids.combat)
        if (crossing := self.crossings[state.hex].get(hex)) is None:
            refusal = self._bombardment_refusal(unit, state.hex, hex)
        elif hex in self.board.route_exits("road", state.hex):
            refusal = None
        else:
            refusal = self.off_road_refusal({self.counters[unit].kind}, crossing)
        if not refusal and state.busy:
            return Refusal("It has already fought, or gone by rail.", self.rule_ids.combat)
        if not refusal and not self.value(unit, "attack"):
            return Refusal("It has no attack strength.", self.rule_ids.combat)
        return refusal

    def _bombardment_refusal(self, unit: str, origin: str, hex: str) -> Refusal | None:
        if self.kind(unit).role != "artillery":
            return self.not_next_to_it
        if self.board.distance(origin, hex) > (range := self.value(unit, "range")):
            return Refusal(f"Its range is {counted(range, 'hex', 'hexes')}.", ARTILLERY)
        enemies = self.occupied(self.opponent(self.side(unit)))
        if any(near in enemies for near in self.crossings[origin]):
            return Refusal("Artillery that is next to the enemy cannot bombard.", ARTILLERY)
        return None

    def defenders(self, side: str, hex: str) -> Sequence[str]:
        """Returns the units of a hex that have not been attacked in this phase."""
        units = self.occupied(side).get(hex, ())
        return [unit for unit in units if not self.state.units[unit].busy]

    def exposed_attackers(self, battle: DeclaredAttack) -> Units:
        return tuple(u for u in battle.attackers if battle.hex in self.crossings[self.hex(u)])

    def combat_effects(self, battle: DeclaredAttack) -> Iterator[CombatEffect]:
        origins, enemy = self.by_hex(self.exposed_attackers(battle)), self.opponent(battle.side)

        def defended(hex: str) -> DefendedHex:
            sides = (self.crossings[origin][hex].hexside for origin in origins)
            crossed = [
                terrain_effects.feature_covers(self.ground.features.get(s, {})) for s in sides
            ]
            terrain = Cover(self.terrain_name(hex), self.ground.terrain[hex])
            return DefendedHex(defence_strength(self, enemy, hex), terrain, crossed)

        all_count = self.combat.terrain_effects == "all"
        yield from terrain_effects.effects([*map(defended, battle.hexes)], all_count)
        if self.combat.envelopment_shift and self.envelops(origins):
            shift = self.combat.envelopment_shift
            yield CombatEffect("Envelopment", self.rule_ids.combat, shift=shift)

    # Supply and aircraft.

    def supply_sources(self, side: str) -> Sequence[str]:
        return self.open_hexes(self.terms[side].supply) if self.supply.on else ()

    def air_points(self, side: str) -> int:
        return self.tables.air.points[side] if self.tables.air.on else 0
