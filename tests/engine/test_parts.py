"""Dotted names."""

from dataclasses import dataclass

import pytest

import playground as pg
from playground.cli import find_rules


@dataclass(frozen=True)
class Unit:
    attack: int
    name: str = "Ogre"


class Shop(pg.Game):
    """A Hut costs {cards.Hut.cost}."""

    costs = pg.Param({"Smithy": 4, "St. Ives": 2, 7: {"wood": 1}})
    cards = pg.Param([pg.Card("Hut", cost=2), pg.Card("Mine", cost=5), pg.Card("Hut", cost=2)])
    boss = pg.Param(Unit(3))
    track = pg.Param([1, 2, 3], check=lambda track: list(track) == sorted(track))
    presets = {"dear": {"costs.Smithy": 9}}

    def turn(self, player):
        self.end("over", [int(self.roll(10) <= self.costs["Smithy"])])


def test_it_reaches_into_each_kind_of_value():
    changes = {"costs.St. Ives": 3, "costs.7.wood": 2, "cards.Hut.cost": 1, "boss.attack": 4}
    rules = Shop().replace(**changes, **{"track.2": 9})
    assert rules.costs == {"Smithy": 4, "St. Ives": 3, 7: {"wood": 2}}
    assert [card.cost for card in rules.cards] == [1, 5, 1]
    assert (rules.boss, rules.track) == (Unit(4), (1, 2, 9))
    assert [card.cost for card in Shop().cards] == [2, 5, 2]
    assert Shop.preset("dear").costs["Smithy"] == 9


@pytest.mark.parametrize(
    ("count", "names"), [(0, "Mine"), (1, "Hut Mine"), (3, "Hut Mine Hut Hut")]
)
def test_a_card_has_a_count(count, names):
    assert [card.name for card in Shop(**{"cards.Hut.count": count}).cards] == names.split()


@pytest.mark.parametrize(
    "changes", [{"cards.Mine.cost": 6}, {"cards.Hut.count": 0}, {"costs.Smithy": 6}]
)
def test_the_rules_are_written_back_by_dotted_names(changes):
    assert repr(Shop(**changes)) == f"Shop(**{changes})"
    assert Shop(**changes) != Shop()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("costs.Smithie", 1, "Did you mean 'Smithy'"),
        ("cost.Smithy", 1, "Did you mean 'costs'"),
        ("cards.Hut.cots", 1, "Did you mean 'cost'"),
        ("cards.Hut", 1, "Name a field of cards.Hut"),
        ("costs.Smithy", "four", "costs.Smithy cannot be 'four'"),
        ("costs.Smithy.wood", 1, "has no part"),
        ("cards.Hut.count", -1, "from 0"),
        ("track.0", 5, "fails its check"),
    ],
)
def test_a_wrong_name_or_value_is_explained(name, value, words):
    with pytest.raises(pg.ParameterError, match=words):
        Shop().replace(**{name: value})


def test_it_works_wherever_a_parameter_is_named(tmp_path):
    rules = Shop(**{"cards.Hut.cost": 3})
    pg.Match(rules).finish().save(tmp_path / "shop.json")
    assert pg.load(tmp_path / "shop.json", Shop).rules == rules
    table = pg.sweep(Shop, {"costs.Smithy": [0, 10]}, 5, workers=1).table
    assert table[["costs.Smithy", "wins_1"]].to_numpy().tolist() == [[0, 0], [10, 1]]
    tuned = pg.tune(Shop, "costs.Smithy", {"wins_1": (0.66, 0.74)}, 6, workers=1)
    assert tuned.rules.costs["Smithy"] == 7
    assert find_rules(f"{__file__}:Shop", None, ["cards.Mine.cost=1"]).cards[1].cost == 1


def test_the_rulebook_sets_out_tables_and_tells_which_cell_changed():
    book = pg.rulebook(Shop(**{"cards.Hut.cost": 3}))
    assert "A Hut costs 3." in book.markdown
    assert "| Hut | 3 | 2 |" in book.markdown
    assert "| Smithy | 4 |  |" in book.markdown
    assert ("cards.Hut.cost", "2", "3") in pg.rulebook(Shop).diff(book.rules)
