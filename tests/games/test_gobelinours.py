import itertools

import pytest

import playground as pg
from playground.games import Gobelinours
from playground.games.gobelinours.sets import best_set
from tests.games.cards import names, pictured, restock, sizes, told, unclickable, who_knows

DECK = {card.name: card for card in pg.standard_deck(jokers=1)}


def launched(seed=0, **changes):
    match = pg.Match(Gobelinours(**changes), seed)
    while not match.turns:
        match = match.play(match.labels[0])
    return match


def position(hands, caches="|||", discard="", pile=None, mover=0, chef=3, seed=0, **changes):
    """Arrange "9H 2C|||9S". With a `pile`, the cards that are not named leave the game."""

    def edit(state):
        give = restock(state, [*state.hands, state.discard])
        for zones, text in ((state.hands, hands), (state.caches, caches)):
            for zone, cards in zip(zones, text.split("|"), strict=True):
                give(zone, cards)
        give(state.discard, discard)
        if pile is not None:
            give(short := pg.Zone(), pile)
            state.pile = short
        state.chef, state.next_player = chef, mover

    return launched(seed, **changes).arrange(edit)


def hands(match):
    return "|".join(map(names, match.state.hands))


def ranking(match):
    return sorted(range(4), key=match.state.score, reverse=True)


def cards(text):
    return [DECK[name] for name in text.split()]


@pytest.mark.parametrize(
    ("changes", "pile"),
    [({}, 34), ({"moons": 2}, 33), ({"players": 6}, 24), ({"players": 3, "hand_size": 7}, 30)],
)
def test_the_launch(changes, pile):
    rules = Gobelinours(**changes)
    opening = pg.Match(rules)
    assert sizes(opening.state.hands) == [rules.hand_size] * rules.players
    assert (len(opening.state.pile), opening.player) == (pile, opening.state.chef)
    match = launched(**changes)
    assert (len(match.state.discard), names(match.state.crown)) == (rules.players - 1, "JK")
    assert [card.name for card in match.state.discard[:-1]] == list(match.moves)


@pytest.mark.parametrize("joker", ["lowest", "highest"])
def test_the_highest_lot_starts_and_never_the_chef(joker):
    for seed in range(10):
        state = pg.Match(Gobelinours(joker_in_duel=joker), seed).state
        assert not state.played[state.chef]
        best = best_set(state.played[launched(seed, joker_in_duel=joker).player])
        assert best == max(map(best_set, state.played))


@pytest.mark.parametrize("depth", [1, 5])
def test_the_joker_lies_among_the_last_cards(depth):
    piles = [pg.Match(Gobelinours(joker_depth=depth), seed).state.pile for seed in range(60)]
    assert {names(pile).split().index("JK") for pile in piles} == set(range(depth))


def test_the_joker_lies_anywhere_in_a_short_pile():
    rules = Gobelinours(players=6, hand_size=7, joker_depth=20)
    piles = [pg.Match(rules, seed).state.pile for seed in range(60)]
    assert {names(pile).split().index("JK") for pile in piles} == set(range(6))


def test_each_action_has_its_conditions():
    all_six = ("adventure", "stash", "barter", "challenge", "steal", "rummage")
    assert position("2C|3C||", discard="4C").labels == all_six
    assert position("|3C||", "2C|||", "4C").labels == ("adventure", "barter")
    assert position("2C|||").labels == ("adventure", "stash", "barter", "challenge")
    chef = {"hands": "|||2C", "caches": "3C|||", "discard": "4C", "mover": 3}
    assert position(**chef).labels == ("adventure", "stash", "barter", "extort")
    assert "extort" not in position(**chef, extorts_per_turn=0).labels


def test_a_player_with_no_action_passes():
    assert "P1 can do nothing, and passes." in position("|||", pile="").story()


@pytest.mark.parametrize("count", [1, 2, 4])
def test_actions_per_turn(count):
    match = position("2C|3C||", actions_per_turn=count).play_all(["adventure"] * count)
    assert (match.player, len(match.state.hands[0])) == (1, 1 + count)


def test_a_lost_challenge():
    match = position("9H 2C|||9S").play_all(["challenge", "9H"])
    assert (match.player, match.labels) == (3, ("9H", "9S"))
    match = match.play("9S")
    assert (hands(match), names(match.state.discard), match.state.chef) == ("|||2C", "9S 9H", 3)


def test_a_new_chef_orders_the_discards_and_may_extort_at_once():
    match = position("AC 2C|||KS", "|5D||").play_all(["challenge", "AC"])
    assert (match.player, match.state.chef, hands(match)) == (0, 0, "2C|||")
    assert "extort" in match.play("AC").labels


def test_an_empty_handed_chef_draws_or_else_loses():
    assert position("2C|||", pile="3C 4C").play("challenge").labels == ("2C", "4C")
    match = position("2C|||", pile="").play("challenge")
    assert (match.state.chef, match.winners) == (0, (0,))


@pytest.mark.parametrize(("joker", "chef"), [("lowest", 3), ("highest", 0)])
def test_the_joker_in_a_duel(joker, chef):
    for rival in ("2C", "AS"):
        assert position(f"JK|||{rival}", joker_in_duel=joker).play("challenge").state.chef == chef


def test_a_theft():
    moves = ["steal", "3C", "KH", "AS"]
    match = position("AS|KH 5D 3C||").play_all(moves)
    assert (hands(match), match.player, match.labels) == ("KH AS|||", 3, ("3C", "5D"))
    assert names(match.play("5D").state.discard) == "5D 3C"
    match = position("AS|KH 5D 3C||", spare_loot="returned").play_all(moves)
    assert (hands(match), names(match.state.discard)) == ("KH AS|5D||", "3C")
    match = position("AS|KH 5D 3C||", thief_recovers="victims").play_all(moves[:3])
    assert (hands(match), match.labels) == ("KH 3C|||", ("AS", "5D"))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_steal_draw(count):
    match = position("AS|2C 3C 4C 5C 6C||", steal_draw=count).play_all(["steal", "2C"])
    assert len(match.state.hands[1]) == 4 - count


def test_a_victim_with_nothing_left_yields_only_a_played_card():
    match = position("AS|2C|3C|").play("steal")
    assert match.labels == ("P2", "P3")
    assert match.play("P3").labels == ("AS", "3C")


def test_a_caught_thief_pays_the_chef():
    match = position("4D QS|8C||").play_all(["steal", "4D", "4D"])
    assert (hands(match), names(match.state.discard)) == ("|||QS", "4D 8C")
    assert hands(position("4D QS|8C||", chef=0).play_all(["steal", "4D"])) == "QS|||"


def test_barter_empties_a_cache_and_so_allows_rummaging():
    match = position("|2C||", "7H|||", "3C")
    assert "rummage" not in match.labels
    match = match.play_all(["barter", "no offer"]).play("rummage")
    assert (hands(match), names(match.state.caches[0])) == ("7H 3C|2C||", "")


def test_offers_come_clockwise_and_refused_ones_return():
    match = position("2C|3C|4C|", "|7H||", mover=1).play("barter")
    assert match.labels == ("3C", "7H")
    match = match.play("7H")
    assert (match.player, match.labels) == (2, ("4C", "no offer"))
    match = match.play("4C")
    assert (match.player, names(match.view(0).played[2])) == (0, "4C")
    match = match.play("2C")
    assert match.labels == ("4C", "2C", "take back")
    assert hands(match.play("2C")) == "7H|3C 2C|4C|"
    assert hands(match.play("take back")) == "2C|3C 7H|4C|"


def test_extortion():
    firsts = set()
    for seed in range(8):
        match = position("|||", "|KS 2D||", mover=3, seed=seed).play("extort")
        first = names(match.state.loot)
        other = "KS" if first == "2D" else "2D"
        firsts.add(first)
        for move, taken, left in (("redraw", other, first), ("keep", first, other)):
            after = match.play(move)
            assert (hands(after), names(after.state.caches[1])) == (f"|||{taken}", left)
            assert (after.player, "extort" in after.labels) == (3, False)
    assert firsts == {"KS", "2D"}
    twice = position("|||", "|KS 2D||", mover=3, extorts_per_turn=2)
    assert not twice.play_all(["extort", "keep", "extort"]).state.caches[1]


def test_the_showdown():
    caches = "KS KH QS QH|AD JK|AH AC|2C 2D"
    assert ranking(position("|||", caches)) == [3, 2, 1, 0]
    assert ranking(position("|||", caches, chef_joker_counts=False)) == [2, 1, 0, 3]
    for counts, winner in ((True, 3), (False, 2)):
        match = position("|||", caches, pile="3C 4C", chef_joker_counts=counts)
        assert match.play_all(["adventure"] * 2).winners == (winner,)


def test_sets_from_worst_to_best():
    ladder = [
        *("", "2C", "2S", "KS QS", "JK", "AC", "AS", "2C JK", "2S JK", "2C 2D", "2C 2S"),
        *("KH KD QS QH", "JK JK", "AS JK", "AC AD", "2S JK JK", "2C 2D JK", "2C 2D 2H"),
        *("AC AD AH KS KH", "2S 2H JK JK", "2C 2D 2H JK JK", "2C 2D 2H 2S JK", "3C 3D JK JK"),
    ]
    for worse, better in itertools.pairwise(best_set(cards(text)) for text in ladder):
        assert worse < better
        assert worse.points < better.points
    assert best_set(cards("2C 2D 2H 2S JK")) == best_set(cards("2C 2D 2H 2S"))


def test_exact_ties_share_the_win():
    draws = ["adventure"] * 2
    assert position("2C|||", "|JK||", pile="3C 4C").play_all(draws).winners == (1, 3)
    match = position("2C|||", pile="3C 4C", chef_joker_counts=False)
    assert match.play_all(draws).winners == (0, 1, 2, 3)


def test_the_last_card_can_still_be_stashed():
    match = position("|||", "5S|||", pile="5H").play("adventure")
    assert not match.over
    match = match.play("stash")
    assert (match.ending, match.winners) == ("pile_empty", (0,))


def moonset(**changes):
    return position(
        "2C 3C|4C 5C|6C|",
        "|8C||",
        discard="2D 3D 4D 5D 6D 7D",
        pile="7C",
        **{"moons": 2, "actions_per_turn": 1, **changes},
    ).play("adventure")


def test_the_second_moon():
    match = moonset().play_all(["2C", "3C", "5C"])
    state = match.state
    assert (hands(match), len(state.discard), len(state.pile)) == ("7C|||", 0, 12)
    assert "JK" in names(state.pile[:5])
    assert (state.moon, match.player) == (2, 1)
    assert match.finish().ending == "pile_empty"
    assert sizes(moonset(moon_discard=0).state.hands) == [3, 2, 1, 0]
    assert len(moonset(moon_discard=4).state.pile) == 13


def test_a_game_in_which_nobody_draws_stalls_unless_drawing_is_forced():
    def idler(view, options, rng):
        return next((o for o in ("barter", "no offer", "take back") if o in options), options[0])

    match = pg.Match(Gobelinours(max_turns=50)).finish(idler)
    assert (match.ending, match.turns, match.winners) == ("stalled", 50, ())
    match = pg.Match(Gobelinours(forced_draw=True)).finish(idler)
    assert (match.ending, match.turns) == ("pile_empty", 34)
    match = position("2C 3C|4C||", forced_draw=True).play_all(["adventure", "stash", "2C"])
    assert len(match.state.hands[0]) == 2


def test_only_its_owner_knows_a_drawn_or_stashed_card():
    match = position("2C 3C|4C||", pile="8D 9D").play_all(["adventure", "stash", "3C"])
    assert [who_knows(match, card) for card in ("9D", "3C", "8D")] == [[0], [0], []]
    assert match.story(1) == "P1 goes adventuring and finds a card.\nP1 stashes a card."


def test_a_rival_cannot_tell_whether_a_card_that_it_saw_was_stashed():
    start = position("2C|4C||", discard="AS").play_all(["rummage", "stash"])
    for card in ("AS", "2C"):
        match = start.play(card)
        assert match.story(1).endswith("P1 stashes a card.")
        assert (match.view(1).caches[0][0].name, match.view(1).hands[0][0].name) == (None, None)


def test_only_the_chef_and_the_victim_know_what_is_extorted():
    match = position("|||", "|KS 2D 7H||", mover=3).play("extort")
    first = names(match.state.loot)
    assert who_knows(match, first) == [1, 3]
    match = match.play("redraw")
    second = names(match.state.hands[3])
    for card in ("KS", "2D", "7H"):
        assert who_knows(match, card) == ([1, 3] if card in (first, second) else [1])


def test_only_the_thief_and_the_victim_know_what_is_stolen():
    match = position("AS|2C 3C 4C 5C||", spare_loot="returned").play_all(["steal", "2C"])
    drawn = match.labels
    for stage in (match, match.play_all([drawn[0], "AS"])):
        for card in ("3C", "4C", "5C"):
            assert who_knows(stage, card) == ([0, 1] if card in drawn else [1])


def test_only_the_chef_and_the_loser_know_what_is_confiscated():
    match = position("9H 2C|||9S").play_all(["challenge", "9H"])
    assert [who_knows(match, card) for card in ("2C", "9H")] == [[0, 3], [0, 1, 2, 3]]


def test_a_duel_is_sealed_until_both_have_chosen():
    start = position("9H 2C|||9S 5S").play("challenge")
    high, low = start.play("9H"), start.play("2C")
    for seat in (1, 2, 3):
        assert told(high, seat) == told(low, seat) == {"JK", *["9S", "5S"] * (seat == 3)}
        assert high.view(seat).picture().svg() == low.view(seat).picture().svg()


def test_discards_between_moons_are_sealed():
    match = moonset().play("2C")
    assert (match.labels, unclickable(match)) == (("3C", "7C"), [])
    match = match.play("3C")
    assert (match.player, who_knows(match, "2C")) == (1, [0])


def test_the_showdown_opens_caches_but_not_hands():
    match = position("6C|2C||", "|3C||", pile="4C 5C").play_all(["adventure"] * 2)
    assert [who_knows(match, card) for card in ("2C", "3C")] == [[1], [0, 1, 2, 3]]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_option_can_be_clicked(players):
    match = pg.Match(Gobelinours(players=players), seed=players)
    for _ in range(120):
        assert unclickable(match) == []
        match = match.step()


def test_every_clause_is_used():
    rules = Gobelinours(moons=2, forced_draw=True)
    used = pg.playtest(rules, 20, workers=1).clauses
    assert len(used) == 18
    assert all(used.values())


@pytest.mark.parametrize(
    "changes",
    [
        {"players": 6, "hand_size": 7, "moons": 2, "moon_discard": 4, "actions_per_turn": 4},
        {"players": 3, "hand_size": 1, "steal_draw": 3, "actions_per_turn": 1, "moons": 2},
    ],
)
@pytest.mark.parametrize("bot", ["random", "hoarder"])
def test_extreme_rules_play_out(changes, bot):
    table = pg.playtest(Gobelinours(**changes, max_turns=2000), 8, bot, workers=1).table
    assert set(table.ending) == {"pile_empty"}


def test_the_hoarder_beats_random_seats():
    result = pg.playtest(Gobelinours, 60, ["random", "hoarder", "random", "random"], workers=1)
    assert result.win_rate(1).low > 0.6


@pytest.mark.parametrize("seat", [None, 0, 1, 2, 3])
def test_a_duel_stays_in_the_picture_once_its_cards_are_gone(seat):
    match = position("4D QS|8C||").play_all(["steal", "4D", "4D"])
    assert "Last duel P2 [8C] beat P1 [4D]" in pictured(match, seat)
    match = position("2C|||", pile="").play("challenge")
    assert match.over
    assert "Last duel P1 [2C] beat P4 (no card)" in pictured(match, seat)


def test_a_duellist_still_sees_their_duel_after_another():
    match = position("AS KS|2C||3C").play_all(["challenge", "AS", "AS", "steal"])
    assert "Last duel P1 [KS] beat P2 [2C]" in pictured(match, 3)
    assert "Your last duel P1 [AS] beat P4 [3C]" in pictured(match, 3)
    assert not any("Your last duel" in pictured(match, seat) for seat in (0, 1, 2))


def test_the_cards_dropped_between_the_moons_are_pictured_once_all_have_chosen():
    match = position("|2C 3C 4C||5D 6D 7D", pile="8H 9H", moons=2)
    match = match.play_all(["adventure", "8H", "2C", "3C", "5D"])
    assert "2C" not in pictured(match, 3)
    dropped = "Into the pile P1 [8H] [9H] P2 [2C] [3C] P3 P4 [5D] [6D]"
    assert all(dropped in pictured(match.play("6D"), seat) for seat in range(4))
