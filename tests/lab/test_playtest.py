import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import playground as pg
from tests.toys import Hoard, Pig, TicTacToe, game


def test_the_table_is_the_same_for_any_number_of_workers():
    class Local(Pig):
        pass

    def cautious(view, options, rng):
        return "hold" if view.pot + rng.random() >= 8 else "roll"

    arguments = {"games": 60, "bots": [cautious, "random"], "measures": {"pot": lambda s: s.pot}}
    alone = pg.playtest(Local(target=20), workers=1, **arguments).table
    assert list(alone.columns) == ["seed", "turns", "ending", "winners", "pot"]
    with ThreadPoolExecutor(3) as threads:
        for how in ({"workers": 2}, {"workers": 3}, {"executor": threads}, {}):
            assert pg.playtest(Local(target=20), **how, **arguments).table.equals(alone)
    assert not set(pg.playtest(Local(target=20), 60, seed=1).table.seed) & set(alone.seed)


@pytest.mark.parametrize("bots", ["random", "greedy", ["greedy", "random"]])
def test_any_row_reopens_as_the_same_game(bots):
    results = pg.playtest(Hoard, games=8, bots=bots, seed=2, measures={"n": lambda s: str(s.table)})
    for row in results.table.itertuples():
        match = results.match(row)
        assert (match.seed, match.turns, match.winners) == (row.seed, row.turns, row.winners)
        assert str(match.state.table) == row.n
    assert results.match(results.table.iloc[3]).seed == results.table.seed[3]
    assert results.match(results.table[::-1].reset_index().iloc[0]).seed == results.table.seed[7]


def test_random_tic_tac_toe_gives_the_known_odds():
    """One interval in twenty misses, so count how many of 60 hold the truth."""
    runs = [pg.playtest(TicTacToe, games=1000, seed=seed) for seed in range(60)]
    found = zip(*((r.win_rate(0), r.win_rate(1), r.draw_rate()) for r in runs), strict=True)
    for estimates, truth in zip(found, (737 / 1260, 121 / 420, 8 / 63), strict=True):
        assert sum(e.low < truth < e.high < e.low + 0.065 for e in estimates) >= 52
        assert sum(e.value for e in estimates) / 60 == pytest.approx(truth, abs=0.006)


def test_shared_wins_are_split_and_stalls_are_no_draws():
    shared = pg.playtest(game(lambda self, player: self.end("tie", [0, 2]), players=3), games=10)
    assert [shared.win_rate(seat).value for seat in range(3)] == [0.5, 0, 0.5]
    stalled = pg.playtest(game(lambda self, player: None, max_turns=3), games=10)
    assert (stalled.ending_rate("stalled").value, stalled.draw_rate().value) == (1, 0)


def test_a_fault_in_a_worker_comes_home_with_its_match():
    def turn(self, player):
        self.choose(player, ["a", "b"])
        self.end(str(1 / (self.roll(20) - 1)))

    with pytest.raises(pg.RulesError, match="ZeroDivisionError") as info:
        pg.playtest(game(turn), games=200, workers=2)
    with pytest.raises(pg.RulesError, match=f"seed={info.value.seed}"):
        info.value.match.play("a")
    with pytest.raises(pg.RulesError, match=r"(?s)measure 'oops' failed.*seed=0"):
        pg.playtest(TicTacToe, games=9, measures={"oops": lambda state: state.oops}, workers=2)


def test_a_killed_worker_costs_a_retry(tmp_path):
    def fatal(state):
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return 0

    results = pg.playtest(TicTacToe, games=50, measures={"zero": fatal}, workers=2)
    assert (tmp_path / "died").exists()
    assert results.table.drop(columns="zero").equals(pg.playtest(TicTacToe, games=50).table)


def test_warm_workers_see_an_edited_global(monkeypatch):
    def measured():
        return set(pg.playtest(Pig, 4, measures={"n": module_measure}, workers=2).table.n)

    assert measured() == {1}
    monkeypatch.setitem(globals(), "NUMBER", 2)
    assert measured() == {2}


def test_warm_workers_see_it_through_a_habit_too(monkeypatch):
    def stalls():
        bot = pg.Habit("random", always="hold", when=module_test)
        return pg.playtest(Pig(target=10), 4, bot, workers=2).ending_rate("stalled").value

    assert stalls() == 1
    monkeypatch.setitem(globals(), "NUMBER", 2)
    assert stalls() == 0


NUMBER = 1


def module_test(view):
    return NUMBER == 1


def module_measure(state):
    return NUMBER


def test_what_cannot_go_to_a_worker_is_explained():
    lock = threading.Lock()
    with pytest.raises(pg.PlaygroundError, match="workers=1"):
        pg.playtest(TicTacToe, games=9, measures={"held": lambda state: lock.locked()}, workers=2)


def test_an_interrupt_keeps_the_games_already_played():
    calls = []

    def impatient(state):
        calls.append(1)
        if len(calls) == 30:
            raise KeyboardInterrupt
        return len(calls)

    with pytest.warns(UserWarning, match="Interrupted"):
        results = pg.playtest(TicTacToe, games=100, measures={"n": impatient}, workers=1)
    assert list(results.table.n) == list(range(1, len(results) + 1))
    assert 0 < len(results) < 30


@pytest.mark.parametrize(
    "arguments",
    [
        {"games": 0},
        {"games": 1.5},
        {"workers": 0},
        {"seed": "a"},
        {"measures": {"turns": len}},
        {"measures": [len]},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(pg.ParameterError):
        pg.playtest(TicTacToe, **arguments)


def test_results_show_themselves_with_text_kept_as_text():
    toy = game(lambda self, player: self.end("<i>", [0]), names=("<b>", "B"))
    results = pg.playtest(toy, games=10, measures={"<u>": lambda s: 1.5, "word": lambda s: "a"})
    assert "<b> wins: 100% (69 to 100%)" in repr(results)
    html = results._repr_html_() + pg.compare(toy, toy, 5)._repr_html_()
    assert all(f"&lt;{tag}&gt;" in html for tag in "biu")
    with pytest.raises(pg.ParameterError, match="no mean"):
        results.mean("word")


def test_a_lent_pool_that_breaks_costs_no_row(tmp_path):
    def fatal(state):
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return 0

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        table = pg.playtest(TicTacToe, games=50, measures={"zero": fatal}, executor=pool).table
    assert table.drop(columns="zero").equals(pg.playtest(TicTacToe, games=50).table)


def test_a_cell_that_is_run_again_reaches_warm_workers():
    cell = "class Mine(pg.Game):\n    def turn(self, player): self.end({!r})"
    for ending in ("first", "second"):
        scope = {"pg": pg, "__name__": "__main__"}
        exec(cell.format(ending), scope)
        assert set(pg.playtest(scope["Mine"], games=9, workers=2).table.ending) == {ending}
