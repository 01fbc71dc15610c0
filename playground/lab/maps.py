"""`pg.compare_maps`: what a variant of a map does to each side."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.boards.analysis import analyse
from playground.boards.difference import compare_boards
from playground.boards.files import as_board
from playground.boards.kinds import BoardSource
from playground.bots.names import Bots, default_bot
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules, param_values, seat_name
from playground.lab.data import estimates, statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.runner import Runner, seeds_for
from playground.lab.running.workers import Executors
from playground.markup import html
from playground.scores import scores

if TYPE_CHECKING:
    import pandas as pd

MAPS = "original", "variant"


def compare_maps(
    rules: Game | type[Game],
    original: BoardSource,
    variant: BoardSource,
    games: int = 100,
    bots: Bots | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executors = None,
) -> MapComparison:
    """Compare two boards side by side: reach and exposure, then score and wins on the same seeds.

    Sides are matched by name. By default the game's own first bot plays.
    """
    rules, runner = as_rules(rules), Runner(seed, workers, executor)
    if "board" not in param_values(rules):
        raise ParameterError(f"{type(rules).__name__} needs a parameter called board.")
    seeds_for(seed, games)
    measures = {"score": scores} if hasattr(rules, "score") else None
    bots = bots or default_bot(type(rules), quick=True)
    both = (rules.replace(board=as_board(board)) for board in (original, variant))
    trials = [trial(each, bots, measures, runner, retrained=True) for each in both]
    return MapComparison(*play(runner, trials, games))


class Shift(NamedTuple):
    """One side's figure on each map. A side that is on one map only has no `change`."""

    side: str
    figure: str
    original: Estimate | None
    variant: Estimate | None
    change: Estimate | None
    is_clear: bool


class MapComparison(Tabled):
    """The `edits`, the `reach` of each side, and a `table` from the playtests `a` and `b`."""

    def __init__(self, a: Playtest, b: Playtest) -> None:
        self.a, self.b = a, b
        self.edits = compare_boards(*(param_values(x.rules)["board"] for x in (a, b)))
        before, after = _by_side(a), _by_side(b)
        keys = dict.fromkeys([*before, *after])
        level = 1 - 0.05 / len(keys)
        self._shifts = [_shift(*key, before.get(key), after.get(key), level) for key in keys]

    @cached_property
    def reach(self) -> pd.DataFrame:
        """On each map, the other centres within 1, 2 and 3 moves of each side's homes, and its
        `exposure`: the rivals' homes within two. It is empty if there are no homes."""
        import pandas as pd

        boards = self.edits.a, self.edits.b
        if not all(any(home for _, home in board.nodes(data="home")) for board in boards):
            return pd.DataFrame()
        tables = {name: analyse(board).reach for name, board in zip(MAPS, boards, strict=True)}
        return pd.concat(tables, axis=1).astype("Int64").rename(index=str.title).sort_index()

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each `figure` of each `side`, on each map, and the `change`."""
        import pandas as pd

        rows = []
        for shift in self._shifts:
            rows.append(row := dict[str, Any](side=shift.side, figure=shift.figure))
            for name in (*MAPS, "change"):
                if found := getattr(shift, name):
                    row |= {name: found.value, f"{name}_low": found.low, f"{name}_high": found.high}
        return pd.DataFrame(rows)

    @property
    def verdict(self) -> str:
        said = [
            f"{x.side}: {x.variant.headline} {x.figure}, against {x.original.headline}."
            for x in self._shifts
            if x.is_clear and x.original and x.variant
        ]
        return " ".join(said) or "No side clearly gains or loses. More games would see finer."

    def _heading(self) -> str:
        return f"The original, then the variant: {len(self.b):,} games each, {self.b.bots}"

    def _reach_rows(self) -> list[list[str]]:
        text = self.reach.astype("string").fillna("–")
        return [
            [str(side), *map(_arrow, row["original"], row["variant"])]
            for side, row in text.iterrows()
        ]

    def __repr__(self) -> str:
        lines = [self.edits.overlay.sentence]
        lines += ["Centres within 1, 2 and 3 moves; exposure:"] if len(self.reach) else []
        lines += [f"  {side}: {', '.join(figures)}" for side, *figures in self._reach_rows()]
        lines.append(self._heading())
        for x in self._shifts:
            both = " → ".join(e.headline if e else "–" for e in (x.original, x.variant))
            change = f", {x.change.headline} ({x.change.interval})" if x.change else ""
            lines.append(f"  {x.side}, {x.figure}: {both}{change}")
        return "\n".join([*lines, self.verdict])

    def _repr_html_(self) -> str:
        figures: dict[str, list[Shift]] = {}
        for shift in self._shifts:
            figures.setdefault(shift.figure, []).append(shift)
        about = self.edits.overlay.sentence, self.verdict, self._heading()
        return str(html("lab.maps", *about, self._reach_rows(), figures))


def _by_side(results: Playtest) -> dict[tuple[str, str], Any]:
    rules, wins = results.rules, statistics.win_shares(results)
    names = [seat_name(rules, seat) for seat in range(rules.players)]
    points, found = results._games.measures.get("score", [])[: len(results)], {}
    for seat, name in enumerate(names if points else ()):
        found[name, getattr(rules, "score_name", "points")] = [game[seat] for game in points]
    return found | {(name, "wins"): wins[:, seat] for seat, name in enumerate(names)}


def _shift(side: str, figure: str, before: Any, after: Any, level: float) -> Shift:
    estimate = estimates.share if figure == "wins" else estimates.mean
    original, variant = (None if values is None else estimate(values) for values in (before, after))
    if not original or not variant:
        return Shift(side, figure, original, variant, None, False)
    change, strict = (estimates.change(before, after, figure == "wins", x) for x in (0.95, level))
    return Shift(side, figure, original, variant, change, strict.low > 0 or strict.high < 0)


def _arrow(before: str, after: str) -> str:
    return before if before == after else f"{before} → {after}"
