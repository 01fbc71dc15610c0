"""Measuring a bot against a table of another, from each seat in turn."""

import playground as pg
from playground.lab.data.estimates import share


def wins_against(rivals, rules, bot, games_per_seat):
    """Give the bot's share of wins, in percent, and a remark with its interval."""
    wins = []
    for seat in range(rules.players):
        bots = [bot if other == seat else rivals for other in range(rules.players)]
        table = pg.playtest(rules, games_per_seat, bots, seed=seat).table
        wins += [(seat in winners) / max(1, len(winners)) for winners in table.winners]
    rate = share(wins)
    remark = f"95% interval {rate.interval}, {rate.games} games, seat rotated"
    return 100 * rate.value, f"{remark}; a fair share is {1 / rules.players:.0%}"
