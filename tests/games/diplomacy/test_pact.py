import playground as pg
from playground.games import Diplomacy
from playground.games.diplomacy import Pact


def test_allies_support_each_other_and_never_move_on_each_others_arsenals():
    allies, supports = ("AUSTRIA", "ITALY"), 0
    for seed in range(3):
        match = pg.Match(Diplomacy(max_years=3), seed)
        while not match.over:
            before, turn = match.state, match.turns
            while match.turns == turn and not match.over:
                match = match.step(Pact(allies))
            for power, ally in (allies, allies[::-1]):
                theirs = {arsenal[-3:] for arsenal in before.arsenals.get(ally, ())}
                units = {unit[2:5] for unit in before.units.get(ally, ())}
                for words in map(str.split, match.state.last_orders.get(power, ())):
                    assert not (words[2:3] == ["-"] and words[3][:3] in theirs)
                    supports += words[2:3] == ["S"] and words[4][:3] in units
    assert supports > 0
