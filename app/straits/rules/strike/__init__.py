"""Carrier strike: the card duel over the target."""
