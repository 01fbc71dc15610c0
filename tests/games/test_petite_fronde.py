import pytest

import playground as pg
from playground.games import PetiteFronde
from playground.games.petite_fronde.ladder import best_combination
from playground.games.petite_fronde.state import CARDS
from tests.games.cards import names, pictured, restock, sizes, unclickable, who_knows


def position(hands, pile=None, scores=(0, 0, 0, 0), aside=0, last=False, seed=0, **changes):
    """Arrange hands that begin with "9S 2S|5H||", and are filled up unless it is the last round."""

    def edit(state):
        give = restock(state, state.hands)
        for hand, text in zip(state.hands, hands.split("|"), strict=True):
            give(hand, text)
        for hand, won, score in zip(state.hands, state.won, scores, strict=True):
            state.pile.deal(hand, 0 if last else state.hand_size - len(hand))
            state.pile.deal(won, score)
        state.pile.deal(state.aside, aside)
        if last or pile is not None:
            state.pile = pg.Zone(pg.Card(**vars(card)) for card in state.pile[: pile or 0])
        state.is_last_round = last

    return pg.Match(PetiteFronde(**changes), seed).arrange(edit)


def lay(match, plays):
    return match.play_all([len(plays.split("|")[0].split()), *plays.replace("|", " ").split()])


def played(plays, **changes):
    return lay(position(plays, **changes), plays)


def made(text, **changes):
    return best_combination(PetiteFronde(**changes), [CARDS[name] for name in text.split()]).name


def scores(match):
    return sizes(match.state.won)


@pytest.mark.parametrize(
    ("players", "hand_size", "pile"), [(4, 4, 36), (2, 4, 44), (6, 4, 28), (6, 7, 10)]
)
def test_the_deal(players, hand_size, pile):
    match = pg.Match(PetiteFronde(players=players, hand_size=hand_size))
    assert (len(match.state.pile), sizes(match.state.hands)) == (pile, [hand_size] * players)
    assert (match.player, match.state.dealer, match.options) == (0, 0, (1, 2, 3))


@pytest.mark.parametrize(
    ("name", "plays"),
    {
        "Chef": "AS",
        "Armée": "9S 2S|AH KD|KD|3C JD QD|KS 3C",
        "Reine": "QH",
        "Suite": "5H 6H 7H|2H 3C 4H|10H JD|AH 2H|KH|JH QD KH",
        "Denier": "AD",
        "Trésor": "4D 9D|6D KD",
        "Peuple": "7C QD|AC|2C 9C KC",
        "no combination": "5H 7H|4D|4D 5D 9D|8C 8S|AS 5S|JH QH|9H 3C|KH AH|3H 3C|AS KD|AD 4D",
    }.items(),
)
def test_combinations(name, plays):
    assert {made(play) for play in plays.split("|")} == {name}


def test_leaders_may_join_their_suit():
    plays = ("AS 5S", "JH QH", "AD 4D", "AS")
    assert [made(p, leaders_join=True) for p in plays] == ["Armée", "Suite", "Trésor", "Chef"]


def test_a_wild_of_any_rank_fills_a_suite():
    plays = ("9H 3C", "5H 7H KD", "KH AH JD", "5H 8H KD")
    assert [made(p, wild_rank="any") for p in plays] == [*["Suite"] * 3, "no combination"]


@pytest.mark.parametrize(
    ("plays", "winner"),
    [
        ("KH|2S|AD|KC", 1),
        ("9S 2S|10S 3S|KD AH|5H 6H", 1),
        ("KD|QH|KC|5D", 0),
        ("KD|AD|KC|5D", 1),
        ("KD|AD|2H|5D", 2),
        ("KS|QH|AS|AD", 2),
        ("KH|AH|QH|AD", 2),
        ("2C|3C|KD|AH", 1),
        ("AC|2C|4D|5D", 1),
        ("KC QC|2D 3D|5H 7H|AS 2S", 1),
    ],
)
def test_who_wins_a_round(plays, winner):
    match = played(plays)
    assert (match.player, match.state.round_winner) == (winner, winner)


def test_another_ladder_other_leaders_and_other_wilds():
    ladder = [("Mob", "C", [1, 4], False), ("Guard", "S", [1], False)]
    assert played("AS|2C|QH|2H", combinations=ladder).player == 1
    assert played("2C|2H|QH|5D", combinations=ladder[1:]).player == 2
    assert made("2C 4C 5C 9C", combinations=ladder) == "Mob"
    assert played("AS|2S|QH|2H", leaders=[]).player == 1
    assert played("KC|2C|3C|5D", leaders=["2C"]).player == 1
    assert (made("KD", wilds=[]), made("9S 2C", wilds=["2C"])) == ("no combination", "Armée")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"max_play": 4}, "less than hand_size"),
        ({"hand_size": 3}, "less than hand_size"),
        ({"wilds": ["1H"]}, "list of cards"),
        ({"wilds": "AH"}, "list of cards"),
        ({"leaders": ["AS", "KS"]}, "one leader at most"),
        ({"leaders": ["AH"]}, "cannot be wild"),
        ({"combinations": [("Mob", "X", [1], False)]}, "a suit"),
        ({"combinations": [("Mob", "C", [0], False)]}, "its sizes"),
        ({"combinations": [("Mob", "C", [], False)]}, "its sizes"),
        ({"combinations": 3}, "each row"),
    ],
)
def test_bad_parameters_are_refused(changes, cause):
    with pytest.raises(pg.PlaygroundError, match=cause):
        PetiteFronde(**changes)


def test_max_play():
    assert pg.Match(PetiteFronde(hand_size=6, max_play=5)).options == (1, 2, 3, 4, 5)
    assert pg.Match(PetiteFronde(max_play=1)).view(0).prompt.startswith("Lay card 1 of 1")


def test_a_capture_costs_a_point_unless_it_is_blind():
    match = played("9S 2S|5H 6H|4D 9D|KS 2C")
    assert match.labels == ("5H", "6H", "4D", "9D", "KS", "2C", "P2", "P3", "P4")
    seen, blind = match.play("KS"), match.play("P2")
    assert (scores(seen), len(seen.state.pile)) == ([7, 0, 0, 0], 29)
    assert "KS" in names(seen.view(2).hands[0][2:3])
    assert (scores(blind), len(blind.state.pile)) == ([8, 0, 0, 0], 28)


def test_cards_set_aside_go_to_the_next_winner():
    match = lay(position("4D 2C|5D 2S|6D 9C|7D KC"), "4D|5D|6D|7D")
    assert (len(match.state.aside), len(match.state.pile), match.player) == (4, 32, 0)
    match = lay(match, "2C|2S|9C|KC").play("KC")
    assert (scores(match), len(match.state.pile), match.state.aside) == ([0, 7, 0, 0], 29, [])


NOTHING = "2C 2S|4C 4S|5C 5S|6C 6S"


@pytest.mark.parametrize(
    ("pile", "hands", "last"), [(5, [4, 3, 3, 3], True), (8, [4, 4, 4, 4], False)]
)
def test_a_short_pile_starts_the_last_round(pile, hands, last):
    state = played(NOTHING, pile=pile).state
    assert (sizes(state.hands), state.is_last_round) == (hands, last)


def test_the_last_round():
    hands = "9S 4C 5C 6C|KH 7C 8C|2D 9C 10C|2C JC QC"
    match = lay(position(hands, scores=(14, 12, 9, 4), last=True), "9S|KH|2D|2C")
    assert (scores(match), match.ending, match.winners) == ([18, 12, 9, 13], "last_round", (0,))


def test_level_players_share_the_leftovers_and_the_win():
    hands = "4D 4C 5C|5D 7C|6D 9C|7D JC"
    match = lay(position(hands, scores=(5, 2, 5, 2), aside=3, last=True), "4D|5D|6D|7D")
    assert (scores(match), match.winners) == ([5, 5, 5, 4], (0, 1, 2))


def test_an_empty_handed_dealer_does_not_lead_and_a_short_play_cannot_win():
    match = position("|2C 4C|AS|5D 6H 7H", last=True)
    assert (match.player, match.options) == (1, (1, 2))
    match = match.play_all([2, "2C", "5D", "6H"])
    assert (scores(match), match.winners) == ([1, 5, 0, 0], (1,))


@pytest.mark.parametrize(
    ("rule", "after_a_win", "after_none"), [("same", 0, 0), ("clockwise", 1, 1), ("winner", 2, 0)]
)
def test_the_next_dealer(rule, after_a_win, after_none):
    match = played("2C|4C|AS|5C", next_dealer=rule).play("2C")
    assert (match.state.dealer, match.player) == (after_a_win, after_a_win)
    assert played(NOTHING, next_dealer=rule).state.dealer == after_none


def test_the_new_dealer_draws_first():
    assert sizes(played(NOTHING, pile=5, next_dealer="clockwise").state.hands) == [3, 4, 3, 3]


def test_plays_are_secret_until_all_are_laid():
    match = position("9S|KH|2D|2C").play_all([1, "9S", "KH", "2D"])
    assert [who_knows(match, card) for card in ("9S", "KH", "2D")] == [[0], [1], [2]]
    assert who_knows(match.play("2C"), "KH") == [0, 1, 2, 3]


def test_only_the_two_concerned_know_a_blind_capture():
    for seed in range(4):
        match = lay(position("9S|KH 4C 5C 6C|2D|2C", seed=seed), "9S|KH|2D|2C").play("P2")
        taken = match.state.hands[0][3].name
        for card in ("4C", "5C", "6C"):
            assert who_knows(match, card) == ([0, 1] if card == taken else [1])
        assert "P1 captures a card from P2's hand." in match.story(2)


def test_leftovers_stay_face_down():
    match = lay(position("9S 4C|KH 5C|2D 6C|2C 7C", last=True), "9S|KH|2D|2C")
    assert who_knows(match, "5C") == [1]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_every_option_can_be_clicked(players):
    match = pg.Match(PetiteFronde(players=players), seed=players)
    while not match.over:
        assert unclickable(match) == []
        match = match.step()


def test_every_clause_is_used():
    used = pg.playtest(PetiteFronde.preset("playable"), 100, workers=1).clauses
    assert len(used) == 16
    assert all(used.values())


@pytest.mark.parametrize(
    "changes",
    [
        {"players": 6, "hand_size": 7, "max_play": 6, "next_dealer": "winner"},
        {"players": 2, "hand_size": 2, "max_play": 1, "wild_rank": "any", "leaders_join": True},
        {"combinations": [], "leaders": [], "wilds": []},
    ],
)
@pytest.mark.parametrize("bot", ["random", "courtier"])
def test_extreme_rules_play_out(changes, bot):
    result = pg.playtest(PetiteFronde(**changes), 10, bot, workers=1)
    assert set(result.table.ending) == {"last_round"}
    assert "The game is over" in result.match(0).view(0).picture().svg()


def test_the_courtier_beats_random_seats_without_dealing():
    result = pg.playtest(PetiteFronde, 100, ["random", "random", "courtier", "random"], workers=1)
    assert result.win_rate(2).low > 0.4


@pytest.mark.parametrize("seat", [None, 0, 1, 2, 3])
def test_the_reveal_stays_in_the_picture_while_the_next_round_is_laid(seat):
    match = played("9S|KH|2D|2C").play("KH").play(1)
    recalled = "Previous round: P1's Armée won P1 [9S] P2 [KH] P3 [2D] P4 [2C]"
    for _ in range(4):
        assert recalled in pictured(match, seat)
        match = match.play(match.options[0])
    assert recalled not in pictured(match, seat)


def test_a_reveal_that_nobody_wins_is_seen_though_no_number_is_asked_for():
    match = position("2D|3D|4D|5D", max_play=1).play_all(["2D", "3D", "4D", "5D"])
    assert "nobody won P1 [2D] P2 [3D] P3 [4D] P4 [5D]" in pictured(match, 3)


def test_the_last_reveal_is_in_the_final_picture():
    match = lay(position("9S 4C|KH 5C|2D 6C|2C 7C", last=True), "9S|KH|2D|2C")
    assert match.over
    assert all(words in pictured(match, 3) for words in ("9S Armée wins", "KH Suite", "2C Peuple"))
