"""The games that the program knows."""

from typing import Any

from straits.rules.core.rules import Rules
from straits.rules.indian_ocean.game import IndianOcean
from straits.rules.leyte.game import Leyte
from straits.rules.singapore.game import Singapore
from straits.rules.strike.game import CarrierStrike
from straits.rules.strike.guest import StrikeTable

_ALL = Singapore(), IndianOcean(StrikeTable()), Leyte(), CarrierStrike()
GAMES: dict[str, Rules[Any]] = {rules.id: rules for rules in _ALL}
