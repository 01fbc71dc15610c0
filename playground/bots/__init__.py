"""Bots that work for any game, and know only what their seat knows."""

from playground.bots.greedy import greedy_bot
from playground.bots.search import SearchBot
from playground.engine.players import Bot

NAMED: dict[str, Bot] = {"greedy": greedy_bot, "search": SearchBot()}
