"""A workbench for people who design tabletop games. The manual starts at README.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from playground import match as _match
from playground.bots.habit import Habit
from playground.bots.search.bot import Advice, SearchBot
from playground.engine.cards import EVERYONE, Card, Zone
from playground.engine.clauses import rule
from playground.engine.errors import (
    BoardError,
    BotError,
    IllegalMove,
    ParameterError,
    PlayError,
    PlaygroundError,
    RecordError,
    RulesError,
    SheetError,
)
from playground.engine.errors import nearest as _nearest
from playground.engine.game import Game
from playground.engine.play.story import Line
from playground.engine.play.view import View
from playground.kit.choices import Move, choose_several
from playground.kit.decks import distinct, pass_hands, standard_deck
from playground.kit.minigame import MiniGame
from playground.kit.seats import leaders, next_seat
from playground.kit.stopwatch import Stopwatch
from playground.match import Match
from playground.param import Param
from playground.words import counted

if TYPE_CHECKING:
    from playground.boards.files import load_board
    from playground.campaigns.campaign import Campaign, Episode
    from playground.campaigns.journey import Journey
    from playground.campaigns.reach import Reach, playtest_campaign
    from playground.checking.check import check
    from playground.drawing.scene import Scene
    from playground.files import StrPath
    from playground.lab.audit import Audit, audit
    from playground.lab.boardplay import FairBoards, HeatMap, fairest_boards, heat_map
    from playground.lab.compare import Comparison, Parting, compare
    from playground.lab.data.estimates import Estimate
    from playground.lab.ledger.ledger import Ledger, ledger
    from playground.lab.maps import MapComparison, compare_maps
    from playground.lab.playtest import Playtest, playtest
    from playground.lab.restricted import Restriction, restricted_play
    from playground.lab.review.findings import Finding
    from playground.lab.review.report import Review
    from playground.lab.review.review import review
    from playground.lab.running.stories import Story
    from playground.lab.survey import Survey, survey
    from playground.lab.sweep import Sweep, sweep
    from playground.lab.tournament import Tournament, tournament
    from playground.lab.training.bot import Preference, TrainedBot, load_bot
    from playground.lab.training.strength import Strength
    from playground.lab.training.train import train
    from playground.lab.tuning.goals import Goal
    from playground.lab.tuning.tune import Tuning, tune
    from playground.lab.turns import ByTurn
    from playground.lab.worth.price import Pricing, price
    from playground.lab.worth.worth import Worth, worth
    from playground.pages.rulebook import Rulebook, rulebook
    from playground.players.beside import People, people
    from playground.players.logbook import log_game, log_games
    from playground.printing.kit import Kit, print_and_play
    from playground.rooms.journal.tables import Journal, journal
    from playground.sheets.cards import load_cards
    from playground.sheets.odds import draw_odds
    from playground.sheets.rows import read_table
    from playground.sheets.writing import save_cards
    from playground.widgets.hosting import Host, host
    from playground.widgets.studio.studio import Studio, board_studio
    from playground.widgets.workbench.bench import Workbench, workbench
    from playground.widgets.workbench.campaign import CampaignBench, campaign_workbench

__all__ = [
    "EVERYONE",
    "Advice",
    "Audit",
    "BoardError",
    "BotError",
    "ByTurn",
    "Campaign",
    "CampaignBench",
    "Card",
    "Comparison",
    "Episode",
    "Estimate",
    "FairBoards",
    "Finding",
    "Game",
    "Goal",
    "Habit",
    "HeatMap",
    "Host",
    "IllegalMove",
    "Journal",
    "Journey",
    "Kit",
    "Ledger",
    "Line",
    "MapComparison",
    "Match",
    "MiniGame",
    "Move",
    "Param",
    "ParameterError",
    "Parting",
    "People",
    "PlayError",
    "PlaygroundError",
    "Playtest",
    "Preference",
    "Pricing",
    "Reach",
    "RecordError",
    "Restriction",
    "Review",
    "Rulebook",
    "RulesError",
    "Scene",
    "SearchBot",
    "SheetError",
    "Stopwatch",
    "Story",
    "Strength",
    "Studio",
    "Survey",
    "Sweep",
    "Tournament",
    "TrainedBot",
    "Tuning",
    "View",
    "Workbench",
    "Worth",
    "Zone",
    "audit",
    "board_studio",
    "campaign_workbench",
    "check",
    "choose_several",
    "compare",
    "compare_maps",
    "counted",
    "distinct",
    "draw_odds",
    "fairest_boards",
    "heat_map",
    "host",
    "journal",
    "leaders",
    "ledger",
    "load",
    "load_board",
    "load_bot",
    "load_cards",
    "log_game",
    "log_games",
    "next_seat",
    "pass_hands",
    "people",
    "playtest",
    "playtest_campaign",
    "price",
    "print_and_play",
    "read_table",
    "restricted_play",
    "review",
    "rule",
    "rulebook",
    "save_cards",
    "standard_deck",
    "survey",
    "sweep",
    "tournament",
    "train",
    "tune",
    "workbench",
    "worth",
]

# Every worker imports this package, so whatever needs a heavy library waits until it is used.
_LAZY = {
    "boards.files": "load_board",
    "campaigns.campaign": "Campaign Episode",
    "campaigns.journey": "Journey",
    "campaigns.reach": "Reach playtest_campaign",
    "checking.check": "check",
    "drawing.scene": "Scene",
    "lab.boardplay": "FairBoards HeatMap fairest_boards heat_map",
    "lab.compare": "Comparison Parting compare",
    "lab.data.estimates": "Estimate",
    "lab.ledger.ledger": "Ledger ledger",
    "lab.maps": "MapComparison compare_maps",
    "lab.playtest": "Playtest playtest",
    "lab.restricted": "Restriction restricted_play",
    "lab.review.findings": "Finding",
    "lab.review.report": "Review",
    "lab.review.review": "review",
    "lab.running.stories": "Story",
    "lab.survey": "Survey survey",
    "lab.sweep": "Sweep sweep",
    "lab.tournament": "Tournament tournament",
    "lab.training.bot": "Preference TrainedBot load_bot",
    "lab.training.strength": "Strength",
    "lab.training.train": "train",
    "lab.tuning.goals": "Goal",
    "lab.tuning.tune": "Tuning tune",
    "lab.turns": "ByTurn",
    "lab.worth.price": "Pricing price",
    "lab.worth.worth": "Worth worth",
    "pages.rulebook": "Rulebook rulebook",
    "lab.audit": "Audit audit",
    "players.beside": "People people",
    "players.logbook": "log_game log_games",
    "printing.kit": "Kit print_and_play",
    "widgets.hosting": "Host host",
    "rooms.journal.tables": "Journal journal",
    "sheets.cards": "load_cards",
    "sheets.odds": "draw_odds",
    "sheets.rows": "read_table",
    "sheets.writing": "save_cards",
    "widgets.studio.studio": "Studio board_studio",
    "widgets.workbench.bench": "Workbench workbench",
    "widgets.workbench.campaign": "CampaignBench campaign_workbench",
}
_HOMES = {name: module for module, names in _LAZY.items() for name in names.split()}


def load(path: "StrPath", game: Game | type[Game] | None = None) -> Match:
    """Open a saved match. Pass your own game's class, or a rule set to replay it under."""
    if game is None:
        bundled = import_module("playground.games")
        for name in bundled.__all__:
            getattr(bundled, name)
    return _match.load(path, game)


def __getattr__(name: str) -> Any:
    if name in ("boards", "drawing", "games"):
        return import_module(f"playground.{name}")
    if name not in _HOMES:
        hint = _nearest(name, __all__)
        raise AttributeError(f"module 'playground' has no attribute {name!r}{hint and '.'}{hint}")
    return getattr(import_module(f"playground.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
