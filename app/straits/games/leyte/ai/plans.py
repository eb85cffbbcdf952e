"""Defines the plans that the computer's scripts can follow."""

from typing import Literal, NamedTuple


class JapanesePlan(NamedTuple):
    """Says when and where Japan's battle fleet attacks, and what its carriers do."""

    turn: int = 0
    """The turn on which the fleet is to come up to the transports. Failing that, a day later."""
    gate: str = ""
    """The hex beside the transports that the main body makes for, or "" for the nearest."""
    together: bool = True
    """Whether the other forces make for that hex too, or for another."""
    closing_odds: float = 0.4
    """The least share of the defenders' strength with which it will close."""
    fighting_odds: float = 1.3
    """The least share of the enemy's strength with which it stays in a battle."""
    presses_on: bool = False
    """Whether it goes on to attack the transports themselves."""
    decoy_turn: int = 0
    """The first turn on which the carriers come within reach to score."""
    detaches: bool = False
    """Whether the carriers' battleships leave them to join the attack."""
    separates_carriers: bool = False
    """Whether the carriers sail apart, so that one hunter cannot find them all."""

    @property
    def is_expert(self) -> bool:
        """Tells whether only the hard level may follow this plan."""
        return self.separates_carriers


class AlliedPlan(NamedTuple):
    """Says where the Allies land, what their carriers hunt and where their battleships stand."""

    site: str = ""
    """The landing site, or "" for the one that would score most."""
    carriers: Literal["decoy", "fleet", "home"] = "decoy"
    """What the fast carriers go after first. At home, they stay by the transports."""
    line: Literal["gates", "beachhead", "forward"] = "gates"
    """The battleships hold the hexes beside the transports, stay with them, or seek battle."""
    detaches: bool = False
    """Whether the carriers' battleships leave them to join the line."""
    fighting_odds: float = 0.7
    """The least share of the enemy's strength with which it will bar the way, or fight on."""
    attacking_odds: float = 1.4
    """The least share of the enemy's strength with which it sails into his hex, to stop him."""
    sortie_worth: float = 1.3
    """The points put on a sortie kept for later, for each step that it takes from a battleship."""

    @property
    def is_expert(self) -> bool:
        """Tells whether only the hard level may follow this plan."""
        return self.detaches or self.line == "forward" or self.attacking_odds < 1


Plan = JapanesePlan | AlliedPlan
