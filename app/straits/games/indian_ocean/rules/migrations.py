"""Brings a stored position from each earlier version of the state to the next."""

from straits.rules.engine.migrations import Stored, fill, steps
from straits.rules.naval.state import naval_to_version_2

_VERSION_1_REASONS = {
    "Objective: (.+)": "ocean.objective",
    r"\w+ ships sunk and damaged": "ocean.ships",
    r"\w+ air steps destroyed": "ocean.air-steps",
    r"\w+ merchant ships sunk": "ocean.merchants",
    "Japanese bases bombed": "ocean.bases-bombed",
    "Ports wrecked": "ocean.ports",
    "Covering Ceylon": "ocean.guard",
    "Convoys brought in": "ocean.convoys",
}


def _to_version_2(position: Stored) -> None:
    naval_to_version_2(position, _VERSION_1_REASONS)
    state = position["state"]
    fill([state], raids=[], first="japan", offers={}, alarm=False, objectives={}, tally={})
    fill([state], wrecked={}, swept={}, radar=[], firsts={})
    raids = [*state["raids"], *(step.get("raid") for step in position["pending"])]
    fill(raids, way_in="", way_out="")
    fill(steps(position, "orders"), selected="")
    for step in steps(position, "at-the-table"):
        fill(step["sitting"]["sortie"]["flights"], needs={})


def _to_version_3(position: Stored) -> None:
    state = position["state"]
    fill([state], statuses={}, squalls=[], raided={})
    raids = [*state["raids"], *(step.get("raid") for step in position["pending"])]
    fill(raids, ships_first="finest")


MIGRATIONS = (_to_version_2, _to_version_3)
