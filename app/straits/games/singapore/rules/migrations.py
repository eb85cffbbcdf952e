"""Brings a stored position from each earlier version of the state to the next."""

from straits.rules.engine.migrations import Stored, base_to_version_2, fill, steps

_VERSION_1_REASONS = {
    r"\w+ steps lost": "singapore.steps-lost",
    r"\w+ air units lost": "singapore.air-units-lost",
    r"\w+ optional units": "singapore.optional-units",
    "Force Z": "singapore.force-z",
    "Weeks holding (.*)": "singapore.weeks-held",
    "Singapore taken on turn (.*)": "singapore.city-taken",
    "Singapore holds out": "singapore.city-held",
}
_VERSION_1_VERBS = {
    "went by rail to": "rail",
    "went by boat to": "boat",
    "landed at": "landing",
    "arrived at": "arrival",
    "now stands at": "referee",
    "advanced into": "advance",
    "retreated to": "retreat",
}


def _to_version_2(position: Stored) -> None:
    base_to_version_2(position, _VERSION_1_REASONS)
    state = position["state"]
    fill([state], phase="setup", phasing="commonwealth", round=1, units={}, control={}, captured={})
    fill([state], positions=[], blown=[], closed=[], attacked=[], staying=[])
    fill([state], used={}, replacements={})
    units = state["units"].values()
    fill(units, status="waiting", hex=None, beach=None, lost=0, spent=0, came_from=None, delayed=0)
    fill(units, busy=False, exploits=False, unsupplied=False, flipped=False, paid=False)
    fill(steps(position, "combat"), hex="", chosen=[])
    fill(steps(position, "movement"), selected=[])
    for march in steps(position, "march"):
        march.pop("kind", None)
        fill([march], how=_VERSION_1_VERBS.get(march.pop("verb", ""), "land"), asked=[])
    fill((step.get("battle") for step in position["pending"]), attack_air=0, defence_air=0)


def _to_version_3(position: Stored) -> None:
    fill([position["state"]], assault_rounds=0)


MIGRATIONS = _to_version_2, _to_version_3
