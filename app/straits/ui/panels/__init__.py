"""The panels around the map. Each is given plain data to show, and signals what was asked of it."""
