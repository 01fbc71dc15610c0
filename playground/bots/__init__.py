"""Bots that work for any game, and know only what their seat knows."""

from playground.bots.greedy import greedy_bot as greedy_bot
from playground.bots.search.bot import SearchBot as SearchBot
