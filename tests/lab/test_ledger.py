import pytest

import playground as pg
from tests.lab.bazaar import Fair, bargain_hunter
from tests.toys import game


class Shed(pg.Game):
    """Draw two of three equal pairs; play one; throw one away at the end."""

    def setup(self):
        self.deck = pg.Zone([pg.Card("Axe"), pg.Card("Axe"), pg.Card("Saw")] * 2)
        self.hands = [pg.Zone(seen_by=[seat]) for seat in range(2)]
        self.table, self.discard = pg.Zone(seen_by=pg.EVERYONE), pg.Zone(seen_by=pg.EVERYONE)

    def turn(self, player):
        hand = self.hands[player]
        self.deck.deal(hand, 3)
        hand.move(self.choose(player, hand, "Play"), self.table)
        hand.move(next(card for card in hand if card.name == "Axe"), self.discard)
        if self.turns == 2:
            self.end("over", [0])


def sawyer(view, options, rng):
    return next(card for card in options if card.name == "Saw")


def test_options_and_cards_are_counted_exactly():
    found = pg.ledger(Shed, 10, sawyer, workers=1)
    counts = found.options[["decision", "option", "offered", "taken"]].to_numpy().tolist()
    assert counts == [["Play", "Saw", 20, 20], ["Play", "Axe", 20, 0]]
    assert found.cards.to_numpy().tolist() == [["Axe", 40, 0, 20, 20], ["Saw", 20, 20, 0, 0]]
    assert found.table is found.options


def test_it_tells_when_an_option_is_taken():
    def turn(self, player):
        self.choose(player, ["sow", "reap"])
        if self.turns == 9:
            self.end("over")

    def farmer(view, options, rng):
        return "sow" if view.turns <= 3 else "reap"

    row = pg.ledger(game(turn), 2, farmer, workers=1).options.set_index("option").loc["sow"]
    assert (row.early, row.middle, row.late, row.rate) == (1, 0, 0, 1 / 3)


def test_numbers_are_followed_by_seat_and_for_winners():
    class Player:
        def __init__(self):
            self.goods = {"wood": 0}

    def setup(self):
        self.people, self.year, self.fixed = [Player(), Player()], 0, 7

    def turn(self, player):
        self.people[player].goods["wood"] += 1 + 2 * player
        self.year += player
        if self.turns == 4:
            self.end("over", [1])

    table = pg.ledger(game(turn, setup), 3, "random", workers=1).numbers
    assert set(table.number) == {"people.goods.wood", "year"}
    last = table[(table.number == "people.goods.wood") & (table["round"] == 2)]
    expected = {"all": 4, "the rest": 2, "P1": 2, "winners": 6, "P2": 6}
    assert dict(zip(last.who, last.value, strict=True)) == expected


def test_points_come_from_a_score_sheet_or_a_measure():
    found = pg.ledger(Fair, 40, bargain_hunter, workers=1)
    means = found.points[found.points.who == "all"].set_index("source").value
    total = pg.playtest(Fair, 40, bargain_hunter, measures={"x": lambda end: end.score(0)})
    assert set(means.index) == {"coins", "Pot", "Rug", "Lamp", "Horse"}
    own = found.points[found.points.who == "P1"].set_index("source").value
    assert own["Rug"] == pytest.approx(total.mean("x.Rug").value)
    sheets = {"sheet": lambda end: [{"huts": 1}, {"huts": 3, "gold": 2}]}
    points = pg.ledger(Shed, 2, sawyer, measures=sheets, workers=1).points
    assert points[points.who == "winners"].set_index("source").value.to_dict() == {
        "huts": 1,
        "gold": 0,
    }


def test_ways_of_playing_are_found_with_how_they_fare():
    def setup(self):
        self.bent, self.points = [self.roll(2) for _ in range(2)], [0, 0]

    def turn(self, player):
        self.points[player] += self.choose(player, ["farm", "raid", "pray"]) == "raid"
        if self.turns == 20:
            self.end("over", pg.leaders(self, self.points))

    def moody(view, options, rng):
        return options[view.bent[view.seat] - 1] if rng.random() < 0.8 else rng.choice(options)

    toy = game(turn, setup)
    ways = pg.ledger(toy, 100, moody, workers=1).ways.set_index("way")
    assert (
        ways.wins_low["more “raid”; less “farm”"] > 0.5 > ways.wins_high["more “farm”; less “raid”"]
    )
    assert len(ways) == 2


def test_every_part_draws_and_what_goes_with_winning_is_labelled():
    found = pg.ledger(Fair, 30, bargain_hunter, workers=1)
    assert "only goes with winning" in found._repr_html_()
    assert found.chart().axes[0].get_title("left").startswith("Buy")
    assert len(found.chart("numbers", "coins").axes) == 1
    by_seat = found.chart("numbers", "coins", by_seat=True).axes[0]
    assert [line.get_label().strip() for line in by_seat.lines] == ["P1", "P2"]
    first = found.options.option[0]
    assert [x.get_text() for x in found.chart("options", first).axes[0].get_yticklabels()] == [
        first
    ]
    assert pg.ledger(Shed, 2, sawyer, workers=1).chart("cards").axes[0].patches
    with pytest.raises(pg.ParameterError, match="gave no cards"):
        found.chart("cards")


def test_a_hand_that_is_passed_is_neither_discarded_nor_drawn():
    class Draft(pg.Game):
        def setup(self):
            self.hands = [pg.Zone(seen_by=[seat]) for seat in (0, 1)]
            self.kept = pg.Zone(seen_by=pg.EVERYONE)
            for hand in self.hands:
                pg.Zone([pg.Card("Oak"), pg.Card("Elm")]).deal(hand, 2)

        def turn(self, player):
            for seat, hand in enumerate(self.hands):
                hand.move(self.choose(seat, hand, "Keep"), self.kept)
            pg.pass_hands(self.hands)
            if not self.hands[0]:
                self.end("drafted", [0])

    cards = pg.ledger(Draft, 1, "random").cards.drop(columns="card").sum()
    assert cards.to_dict() == {"drawn": 4, "played": 4, "discarded": 0, "left": 0}
