"""The `playground` command. Exit codes: 1 for an error, 2 for bad usage, 3 for --strict."""

import argparse
import ast
import contextlib
import json
import math
import os
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import playground as pg
from playground import launch
from playground.engine.errors import ParameterError, PlaygroundError, explain, unknown
from playground.engine.game import Game, param_values, parameters
from playground.loading import run_file

if TYPE_CHECKING:
    from playground.lab.data.estimates import Estimate

GAME = "a bundled game's name, or file.py:Class, or notebook.ipynb:Class"
Output = tuple[object, Any]  # As text, and as data.


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    options.rest = rest
    if options.rest and options.run not in (_lab, _serve):
        parser.error(f"unrecognized arguments: {' '.join(options.rest)}")
    options.status = 0
    try:
        # What a game prints must not get into the JSON.
        with contextlib.redirect_stdout(sys.stderr if options.json else sys.stdout):
            text, data = options.run(options)
        output = json.dumps(data, indent=1, default=str) if options.json else str(text)
        encoding = sys.stdout.encoding or "utf-8"
        print(output.encode(encoding, "replace").decode(encoding), flush=True)
    except PlaygroundError as error:
        print(f"playground: {error}", file=sys.stderr)
        return 2 if isinstance(error, ParameterError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(options.status)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="playground", description="A workbench for game designers."
    )
    parser.set_defaults(json=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        run: Callable[[argparse.Namespace], Output], game: bool = False, data: bool = False
    ) -> Callable[..., Any]:
        sub = commands.add_parser(run.__name__[1:], help=run.__doc__, description=run.__doc__)
        sub.set_defaults(run=run)
        if game:
            sub.add_argument("game", help=GAME)
        if game or run is _replay:
            sub.add_argument("--preset")
            sub.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
        if data:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub.add_argument

    command(_lab)(
        "folder", nargs="?", default="notebooks", help="or a notebook; default: notebooks"
    )
    add = command(_new)
    add("name")
    add("--template", choices=launch.TEMPLATES, default="dice")
    command(_serve, game=True)
    command(_list, data=True)("game", nargs="?", help=GAME)
    add = command(_playtest, game=True, data=True)
    add("--games", type=int, default=1000)
    add("--bots", default="random", help="a name or a saved bot, or one a seat, with commas")
    add("--csv", metavar="FILE", help="also write a row a game")
    add("--seed", type=int, default=0)
    add("--workers", type=int)
    add = command(_review, game=True, data=True)
    add("--html", metavar="FILE", help="also write the page")
    add("--effort", type=float, default=1)
    add("--strict", action="store_true", help="exit with 3 if there is a finding")
    add("--seed", type=int, default=0)
    add("--workers", type=int)
    for question in (_ledger, _worth):
        add = command(question, game=True, data=True)
        add("--games", type=int, default=400 if question is _ledger else None)
        add("--bots", help="a name or a saved bot; by default, the best there is")
        add("--csv", metavar="FILE", help="also write a row an option")
        add("--seed", type=int, default=0)
        add("--workers", type=int)
    add = command(_train, game=True, data=True)
    add("--save", metavar="FILE", help="write the bot, for --bots FILE or pg.load_bot")
    add("--effort", type=float, default=1, help="1 takes a minute or two")
    add("--against", metavar="BOT", help="learn against a bot, and not against itself")
    add("--start", metavar="FILE", help="go on from a saved bot")
    add("--seed", type=int, default=0)
    add("--workers", type=int)
    add = command(_print, game=True)
    add("file", nargs="?", default="kit.pdf", help="a .pdf, or a .png for a virtual tabletop")
    add("--paper", default="A4", help="A4 or Letter")
    add("--size", default="poker", help="poker, bridge, mini, tarot or square")
    add("--since", metavar="FILE", help="only the cards that differ from an earlier kit's")
    add = command(_host, game=True)
    add("--seats", help="person, or a bot, for each seat, with commas; by default, all are people")
    add("--network", nargs="?", const=True, default=False, metavar="ADDRESS", help="let phones in")
    add("--port", type=int)
    add("--seed", type=int)
    add("--deadline", type=float, metavar="SECONDS")
    add("--messages", action=argparse.BooleanOptionalAction, help="let seats write to one another")
    add("--new", action="store_true", help="do not take up the unfinished game")
    add = command(_replay, data=True)
    add("record", help="a saved match")
    add("game", nargs="?", help=f"{GAME}; needed for a game of your own")
    add("--game", dest="named_game", help=argparse.SUPPRESS)
    add("--seat", type=int, help="tell it as this seat, from 0, heard it")
    add("--html", metavar="FILE", help="also write a page that steps through it")
    return parser


def find_game(name: str) -> type[Game]:
    """Find a bundled game, however it is spelt, or take a class from a designer's file."""
    file, _, wanted = name.rpartition(":") if re.search(r"\.(py|ipynb):", name) else (name, "", "")
    if not file.endswith((".py", ".ipynb")):
        for known in pg.games.__all__:
            if known.lower() == "".join(filter(str.isalnum, name.lower())):
                return getattr(pg.games, known)  # type: ignore[no-any-return]
        raise ParameterError(f"{unknown('game', name, pg.games.__all__)} Or give file.py:Class.")
    path = Path(file).resolve()
    if not path.is_file():
        raise ParameterError(f"There is no file {file}.")
    try:
        module = run_file(path)
    except Exception as error:
        hint = (
            "\nShell commands and most magics are passed over." if path.suffix == ".ipynb" else ""
        )
        raise PlaygroundError(f"Cannot run {file}. {explain(error)}{hint}") from error
    games = {n: g for n, g in vars(module).items() if isinstance(g, type) and issubclass(g, Game)}
    own = [n for n, game in games.items() if game.__module__ == module.__name__]
    if (wanted := wanted or (own[0] if len(own) == 1 else "")) not in games:
        raise ParameterError(unknown(f"game in {file} called", wanted, own))
    return games[wanted]


def find_rules(name: str, preset: str | None, settings: list[str]) -> Game:
    game = find_game(name)
    return game.preset(preset, **_changes(settings)) if preset else game(**_changes(settings))


def _changes(settings: list[str]) -> dict[str, Any]:
    changes = {}
    for name, equals, text in (setting.partition("=") for setting in settings):
        if not equals:
            raise ParameterError(f"--set takes NAME=VALUE, not {name!r}.")
        try:
            changes[name] = ast.literal_eval(
                {"true": "True", "false": "False"}.get(text.lower(), text)
            )
        except (ValueError, SyntaxError):
            changes[name] = text
    return changes


def _lab(options: argparse.Namespace) -> Output:
    """Open JupyterLab on a notebook, or on the tour in a folder. It takes any --option=value."""
    launch.lab(Path(options.folder).expanduser().resolve(), options.rest)


def _new(options: argparse.Namespace) -> Output:
    """Write a notebook with a working game to start from."""
    path = launch.new_notebook(options.name, options.template)
    return f"Wrote {path}. Open it with: playground lab {shlex.quote(str(path))}", None


def _serve(options: argparse.Namespace) -> Output:
    """Show the workbench as a page of its own, to this computer alone. Add --port=N to choose."""
    from playground.pages.display import game_title

    title = game_title(find_rules(options.game, options.preset, options.set))
    launch.serve(title, options.game, options.preset, options.set, options.rest)


def _list(options: argparse.Namespace) -> Output:
    """List the bundled games, or one game's parameters."""
    games = [find_game(name) for name in ([options.game] if options.game else pg.games.__all__)]
    data, lines = [], []
    for game in games:
        summary, params = (game.__doc__ or "").strip().partition("\n")[0], parameters(game)
        values = {
            n: {"default": p.default, "values": p.expected(), "doc": p.doc}
            for n, p in params.items()
        }
        data.append(
            {
                "name": game.__name__,
                "summary": summary,
                "presets": [*game.presets],
                "parameters": values,
            }
        )
        lines.append(f"{game.__name__:14}{summary}")
        if options.game:
            lines += [
                f"  {n}={p.default!r:.40}: {p.doc} ({p.expected():.70})" for n, p in params.items()
            ]
        if options.game and game.presets:
            lines.append(f"Presets: {', '.join(game.presets)}")
    return "\n".join(lines), data


def _playtest(options: argparse.Namespace) -> Output:
    """Let bots play many games, and tell who wins and how."""
    from playground.lab.data.statistics import overview

    rules = find_rules(options.game, options.preset, options.set)
    bots = [*map(_bot, options.bots.split(","))]
    seated = bots if len(bots) > 1 else bots[0]
    results = pg.playtest(rules, options.games, seated, options.seed, workers=options.workers)
    if options.csv:
        results.save_csv(options.csv)
    figures = {s.key: _figure(s.estimate()) for (s,) in overview([results], whole=True)}
    return results, _about(rules) | {
        "games": len(results),
        "bots": results.bots,
        "figures": figures,
    }


def _review(options: argparse.Namespace) -> Output:
    """Look for the usual flaws of a design."""
    rules = find_rules(options.game, options.preset, options.set)
    review = pg.review(rules, options.seed, options.effort, options.workers)
    if options.html:
        review.save(options.html)
    options.status = 3 if options.strict and review.findings else 0
    findings = [
        {
            "kind": f.kind,
            "sentence": f.sentence,
            "bots": f.bots,
            "figures": {k: _figure(e) for k, e in f.figures.items()},
        }
        for f in review.findings
    ]
    verdicts = {"findings": findings, "healthy": review.healthy, "unchecked": review.unchecked}
    return review, _about(rules) | verdicts


def _ledger(options: argparse.Namespace) -> Output:
    """Count how often each option is offered and taken."""
    return _by_option(pg.ledger, options)


def _worth(options: argparse.Namespace) -> Output:
    """Find what each option is worth, by barring it and by pushing it."""
    return _by_option(pg.worth, options)


def _by_option(question: Callable[..., Any], options: argparse.Namespace) -> Output:
    rules = find_rules(options.game, options.preset, options.set)
    bots = options.bots and _bot(options.bots)
    found = question(rules, options.games, bots, options.seed, workers=options.workers)
    if options.csv:
        found.save_csv(options.csv)
    return found, _about(rules) | {"options": json.loads(found.table.to_json(orient="records"))}


def _train(options: argparse.Namespace) -> Output:
    """Let a bot teach itself a game, and tell how well it plays, and how."""
    rules = find_rules(options.game, options.preset, options.set)
    if options.save and not options.save.lower().endswith(".json"):
        raise ParameterError(f"A bot's file must end in .json, unlike {options.save}.")
    if options.save and not Path(options.save).expanduser().parent.is_dir():
        raise ParameterError(f"There is no folder for {options.save}.")
    against, start = options.against and _bot(options.against), options.start
    start = start and pg.load_bot(start, rules)
    bot = pg.train(rules, options.effort, options.seed, against, start, options.workers)
    if options.save:
        bot.save(options.save)
    return f"{bot}\n\n{bot.describe()}", _about(rules) | {
        "method": bot.method,
        "verdict": bot.strength.verdict,
        "strength": {rival: _figure(wins) for rival, wins in bot.strength.items()},
        "description": str(bot.describe()).splitlines(),
    }


def _print(options: argparse.Namespace) -> Output:
    """Write a print-and-play kit: cards, board, tokens and rulebook."""
    rules = find_rules(options.game, options.preset, options.set)
    return pg.print_and_play(rules, options.file, options.paper, options.size, options.since), None


def _host(options: argparse.Namespace) -> Output:
    """Host one match, with each person on a phone or a laptop. Ctrl+C stops it."""
    from playground.hosting.session import Session
    from playground.hosting.terminal import attend

    rules = find_rules(options.game, options.preset, options.set)
    seats = options.seats and [*map(_bot, options.seats.split(","))]
    how = options.network, options.port, options.seed, options.deadline, options.messages
    attend(Session(rules, seats, *how, resume=not options.new, journal=True))


def _bot(name: str) -> Any:
    return pg.load_bot(name) if name.lower().endswith(".json") else name


def _replay(options: argparse.Namespace) -> Output:
    """Tell the story of a saved match, under its own rules or changed ones."""
    name = options.game or options.named_game
    match = pg.load(options.record, find_game(name) if name else None)
    if options.preset or options.set:
        rules = match.rules.preset(options.preset) if options.preset else match.rules
        match = pg.load(options.record, rules.replace(**_changes(options.set)))
    if options.html:
        match.export(options.html, options.seat)
    story = match.story(options.seat)
    outcome = {"turns": match.turns, "ending": match.ending, "winners": match.winners}
    return story, _about(match.rules) | outcome | {"story": story.splitlines()}


def _about(rules: Game) -> dict[str, Any]:
    return {"game": type(rules).__name__, "parameters": dict(param_values(rules))}


def _figure(estimate: "Estimate") -> dict[str, float | None]:
    numbers = {name: getattr(estimate, name) for name in ("value", "low", "high", "games")}
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}
