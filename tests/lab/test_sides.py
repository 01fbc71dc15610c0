"""Solo, co-operative and team games, in the lab's figures and in the bots' aims."""

import pytest

import playground as pg
from playground.bots.sides import Sides, glimpse_of
from tests.toys import TicTacToe, game


def rescue(self, player):
    self.end("saved", range(self.players)) if self.roll(3) > 1 else self.end("lost")


def pairs(self, player):
    self.end("over", [0, 2] if self.roll(3) > 1 else [1, 3])


def hunt(self, player):
    self.end("over", [0] if self.roll(2) == 1 else [1, 2, 3])


def traitor(self, player):
    odd = self.roll(4) - 1
    self.end("over", [odd] if self.roll(3) == 1 else [s for s in range(4) if s != odd])


def ties(self, player):
    self.end("over", pg.leaders(self, [self.roll(6) for _ in range(4)]))


@pytest.mark.parametrize(
    ("turn", "sides"),
    [
        (rescue, Sides((0, 0, 0, 0))),
        (lambda self, player: self.end("lost"), Sides((0, 0, 0, 0))),
        (lambda self, player: self.end("a draw"), Sides((0, 1, 2, 3))),
        (pairs, Sides((0, 1, 0, 1))),
        (hunt, Sides((0, 1, 1, 1))),
        (traitor, Sides((0, 1, 2, 3), shifting=True)),
        (ties, Sides((0, 1, 2, 3))),
    ],
)
def test_sides_are_told_from_random_games(turn, sides):
    assert glimpse_of(game(turn, players=4)()).sides == sides


def labels(results):
    return [line.split(":")[0].strip() for line in repr(results).splitlines()[1:]]


def test_the_table_wins_whole_and_a_loss_is_no_draw():
    results = pg.playtest(game(rescue, players=4), 300, workers=1)
    assert labels(results) == ["The table wins", "Turns", "Ends by lost", "Ends by saved"]
    assert results.team_win_rate().value == pytest.approx(4 * results.win_rate(0).value)
    assert "Draws" not in labels(pg.playtest(game(rescue, players=1), 30, workers=1))


def test_teams_do_not_split_their_wins():
    assert labels(pg.playtest(game(pairs, players=4), 50))[:2] == ["P1 and P3 win", "P2 and P4 win"]
    assert labels(pg.playtest(game(hunt, players=4), 50))[:2] == ["P1 wins", "P2, P3 and P4 win"]
    shifting = labels(pg.playtest(game(traitor, players=4), 50))
    assert shifting[3:6] == ["P4's side wins", "A side of 1 wins", "A side of 3 wins"]


def test_games_that_good_play_always_draws_are_still_drawn():
    def centre(view, options, rng):
        return next(cell for cell in (4, 0, 2, 6, 3, 5, 1, 7, 8) if cell in options)

    assert "Draws: 100%" in repr(pg.playtest(TicTacToe, 3, centre, workers=1))


def test_difficulty_by_player_count_keeps_the_released_columns():
    toy = game(rescue, players=pg.Param(2, low=1, high=4))
    swept = pg.sweep(toy, {"players": [1, 2, 4]}, 100, workers=1)
    assert swept.table.table_wins.nunique() == 1
    assert {"wins_0", "wins_3", "draws"} <= set(swept.table)
    assert "P1" not in repr(swept)
    compared = pg.compare(toy(players=2), toy(players=4), 100, workers=1)
    assert compared.verdict.startswith("No change")
    assert compared.win_rate(0).high < 0 == compared.team_win_rate().value


def test_even_teams_of_unequal_size_are_no_flaw():
    review = pg.review(game(hunt, players=4), effort=0.1, workers=1)
    assert "No side clearly stands out" in review.healthy["seat_advantage"]
    found = pg.review(game(pairs, players=4), effort=0.2, workers=1).findings
    assert [f.sentence[:15] for f in found if f.kind == "seat_advantage"] == ["P1 and P3 win 6"]


@pytest.mark.parametrize(("players", "teams"), [(1, 1), (2, 2), (2, 1), (4, 2)])
def test_greedy_plays_for_its_side(players, teams):
    def turn(self, player):
        self.grain[player % teams] += self.choose(player, [0, 1, 2, 3])
        if self.turns == 10 * teams:
            self.end("autumn", [seat for seat in range(players) if self.score(seat) == 30])

    toy = game(
        turn,
        lambda self: setattr(self, "grain", [0] * teams),
        players=players,
        score=lambda self, seat: self.grain[seat % teams],
    )
    measures = {"least": lambda end: min(end.grain)}
    assert pg.playtest(toy, 3, "greedy", measures=measures, workers=1).mean("least").value == 30


def test_a_score_that_runs_against_winning_is_warned_of():
    def turn(self, player):
        self.strokes[player] += self.choose(player, [1, 2, 3]) + self.roll(6)
        if self.turns == 4:
            self.end("holed", [int(self.strokes[1] < self.strokes[0])])

    def setup(self):
        self.strokes = [0, 0]

    golf = game(turn, setup, score=lambda self, seat: self.strokes[seat])
    for use in (pg.check, lambda rules: pg.playtest(rules, 2, "greedy")):
        with pytest.warns(UserWarning, match="winners have the lower score"):
            use(golf)
