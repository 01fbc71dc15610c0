"""What a program can reach of playground, as data to compare with that of a release."""

import hashlib
import importlib
import inspect
import json

import playground as pg
from playground import boards, games
from playground.games import diplomacy
from tests import toys

MODULES = [
    "playground",
    "playground.boards",
    "playground.drawing",
    "playground.games",
    *(getattr(games, name).__module__.removesuffix(".rules") for name in games.__all__),
]
# Paths that no `__all__` lists, but that the manual, a notebook, a script or a record names.
PATHS = [
    "playground.cli:main",
    "playground.cli:find_rules",
    "playground.games.fronde.bot:dangers",
    "playground.games.fronde.ways:step_graph",
    *(f"{getattr(games, name).__module__}:{name}" for name in games.__all__),
    "playground.games.grande_fronde.episode:RienNeVaPlus",
]


def exported():
    modules = map(importlib.import_module, MODULES)
    return [f"{module.__name__}:{name}" for module in modules for name in module.__all__] + PATHS


def find(path):
    module, name = path.split(":")
    return getattr(importlib.import_module(module), name)


def handed():
    """Make one of each kind of object that a public function returns."""
    pig, few = toys.Pig(target=10), {"games": 3, "workers": 1}
    land, match = games.Schlaflu(board="grid5"), pg.Match(toys.Pig)
    results, compared = pg.playtest(pig, **few), pg.compare(pig, toys.Pig(target=30), **few)
    tuned = pg.tune(pig, ["target"], trials=1, **few)
    review = pg.review(toys.game(lambda self, player: self.end("won", [0])), effort=0.02, workers=1)
    europe, units = games.Diplomacy(), {"GERMANY": ["A BER"]}
    moved = diplomacy.resolve_moves(europe, units, {})
    return {
        "Advice": pg.SearchBot(2).explain(match.view(0))[0],
        "Analysis": boards.analyse("grid5"),
        "AutumnResult": diplomacy.resolve_autumn(europe, units, units, {}),
        "ByTurn": results.by_turn(),
        "CampaignBench": pg.campaign_workbench(toys.Rematches),
        "Chart": compared.chart(),
        "Comparison": compared,
        "Difference": boards.compare_boards("grid5", "hex19"),
        "Estimate": results.win_rate(0),
        "FairBoards": pg.fairest_boards(land, 1, **few),
        "Finding": review.findings[0],
        "Goal": tuned.goals[0],
        "HeatMap": pg.heat_map(land, **few),
        "Line": match.play("roll").lines()[0],
        "MovesResult": moved,
        "Overlay": boards.analyse("grid5").overlay("neighbours"),
        "Parting": compared.parting(),
        "Played": pg.Journey(toys.Rematches).play_episode().history[0],
        "Playtest": results,
        "Reach": pg.playtest_campaign(toys.Rematches, **few),
        "Restriction": pg.restricted_play(pig, "roll", bots="random", **few),
        "RetreatsResult": diplomacy.resolve_retreats(moved, {}),
        "Review": review,
        "Rulebook": pg.rulebook(pig),
        "SideBySide": diplomacy.side_by_side(europe, europe, units, {}),
        "Story": pg.playtest(pig, measures={"it": lambda end, story: [story]}, **few).table.it[0][
            0
        ],
        "Studio": pg.board_studio("grid5"),
        "Survey": pg.survey({"Pig": pig}, **few),
        "Sweep": pg.sweep(pig, {"target": [10]}, **few),
        "Tournament": pg.tournament(pig, ["random", "random"], **few),
        "Tuning": tuned,
        "Workbench": pg.workbench(pig),
    }


def arguments(function):
    """Write each argument as it is declared, without its annotation."""
    found = []
    for argument in inspect.signature(function).parameters.values():
        text = str(argument.replace(annotation=argument.empty))
        found.append(f"*, {text}" if argument.kind is argument.KEYWORD_ONLY else text)
    return found


def members(kind):
    """Give the arguments of a class's public methods, and None for its other public names."""
    ours = [owner for owner in kind.__mro__ if owner.__module__.startswith("playground")]
    names = {name for owner in ours for name in vars(owner) if not name.startswith("_")}
    found = {name: getattr(kind, name) for name in sorted(names - {"set"})}  # matplotlib adds it.
    return {
        name: arguments(x) if inspect.isroutine(x) and callable(x) else None
        for name, x in found.items()
    }


def of_name(path):
    thing = find(path)
    if inspect.isfunction(thing):
        return {"()": arguments(thing)}
    if not inspect.isclass(thing):
        return {}
    if issubclass(thing, pg.Game):
        return of_game(thing)
    if issubclass(thing, Exception):
        return {f"is a {base.__name__}": None for base in thing.__mro__} | members(thing)
    if thing is boards.Board:  # Its arguments are networkx's.
        return members(thing)
    return {"()": arguments(thing.__init__)} | members(thing)


def of_game(game):
    """A bundled game's parameters and presets are public. Its other methods are its own."""
    if not game.__module__.startswith("playground.games") or issubclass(game, pg.Episode):
        return members(game) if game in (pg.Game, pg.Episode, pg.Campaign) else {}
    presets = {f"preset {game.preset(name)!r} as {name}": None for name in game.presets}
    params = {name: getattr(game, name) for name in dir(game)}
    defaults = (f"{n}={p.default!r}" for n, p in params.items() if isinstance(p, pg.Param))
    return dict.fromkeys(defaults) | presets | {f"bot {name}": None for name in game.bots}


def of_object(thing):
    own = [name for name in getattr(thing, "__dict__", ()) if not name.startswith("_")]
    borrowed = any(o.__module__.startswith(("matplotlib", "ipyw")) for o in type(thing).__mro__)
    return members(type(thing)) | dict.fromkeys([] if borrowed else own)


def rule_sets():
    bundled = [getattr(games, name) for name in games.__all__]
    presets = {f"{g.__name__} {name}": g.preset(name) for g in bundled for name in g.presets}
    small = (toys.Pig, toys.TicTacToe, toys.Hoard, toys.Hands, toys.Rematches)
    return presets | {game.__name__: game() for game in small}


def random_games(rules):
    """Sum up a match's every move, and the results of a playtest, which takes shorter ways."""
    moves = json.dumps(pg.Match(rules, seed=11).finish().moves)
    table = pg.playtest(rules, 4, seed=5, workers=1).table
    results = [f"{game.turns} {game.ending} {game.winners}" for game in table.itertuples()]
    return [hashlib.sha256(moves.encode()).hexdigest()[:16], *results]
