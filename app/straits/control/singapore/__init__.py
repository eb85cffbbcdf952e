"""How the decisions of Singapore are asked."""

from straits.control.mode import Mode
from straits.control.modes import Manner
from straits.control.singapore.attacking import AttackMode, DefendMode
from straits.control.singapore.moving import MoveMode
from straits.control.singapore.questions import ArriveMode, DisplaceMode, ForceZMode
from straits.control.singapore.results import AdvanceMode, LossMode, RetreatMode
from straits.control.singapore.wording import wording

MODES: dict[str, type[Mode]] = {
    "advance": AdvanceMode,
    "arrive": ArriveMode,
    "combat": AttackMode,
    "defend": DefendMode,
    "displace": DisplaceMode,
    "force-z": ForceZMode,
    "losses": LossMode,
    "movement": MoveMode,
    "retreat": RetreatMode,
}
MANNER = Manner(MODES, wording)
