"""What the controllers of the sea games share."""
