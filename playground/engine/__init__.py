"""Rules, cards, matches, stories and records, on the standard library alone.

Read in this order: `game` and `cards` (what a designer writes with), `play.run` (what happens when
the rules are called), `play.history` (pausing by replay), `play.view` and `play.worlds` (who knows
what).
"""
