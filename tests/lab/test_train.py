"""`pg.train`, on games whose right play is known."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, cycle
from pathlib import Path
from random import Random

import numpy as np
import pytest

import playground as pg
from playground.bots.learning.learners.learner import SelfPlay
from playground.bots.learning.learners.priorities import Priorities
from playground.games import PetiteFronde
from playground.lab.running.jobs import Job
from playground.lab.running.runner import Runner
from playground.lab.training import saving
from playground.lab.training.description import Choice, described
from playground.lab.training.gym import Gym
from playground.lab.training.strength import Row, Strength
from tests import toys
from tests.benchmarks.strangers import kuhn
from tests.lab.shapes import Guess, Lock, Market, Pennies, Siege, Sums, Teams, Toss, clerk

LITTLE = 0.008
ROOT = Path(__file__).parents[2]


def train(rules, effort=LITTLE, **more):
    return pg.train(rules, effort, **{"workers": 1, **more})


def rate(bot, rules, move, games=40):
    """Tell how often a table of the bot makes a move."""
    moves = [x for seed in range(games) for x in pg.Match(rules, seed).finish(bot).moves]
    return moves.count(move) / len(moves)


def saved(bot, folder):
    bot.save(folder / "bot.json")
    return (folder / "bot.json").read_text()


@pytest.fixture(scope="module")
def bot():
    return train(Market)


@pytest.mark.parametrize("players", [1, 5])
def test_any_number_of_seats(players):
    rules = Market(players=players)
    assert rate(train(rules), rules, "gem") > 0.9


def test_partners_play_for_their_team():
    found = train(Teams)
    assert rate(found, Teams, "give") > 0.9
    assert "A fair share is 50%" in repr(found.strength)


def test_co_operation_with_no_score():
    found = train(Lock, 0.015)
    assert pg.playtest(Lock, 100, found, workers=1).ending_rate("open").value > 0.85
    assert found.strength["itself"].low > found.strength["random"].high


def test_unequal_roles_and_a_choice_out_of_turn():
    found = train(Siege, 0.02)
    played = [pg.Match(Siege, seed).finish(found).moves for seed in range(40)]
    assert played.count(("gate", "wall")) > 32


def test_simultaneous_choices_are_mixed():
    found, match = train(Pennies, 0.02), pg.Match(Pennies)
    for view in (match.view(0), match.play("heads").view(1)):
        assert found.explain(view)[0].chance < 0.75


def test_it_uses_what_it_is_shown_and_nothing_else():
    found = train(Guess(open=True), 0.015)
    assert pg.playtest(Guess(open=True), 100, found, workers=1).win_rate(0).value > 0.85
    views = [pg.Match(Guess, seed).view(0) for seed in range(10)]
    assert len({pg.Match(Guess, seed).state.box[0].name for seed in range(10)}) == 2
    for each in (found, train(Guess)):
        assert len({tuple(each.explain(view, rng=Random(0))) for view in views}) == 1


def test_the_games_own_bots_are_met_only_as_against():
    asked = []

    def stubborn(view, options, rng):
        asked.append(view.seat)
        return "heads"

    class Own(Pennies):
        bots = {"stubborn": stubborn}

    train(Own, 0.002)
    assert not asked
    found = train(Own, against="stubborn")
    assert found.strength["against"].value > 0.85
    assert "against the stubborn bot" in repr(found)


def test_it_keeps_what_a_rival_knows_and_mends_its_blind_spot(tmp_path):
    found = train(Sums, 0.02, against=clerk)
    saved(found, tmp_path)
    loaded = pg.load_bot(tmp_path / "bot.json")
    assert "as the clerk bot does" in repr(loaded)
    games = [pg.playtest(Sums, 100, [bot, "clerk"], workers=1) for bot in (found, loaded)]
    assert games[0].win_rate(0).value > 0.85
    assert games[0].table.equals(games[1].table)
    unlisted = type("Sums", (Sums,), {"bots": {}})
    with pytest.raises(pg.ParameterError, match="builds on the game's own clerk bot"):
        pg.playtest(unlisted, 1, loaded)


def test_a_rival_that_no_file_could_name_is_not_leant_on():
    found = train(Sums, 0.002, against=lambda *asked: clerk(*asked))
    assert "bot does" not in repr(found)


@pytest.mark.slow
def test_rivals_find_the_courtiers_blind_spot():
    rival = pg.load_bot(ROOT / "notebooks" / "bots" / "petite-fronde-rival.json")
    assert pg.playtest(PetiteFronde, 200, ["courtier", *[rival] * 3]).win_rate(0).high < 0.5


def test_a_lucky_start_does_not_pass_an_audition():
    results = chain([1.0] * 5, [0.9], cycle([-1.0, 1.0]))
    gym = Gym(Pennies(), Runner(0, 1, None), 1e9, lambda: None, None)
    gym.gaps = lambda episodes: [next(results) for _ in episodes]
    player = Priorities([], np.zeros((0, 3)), 1.0)
    assert not gym.audition(player, player, None, 1e5).sign(3)


def test_a_seed_repeats_on_any_workers(bot, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        again = train(Market, workers=None, executor=threads)
    assert saved(bot, tmp_path) == saved(again, tmp_path) != saved(train(Market, seed=1), tmp_path)


@pytest.mark.slow
def test_a_seed_repeats_in_other_processes_and_on_dask(tmp_path):
    from distributed import Client

    expected = saved(train(toys.Hoard), tmp_path)
    assert saved(train(toys.Hoard, workers=2), tmp_path) == expected
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        assert saved(train(toys.Hoard, workers=None, executor=client), tmp_path) == expected


@pytest.mark.slow
def test_it_bluffs_well_enough_at_poker():
    assert kuhn.loss_to_best_reply(train(kuhn.KuhnPoker, 0.25), samples=1000) < 0.1


def test_a_start_adapts_to_a_tweak_and_to_options_never_met(bot):
    tweaked = Market(prices={"mud": 0, "corn": 1, "gem": 3, "pearl": 6})
    assert pg.Match(tweaked).finish(bot).over
    assert pg.Match(Market(players=4)).finish(bot).over
    assert rate(train(tweaked, 0.03, start=bot), tweaked, "pearl") > 0.8
    assert rate(bot, Market, "gem") > 0.9


def test_a_job_sees_the_curve_grow_and_keeps_the_best_when_stopped():
    seen = []

    class Watched(Job):
        def report(self, progress, partial_result=None):
            seen.append((progress, partial_result))
            if progress.done >= 50:
                self._stopped = True

    job = Watched(Market(), lambda: train(Market), lambda job: None)
    job.run()
    curves = [len(partial.curve) for _, partial in seen if partial]
    assert curves == sorted(curves)
    assert curves[0] < 3 <= curves[-1]
    assert "Training was stopped" in job.result.strength.verdict
    assert rate(job.result, Market, "gem") > 0.6


def test_an_interrupt_returns_the_best_so_far():
    turns = []

    class Interrupted(Market):
        def turn(self, player):
            turns.append(player)
            if len(turns) == 3000:
                raise KeyboardInterrupt
            super().turn(player)

    with pytest.warns(UserWarning, match="keeping the best bot so far"):
        found = train(Interrupted, 0.05)
    assert len(turns) == 3000
    assert pg.Match(Market).finish(found).over
    assert "It plays" in found.describe()


def test_rules_that_break_in_training_name_a_match():
    class Fragile(Market):
        def turn(self, player):
            assert self.worth != [5, 5] or self.roll(20) > 1
            super().turn(player)

    with pytest.raises(pg.RulesError, match="AssertionError") as fault:
        train(Fragile, 0.05)
    assert isinstance(fault.value.match, pg.Match)


def test_a_game_with_no_luck_is_varied_and_one_too_costly_is_cut():
    class Long(pg.Game):
        max_turns = 40

        def setup(self):
            self.total = 0

        def turn(self, player):
            self.total += self.choose(player, range(3))

        def score(self, player):
            return self.total

    gym = Gym(Long(), Runner(0, 1, None), 1e6, lambda: None, None)
    gym.find_aims(1e4)
    stubborn = Priorities(["turn(): it"], np.array([[1.0, 0, 0]]), 40)
    alone, matched = (gym.play(SelfPlay(stubborn), 8, x, False) for x in (None, stubborn))
    assert {episode.ending.scores[0] for episode in alone} == {80}
    assert len({episode.ending.scores[0] for episode in matched}) > 1
    (cut,) = gym.play(SelfPlay(stubborn), 1, None, False, most=alone[0].work / 2)
    assert cut.ending.stalled
    assert 15 < cut.moves < 25


def test_strength_is_measured_and_plainly_told(bot):
    assert bot.strength["random"].value > 0.7
    assert [row.name for row in bot.strength.rows] == ["random", "earlier self", "greedy", "search"]
    assert not bot.strength.failed
    assert "against random play" in bot._repr_html_()
    assert len(bot.chart().axes[0].lines) == 3


def test_it_says_when_it_learnt_nothing_or_was_still_improving(bot):
    assert train(Toss).strength.verdict.startswith("Training failed")
    wins = bot.strength["random"]
    rows = [Row("random", "random play", wins, 1), Row("earlier self", "its earlier self", wins, 1)]
    assert "still improving" in Strength(rows, 2).verdict


def test_it_tells_how_it_plays(bot):
    assert "Buy:\n  Takes first: gem" in bot.describe()
    assert "<li>Takes first: gem" in bot.describe()._repr_html_()
    assert pickle.loads(pickle.dumps(bot)).describe() == bot.describe()


def test_a_description_tells_early_from_late_and_never():
    offered = ("seed", "crop", "weed")
    game = [(n, Choice("Do", "Do", n, offered, offered[n > 0], ())) for n in range(3)]
    (section,) = described("well", [game] * 20).sections
    assert section.sentences[1:] == ["Only early: seed.", "Only late: crop.", "Never: weed."]


def test_it_advises(bot):
    view = pg.Match(Market).view(0)
    advice = bot.explain(view)
    assert (advice[0].label, sum(each.chance for each in advice)) == ("gem", pytest.approx(1))
    assert {each.option for each in bot.explain(view, ["mud", "corn"])} == {"mud", "corn"}
    with pytest.raises(pg.ParameterError, match="view of a seat"):
        bot.explain(pg.Match(Market).view(1))


def test_a_saved_bot_is_the_same_bot(bot, tmp_path):
    text, loaded = saved(bot, tmp_path), pg.load_bot(tmp_path / "bot.json", Market)
    view = pg.Match(Market).view(0)
    assert (loaded.explain(view), repr(loaded)) == (bot.explain(view), repr(bot))
    assert saved(loaded, tmp_path) == text


def test_another_games_bot_is_refused(bot, tmp_path):
    saved(bot, tmp_path)
    for attempt in (
        lambda: pg.load_bot(tmp_path / "bot.json", Toss),
        lambda: pg.playtest(Toss, 1, bot),
        lambda: pg.Match(Toss).step(pg.Habit(bot, never="hope")),
        lambda: pg.train(Toss, start=bot),
    ):
        with pytest.raises(
            pg.ParameterError, match=r"trained for Market\(\), and cannot play Toss"
        ):
            attempt()


def resealed(data):
    fields = {k: v for k, v in data.items() if k not in ("format", "version", "checksum")}
    return data | {"checksum": saving._checksum(fields)}


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: json.dumps(data)[:-40], "not JSON"),
        (lambda data: json.dumps(data | {"format": "playground-match"}), "not a bot file"),
        (lambda data: json.dumps(data | {"version": 99}), "newer than this"),
        (lambda data: json.dumps(data | {"curve": []}), "changed since it was saved"),
        (lambda data: json.dumps(resealed(data | {"player": {}})), "damaged"),
        (lambda data: json.dumps(resealed(data | {"player": data["player"][:40]})), "damaged"),
        (lambda data: json.dumps(resealed(data | {"player": "AAAA"})), "damaged"),
        (lambda data: json.dumps(resealed(data | {"method": "magic"})), "damaged"),
    ],
)
def test_a_damaged_file_is_refused(bot, tmp_path, damage, words):
    (tmp_path / "bad.json").write_text(damage(json.loads(saved(bot, tmp_path))))
    with pytest.raises(pg.RecordError, match=words):
        pg.load_bot(tmp_path / "bad.json")


@pytest.mark.parametrize(
    "wrong",
    [
        {"effort": 0},
        {"effort": "a lot"},
        {"seed": 0.5},
        {"start": "bot.json"},
        {"against": "nobody"},
        {"workers": 0},
    ],
)
def test_a_wrong_argument_is_refused(wrong):
    with pytest.raises(pg.ParameterError):
        pg.train(Market, **wrong)
