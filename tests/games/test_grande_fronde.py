import random
import re

import pytest

import playground as pg
from playground.games import GrandeFronde
from playground.games.grande_fronde import RienNeVaPlus
from playground.match import history_of
from tests.games.cards import pictured

TREFLE, CARREAU, COEUR, PIQUE = range(4)
PAYS = "2S 3D 5H 8S 9D"


def position(mover=TREFLE, pays=PAYS, top="", pile=None, hands=None, camps=None, **more):
    """Arrange a table. "(9H)" is face down, and `top` is drawn first.

    Cards with no place stay as at the setup, or else lie in the pile; if `pile` is given, they are
    discarded. With `episode`, Episode 1 is being played and there is no pile.
    """
    discard, episode = more.pop("discard", ""), more.pop("episode", False)

    def edit(state):
        state.pays.deal(state.pile, len(state.pays))
        places = [(state.pays, pays), (state.discard, discard)]
        places += [(state.hands[seat], text) for seat, text in (hands or {}).items()]
        places += [(state.camps[seat], text) for seat, text in (camps or {}).items()]
        for zone, _ in places:
            zone.deal(state.pile, len(zone))
        state.shuffle(state.pile)
        if pile is not None:
            state.pile.deal(state.discard, len(state.pile))
        places.append((state.pile, " ".join(f"{top} {pile or ''}".split()[::-1])))
        zones = [state.pile, state.pays, state.discard, *state.hands, *state.camps]
        for target, text in places:
            for word in text.split():
                name = word.strip("()")
                zone, card = next((z, c) for z in zones for c in z if c.name == name)
                zone.move(card, target)
                state.face_down |= {name} if word != name else set()
        state.next_player = mover
        if episode:
            state.scenario, state.passes, state.pique_lost_cards = 1, 0, False
            state.pile = pg.Zone()

    rules = GrandeFronde(**{"campaign": episode, **more})
    return pg.Match(rules).arrange(edit)


def play(match, moves):
    """Play some moves. Coeur declines to replace, unless the next move is a heart he is offered."""
    for move in moves.split():
        while match.view().about.step == "replace" and move not in match.labels:
            match = match.play("none")
        match = match.play(move)
    return match


def decline(match):
    """Go on while anyone can say "none", up to the end of the turn."""
    turn = match.turns
    while "none" in match.labels and match.turns == turn:
        match = match.play("none")
    return match


def names(cards):
    return " ".join(map(str, cards))


def camp(match, seat):
    return names(match.state.camps[seat])


def hand(match, seat):
    return names(match.state.hands[seat])


def test_the_setup():
    state = pg.Match(GrandeFronde).state
    assert [names(cards) for cards in state.hands] == [f"J{s} Q{s} K{s}" for s in "CDHS"]
    assert [names(cards) for cards in state.camps] == ["AC", "AD", "AH", "AS"]
    assert (len(state.pays), len(state.pile), state.acting) == (5, 31, TREFLE)
    assert len(pg.Match(GrandeFronde(pays_size=8)).state.pays) == 8


def test_trefle_reacts_once_to_his_own_club():
    match = play(position(), "JC none")
    assert match.labels == ("take", "settle")
    assert match.play("take").labels == ("2S", "3D")
    match = play(match, "settle KC none")
    assert (match.state.progress()[TREFLE], match.turns) == ((11, 21), 2)
    assert "JC has landed in the Pays, so Trèfle reacts and settles KC" in match.story()


def test_with_a_chain_trefle_must_go_on_reacting():
    match = play(position(trefle_chain=True), "JC settle KC settle none")
    assert (camp(match, TREFLE), hand(match, TREFLE)) == ("KC QC", "AC")
    assert (match.state.progress()[TREFLE], match.turns) == ((17, 21), 2)


def test_a_replaced_club_lands_in_coeurs_camp_and_trefle_reacts_there():
    match = play(position(), "QC QH")
    assert (names(match.state.pays), camp(match, COEUR)) == (f"{PAYS} QH", "AH QC")
    match = match.play("take")
    assert (hand(match, TREFLE), camp(match, COEUR)) == ("JC KC AH", "QC")


def test_rivals_are_not_told_that_coeur_declined():
    able = play(position(), "JC none settle KC none")
    unable = play(position(hands={COEUR: "2H 3H 6H"}), "JC settle KC")
    assert able.story(PIQUE) == unable.story(PIQUE)
    assert position().play("JC").view(PIQUE).about is None


def test_coeur_matches_by_value_and_uses_each_heart_once():
    match = position(PIQUE, hands={PIQUE: "JS 4S", COEUR: "4H JH KH"}).play("4S")
    assert match.labels == ("4H", "JH", "none")
    assert match.play("JH").labels == ("4H", "none")


@pytest.mark.parametrize(("source", "asked"), [("hand", TREFLE), ("hand_or_camp", COEUR)])
def test_replace_from(source, asked):
    table = {"hands": {COEUR: "KH"}, "camps": {COEUR: "4H (JH)"}, "replace_from": source}
    match = position(**table).play("JC")
    assert match.player == asked
    if asked == COEUR:
        assert match.labels == ("4H", "none")
        assert camp(match.play("4H"), COEUR) == "JH JC"


def test_trefle_swaps_a_number_for_its_total_and_a_figure_for_its_like():
    match = play(position(hands={TREFLE: "6C JC"}, camps={TREFLE: "AC 5D 4S JS"}), "6C swap")
    assert match.labels == ("AC", "5D")
    assert camp(match.play("5D"), TREFLE) == "4S JS 6C"
    match = play(position(hands={TREFLE: "6C JC"}, camps={TREFLE: "AC 4S JS"}), "JC swap")
    assert camp(match, TREFLE) == "AC 4S JC"


def test_trefle_may_stop_taking_after_one_card():
    match = play(position(camps={TREFLE: "AC 2C"}), "KC take")
    assert "done" not in match.labels
    assert hand(play(match, "8S done"), TREFLE) == "JC QC 8S"
    assert hand(play(match, "8S 9D"), TREFLE) == "JC QC 8S 9D"


def test_a_dry_pays_is_refilled_in_one_move_and_coeur_cannot_replace_out_of_turn():
    match = position(PIQUE, pays="(2S)", top="9C 3D 8C 5H 6S")
    assert [str(club) for club, _ in match.state.waiting] == ["9C", "8C"]
    match = match.play_all(["settle", "KC"])
    assert (match.player, camp(match, TREFLE)) == (TREFLE, "AC KC")


def test_the_market():
    match = position(CARREAU, top="6S")
    assert match.options == (7, 10, 11, 13, 14, 16, 17, 20, 27, "none")
    match = play(match, "10 3D 2S")
    assert match.labels == ("JD", "KD", "6S")
    match = play(match, "KD none")
    assert (camp(match, CARREAU), names(match.state.pays)) == ("AD 3D 2S 5H", "8S 9D KD")


def test_a_face_down_card_is_worth_one_and_stays_down_in_an_exchange():
    match = play(position(CARREAU, pays="2S 3D (9H) 8S", top="6S"), "6 2S 3D")
    assert (camp(match, CARREAU), match.state.face_down) == ("AD 2S 3D 9H", {"9H"})
    assert match.state.progress()[COEUR] == (0, 3)


@pytest.mark.parametrize(("penalty", "left"), [(True, ""), (False, "AD")])
def test_an_unpaid_offer(penalty, left):
    match = play(position(CARREAU, top="6S", unpaid_penalty=penalty), "none none AS none")
    assert (camp(match, CARREAU), camp(match, PIQUE)) == (left, "AS")
    assert ("AD" in hand(match, PIQUE)) == penalty


def test_an_offer_that_can_be_paid_must_be_and_spares_the_penalty():
    match = position(CARREAU, top="6S", hands={COEUR: "QH KH"}, camps={COEUR: "AH 4H"})
    match = play(match, "none 4H done AS none")
    assert (camp(match, CARREAU), camp(match, COEUR)) == ("AD 4H", "AH JD")
    assert hand(match, PIQUE) == "JS QS KS"


def test_carreau_may_stop_after_one_offer_and_an_offer_lapses_when_its_card_moves():
    table = {"hands": {CARREAU: "6C 7D", COEUR: "KH"}, "top": "9S"}
    match = position(CARREAU, camps={COEUR: "6H", TREFLE: "6D 7S"}, **table)
    match = play(match, "none 6H none 7S done")
    assert match.labels == ("Coeur", "Trèfle")
    assert play(match, "Coeur settle JC").labels == ("Trèfle", "stop")
    match = position(CARREAU, camps={COEUR: "6H", TREFLE: "6D AC"}, **table)
    match = play(match, "none 6H none 6D AC Coeur swap")
    assert (match.turns, hand(match, CARREAU)) == (2, "7D 9S")


def test_min_offer():
    match = play(position(CARREAU, top="6S", camps={PIQUE: "AS 4S"}, min_offer=2), "none")
    assert match.player == PIQUE
    assert "Pique offers Carreau AS and 4S, for 5." in match.play("AS").story()


@pytest.mark.parametrize(("forced", "cards"), [(False, 3), (True, 4)])
def test_forced_draw(forced, cards):
    match = position(CARREAU, camps={CARREAU: ""}, forced_draw=forced)
    assert len(match.state.hands[CARREAU]) == cards


def test_coeur_flips_within_his_figures_then_trades_one_for_face_down_cards():
    camps = {COEUR: "AH JS 6D", TREFLE: "AC KC"}
    match = position(COEUR, hands={COEUR: "QC KH"}, camps=camps)
    assert set(match.labels) == {*PAYS.split(), "AC", "KC", "AH", "JS", "6D", "AS"}
    assert "AC" not in match.play("KC").labels
    assert "6D" not in play(match, "AH JS").labels
    match = play(match, "KC 2S 3D JS face_down 2S 3D")
    assert (hand(match, COEUR), match.state.face_down) == ("QC KH 2S 3D", {"KC"})
    assert match.state.progress()[TREFLE][0] == 1
    assert match.state.total(match.state.camps[TREFLE]) == 2


def test_trefle_reacts_to_coeurs_figure_after_coeur_has_drawn():
    match = position(COEUR, top="6S 7S 9S", hands={COEUR: ""}, camps={COEUR: "QC"})
    match = play(match, "2S QC pile")
    assert (hand(match, COEUR), match.player) == ("6S 7S 9S", TREFLE)
    assert "Coeur draws 3 cards" in match.story(PIQUE)
    assert "Coeur draws 6S, 7S and 9S" in match.story(COEUR)


@pytest.mark.parametrize(("reply", "camps"), [("none", ("JS", "AH")), ("JH", ("JH", "AH JS"))])
def test_pique_commands_rallies_and_assaults(reply, camps):
    match = play(position(PIQUE), f"JS done {reply} Carreau")
    assert hand(match, PIQUE) == "QS KS AS 2S 8S AD"
    assert (camp(match, PIQUE), camp(match, COEUR)) == camps


def test_pique_forfeits_and_a_defender_may_win():
    camps = {PIQUE: "JS", COEUR: "AH 8H 9H"}
    start = position(PIQUE, pays="3D 5H 9D", hands={PIQUE: "QS KS 4D"}, camps=camps)
    match = play(start, "KS done 4D Coeur JS")
    assert (names(match.state.pays), camp(match, PIQUE)) == ("3D 5H 9D 4D QS", "KS")
    assert "Pique attacks Coeur and loses, 14 to 18.\nCoeur seizes JS." in match.story()
    assert hand(decline(play(start, "KS done QS")), PIQUE) == "4D QS"


def test_with_no_figure_pique_fails_twice_and_a_tie_moves_nothing():
    match = play(position(PIQUE, pays="3D", hands={PIQUE: "2D 6S 9S"}), "2D 6S Trèfle")
    assert (hand(match, PIQUE), camp(match, TREFLE), camp(match, PIQUE)) == ("9S", "AC", "AS")


def last_turn(**changes):
    hands, camps = {CARREAU: "JD QD KD 2D 4D 6D 7D"}, {CARREAU: "AD 8D"}
    start = position(CARREAU, f"{PAYS} (10S)", pile="6S 7S", hands=hands, camps=camps, **changes)
    return decline(start)


def test_shedding_the_purge_and_the_empty_pile():
    match = play(last_turn(), "6S 7S")
    assert (match.ending, match.winners, names(match.state.pays)) == ("pile_empty", (1,), "10S")
    assert len(play(last_turn(purge_at=8), "6S 7S").state.pays) == 8


@pytest.mark.parametrize("changes", [{"carreau_exempt": True}, {"hand_limit": 9}])
def test_carreau_may_be_allowed_his_cards(changes):
    match = last_turn(**changes)
    assert (len(match.state.hands[CARREAU]), len(match.state.pays), match.over) == (9, 6, True)


def test_level_camps_share_the_win():
    assert play(position(pile=""), "JC take 2S").winners == (0, 1, 2, 3)


def test_trefle_sheds_last_and_does_not_react_to_it():
    hands = {TREFLE: "JC QC KC 2C 3C 4C 5C 6C", CARREAU: "JD QD KD 2D 4D 6D 7D 7C"}
    match = play(position(COEUR, "2S", hands=hands, camps={COEUR: ""}), "7C take")
    match = play(match, "2C 3C")
    assert (match.turns, len(match.state.hands[TREFLE])) == (2, 7)
    assert match.story().count("reacts") == 1


def test_each_goal():
    assert play(position(trefle_goal=11), "JC settle KC none").winners == (TREFLE,)
    rich = {"camps": {CARREAU: "AD 2D 4D 6D 7D"}, "carreau_goal": 8}
    assert position(CARREAU, **rich).winners == (CARREAU,)
    courted = {TREFLE: "2H", CARREAU: "3H"}
    assert play(position(PIQUE, camps=courted), "JS done JH").winners == (COEUR,)
    match = position(PIQUE, hands={PIQUE: "AC"}, camps={PIQUE: "JD QH"})
    assert (match.ending, match.winners) == ("goal", (PIQUE,))


def test_of_two_goals_the_active_players_or_the_next_wins():
    camps = {TREFLE: "2H", CARREAU: "3H", PIQUE: "JD QC"}
    assert position(PIQUE, hands={PIQUE: "AH"}, camps=camps).winners == (PIQUE,)
    camps = {TREFLE: "10C 9C (2C)", PIQUE: "AC JD (QH)", COEUR: "AH 2H"}
    match = position(COEUR, hands={COEUR: "JS JC"}, camps=camps)
    assert play(match, "2C 2S").winners == (TREFLE,)
    assert play(match, "2C QH").winners == (PIQUE,)


def test_figure_values():
    match = play(position(figure_values=[2, 11, 12, 13]), "JC settle KC none")
    assert match.state.progress()[TREFLE][0] == 15
    for values in [(1, 4, 7), (0, 4, 7, 10), 4]:
        with pytest.raises(pg.ParameterError, match="four whole numbers"):
            GrandeFronde(figure_values=values)


def test_an_empty_pile_opens_episode_1_with_everything_as_it_lies():
    match = play(last_turn(campaign=True), "6S 7S")
    assert (match.over, match.player, match.labels) == (False, TREFLE, ("play", "pass"))
    assert (names(match.state.pays), match.state.face_down) == ("10S", {"10S"})
    assert camp(match, CARREAU) == "AD 8D"
    assert pg.Journey(match).history == ((0, "pile_empty", (), 1, 1),)


def test_carry_over_pays_sends_the_figures_home():
    state = play(last_turn(campaign=True, carry_over="pays"), "JD 7S").state
    assert [names(cards) for cards in state.hands] == [f"J{s} Q{s} K{s}" for s in "CDHS"]
    assert [names(cards) for cards in state.camps] == ["AC", "AD", "AH", "AS"]
    assert (names(state.pays), len(state.discard)) == ("10S", 35)


def episode(mover=TREFLE, discard="10C 4D", **more):
    return position(mover, f"{PAYS} 6S 7S", discard=discard, episode=True, **more)


def test_trefle_salvages_and_the_pays_is_never_purged():
    match = play(episode(), "play JC salvage")
    assert (hand(match, TREFLE), len(match.state.pays), match.turns) == ("QC KC 10C", 8, 2)


def test_carreau_salvages_and_coeur_cannot_replace_the_payment():
    match = episode(CARREAU).play_all(["play", "none", "4D"])
    assert (hand(match, CARREAU), names(match.state.discard)) == ("QD KD 4D", "10C JD")
    assert match.view().about.step == "offer"


def test_coeur_salvages_by_giving_up_the_replaced_card():
    match = play(episode(discard="2H"), "play QC QH")
    assert camp(match.play("none"), COEUR) == "AH QC"
    match = match.play("2H")
    assert (hand(match, COEUR), names(match.state.pays[-2:])) == ("JH KH 2H", "QH QC")


def test_pique_salvages_only_after_a_turn_with_no_loss():
    start = episode(PIQUE, discard="9S", hands={PIQUE: "JS"})
    assert "9S" in hand(play(start, "play Carreau 9S"), PIQUE)
    assert start.play("pass").turns == 2
    shed = play(episode(PIQUE, discard="9S"), "play JS done Carreau 2S")
    forfeit = play(episode(PIQUE, "9S", camps={PIQUE: ""}), "play KS done JS Carreau")
    assert (shed.turns, forfeit.turns) == (2, 2)


def test_four_passes_in_a_row_reach_episode_6_which_has_no_rules():
    match = play(episode(), "pass JC pass JD pass JH pass JS")
    assert (match.ending, match.winners, pg.Journey(match).unwritten) == ("all_passed", (), 6)
    assert "Episode 6, which has no rules yet" in match.story()
    assert "Discard: 10C, 4D, JC, JD, JH and JS" in pg.Journey(match).report()
    assert not play(episode(PIQUE), "pass JS play JC salvage pass JD pass JH pass QS").over


def test_a_goal_in_episode_1_leads_to_its_familys_episode():
    match = play(episode(trefle_goal=11), "play JC settle KC none")
    assert (match.winners, pg.Journey(match).unwritten) == ((TREFLE,), 2)
    assert "Chacun chez soi" in pg.Journey(match).report()
    match = play(episode(PIQUE, hands={PIQUE: "AC"}, camps={PIQUE: "JD QH"}), "play")
    assert pg.Journey(match).unwritten == 5


def test_a_goal_in_the_base_game_ends_the_campaign():
    match = play(position(trefle_goal=11, campaign=True), "JC settle KC none")
    assert (match.over, pg.Journey(match).path) == (True, (0,))


@pytest.mark.parametrize(("repair", "ending"), [(False, "stalled"), (True, "all_passed")])
def test_episode_1_has_its_own_max_turns(repair, ending):
    def idle(view, options, rng):
        wanted = "play" if view.seat == CARREAU else "pass"
        return next((o for o in options if o in (wanted, "none")), options[0])

    match = play(last_turn(campaign=True, max_turns=40, stall_passes=repair), "6S 7S").finish(idle)
    assert (match.ending, match.turns) == (ending, 41)
    assert pg.Journey(match).unwritten == (6 if repair else None)


class Famine(RienNeVaPlus):
    trefle_goal = 10
    leads_to = {"all_passed": 6}


@pytest.mark.parametrize(("most", "played"), [(1, [0, 1]), (3, [0, 1, 6, 6])])
def test_a_designers_episode_is_played_up_to_max_episodes(most, played, tmp_path):
    changes = {"episodes": {1: RienNeVaPlus, 6: Famine}, "max_episodes": most}
    match = play(last_turn(campaign=True, **changes), "6S 7S")
    match = match.finish(lambda view, options, rng: options[-1])
    assert [game.scenario for game in pg.Journey(match).history] == played
    assert match.state.trefle_goal == (10 if most > 1 else 21)
    match.save(tmp_path / "saga.json")
    assert pg.load(tmp_path / "saga.json").story() == match.story()


def test_a_shuffle_makes_known_cards_secret_again():
    def redeal(state):
        state.hands[PIQUE].deal(state.pile, 3)
        state.shuffle(state.pile)
        state.pile.deal(state.hands[TREFLE], len(state.pile))

    view = pg.Match(GrandeFronde).arrange(redeal).play("QC").play("none").view(CARREAU)
    assert [card.name for card in view.hands[TREFLE] if card.name] == ["JC", "KC"]


def test_every_clause_fires():
    clauses = pg.playtest(GrandeFronde.preset("legacy"), 150, workers=1).clauses
    salvages = {f"{family}_salvage" for family in ("trefle", "carreau", "coeur", "pique")}
    assert salvages | {"collapse", "pass"} <= clauses.keys()
    assert [name for name, games in clauses.items() if not games] == []


def test_only_drawn_cards_are_secret_and_every_option_can_be_clicked():
    rng, moves = random.Random(0), 0
    for start in (pg.Match(GrandeFronde, 1), episode()):
        match = start
        while not match.over and len(match.moves) < 150:
            state, view = match.state, match.view(match.player)
            seen = {card.name for cards in view.hands for card in cards}
            assert state.known <= seen
            svg = view.picture().svg(view.options)
            assert len(set(re.findall(r'data-option="(\d+)"', svg))) == len(view.options)
            match, moves = match.play(rng.choice(match.labels)), moves + 1
    assert moves > 50


def test_no_two_steps_are_one_kind_of_decision():
    steps, match = {}, pg.Match(GrandeFronde, seed=3)
    while not match.over:
        asked = history_of(match).now.decision
        assert steps.setdefault(asked.kind, asked.about.step) == asked.about.step
        match = match.step()


def test_the_cards_swept_from_the_pays_stay_in_the_picture():
    match = pg.Match(GrandeFronde, seed=3)
    while not match.state.discard:
        match = match.step()
    swept = names(match.state.discard)
    assert all(swept in pictured(match, seat) for seat in range(4))
