"""Simple tricks that the rules should not reward. Each game's module has its `CHEAP_PLANS`."""
