"""One match, with each person on a device of their own."""
