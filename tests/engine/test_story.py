import pickle
import sys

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


def hide(self, *faces):
    self.cups = [pg.Zone([pg.Card(face)], seen_by=[0]) for face in faces]


def sealed_then_hidden(self):
    with self.together():
        spot = self.choose(0, ["a1", "b2"])
    hide(self, spot)


def bury(self, word):
    moves = {word(card): card for card in self.hand}
    self.hand.move(moves[self.choose(0, list(moves))], self.pit)


SECRETS = {
    "a roll": lambda self: hide(self, self.roll(20)),
    "a sum of rolls": lambda self: hide(self, self.roll(6) + self.roll(6)),
    "a roll written on a card": lambda self: setattr(self.hand[0], "pips", self.roll(20)),
    "a roll on a loose card": lambda self: setattr(self, "die", pg.Card(self.roll(20))),
    "a template that a roll picks": lambda self: pg.Zone([DECK[self.roll(8) - 1]]).deal(self.pit),
    "a sealed choice": sealed_then_hidden,
    "two plain choices": lambda self: hide(self, *(self.choose(0, [5, 6]) for _ in "ab")),
    "an option with a name in it": lambda self: bury(self, lambda c: f"bury_{c.name.lower()}"),
    "an option that is a field": lambda self: bury(self, lambda card: card.worth),
    "an option that holds a card": lambda self: bury(self, lambda card: ("bury", card)),
}


def with_a_hand(act):
    def setup(self):
        self.hand = pg.Zone([pg.Card("Opal", worth=30), pg.Card("Jade", worth=40)], seen_by=[0])
        self.pit, self.table = pg.Zone(), pg.Zone(seen_by=pg.EVERYONE)

    def turn(self, player):
        act(self)
        self.choose(1, ["raise"])
        self.end("over")

    return game(turn, setup)


@pytest.mark.parametrize("act", SECRETS.values(), ids=SECRETS)
def test_a_made_up_story_tells_a_rival_the_same_whatever_the_secret(act):
    matches = [pg.Match(with_a_hand(act), seed).finish() for seed in range(12)]
    assert len({match.story() for match in matches}) > 1
    assert len({match.story(1) for match in matches}) == 1
    assert "P2 chooses raise." in matches[0].story(0)


def test_a_made_up_story_still_tells_what_is_public():
    def act(self):
        self.roll(1)
        self.choose(0, ["bet", "check"])
        self.choose(0, ["play Opal", "play Jade"])
        self.hand.move(self.hand[0], self.table)

    match = pg.Match(with_a_hand(act)).play_all(["bet", "play Opal"])
    assert match.story(1) == match.story()
    assert match.story(1).startswith("A d1 shows 1.\nP1 chooses bet.\nP1 chooses play Opal.")


def test_a_seats_page_and_lines_are_the_same_whoever_was_asked_in_secret(tmp_path):
    def setup(self):
        self.roles = pg.Zone(pg.Card(name) for name in ("Wolf", "Sheep", "Sheep"))
        self.shuffle(self.roles)

    def turn(self, player):
        if self.roles[player].name == "Wolf":
            self.choose(player, ["prowl", "wait"], secret=True)
        self.say("{player} sleeps.")
        if self.turns == 3:
            self.choose(2, ["wake"] * 2)
            self.end("dawn")

    def sight(match):
        match.export(tmp_path / "page.html", viewer=2)
        return (tmp_path / "page.html").read_text("utf-8"), [line.move for line in match.lines(2)]

    matches = [pg.Match(game(turn, setup, players=3), seed).finish() for seed in range(20)]
    by_wolf = {[card.name for card in m.state.roles].index("Wolf"): m for m in matches}
    assert sight(by_wolf[0]) == sight(by_wolf[1])
    assert by_wolf[0].lines() != by_wolf[1].lines()


def test_a_clause_may_be_annotated_with_names_that_are_not_defined():
    """From Python 3.14, such annotations are no error until something reads them."""
    quote = "" if sys.version_info >= (3, 14) else "'"
    scope, kind = {"pg": pg, "__name__": "__main__"}, f"{quote}Later{quote}"
    source = (
        "class Typed(pg.Game):\n"
        "    @pg.rule\n"
        f"    def turn(self, player: {kind}): self.end('over')\n"
        f"def measure(state: {kind}): return state.turns\n"
    )
    exec(source, scope)
    results = pg.playtest(scope["Typed"], 2, measures={"n": scope["measure"]})
    assert (results.clauses, results.mean("n").value) == ({"turn": 2}, 1)
    assert "Turn" in pg.rulebook(scope["Typed"]).markdown
