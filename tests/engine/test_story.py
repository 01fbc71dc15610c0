import pickle

import cloudpickle
import pytest

import playground as pg
from tests.toys import DECK, Hands, Hoard, TicTacToe, game


def told(template, **values):
    def turn(self, player):
        self.hand = pg.Zone(DECK[:3], seen_by=[0])
        self.say(template, hand=self.hand, card=self.hand[1], **values)
        self.show(self.hand)
        self.hand.deal(pg.Zone())
        self.choose(0, [1, 2])

    match = pg.Match(game(turn, names=("Ann", "{Bo}")))
    return match.story(0), match.story(1)


def test_a_line_keeps_its_values_and_who_had_seen_them():
    assert told("{player} holds {hand}.") == (
        "Ann holds A, B and C.",
        "Ann holds a card, a card and a card.",
    )
    assert told("{card.name} is worth {card.rank:d}.") == ("B is worth 1.", "a card is worth ?.")
    assert told("{hand[0].rank:+d}") == ("+0", "?")
    assert told("{x:seat}, {all:seat}, {n:+}", x=1, all=[0, 1], n=2)[0] == "{Bo}, Ann and {Bo}, +2"


def test_a_faulty_template_is_explained():
    with pytest.raises(pg.RulesError, match=r"say\('\{oops\}'\) in turn 1"):
        told("{oops}")


def test_with_no_say_the_story_lists_the_choices():
    lines = pg.Match(TicTacToe).play_all([0, 3, 1, 4, 2]).story().splitlines()
    assert lines[:2] == ["P1 chooses 0.", "P2 chooses 3."]
    assert lines[-1] == "P1 wins (line)."


def test_listed_choices_keep_secrets():
    def turn(self, player):
        hand = pg.Zone(DECK[:2], seen_by=[0])
        self.show(hand[0])
        self.choose(0, hand)
        self.choose(0, ["yes", "no"], secret=True)
        with self.together():
            self.choose(0, ["left", "right"])
            self.choose(1, ["left", "right"])

    match = pg.Match(game(turn)).play_all(["A", "no", "left"])
    assert match.story(1) == "P1 chooses a card."
    assert match.story(0) == match.story() == "P1 chooses A.\nP1 chooses no.\nP1 chooses left."
    assert "P1 chooses left." in match.play("right").story(1)


def test_a_buried_card_is_named_only_to_its_owner():
    match = pg.Match(Hoard)
    card = match.labels[0]
    match = match.play_all([card, "bury"])
    assert match.story(0) == match.story() == f"P1 lets go of {card}."
    assert match.story(1) == "P1 lets go of a card."


def test_together_withholds_choices_and_lines_until_it_ends():
    half = pg.Match(Hands).play("rock")
    assert (half.story(1), half.view(1).chosen, half.view(0).chosen) == ("", (), ("rock",))
    assert half.play("paper").story(0) == "P1 shows rock.\nP2 shows paper.\nP2 wins (shown)."


@pytest.mark.parametrize(
    "change",
    [
        lambda self: setattr(self, "bid", 1),
        lambda self: self.bids.append(1),
        lambda self: self.pile.deal(self.pile),
        lambda self: self.show(self.pile),
    ],
)
def test_the_state_cannot_change_inside_together(change):
    def turn(self, player):
        self.bids, self.pile = [], pg.Zone(DECK)
        with self.together():
            with self.together():
                self.choose(0, [1, 2])
            change(self)
            self.choose(1, [1, 2])

    with pytest.raises(pg.RulesError, match=r"inside `with self\.together"):
        pg.Match(game(turn)).play(1)


def test_a_line_knows_its_clause_and_a_playtest_counts_clauses():
    class Toll(pg.Game):
        def turn(self, player):
            self.pay()
            self.end("paid")

        @pg.rule("toll")
        def pay(self):
            """Pay on entering."""
            self.choose(0, ["coin", "note"])
            self.say("Paid.")

        @pg.rule
        def refund(self):
            """Never happens."""

    assert pg.Match(Toll).play("coin").lines()[0] == ("Paid.", 1, 1, "toll")
    assert pg.playtest(Toll, games=3).clauses == {"toll": 3, "refund": 0}


class Shapes(pg.Game):
    @pg.rule
    def plain(self, player, gain):
        return player, gain

    @pg.rule
    def fancy(self, player, /, gain=2, *more, loud=False):
        return player, gain, more, loud

    def turn(self, player):
        self.got = [self.plain(gain=5, player=1), self.fancy(0), self.fancy(0, 1, 3, loud=True)]
        self.end("done")


def test_a_clause_takes_its_arguments_as_any_method_does_watched_or_not():
    expected = [(1, 5), (0, 2, (), False), (0, 1, (3,), True)]
    results = pg.playtest(Shapes, 3, measures={"got": lambda state: state.got})
    assert results.table.got[0] == pg.Match(Shapes).state.got == expected
    assert results.clauses == {"plain": 3, "fancy": 3}


def test_a_clause_from_a_notebook_still_works_on_a_view_once_sent_to_a_worker():
    class Local(pg.Game):
        @pg.rule
        def double(self, number):
            return 2 * number

        def turn(self, player):
            self.choose(player, [1, 2])

    copy = pickle.loads(cloudpickle.dumps(Local.double))
    assert copy(pg.Match(Local).view(0), 4) == 8
