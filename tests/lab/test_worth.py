from concurrent.futures import ThreadPoolExecutor

import pytest

import playground as pg
from playground.lab.best import Varied, best_bots
from playground.lab.running.runner import Runner
from playground.lab.training import shelf
from tests.lab.bazaar import Bazaar, Fair, bargain_hunter, truth
from tests.toys import TicTacToe, game

CHEAP_RUG = Fair(**{"cards.Rug.points": 6})


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(shelf, "EFFORT", 0.02)


def covers(row):
    barred, pushed = truth(row.option)
    return (
        row.barred_low <= barred <= row.barred_high and row.pushed_low <= pushed <= row.pushed_high
    )


def test_it_finds_the_known_values_and_ranks_them():
    table = pg.worth(Bazaar, 3000, "random", workers=1).table
    assert all(map(covers, table.itertuples()))
    assert (table.option.iloc[0], table.option.iloc[-1]) == ("sword", "curse")
    assert (table.barred_high - table.barred_low).max() < 0.07


def test_all_its_intervals_hold_at_once():
    """tests/benchmarks counts the cover over more seeds."""
    tables = (pg.worth(Bazaar, 200, "random", seed, workers=1).table for seed in range(12))
    assert sum(all(map(covers, table.itertuples())) for table in tables) >= 11


def test_a_trophy_goes_with_winning_and_is_worth_nothing():
    counted = pg.ledger(Bazaar, 600, "random", workers=1).options.set_index("option")
    assert counted.takers_win_low["trophy"] > 0.5
    found = pg.worth(Bazaar, 600, "random", options="trophy", workers=1).table.iloc[0]
    assert (found.barred, found.pushed, found.reading) == (0, 0, "makes no difference")


def test_games_go_to_the_figures_that_are_unclear():
    games = pg.worth(Bazaar, 3000, "random", workers=1).table.set_index("option").games
    assert games["trophy"] < 1000 < games["sword"]


@pytest.mark.parametrize("question", [pg.worth, pg.ledger])
def test_one_table_on_any_workers(question):
    alone = question(CHEAP_RUG, 120, bargain_hunter, workers=1).table
    assert alone.equals(question(CHEAP_RUG, 120, bargain_hunter, workers=2).table)
    with ThreadPoolExecutor(2) as threads:
        assert alone.equals(question(CHEAP_RUG, 120, bargain_hunter, executor=threads).table)


@pytest.mark.slow
def test_one_table_on_dask():
    distributed = pytest.importorskip("distributed")
    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        for question in (pg.worth, pg.ledger):
            alone = question(CHEAP_RUG, 120, bargain_hunter, workers=1).table
            assert alone.equals(question(CHEAP_RUG, 120, bargain_hunter, executor=client).table)


def test_in_a_cooperative_game_it_is_the_tables_wins_that_change():
    def turn(self, player):
        ropes = [self.choose(seat, ["hold", "let go"]) for seat in range(self.players)]
        self.end("over", range(self.players) if "let go" not in ropes else ())

    found = pg.worth(game(turn, players=4), 100, lambda view, options, rng: "hold", workers=1)
    assert found.table.set_index("option").barred["hold"] == -1
    assert "the table wins 100 fewer games in 100" in found.verdict


def test_an_option_that_can_be_taken_for_ever_is_not_pushed_for_ever():
    def turn(self, player):
        while self.choose(player, ["look", "go"]) == "look":
            pass
        self.end("gone", [self.roll(2) - 1])

    assert pg.worth(game(turn), 10, "random", workers=1).table.pushed.tolist() == [0, 0]


def test_one_label_at_two_decisions_is_two_rows():
    def turn(self, player):
        played, _ = (self.choose(0, ["Spy", "Guard"], prompt) for prompt in ("Play", "Guess"))
        self.end("over", [int(played == "Spy")])

    found = pg.worth(game(turn), 200, "random", workers=1)
    spy = found.table[found.table.option == "Spy"].set_index("decision")
    assert spy.barred_low["Play"] > 0 == spy.barred["Guess"]
    assert "Spy (Play)" in repr(found)


def test_a_bot_that_would_repeat_itself_is_varied_or_warned_of():
    def first(view, options, rng):
        return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if cell in options)

    assert "again and again" in pg.worth(TicTacToe, 10, first, workers=1).verdict
    own = type("Own", (TicTacToe,), {"bots": {"centre": first}})
    assert best_bots(own(), None, Runner(0, 1, None)) == Varied(first)


def test_with_no_good_bot_it_trains_one_and_lets_the_barred_seat_adapt():
    idle = type("Idle", (Fair,), {"bots": {"idle": lambda view, options, rng: "pass"}})
    found = pg.worth(idle(**{"cards.Rug.points": 9}), 100, options="Rug", workers=1)
    assert found.bots == "trained bots"
    assert found.table.barred_high[0] < -0.2
    assert "Without Rug, the seat learnt anew." in repr(found)


def test_a_cards_worth_falls_as_its_price_rises():
    found = pg.price(CHEAP_RUG, "Rug", [3, 4, 6, 7], 300, bargain_hunter, workers=1)
    worth = found.table.set_index("price").worth
    assert worth[3] > 0.3 > 0.05 > abs(worth[7])
    assert (found.name, found.fair) == ("cards.Rug.cost", 6)
    assert found.verdict.startswith("A fair price for Rug is about 6")
    assert found._repr_html_().count("<img") == 1


def test_mistakes_are_refused_before_any_training():
    with pytest.raises(pg.ParameterError, match=r"Did you mean 'cards\.Rug\.cost'"):
        pg.price(Fair, "cards.Rug.cots")
    with pytest.raises(pg.ParameterError, match="games must be"):
        pg.worth(Fair, 0)
    with pytest.raises(pg.ParameterError, match="Did you mean 'Rug'"):
        pg.worth(Fair, 10, "random", options="Rugg")


def test_text_stays_text():
    def turn(self, player):
        self.end("over", [self.choose(0, ["<b>$a$", "=b"], "<i>") == "=b"] and [0])

    for question in (pg.worth, pg.ledger):
        page = question(game(turn), 10, "random", workers=1)._repr_html_()
        assert "&lt;b&gt;$a$" in page
        assert "<i>" not in page


def test_a_price_that_nobody_pays_is_not_fair_and_a_reward_is_read_the_other_way():
    rules, few = (
        Fair(**{"cards.Lamp.points": 9}),
        {"games": 150, "bots": bargain_hunter, "workers": 1},
    )
    dear = pg.price(rules, "Lamp", [4, 99], **few)
    assert (dear.fair, dear.verdict[:24]) == (None, "At 99 nobody takes Lamp.")
    assert pg.price(rules, "cards.Lamp.points", [4, 9], **few).fair == 4
    with pytest.raises(pg.ParameterError, match="Did you mean 'Lamp'"):
        pg.price(rules, "Lmap")
