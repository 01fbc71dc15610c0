"""What play says about a board: heat maps, and a search for fair boards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.boards.board import Board
from playground.boards.files import as_board
from playground.boards.generate import potato_board
from playground.boards.kinds import BoardSource
from playground.boards.overlay import THIN, Overlay, shades
from playground.bots.names import Bots
from playground.engine.errors import BoardError, ParameterError
from playground.engine.game import Game, as_rules, param_values
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.lab.data import estimates, statistics
from playground.lab.data.export import Tabled
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.batches import NoteTaker
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors
from playground.markup import html, shown

if TYPE_CHECKING:
    import pandas as pd

ENOUGH = 30  # Games, below which a cell's figure is greyed.


class _Choices(NoteTaker):
    def __init__(self) -> None:
        self.first: dict[str, int] = {}  # Each label chosen, in order, with its first seat.

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if isinstance(answer, int) and not decision.forced:
            self.first.setdefault(str(decision.options[answer]), decision.player)

    def notes(self, run: Run) -> dict[str, int]:
        return self.first


def heat_map(
    rules: Game | type[Game],
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    board: BoardSource | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> HeatMap:
    """Find how often each cell is chosen, and how often opening there wins.

    Cells are recognised by their labels. The board is the rules' `board`, unless one is given.
    """
    rules = as_rules(rules)
    try:
        board = as_board(getattr(rules, "board", None) if board is None else board)
    except BoardError as error:
        raise BoardError(f"A heat map needs one fixed board. {error}") from None
    runner = Runner(seed, workers, executor)
    watched = replace(trial(rules, bots, runner=runner), note_taker=_Choices)
    return HeatMap(board, play(runner, [watched], games)[0])


class HeatMap(Tabled):
    """Two overlays, `used` and `openings`, and their figures in `table`."""

    def __init__(self, board: Board, results: Playtest) -> None:
        self._board, self._played = board, f"{len(results):,} games, {results.bots}"
        cells, shares = {str(cell): cell for cell in board}, statistics.win_shares(results)
        games = results._games.notes[: len(results)]
        self._used = {
            cell: estimates.share([name in game for game in games]) for name, cell in cells.items()
        }
        wins: dict[Any, list[float]] = {}
        for row, game in enumerate(games):
            if opening := next((label for label in game if label in cells), None):
                wins.setdefault(cells[opening], []).append(shares[row, game[opening]])
        if not wins:
            raise BoardError("No move in these games is labelled with a cell of this board.")
        self._wins = {cell: estimates.share(wins[cell]) for cell in board if cell in wins}

    @property
    def used(self) -> Overlay:
        rates = {cell: e.value for cell, e in self._used.items()}
        most, least = (pick(rates, key=rates.__getitem__) for pick in (max, min))
        sentence = (
            f"{most} is chosen in {self._used[most].headline} of games, and {least} in "
            f"{self._used[least].headline} ({self._played}). Pale cells add little to the game."
        )
        return self._overlay("How often each cell is used", sentence, self._used)

    @property
    def openings(self) -> Overlay:
        firm = sorted((e.value, str(c), c) for c, e in self._wins.items() if e.games >= ENOUGH)
        sentence = f"Grey cells opened fewer than {ENOUGH} games ({self._played})."
        if len(firm) > 1:
            worst, best = (self._wins[firm[n][2]] for n in (0, -1))
            # Of many cells, one is bound to look good: so the gap must be well beyond luck.
            doubt = (best.high - best.low + worst.high - worst.low) / 2 * (1 + len(firm) / 50)
            verdict = (
                "The opening matters."
                if best.value - worst.value > doubt
                else "That gap may be luck."
            )
            ends = (
                f"Opening on {firm[-1][1]} wins {best.headline} ({best.interval}), "
                f"and on {firm[0][1]} {worst.headline} ({worst.interval})."
            )
            sentence = f"{ends} {verdict} {sentence}"
        return self._overlay("How often each opening wins", sentence, self._wins)

    def _overlay(self, title: str, sentence: str, found: dict[Any, estimates.Estimate]) -> Overlay:
        firm = {cell: e for cell, e in found.items() if e.games >= ENOUGH}
        fills = dict.fromkeys(self._board, THIN) | shades(
            {cell: e.value for cell, e in firm.items()}
        )
        return Overlay(
            self._board, title, sentence, fills, {c: e.headline for c, e in firm.items()}
        )

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a cell: how often it is `used`, its `openings`, and their `wins`."""
        import pandas as pd

        rows = [
            (
                cell,
                used.value,
                *(
                    (e.games, e.value, e.low, e.high)
                    if (e := self._wins.get(cell))
                    else (0, None, None, None)
                ),
            )
            for cell, used in self._used.items()
        ]
        names = ["cell", "used", "openings", "wins", "wins_low", "wins_high"]
        return pd.DataFrame(rows, columns=names).set_index("cell")

    def __repr__(self) -> str:
        return f"{self.used!r}\n{self.openings!r}"

    def _repr_html_(self) -> str:
        return str(html("common.side_by_side", [shown(self.used), shown(self.openings)]))


def fairest_boards(
    rules: Game | type[Game],
    boards: int | Iterable[BoardSource] = 20,
    keep: int = 3,
    games: int = 200,
    bots: Bots = "random",
    seed: int = 0,
    workers: int | None = None,
    executor: Executors = None,
) -> FairBoards:
    """Try boards as the rules' `board`, and confirm the fairest few on fresh seeds.

    A number stands for so many potato boards.
    """
    rules, runner = as_rules(rules), Runner(seed, workers, executor)
    if isinstance(boards, int):
        boards = (potato_board(getattr(rules, "cells", 25), 1000 * seed + n) for n in range(boards))
    trials = [trial(rules.replace(board=as_board(board)), bots, runner=runner) for board in boards]
    if not trials or type(keep) is not int or keep < 1:
        raise ParameterError("Give at least one board to try, and keep at least one.")
    first = sorted(
        play(runner, trials, games, "Trying boards"), key=lambda r: statistics.seat_gap(r).value
    )
    if runner.interrupted:
        return FairBoards(first[:keep], len(trials), confirmed=False)
    best = [results._trial for results in first[:keep]]
    return FairBoards(play(runner, best, 5 * games, "Confirming", skip=games), len(trials), True)


class FairBoards:
    """The `boards` that looked fairest, with their `gaps` between seats in fresh `results`."""

    def __init__(self, results: list[Playtest], tried: int, confirmed: bool) -> None:
        self.results = sorted(results, key=lambda result: statistics.seat_gap(result).value)
        self.boards = [as_board(param_values(result.rules)["board"]) for result in self.results]
        self.gaps = [statistics.seat_gap(result) for result in self.results]
        how = "on fresh seeds" if confirmed else "unconfirmed, as the search was interrupted"
        self._heading = (
            f"The fairest {len(results)} of {tried} boards, with the gap between the best and the "
            f"worst seat's win rate ({results[0].bots}, {how}):"
        )

    def __repr__(self) -> str:
        pairs = zip(self.boards, self.gaps, strict=True)
        return "\n".join([self._heading, *(f"  {board!r}: {gap}" for board, gap in pairs)])

    def _repr_html_(self) -> str:
        pairs = zip(self.boards, self.gaps, strict=True)
        panels = html("common.side_by_side", [html("lab.fair_board", *p) for p in pairs], 260)
        return str(html("common.paragraph", self._heading) + panels)
