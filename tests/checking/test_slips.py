import warnings

import pytest

import playground as pg


class Sound(pg.Game):
    def setup(self):
        self.hands = [pg.Zone([pg.Card("a"), pg.Card("b")], seen_by=[seat]) for seat in range(2)]
        self.points, self.for_a_measure = 0, 0

    def turn(self, player):
        self.choose(player, self.hands[player])
        self.next_player = self.points
        self.end("over", [player])


class Blind(Sound):
    def setup(self):
        self.hands, self.points = [pg.Zone([pg.Card("a"), pg.Card("b")]) for _ in range(2)], 0


class WrongTurn(Sound):
    def turn(self, player):
        self.next_turn = player
        super().turn(player)


class Misspelt(Sound):
    def turn(self, player):
        self.piints = 3
        super().turn(player)


class WrongSetting(Sound):
    num_players = 3


class WrongMethod(Sound):
    def scores(self, player):
        return 0


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Blind, r"self.hands\[0\] has no seen_by"),
        (WrongTurn, r"(?s)Did you mean self.next_player\?.*self.next_turn = player"),
        (Misspelt, "Did you mean self.points"),
        (WrongSetting, "Did you mean players"),
        (WrongMethod, "Did you mean score"),
    ],
)
def test_a_slip_is_warned_of_with_its_mend(rules, words):
    with pytest.warns(UserWarning, match=words):
        pg.check(rules, 1)


def test_a_sound_game_gets_no_warning():
    with warnings.catch_warnings(action="error"):
        pg.check(Sound, 1)
