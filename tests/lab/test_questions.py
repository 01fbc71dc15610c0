"""compare, sweep, tune, tournaments, restricted play, and the odd games of a playtest."""

import csv
import multiprocessing
import re
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import playground as pg
from tests.lab.planted import Harvest
from tests.toys import Hoard, Pig, TicTacToe, game

PNG = b"\x89PNG"


class Coin(pg.Game):
    bias = pg.Param(50, low=0, high=100)
    length = pg.Param(5, low=1, high=50, check=lambda n: n != 13)
    players = pg.Param(2, low=2, high=3)

    def turn(self, player):
        if self.turns == self.length:
            self.end("tossed", [int(self.roll(100) > self.bias)])


def test_a_rule_set_differs_from_itself_by_exactly_zero():
    same = pg.compare(Pig(target=20), Pig(target=20), 50, measures={"pot": lambda s: s.pot})
    for e in (same.win_rate(0), same.mean("turns"), same.mean("pot"), same.draw_rate()):
        assert (e.value, e.low, e.high) == (0, 0, 0)
    assert (same.verdict[:9], same.parting()) == ("No change", None)


def test_pairing_narrows_the_interval_and_the_verdict_is_plain():
    change = pg.compare(Coin(), Coin(bias=55, length=7), games=1000)
    assert change.win_rate(0).value == pytest.approx(0.05, abs=0.025)
    assert change.win_rate(0).high - change.win_rate(0).low < 0.04  # Unpaired, it would be 0.09.
    assert change.table.loc["turns"].tolist()[:3] == [5, 7, 2]
    assert "P1 wins more often" in change.verdict
    assert "Games are longer: 7 turns, against 5." in change.verdict
    assert change.chart()._repr_png_().startswith(PNG)


def test_too_close_to_call_says_why_if_a_range_leaves_out_zero():
    changes = [pg.compare(Coin(), Coin(bias=bias), games=100) for bias in range(51, 66)]
    unclear = [c for c in changes if c.verdict.startswith("Too close")]
    explained = ["luck alone can move one that far" in c.verdict for c in unclear]
    assert explained == [c.win_rate(0).low > 0 for c in unclear]
    assert set(explained) == {False, True}


def test_too_close_to_call_says_how_many_games_would_settle_it():
    verdict = pg.compare(Coin(), Coin(bias=54), games=100).verdict
    needed = int(verdict.partition("about ")[2].split()[0].replace(",", ""))
    assert verdict.startswith("Too close to call")
    assert "more often" in pg.compare(Coin(), Coin(bias=54), games=needed, seed=1).verdict


def test_a_pair_of_games_opens_where_it_parts():
    class Lenient(Pig):
        def roll(self, sides):
            return max(2, super().roll(sides))

    pair = pg.compare(Pig(target=30), Lenient(target=30), games=20).parting()
    assert pair.a.moves == pair.b.moves
    assert pair.a.at(pair.move - 1).story() == pair.b.at(pair.move - 1).story()
    assert (pair.a.story()[-10:], pair.b.story()[-10:]) == ("rolls a 1.", "rolls a 2.")


def test_a_sweep_has_a_row_a_setting_equal_to_its_playtest():
    one = pg.sweep(Coin, {"bias": [0, 30, 100]}, games=200)
    assert one.table.wins_0.tolist() == [0, pg.playtest(Coin(bias=30), 200).win_rate(0).value, 1]
    two = pg.sweep(Coin, {"players": [2, 3], "length": range(1, 4)}, games=5)
    assert two.table.turns.tolist() == two.table.length.tolist() == [1, 2, 3] * 2
    assert two.table.wins_2.isna().tolist() == [True] * 3 + [False] * 3
    charts = (
        one,
        two,
        pg.sweep(Harvest, {"flaw": ["none", "draws"]}, 20),
        pg.sweep(Coin, {"players": [3, 2]}, 5),
    )
    assert all(sweep._repr_png_().startswith(PNG) for sweep in charts)


@pytest.mark.parametrize(
    "values", [{}, {"bias": 3}, {"bias": [101]}, {"bais": [1]}, {"bias": range(10**9)}]
)
def test_a_bad_sweep_is_refused_before_any_game(values):
    with pytest.raises(pg.ParameterError):
        pg.sweep(Coin, values)


def test_tuning_meets_goals_and_confirms_on_fresh_seeds():
    goals = {"seat_gap": (0, 0.1), "turns": (20, 30)}
    tuned = pg.tune(Coin(bias=90), {"bias": range(0, 101, 10), "length": None}, goals, 40, 200)
    assert tuned.rules.bias == 50
    assert 20 <= tuned.rules.length <= 30
    assert (tuned.confirmed, tuned.goals[1].status) == (True, "met")
    assert tuned.goals[0].status in ("met", "probably met")
    assert tuned.results.table.seed.min() >= 4 * 200
    assert len(tuned.table) == 40


def test_tuning_prefers_meeting_a_wide_goal_to_sitting_well_inside_another():
    class Skewed(Coin):
        def turn(self, player):
            if self.turns == self.length:
                self.end("tossed", [int(self.roll(100) > 30 + self.length)])

    goals = {"seat_gap": (0, 1), "turns": (40, 1000)}
    assert pg.tune(Skewed, {"length": [20, 40]}, goals, 2, 200).rules.length == 40


def test_tuning_admits_a_miss_and_explains_bad_goals(monkeypatch):
    assert "missed" in repr(pg.tune(Coin(bias=90), ["length"], trials=2, games=50))
    for goals, words in [
        ({"truns": (1, 2)}, "Did you mean 'turns'"),
        ({"seat_gap": (0, 2)}, "write 0.02"),
    ]:
        with pytest.raises(pg.ParameterError, match=words):
            pg.tune(Coin, ["bias"], goals)
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(pg.PlaygroundError, match="pip install optuna"):
        pg.tune(Coin, ["bias"])


def test_a_tournament_rotates_seats():
    def twin(view, options, rng):
        return rng.choice(options)

    first_always_wins = pg.tournament(Coin(bias=100, players=3), ["random", twin], games=30)
    assert first_always_wins.table.loc["twin", "random"] == pytest.approx(1 / 3)
    real = pg.tournament(TicTacToe, {"dice": "random", "thinker": pg.SearchBot(40)}, games=30)
    assert real.ranking == ["thinker", "dice"]
    assert real.win_rate("thinker", "dice").low > 0.5
    assert real.chart()._repr_png_().startswith(PNG)
    row = real.results["thinker", "dice"]
    assert row.match(1).winners == row.table.winners[1]


def test_restricted_play_prices_an_action_or_a_card():
    rules = Harvest(flaw="dominant_option")
    barred = pg.restricted_play(rules, "buy", seat=1, games=100, bots="random")
    assert barred.verdict.startswith("It matters")
    assert barred.loss.value == pytest.approx(barred.free.value - barred.barred.value)
    by_seat = barred.results.match(0)
    assert all(by_seat.at(n).player == 0 for n, move in enumerate(by_seat.moves) if move == "buy")
    keeps_best = pg.restricted_play(Hoard, lambda o: getattr(o, "rank", 0) > 5, bots="random")
    assert keeps_best.verdict.startswith("These bots do better without it")
    with pytest.raises(pg.ParameterError, match="Did you mean 'buy'"):
        pg.restricted_play(rules, "by", games=5)


def test_odd_games_and_measures_turn_by_turn():
    results = pg.playtest(Harvest, games=60, seed=3)
    piggy = pg.playtest(Pig(target=20), games=40)
    assert (piggy.shortest().turns, piggy.longest().turns) == (
        piggy.table.turns.min(),
        piggy.table.turns.max(),
    )
    assert results.find(lambda row: row.winners == (1,)).winners == (1,)
    assert results.find(lambda row: row.turns > 99) is None

    def deficit(match):
        states = (match.at(n).state for n in range(len(match.moves)))
        return max(max(s.grain) - s.grain[match.winners[0]] for s in states) if match.winners else 0

    assert deficit(results.comeback()) == max(deficit(results.match(row)) for row in range(60))
    table = results.by_turn().table
    finals = [results.match(row).state.grain[1] for row in range(60)]
    assert table.iloc[-1].tolist()[:4] == [12, "P2", 60, pytest.approx(sum(finals) / 60)]
    assert piggy.by_turn(lambda state: sum(state.banked))._repr_png_().startswith(PNG)


def test_a_playtest_from_a_position_rolls_fresh_dice():
    position = pg.Match(Pig(target=20)).arrange(lambda s: s.banked.__setitem__(0, 15)).play("roll")
    results = pg.playtest(position, games=200, workers=2)
    assert results.win_rate(0).low > 0.8
    assert results.table.turns.nunique() > 5
    again = results.match(7)
    assert (again.turns, again.at(0).state.pot) == (results.table.turns[7], position.state.pot)


def test_csv_holds_no_formula(tmp_path):
    toy = game(lambda self, player: self.end("=cmd()", [0, 1]))
    measures = {"@sum": lambda s: -1.5, "text": lambda s: " +1", "none": lambda s: None}
    pg.playtest(toy, 1, measures=measures).save_csv(tmp_path / "games.csv")
    with open(tmp_path / "games.csv", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["seed", "turns", "ending", "winners", "'@sum", "text", "none"],
            ["0", "1", "'=cmd()", "0 1", "-1.5", "' +1", ""],
        ]


def test_a_spawned_pool_and_a_dask_cluster_give_the_table_of_one_core():
    from distributed import Client, LocalCluster

    class Local(Pig):
        pass

    def table(**how):
        return pg.playtest(Local(target=20), 300, measures={"pot": lambda s: s.pot}, **how).table

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert table(executor=pool).equals(table(workers=1))
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert table(executor=client).equals(table(workers=1))


def steep(self, player):
    """The first seat wins half its games only at a bonus of about 136, in a range of a thousand."""
    self.end("over", [int(self.roll(20) + 126 > self.bonus)])


@pytest.mark.parametrize("goals", [{"wins_0": (0.45, 0.55)}, {"seat_gap": (0, 0.1)}])
@pytest.mark.parametrize("seed", range(3))
def test_tuning_finds_a_narrow_goal_in_a_wide_range(goals, seed):
    toy = game(steep, bonus=pg.Param(0, low=0, high=1000))
    tuned = pg.tune(toy, "bonus", goals, trials=25, seed=seed, workers=1)
    assert 135 <= tuned.rules.bonus <= 137
    assert tuned.out_of_reach == []


def test_tuning_says_when_a_goal_is_out_of_reach():
    toy = game(steep, bonus=pg.Param(0, low=0, high=1000))
    tuned = pg.tune(toy, {"bonus": [100, 120, 130]}, {"wins_0": (0.45, 0.55)}, workers=1)
    assert tuned.out_of_reach == ["wins_0"]
    assert re.search(
        "out of reach among these settings: the nearest was (1[6-9]|2[0-4])%", repr(tuned)
    )
    tuned = pg.tune(toy, {"bonus": [100, 200]}, {"wins_0": (0.45, 0.55)}, workers=1)
    assert "it jumps from 0% to 100%" in tuned.verdict
