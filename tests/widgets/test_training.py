import pytest

import playground as pg
from playground.lab.training import shelf
from playground.widgets.workbench import training
from tests.hands import click, control, panel, push, show_tab, tab_in_sight, text


class Climb(pg.Game):
    target = pg.Param(6, low=2, high=30)

    def setup(self):
        self.at = [0, 0]

    def turn(self, player):
        self.at[player] += 1 if self.choose(player, ["hold", "leap"]) == "hold" else self.roll(4)
        if self.at[player] >= self.target:
            self.end("top", [player])


@pytest.fixture
def bench(open_bench, monkeypatch):
    monkeypatch.setattr(training, "EFFORTS", [("tiny", 0.004), ("usual", 1)])
    return open_bench(Climb)


def train(bench):
    page = show_tab(bench, "Train")
    control(page, "Effort").value = 0.004
    control(page, "Run").click()
    bench.wait()
    assert bench.error is None
    return page


def test_a_trained_bot_is_described_seated_asked_and_saved(bench, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "trained bot" not in dict(control(bench, "P2").options)
    page, shown = show_tab(bench, "Train"), []
    panel(page, "results").observe(lambda change: shown.append(change.new), "html")
    bot = train(bench) and bench.lab["Train"]
    assert any("<progress" in news and "The learning curve" in news for news in shown)
    assert bot.strength.verdict in text(page, "results")

    push(page, "results", "Seat it at the table")
    assert (tab_in_sight(bench), control(bench, "P2").value) == ("Table", bot)
    click(bench, "hold")
    assert (bench.error, bench.match.player, bench.match.turns) == (None, 0, 3)
    control(bench, "Hint").click()
    assert text(bench, "advice").startswith(f"{bot.explain(bench.match.view(0))[0].label}the train")
    push(bench, "advice", "Ask search")
    assert "imagined games" in text(bench, "advice")

    push(page, "results", "Save the bot")
    assert pg.load_bot("climb-bot.json").method == bot.method


def test_after_a_tweak_the_bot_is_not_used_in_silence(bench):
    push(train(bench), "results", "Seat it at the table")
    control(bench, "target").value = 9
    assert "learnt other rules" in text(bench, "alerts")
    control(bench, "Hint").click()
    assert "imagined games" in text(bench, "advice")
    push(train(bench), "results", "Seat it at the table")
    assert text(bench, "alerts") == ""


def test_a_playtest_takes_the_bot_that_is_here_but_a_comparison_trains_both_sides(
    bench, monkeypatch
):
    trainings = []

    def stand_in(rules, runner, number):
        trainings.append(rules.target)
        return lambda view, options, rng: rng.choice(options)

    monkeypatch.setattr(shelf, "one_of_several", stand_in)
    train(bench)
    control(bench, "Games").value = 100
    control(bench, "Bots").value = "trained"
    bench.wait()
    assert (bench.results.bots, trainings) == ("trained bots", [])
    control(bench, "target").value = 10
    bench.wait()
    assert sorted(trainings) == [6] * shelf.TRAININGS + [10] * shelf.TRAININGS


def test_a_seat_named_trained_is_trained_once(open_bench, monkeypatch):
    monkeypatch.setattr(shelf, "EFFORT", 0.004)
    bench = open_bench(Climb, seats=["person", "trained"])
    monkeypatch.setattr(shelf, "trained", None)
    control(bench, "target").value = 9
    click(bench, "hold")
    assert (bench.match.turns, "learnt other rules" in text(bench, "alerts")) == (3, True)
