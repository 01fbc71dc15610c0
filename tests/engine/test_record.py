import collections
import dataclasses
import decimal
import enum
import json
import os
import sys

import networkx as nx
import numpy as np
import pytest

import playground as pg
from playground.engine.play.comparing import digest
from playground.games import Schlaflu
from tests.toys import DECK, Hoard, Pig, game, names


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.json"


def reopened(match, path):
    match.save(path)
    return pg.load(path, game=type(match.rules))


def edited(path, **changes):
    pg.Match(Pig(target=20), seed=3).finish().save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return path


def test_a_record_keeps_rules_seed_moves_and_notes(path):
    match = pg.Match(Pig(target=20), seed=3).play("roll").note("Brave, é!").finish()
    again = reopened(match, path)
    assert (again.rules, again.seed, again.moves) == (match.rules, 3, match.moves)
    assert (again.story(), dict(again.notes)) == (match.story(), {1: "Brave, é!"})
    assert not again.at(0).notes


def test_a_bundled_game_needs_no_class(path):
    match = pg.Match(Schlaflu(bombs="unlimited"), seed=2).finish()
    match.save(path)
    assert pg.load(path).story() == match.story()


def test_the_second_of_two_equal_cards_stays_the_second(path):
    def turn(self, player):
        self.hand = pg.Zone([pg.Card("Guard"), pg.Card("Baron"), pg.Card("Guard")], seen_by=[0])
        self.hand.move(self.choose(player, self.hand), pg.Zone())
        self.end("done")

    assert names(reopened(pg.Match(game(turn)).play("Guard #2"), path).state.hand) == [
        "Guard",
        "Baron",
    ]


def test_rich_parameters_survive(path):
    class Rich(Pig):
        extra = pg.Param(None)

    ring = nx.cycle_graph([(0, 1), (5, 5), (2, 3)])
    ring.nodes[0, 1]["tags"] = ["rim"]
    for value in ({1: [2.5, None], (3, 4): {"a"}}, ring, float("inf"), {"$": "list"}):
        assert reopened(pg.Match(Rich(extra=value)), path).rules == Rich(extra=value)
    loaded = reopened(pg.Match(Rich(extra=ring)), path).rules.extra
    assert [list(loaded[cell]) for cell in loaded] == [list(ring[cell]) for cell in ring]
    assert names(reopened(pg.Match(Rich(extra=DECK)), path).rules.extra) == names(DECK)


class Mood(enum.Enum):
    CALM, CROSS = 1, 2


@dataclasses.dataclass(frozen=True, slots=True)
class Camp:
    mood: Mood
    cards: pg.Zone


def test_an_arranged_state_is_stored_as_data(path):
    def edit(state):
        state.deck.deal(state.hands[1])
        state.show(state.hands[1][0], to=[0])
        state.camp = Camp(Mood.CROSS, state.hands[1])
        state.odds = collections.defaultdict(list, {(1, 2): [collections.Counter("aab"), {3}]})
        state.queue, state.map = collections.deque([1], 5), pg.load_board("grid5")

    class Camping(Hoard):
        def turn(self, player):
            super().turn(player)

    match = pg.Match(Camping, seed=4).arrange(edit)
    again = reopened(match.finish(), path)
    assert again.story(0) == match.finish().story(0)
    assert digest(again.at(0).state) == digest(match.state)
    state = again.state
    assert state.camp.cards is state.hands[1]
    assert state.map == pg.load_board("grid5")


def test_a_state_that_a_record_cannot_hold_is_refused_on_saving(path):
    match = pg.Match(Pig).arrange(lambda state: setattr(state, "blob", bytearray(2)))
    with pytest.raises(pg.RecordError, match=r"self\.blob"):
        match.save(path)
    assert not path.exists()


def test_a_record_outlives_a_refactoring_but_not_a_change_of_outcome(path):
    class Renamed(Pig):
        def setup(self):
            super().setup()
            self.extra = {}

    class Reversed(Pig):
        def end(self, reason, winners):
            super().end(reason, [1 - winners[0]])

    assert pg.load(edited(path), game=Renamed).over
    with pytest.raises(pg.RecordError, match="The rules have changed"):
        pg.load(path, game=Reversed)
    with pytest.raises(pg.RecordError, match="now lead to"):
        pg.load(path, game=Pig(target=200))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 2}, "newer"),
        ({"version": "1"}, "damaged"),
        ({"format": "other"}, "not a match file"),
        ({"moves": ["roll", "fly"]}, "cannot play 'fly' as move 2"),
        ({"moves": []}, "now lead to"),
        ({"moves": None}, "'moves' is missing"),
        ({"seed": 1.5}, "'seed' is missing or is no int"),
        ({"parameters": {"target": 1}}, "from 10 to 200"),
        ({"parameters": {"tarjet": 20}}, "Did you mean 'target'"),
        ({"parameters": {"target": {"$": "what"}}}, "damaged"),
        ({"notes": {"x": 1}}, "'notes' cannot be read"),
        ({"start": {"zones": 3}}, "'start' cannot be read"),
    ],
)
def test_a_damaged_record_names_the_cause(path, changes, words):
    with pytest.raises(pg.RecordError, match=words):
        pg.load(edited(path, **changes), game=Pig)


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\x80\x04K\x01.", b"[" * 100_000])
def test_other_files_are_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(pg.RecordError, match=r"match\.json"):
        pg.load(path)


def test_a_huge_or_missing_file_is_refused(path):
    with pytest.raises(pg.RecordError, match="No such file"):
        pg.load(path)
    path.write_bytes(b" " * 20_000_001)
    with pytest.raises(pg.RecordError, match="limit of 20 MB"):
        pg.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_saved_again_by_an_editor_still_opens(path, encoding):
    pg.Match(Pig).note("Défi").save(path)
    path.write_text(path.read_text("utf-8"), encoding=encoding, newline="\r\n")
    assert pg.load(path, Pig).notes[0] == "Défi"


def test_loading_imports_nothing_that_the_file_names(path):
    with pytest.raises(pg.RecordError, match="game=MyGame"):
        pg.load(edited(path, game="s", module="this"))
    gadget = {"$": "object", "class": "Popen", "fields": {}, "id": 0}
    with pytest.raises(pg.RecordError, match="'Popen', which these rules do not define"):
        pg.load(edited(path, parameters={"target": gadget}), Pig)
    assert "this" not in sys.modules


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = edited(path).read_text()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(pg.RecordError, match="No space left"):
        pg.Match(Pig).save(path)
    assert path.read_text() == before
    assert list(path.parent.iterdir()) == [path]


class Coins:
    def __init__(self, count):
        self.count = count

    def __deepcopy__(self, memo):
        return self


def arranged_purse(kind):
    def setup(self):
        self.gold = kind(0)

    def turn(self, player):
        self.choose(player, ["a", "b"])

    return pg.Match(game(turn, setup)).arrange(lambda state: setattr(state, "gold", kind(6)))


@pytest.mark.parametrize("kind", [np.int64, np.float64, np.bool_, decimal.Decimal])
def test_a_number_of_another_kind_keeps_its_value(kind, path):
    assert reopened(arranged_purse(kind), path).state.gold == kind(6)


@pytest.mark.parametrize(
    "kind",
    [np.uint8, Coins, lambda n: lambda gold=n: gold, lambda n: nx.path_graph(9).subgraph([n])],
)
def test_a_value_that_would_come_back_as_another_is_refused_on_saving(kind, path):
    with pytest.raises(pg.RecordError, match="record can"):
        arranged_purse(kind).save(path)
    assert not path.exists()


def test_a_graph_with_a_frozen_shape_still_takes_attributes_after_loading(path):
    graph = reopened(arranged_purse(lambda n: nx.freeze(nx.path_graph(n))), path).state.gold
    graph.nodes[5]["owner"] = 1
    assert graph.nodes[5] == {"owner": 1}


def test_a_record_with_branches_opens_after_a_parameter_is_dropped_or_narrowed(path):
    class Old(Pig):
        spare, bonus = pg.Param(1), pg.Param(9)

    class New(Pig):
        bonus = pg.Param(1, low=0, high=3)

    class Plain(Pig):
        bonus = pg.Param(9)

    pg.Match(Old).play("roll").save(path, [pg.Match(Old(target=30, spare=2, bonus=8)).play("hold")])
    (branch,) = pg.load(path, New()).branches
    assert (branch.rules, branch.moves) == (New(target=30), ("hold",))
    with pytest.warns(UserWarning, match="no longer has spare"):
        assert pg.load(path, Plain).branches[0].rules == Plain(target=30, bonus=8)


@pytest.mark.parametrize(
    "value", [DECK, {"deck": DECK[:2]}, {DECK[0]: 2}, set(DECK), nx.DiGraph([(1, 2)])], ids=type
)
def test_rules_that_hold_cards_or_graphs_equal_their_reloaded_selves(value, path):
    class Rich(Pig):
        extra = pg.Param(value, check=lambda value: True)

    rules = reopened(pg.Match(Rich), path).rules
    assert (rules == Rich(), repr(rules)) == (True, "Rich()")
    assert Rich(extra=[pg.Card("A", rank=0)]) != Rich(extra=[pg.Card("A", rank=1)])


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_saved_graph_keeps_its_order_and_its_links_to_the_rest_of_the_state(kind, path):
    def edit(state):
        state.map = graph = nx.empty_graph("abc", kind)
        graph.add_edges_from(["bc", "ac"])
        state.held = [graph.nodes["a"], next(iter(graph.edges(data=True)))[-1], graph.graph]

    state = reopened(pg.Match(Pig).arrange(edit), path).state
    for fields in state.held:
        fields["gold"] = 1
    back = getattr(state.map, "pred", state.map.adj)["c"]
    found = [state.map.nodes["a"], back["a"].get(0, back["a"]), state.map.graph]
    assert (list(back), found) == (["b", "a"], [{"gold": 1}] * 3)


@pytest.mark.parametrize("value", [nx.path_graph(2).nodes, iter([1])], ids=["view", "iterator"])
def test_what_follows_something_else_is_refused_by_name(value, path):
    with pytest.raises(pg.RecordError, match=r"self\.extra.*cannot hold"):
        pg.Match(Pig).arrange(lambda state: setattr(state, "extra", value)).save(path)
