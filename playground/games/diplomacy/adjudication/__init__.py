"""Judging orders: combat, flight and the end of the year, and why each turned out as it did."""
