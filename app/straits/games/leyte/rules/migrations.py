"""Brings a stored position from each earlier version of the state to the next."""

from straits.rules.engine.migrations import Stored, fill, steps
from straits.rules.naval.state import naval_to_version_2

_VERSION_1_REASONS = {
    r"\w+ ships sunk and damaged": "leyte.ships",
    r"\w+ air units destroyed": "leyte.air-units",
    "Japan's second carrier": "leyte.second-carrier",
    "Troops landed on Leyte": "leyte.troops",
    "Transports at anchor": "leyte.transports",
    "The Japanese fleet is broken": "leyte.fleet-broken",
}


def _to_version_2(position: Stored) -> None:
    naval_to_version_2(position, _VERSION_1_REASONS)
    state = position["state"]
    fill([state], impulse=0, markers={}, shown={}, moved=[], came_from={}, found={}, launched=[])
    fill([state], raids=[], battle=None, landing="", firsts={})
    state["cut_off"] = [state["landing"]] if state.pop("cut", False) and state["landing"] else []
    fill([state["battle"]], surprise="", round=0, screened=[], fleeing=[], pursuit=False)
    fill([state["battle"]], fired=[], volley=[], hits=[])
    fill(steps(position, "plot", "sail"), selected="")


def _to_version_3(position: Stored) -> None:
    fill([position["state"]], sorties={}, alerted=[], broke_through=[])


MIGRATIONS = (_to_version_2, _to_version_3)
