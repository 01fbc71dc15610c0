import pytest

import playground as pg
from playground.engine.play.view import worlds_of

PRINTED = pg.Card("Mill", cost=3)


@pytest.mark.parametrize(
    ("make", "has_cards"),
    [
        (lambda: [PRINTED], False),
        (lambda: pg.Zone(), False),
        (lambda: pg.Zone([PRINTED]), True),
        (lambda: pg.Card("Role"), True),
    ],
)
def test_a_template_on_the_state_is_no_card_of_the_match(make, has_cards):
    class Holder(pg.Game):
        def setup(self):
            self.held = make()

        def turn(self, player):
            self.choose(player, ["a", "b"])

    assert worlds_of(pg.Match(Holder).view(0)).has_cards == has_cards
