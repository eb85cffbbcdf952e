"""Keeps each side's list of enemy contacts, from its own reports and searches alone."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from straits.rules.engine.events import EventType
from straits.rules.engine.words import counted
from straits.rules.naval.context import NavalContext
from straits.rules.naval.sea_routes import SeaRoutes
from straits.rules.naval.state import SUBMARINE, Contact

SEARCHED = EventType("naval.searched", "searched", "", "")
"""It notes the hexes in which no surface ship could have gone unseen this turn."""
CONTACT_MOVED = EventType(
    "naval.contact-moved", "move", "", "Contact {name} has moved from {hex} to {last_hex}."
)
"""Its hexes are those of two reports. Its side is the contact's."""


def contact_id(name: str) -> str:
    """Returns the id of a contact's counter."""
    return f"contact:{name}"


def file_contact(ctx: NavalContext[Any], side: str, report: Contact, speed: int) -> Contact:
    """Adds a report to a side's contacts, in place of the nearest older one that it could be."""
    contacts: list[Contact] = ctx.state.contacts.setdefault(side, [])
    under = SUBMARINE in report.types

    def gap(old: Contact) -> int:
        return ctx.board.distance(old.hex, report.hex)

    likely = [
        old
        for old in contacts
        if (SUBMARINE in old.types) == under
        and gap(old) <= speed * (report.turn - old.turn + old.passing)
        and (not gap(old) or (not old.in_port and old.types[:1] == report.types[:1]))
    ]
    if likely:
        contacts.remove(old := min(likely, key=gap))
        name, hexes, units = old.name, (old.hex, report.hex), [contact_id(old.name)]
        if gap(old):
            whose = ctx.opponent(side)
            ctx.log_event(CONTACT_MOVED, whose, hexes=hexes, units=units, audience=side, name=name)
    else:
        lap, letter = divmod(ctx.next_number(side, "contact") - 1, len(ascii_uppercase))
        name = f"{ascii_uppercase[letter]}{lap or ''}"
    contacts.append(replace(report, name=name))
    return contacts[-1]


def deduct(contacts: list[Contact], contact: Contact, type: str, sunk: int) -> None:
    """Takes sunken ships out of one of `contacts`, and drops it if it then counts none."""
    total, types, counts = contact.total - sunk, contact.types, contact.counts
    if counts:
        left = {each: n - sunk * (each == type) for each, n in zip(types, counts, strict=True)}
        types = tuple(each for each in types if left[each] > 0)
        counts = tuple(left[each] for each in types)
        total = sum(counts)
    elif total < len(types):
        types = tuple(each for each in types if each != type)[: max(0, total)]
    if types:
        place = contacts.index(contact)
        contacts[place] = replace(contact, types=types, total=total, counts=counts)
    else:
        contacts.remove(contact)


def searches(ctx: NavalContext[Any], side: str, since: int) -> dict[int, tuple[str, ...]]:
    """Returns the hexes that a side searched, by turn."""
    recent, kind = ctx.log[bisect_left(ctx.log, since, key=attrgetter("turn")) :], SEARCHED.kind
    return {e.turn: e.hexes for e in reversed(recent) if e.kind == kind and e.side == side}


def could_be(
    seas: SeaRoutes, contact: Contact, now: int, speed: int, searched: Mapping[int, tuple[str, ...]]
) -> frozenset[str]:
    """Returns where a contact could be by now, if it kept out of each hex when searched."""
    hexes = frozenset([contact.hex])
    for turn in range(contact.turn + (not contact.passing), now + 1):
        hexes = _after_a_turn(seas, hexes, speed, searched.get(turn, ()))
    return hexes


@lru_cache(maxsize=128)
def _after_a_turn(
    seas: SeaRoutes, hexes: frozenset[str], speed: int, searched: tuple[str, ...]
) -> frozenset[str]:
    return frozenset(seas.spread(hexes, speed).difference(searched))


def describe(contact: Contact) -> str:
    if contact.types == (SUBMARINE,):
        return "a submarine"
    if contact.counts:
        pairs = zip(contact.counts, contact.types, strict=True)
        return ", ".join(f"{count} {type}" for count, type in pairs)
    if not contact.types:
        return "raiders"
    about = "about " if contact.quality > 2 else ""
    return f"{about}{counted(contact.total, 'ship')}: {', '.join(contact.types)}"
