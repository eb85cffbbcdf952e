"""Reading, checking and writing maps, counters, setups and saves."""
