"""An air strike, from finding the target to the bombs."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from straits.rules.core.table import Step
from straits.rules.core.words import counted
from straits.rules.indian_ocean import damage, flak, reports, search
from straits.rules.indian_ocean.missions import RADAR, STRIKES, wings
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import AIR, CARRIERS, Raid
from straits.rules.naval.state import ADJECTIVE, ALLIES, ENEMY

PER_STEP = "ocean.fire-per-step"


def find_need(c: Ocean, raid: Raid) -> int:
    """To find ships at sea. A base is always found."""
    table = c.tables.air
    if c.owns(ENEMY[raid.side], raid.hex):
        return 0
    far = min(c.board.distance(raid.origin, raid.hex), len(table.find) - 1)
    return table.find[far] + table.find_night * c.night


def bomb_need(c: Ocean, squadron: str, column: str) -> int:
    table = c.tables.air
    need: int = getattr(table.attack[c.role(squadron)], column)
    return need - c.counter(squadron).values.get("skill", 0) - table.night_attack * c.night


def patrol(c: Ocean, side: str, hex: str) -> list[str]:
    """The fighters that defend a hex."""
    return [
        id
        for id in c.squadrons(side, hex)
        if c.role(id) == "fighter"
        and not (c.night or c.state.squadrons[id].grounded)
        and c.state.squadrons[id].flown != c.state.turn
        and search.deck_is_open(c, id)
    ]


def _ships_attacked(c: Ocean, raid: Raid) -> list[str]:
    """The force with the finest ship; all ships in port count as one force."""
    forces = c.afloat_at(ENEMY[raid.side], raid.hex)
    berthed = [id for id in forces if c.state.forces[id].berthed]
    if raid.aim == "ships" and forces:
        best = c.finest(forces)
        berthed = berthed if best in berthed else [best]
    return [ship for id in berthed for ship in c.ships(id)]


class Approach(Step[Ocean], frozen=True):
    raid: Raid

    def run(self, c: Ocean) -> None:
        raid, enemy = self.raid, ENEMY[self.raid.side]
        side, name, there = raid.side, c.board.name(raid.hex), c.afloat_at(enemy, raid.hex)
        if need := find_need(c, raid):
            roll = c.roll(side, "find", need=need)
            found = roll.hits and there
            text = f"The strike on {name} finds {'its target' if found else 'nothing'}, on {need}+."
            c.note(
                "contact",
                text,
                side=side,
                hexes=[raid.hex],
                rule=STRIKES,
                rolls=[roll],
                audience=side,
            )
            if not found:
                return
        c.state.alarm = True
        steps = counted(c.steps(raid.units), "step")
        text = f"{ADJECTIVE[side]} air strike of {steps} on the {raid.aim} at {name}"
        c.note("battle", text, side=side, hexes=[raid.hex], rule=STRIKES)
        if raid.way_in:
            c.state.radar.append((c.state.turn, raid.way_in, raid.hex, raid.way_out))
            text = f"Radar tracks it in through {raid.way_in} and out through {raid.way_out}."
            c.note("fire", text, hexes=[raid.way_in, raid.hex, raid.way_out], rule=RADAR)
        known = any(
            (k.hex, k.turn) == (raid.hex, c.state.turn) and k.total
            for k in c.state.contacts.get(side, ())
        )
        if there and not known:
            reports.sight(c, side, there, raid.hex, "aircraft")
        _note_milestones(c, raid)
        _dogfight(c, raid)
        _attack(c, raid)


def _note_milestones(c: Ocean, raid: Raid) -> None:
    if (
        raid.side != ALLIES
        and c.owns(ALLIES, raid.hex)
        and c.board.spec.hexes[raid.hex].region == "Ceylon"
    ):
        c.milestone("Ceylon raided")
    from_carriers = any(c.state.squadrons[id].home in c.state.ships for id in raid.units)
    if from_carriers and any(c.type(ship) in CARRIERS for ship in _ships_attacked(c, raid)):
        c.milestone("Carriers meet")


def _volley(c: Ocean, fighters: Sequence[str], at: str) -> int:
    """One die for each entry of `fighters`, which names a squadron once for each step."""
    hits = 0
    counters = map(c.counter, fighters)
    alike = Counter((each.side, each.label, each.values["dogfight"]) for each in counters)
    for (side, label, need), dice in alike.items():
        roll = c.roll(side, "dogfight", dice, need=need)
        c.note("fire", f"{label} against {at}, on {need}+.", side=side, rule=PER_STEP, rolls=[roll])
        hits += roll.hits
    return hits


def _dogfight(c: Ocean, raid: Raid) -> None:
    """Each step of the escort ties up one of the patrol. The rest reach the bombers."""
    escorts, bombers = wings(c, raid)
    if not (defenders := patrol(c, ENEMY[raid.side], raid.hex)):
        return
    escort, defence = (
        [id for id in ids for _ in range(c.steps([id]))] for ids in (escorts, defenders)
    )
    on_defenders = _volley(c, escort, "the patrol")
    on_escorts = _volley(c, defence[: len(escort)], "the escort")
    on_bombers = _volley(c, defence[len(escort) :], "the bombers")
    for squadrons, hits in (
        (defenders, on_defenders),
        (escorts, on_escorts),
        (bombers, on_bombers),
    ):
        damage.shoot_down(c, squadrons, hits, "in the air")


def _attack(c: Ocean, raid: Raid) -> None:
    enemy, ships = ENEMY[raid.side], _ships_attacked(c, raid)
    at_sea = any(not c.state.forces[c.state.ships[ship].force].berthed for ship in ships)
    c.disturb(ships)
    factors = flak.factors(
        c, ships, port=raid.hex in c.ports and c.owns(enemy, raid.hex) and not at_sea
    )
    if factors and wings(c, raid).bombers:
        roll = c.roll(enemy, "flak", factors, need=c.tables.flak.need)
        c.note(
            "fire",
            f"Anti-aircraft fire, on {roll.need}+.",
            side=enemy,
            rule=flak.RULE,
            rolls=[roll],
        )
        damage.shoot_down(c, wings(c, raid).bombers, roll.hits, "to the guns")
    bombers = wings(c, raid).bombers
    if (
        raid.side == ALLIES
        and c.owns(enemy, raid.hex)
        and not at_sea
        and c.kit.options[damage.HOUSE_POINTS]
    ):
        c.score(ALLIES, "Japanese bases bombed", c.steps(bombers) * c.tables.points.bombing)
    if raid.aim == "ships" and ships:
        _bomb_ships(c, raid, bombers, ships)
    elif bombers and c.owns(enemy, raid.hex):
        _bomb_shore(c, raid, bombers)


def _bomb(c: Ocean, squadron: str, column: str, target: str) -> int:
    side, need = c.side(squadron), bomb_need(c, squadron, column)
    roll = c.roll(side, "bombs", c.steps([squadron]), need=need)
    text = f"{c.counter(squadron).label} against {target}, on {need}+."
    c.note("fire", text, side=side, rule=PER_STEP, rolls=[roll])
    return roll.hits


def _bomb_ships(c: Ocean, raid: Raid, bombers: list[str], ships: list[str]) -> None:
    """Squadrons share out the finest ships, two or so to each, before any bomb falls."""
    ships = c.by_worth(ships)
    columns = {ship: c.tables.surface.columns[c.type(ship)] for ship in ships}
    hits = dict.fromkeys(ships, 0)
    for squadron, share in zip(bombers, cycle(ships[: (len(bombers) + 1) // 2])):
        in_turn = (s for s in (share, *ships) if bomb_need(c, squadron, columns[s]) <= 6)
        if ship := next(in_turn, None):
            hits[ship] += _bomb(c, squadron, columns[ship], c.name(ship))
    for ship, count in hits.items():
        damage.hit_ship(c, ship, count, raid.hex)


def _bomb_shore(c: Ocean, raid: Raid, bombers: list[str]) -> None:
    """A strike on ships that finds the harbour empty bombs the port."""
    target = "airfield" if raid.aim == "airfield" or raid.hex not in c.ports else "port"
    hits = sum(_bomb(c, squadron, "shore", f"the {target}") for squadron in bombers)
    enemy, hex = ENEMY[raid.side], raid.hex
    if target == "airfield":
        aloft = {*patrol(c, enemy, hex), *(id for other in c.state.raids for id in other.units)}
        ashore = (id for id in c.squadrons(enemy, hex) if c.state.squadrons[id].home == hex)
        parked = [id for id in ashore if id not in aloft and c.counter(id).kind == AIR]
        damage.shoot_down(c, parked, hits, "on the ground")
        return
    before, worth = c.state.wrecked.get(hex, 0), c.bases[hex].worth
    hits = min(hits, worth - before)
    c.state.wrecked[hex] = before + hits
    c.count(raid.side, "port-hits", hits)
    c.score(raid.side, "Ports wrecked", hits * c.tables.points.port_hit)
    text = f"The port takes {counted(hits, 'hit')}: {before + hits} of the {worth} that count."
    c.note("loss", text, side=enemy, hexes=[hex], rule=STRIKES)


class Recovery(Step[Ocean], frozen=True):
    """Strikes are flown together, so only now do aircraft learn that their ship has sunk."""

    def run(self, c: Ocean) -> None:
        for raid in c.state.raids:
            alive = (id for id in raid.units if c.state.squadrons[id].steps)
            damage.lose_deck(c, [id for id in alive if not c.station(id)])
        c.state.raids = []
