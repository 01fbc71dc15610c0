"""Ready-made parts for rules: the standard deck, and mini-games."""
