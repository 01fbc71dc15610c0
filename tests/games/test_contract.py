"""What every bundled game promises, under each of its presets."""

import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

import playground as pg
from playground import games
from playground.bots.names import own_bots
from playground.engine.play.comparing import digest
from playground.engine.play.copying import inventory
from playground.match import history_of
from playground.pages.display import picture

GAMES = [getattr(games, name) for name in games.__all__]
each_game = pytest.mark.parametrize("game", GAMES, ids=games.__all__)
each_preset = pytest.mark.parametrize(
    "rules",
    [pytest.param(g.preset(p), id=f"{g.__name__}-{p}") for g in GAMES for p in g.presets],
)


def some_positions(match, count=10):
    moves = len(match.moves)
    return [match.at(n) for n in sorted(random.Random(0).sample(range(moves), min(count, moves)))]


def cards_of(state):
    """Count the names of the cards in all zones, and make sure that none lies in two."""
    cards = [card for zone in inventory(state).zones for card in zone]
    assert len(set(cards)) == len(cards)
    return Counter(card.name for card in cards)


def sight(match, seat):
    """Gather all that a seat is given."""
    view = match.view(seat)
    svg = picture(view).svg(view.options)
    return digest(dict(vars(view))), digest([view.prompt, view.about, view.chosen]), svg


@each_preset
def test_it_ends_replays_survives_saving_and_conserves_its_cards(rules, tmp_path):
    for seed in range(3):
        match = pg.Match(rules, seed).finish()
        assert match.over
        replay = pg.Match(rules, seed).play_all(move.replayed for move in history_of(match).moves)
        match.save(tmp_path / "match.json")
        for again in (replay, pg.load(tmp_path / "match.json")):
            assert (again.story(), again.winners) == (match.story(), match.winners)
            assert digest(again.state) == digest(match.state)
        assert all(cards_of(past.state) == cards_of(match.state) for past in some_positions(match))


@pytest.mark.slow
@each_game
def test_it_plays_the_same_under_another_hash_seed(game):
    code = (
        f"import playground as pg; game = pg.games.{game.__name__}\n"
        f"for preset in game.presets:\n"
        f"  for bot in {['random', *own_bots(game)]}:\n"
        "    match = pg.Match(game.preset(preset), 1).finish(bot)\n"
        "    print(ascii([match.story(), match.moves, match._repr_html_()]))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second


@each_preset
def test_a_seat_cannot_tell_an_imagined_world_from_the_true_one(rules):
    """The two differ in every secret, so the picture and the bots must not."""
    bots = [*own_bots(type(rules)).values(), pg.SearchBot(4, horizon=3)]
    for match in some_positions(pg.Match(rules, seed=2).finish(), 12):
        seat = match.player
        world = match.view(seat).imagine(random.Random(1))
        assert sight(world, seat) == sight(match, seat)
        assert cards_of(world.state) == cards_of(match.state)
        for bot in bots if match.options else ():
            views = [m.view(seat) for m in (match, world)]
            true, imagined = (str(bot(v, list(v.options), random.Random(2))) for v in views)
            assert true == imagined


@each_preset
def test_it_draws_and_narrates_for_everyone(rules):
    match = pg.Match(rules, seed=3).finish()
    for viewer in (None, *range(rules.players)):
        assert len(match.lines(viewer)) > 2
        for past in (match.at(0), *some_positions(match, 3), match):
            view = past.view(viewer)
            assert len([*ElementTree.fromstring(picture(view).svg(view.options)).iter()]) > 10


@each_preset
def test_every_decision_has_a_prompt_that_is_a_short_sentence(rules):
    match = pg.Match(rules, seed=3).finish()
    for past in some_positions(match, 60):
        prompt = past.view(past.player).prompt
        assert len(prompt.split()) >= 5
        assert len(prompt) <= 72


@each_game
def test_changing_the_bots_never_changes_the_opening(game):
    openings = [pg.Match(game, 4).finish(bot).at(0) for bot in ("random", *own_bots(game))]
    assert all(digest(m.state) == digest(pg.Match(game, 4).state) for m in openings)


@each_game
def test_its_stored_playthrough_reads_the_same(game, request):
    """A change of rules or wording shows as a diff. Read it, then run with --accept."""
    path = Path(__file__).parent / "playthroughs" / f"{game.__name__}.txt"
    story = pg.Match(game, seed=1).finish(next(iter(own_bots(game)))).story() + "\n"
    if request.config.getoption("--accept"):
        path.write_text(story, encoding="utf-8")
    assert story == path.read_text(encoding="utf-8")


@pytest.mark.slow
@each_preset
def test_it_makes_none_of_the_mistakes_that_check_looks_for(rules):
    assert pg.check(rules, games=1) is None
