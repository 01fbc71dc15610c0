"""A workbench for people who design tabletop games. The manual starts at README.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from playground import bots as _bots
from playground.boards import values as _graphs
from playground.bots.habit import Habit
from playground.bots.search import SearchBot
from playground.engine import hooks as _hooks
from playground.engine.cards import EVERYONE, Card, Zone
from playground.engine.clauses import rule
from playground.engine.decks import standard_deck
from playground.engine.errors import (
    BoardError,
    BotError,
    IllegalMove,
    ParameterError,
    PlaygroundError,
    RecordError,
    RulesError,
    SheetError,
)
from playground.engine.game import Game
from playground.engine.match import Match
from playground.engine.minigame import MiniGame
from playground.engine.params import Param

if TYPE_CHECKING:
    from playground.boards.files import load_board
    from playground.campaigns.campaign import Campaign, Episode
    from playground.campaigns.journey import Journey
    from playground.campaigns.reach import playtest_campaign
    from playground.drawing import Scene
    from playground.engine.files import StrPath
    from playground.lab.boardplay import fairest_boards, heat_map
    from playground.lab.check import check
    from playground.lab.compare import compare
    from playground.lab.playtest import playtest
    from playground.lab.restricted import restricted_play
    from playground.lab.review import review
    from playground.lab.survey import survey
    from playground.lab.sweep import sweep
    from playground.lab.tournament import tournament
    from playground.lab.tune import tune
    from playground.pages.rulebook import rulebook
    from playground.sheets.cards import draw_odds, load_cards
    from playground.sheets.table import read_table
    from playground.widgets.campaign import campaign_workbench
    from playground.widgets.studio import board_studio
    from playground.widgets.workbench import workbench

__all__ = [
    "EVERYONE",
    "BoardError",
    "BotError",
    "Campaign",
    "Card",
    "Episode",
    "Game",
    "Habit",
    "IllegalMove",
    "Journey",
    "Match",
    "MiniGame",
    "Param",
    "ParameterError",
    "PlaygroundError",
    "RecordError",
    "RulesError",
    "Scene",
    "SearchBot",
    "SheetError",
    "Zone",
    "board_studio",
    "campaign_workbench",
    "check",
    "compare",
    "draw_odds",
    "fairest_boards",
    "heat_map",
    "load",
    "load_board",
    "load_cards",
    "playtest",
    "playtest_campaign",
    "read_table",
    "restricted_play",
    "review",
    "rule",
    "rulebook",
    "standard_deck",
    "survey",
    "sweep",
    "tournament",
    "tune",
    "workbench",
]

# Every worker imports this package, so whatever needs a heavy library waits until it is used.
_LAZY = {
    "Campaign": "campaigns.campaign",
    "Episode": "campaigns.campaign",
    "Journey": "campaigns.journey",
    "Scene": "drawing",
    "campaign_workbench": "widgets.campaign",
    "check": "lab.check",
    "compare": "lab.compare",
    "load_board": "boards.files",
    "load_cards": "sheets.cards",
    "draw_odds": "sheets.cards",
    "read_table": "sheets.table",
    "playtest": "lab.playtest",
    "playtest_campaign": "campaigns.reach",
    "restricted_play": "lab.restricted",
    "review": "lab.review",
    "survey": "lab.survey",
    "sweep": "lab.sweep",
    "tournament": "lab.tournament",
    "tune": "lab.tune",
    "heat_map": "lab.boardplay",
    "fairest_boards": "lab.boardplay",
    "board_studio": "widgets.studio",
    "rulebook": "pages.rulebook",
    "workbench": "widgets.workbench",
}


def load(path: "StrPath", game: Game | type[Game] | None = None) -> Match:
    """Open a saved match. Pass your own game's class, or a rule set to replay it under."""
    if game is None:
        bundled = import_module("playground.games")
        for name in bundled.__all__:
            getattr(bundled, name)
    match: Match = import_module("playground.engine.record").load(path, game)
    return match


def __getattr__(name: str) -> Any:
    if name in ("boards", "drawing", "games"):
        return import_module(f"playground.{name}")
    if name not in _LAZY:
        raise AttributeError(f"module 'playground' has no attribute {name!r}")
    return getattr(import_module(f"playground.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__


_hooks.graphs = _graphs
_hooks.bots = _bots.NAMED
_hooks.match_html = lambda match: import_module("playground.drawing.display").match_html(match)
_hooks.export = lambda *arguments: import_module("playground.pages.match").export(*arguments)
