import re

import pytest

import playground as pg
from playground.lab.review.choices import luck
from playground.lab.review.evidence import FEWEST_GAMES, Evidence
from playground.lab.review.findings import TITLES
from playground.lab.running.jobs import Job
from playground.lab.running.runner import Runner
from tests.lab.bazaar import Fair, bargain_hunter
from tests.lab.planted import FLAWS, Harvest
from tests.lab.shapes import Market
from tests.toys import Pig, TicTacToe, game

CHECKS = set(TITLES) - {"difficulty", "alike_games"}  # Those are told only where they apply.


def kinds(review):
    return {finding.kind for finding in review.findings}


@pytest.mark.slow
@pytest.mark.parametrize("flaw", FLAWS)
def test_each_planted_flaw_is_found_and_no_other(flaw):
    # If the flaw could be switched, its dead rule would only be a variant that is off.
    flawed = type("Harvest", (Harvest,), {"flaw": pg.Param(flaw, choices=[flaw])})
    review = pg.review(flawed, effort=1 if flaw == "luck" else 0.4)
    # Beside an option that is always best, the others are useless.
    assert (
        {flaw} <= kinds(review) <= {flaw, "useless_option" if flaw == "dominant_option" else flaw}
    )
    assert {*kinds(review), *review.healthy, *review.unchecked} == CHECKS
    finding = next(finding for finding in review.findings if finding.kind == flaw)
    assert all(e.low <= e.value <= e.high for e in finding.figures.values())
    assert finding.game.moves[: len(finding.match.moves)] == finding.match.moves
    shows = {
        "stall": lambda: finding.match.ending == "stalled",
        "draws": lambda: finding.match.winners == (),
        "early_end": lambda: finding.match.ending == "flood",
        "seat_advantage": lambda: finding.match.winners == (0,),
        "role_advantage": lambda: finding.game.winners == (finding.match.state.reeve,),
        "dominant_option": lambda: "buy" in finding.match.options and "“buy”" in finding.sentence,
        "useless_option": lambda: "burn" in finding.match.options and "“burn”" in finding.sentence,
        "dead_rule": lambda: "“feast”" in finding.sentence,
        "runaway_leader": lambda: finding.match.turns == 5,
    }
    assert shows.get(flaw, lambda: finding.match.over)()


@pytest.mark.slow
def test_a_sound_game_is_healthy_throughout_and_a_review_repeats():
    """tests/benchmarks counts false alarms over many seeds."""
    review = pg.review(Harvest, effort=0.3)
    assert (review.findings, set(review.healthy)) == ([], CHECKS)
    assert repr(pg.review(Harvest, effort=0.3, workers=1)) == repr(review)


@pytest.mark.slow
def test_options_that_depend_on_the_position_are_not_flaws():
    assert kinds(pg.review(TicTacToe)) == {"seat_advantage", "draws"}
    assert not kinds(pg.review(Pig(target=20), effort=0.5)) & {
        "useless_option",
        "dominant_option",
        "luck",
    }


def test_a_rule_that_is_switched_off_is_not_dead():
    class Tolled(pg.Game):
        toll = pg.Param(False)

        def turn(self, player):
            if self.toll:
                self.pay()
            self.end("done", [self.choose(player, [0, 1])])

        @pg.rule
        def pay(self):
            """Pay at the gate."""

    review = pg.review(Tolled, effort=0.1)
    assert "dead_rule" not in kinds(review)
    assert "switched off: pay (on with toll=True)" in repr(review)


def test_book_keeping_is_no_role_but_a_crown_that_changes_hands_is():
    def setup(self):
        self.points, self.top, self.current, self.result, self.crown = [0, 0], None, 0, None, 0

    def turn(self, player):
        self.current = player
        self.points[player] += self.roll(100)
        self.top = int(self.points[1] > self.points[0])
        self.crown = self.roll(2) - 1 if self.roll(3) == 1 else self.crown
        if self.turns == 8:
            self.result = self.crown if self.crowned else self.top
            self.end("done", [self.result])

    toy = game(turn, setup, crowned=pg.Param(False), score=lambda self, seat: self.points[seat])
    found = [
        [f.sentence for f in pg.review(rules, effort=0.1).findings if f.kind == "role_advantage"]
        for rules in (toy(), toy(crowned=True))
    ]
    assert found == [
        [],
        ["Whoever ends as crown wins 100% of the time, where an even share is 50%."],
    ]


def test_the_page_needs_nothing_else_and_keeps_text_as_text(tmp_path):
    class Named(Harvest):
        names = ("<script>a</script>", "$b$")

    pg.review(Named(flaw="seat_advantage"), effort=0.1).save(tmp_path / "review.html")
    page = (tmp_path / "review.html").read_text("utf-8")
    assert "&lt;script&gt;a&lt;/script&gt; wins" in page
    assert "<script" not in page
    assert {source[:5] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}


def test_a_fault_in_the_rules_stops_the_review_with_its_match():
    def turn(self, player):
        self.end(str(1 / self.choose(player, [1, 0])))

    with pytest.raises(pg.RulesError, match="seed=") as info:
        pg.review(game(turn))
    assert info.value.match.options == (1, 0)


@pytest.mark.slow
def test_in_simultaneous_play_an_option_is_judged_against_each_sealed_reply():
    """In rock, paper, scissors and well, the well does all that the rock does, and more."""
    beats = {
        "rock": ["scissors"],
        "paper": ["rock", "well"],
        "scissors": ["paper"],
        "well": ["rock", "scissors"],
    }

    def turn(self, player):
        with self.together():
            signs = [self.choose(seat, list(beats)) for seat in (0, 1)]
        if signs[0] != signs[1]:
            self.end("shown", [int(signs[0] in beats[signs[1]])])

    found = [
        f.sentence[:21] for f in pg.review(game(turn), effort=0.5).findings if "option" in f.kind
    ]
    assert found == ["“rock” is never worth"]


def test_a_small_counter_is_no_role():
    def turn(self, player):
        if self.turns == 3:
            self.end("done", [self.blue if self.roll(4) > 1 else 0])
        self.blue = max(self.blue, self.roll(3) // 3)

    assert "role_advantage" not in kinds(
        pg.review(game(turn, lambda self: setattr(self, "blue", 0)), effort=0.2)
    )


@pytest.mark.slow
def test_a_move_that_only_good_play_makes_right_is_not_useless():
    def turn(self, player):
        self.sticks -= self.choose(player, range(1, min(3, self.sticks) + 1))
        if not self.sticks:
            self.end("last", [player])

    assert "useless_option" not in kinds(
        pg.review(game(turn, lambda self: setattr(self, "sticks", 12)))
    )


def test_one_bad_option_does_not_make_the_others_dominant():
    def turn(self, player):
        if self.choose(player, ["left", "right", "resign"]) == "resign":
            self.end("resigned", [1 - player])
        if self.turns == 4:
            self.end("tossed", [self.roll(2) - 1])

    found = [
        f.sentence[:8] for f in pg.review(game(turn), effort=0.4).findings if "option" in f.kind
    ]
    assert found == ["“resign”"]


@pytest.mark.parametrize("how", ["first turn", "card", "drawn in turn 1"])
def test_roles_of_other_shapes(how):
    def setup(self):
        deck = pg.Zone([pg.Card("King"), pg.Card("Serf"), pg.Card("Serf")])
        self.shuffle(deck)
        self.roles = [pg.Zone(deck.deal(pg.Zone()), [seat]) for seat in range(3)]
        self.next_player, self.king, self.order = self.roll(3) - 1, None, []

    def turn(self, player):
        self.order.append(player)
        self.king = self.roll(3) - 1 if self.king is None else self.king
        crowned = [zone[0].name for zone in self.roles].index("King")
        favoured = {"first turn": self.order[0], "card": crowned}.get(how, self.king)
        if self.turns == 6:
            self.end("done", [favoured if self.roll(3) == 1 else self.roll(3) - 1])

    review = pg.review(game(turn, setup, players=3), effort=0.3)
    (sentence,) = [f.sentence for f in review.findings if f.kind == "role_advantage"]
    assert {"first turn": "has the first turn", "card": "has King in roles"}.get(
        how, "is king"
    ) in sentence


@pytest.mark.parametrize("players", [1, 2])
def test_a_game_that_all_win_or_lose_together(players):
    def turn(self, player):
        self.door = self.roll(3)
        if self.choose(player, [1, 2, 3]) != self.door:
            self.end("eaten")
        if self.turns == 2:
            self.end("out", range(players))

    toy = game(turn, players=players)
    assert pg.playtest(toy, 30, "search").ending_rate("out").value > 0.9
    assert pg.playtest(toy, 30, "greedy").ending_rate("out").value > 0.9
    assert not kinds(pg.review(toy, effort=0.3)) & {"luck", "draws"}


@pytest.mark.slow
def test_it_notices_that_the_last_chef_of_gobelinours_nearly_always_wins():
    first = pg.review(pg.games.Gobelinours, effort=0.1).findings[0]
    assert (first.kind, first.bots) == ("role_advantage", "random bots")
    assert first.figures["chef"].low > 0.7


def test_one_label_under_two_prompts_is_two_options():
    class Court(pg.Game):
        def setup(self):
            self.points = [0, 0]

        def turn(self, player):
            if self.choose(player, ["Guard", "Baron", "Spy"], "Play") == "Spy":
                self.end("betrayed", [1 - player])
            if self.choose(player, ["Baron", "Spy"], "Guess") == "Spy":
                self.points[player] += -1 if self.points[player] % 2 else 2
            self.points[player] += self.roll(6)
            if self.points[player] >= 12:
                self.end("points", [player])

    found = [
        f.sentence for f in pg.review(Court, effort=0.3).findings if f.kind == "useless_option"
    ]
    assert [sentence.partition(" is ")[0] for sentence in found] == ["“Spy” (at “Play”)"]


def test_a_card_that_is_too_strong_is_named():
    def found(rules):
        review = pg.review(rules, effort=0.15, bots=bargain_hunter, workers=1)
        return [f.sentence for f in review.findings if "option" in f.kind or "strategy" in f.kind]

    assert found(Fair) == []
    (sentence,) = found(Fair(**{"cards.Lamp.points": 6}))
    assert sentence.startswith("“Lamp”")


def test_bots_too_weak_or_games_too_alike_are_a_caution():
    def spendthrift(view, options, rng):
        return options[0]

    weak = pg.review(Fair(**{"cards.Pot.points": 0}), effort=0.1, bots=spendthrift, workers=1)
    assert "would do far better without “Pot”" in weak.cautions[0]
    assert "Careful" in weak._repr_html_()
    alike = pg.review(TicTacToe, effort=0.03, bots=spendthrift, workers=1)
    assert "much the same game every time" in alike.cautions[-1]
    assert [sample.bots for sample in alike.samples] == ["random bots"]


def test_a_cooperative_game_has_a_difficulty_for_each_number_of_players():
    def turn(self, player):
        self.sign = self.roll(2)
        if self.choose(player, [1, 2]) != self.sign or self.roll(4) < self.players:
            self.end("lost")
        self.end("out", range(self.players))

    toy = game(turn, players=pg.Param(2, low=1, high=4))
    review = pg.review(toy, effort=0.3, bots=lambda view, options, rng: view.sign, workers=1)
    (finding,) = (found for found in review.findings if found.kind == "difficulty")
    assert finding.sentence.startswith("It is much harder with 4 than with 1. The table wins 100%")
    assert list(finding.figures) == ["1 player", "2 players", "3 players", "4 players"]


def test_a_hard_cooperative_game_is_neither_luck_nor_drawn():
    def turn(self, player):
        if self.choose(player, [1, 2]) != self.roll(2):
            self.end("lost")
        if self.turns == 12:
            self.end("out", range(self.players))

    review = pg.review(game(turn), effort=0.2, workers=1)
    assert kinds(review) - {"early_end"} == {"difficulty"}
    assert "too hard" in review.unchecked["luck"]


def test_findings_show_as_they_come():
    seen = []
    job = Job(Harvest(), lambda: pg.review(Harvest(flaw="no_choice"), effort=0.1), print)
    job.report = lambda progress, partial=None: seen.append((progress.title, repr(job.result)))
    job.run()
    assert "finding so far" in dict(seen)["Training"]
    assert "so far" not in repr(job.result)


def test_a_bot_too_slow_for_a_playtest_gets_only_a_short_duel():
    evidence = Evidence(Market(), Runner(0, 1, None), 0.1)
    evidence.bot = lambda view, options, rng: options[0]
    list(luck(evidence))
    assert evidence.gains["bot"].games == FEWEST_GAMES < len(evidence.random) / 2
