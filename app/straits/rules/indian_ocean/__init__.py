"""The Indian Ocean raid, April 1942: double-blind carrier war."""
