"""Rules, cards, matches, stories and records, on the standard library alone.

Read in this order: `game` (what a designer writes), `run` (what happens when it is called),
`match` (pausing by replay), `cards`, `view` and `imagine` (who knows what).
"""
