"""A game in progress, with no screen: seats, lines of play, and who waits for whom."""
