"""A run tells any number of observers what happens, and they change nothing."""

import playground as pg
from playground.bots.seating import random_bot
from playground.engine.play.observers import Observer
from playground.lab.running.batches import Trial
from playground.match import history_of
from tests.toys import DECK, game


class Log(Observer):
    def __init__(self):
        self.events, self.kinds = [], []

    def turn_begins(self, run):
        self.events.append("begins")

    def turn_ends(self, run):
        self.events.append("ends")

    def asked(self, run, decision):
        self.kinds.append(decision.kind)

    def answered(self, run, decision, answer):
        self.events.append(("answered", decision.player, len(decision.options)))

    def drawn(self, run, verb, options, result):
        self.events.append((verb, len(options)))

    def moved(self, run, cards, source, to):
        self.events.append(("made" if source is None else "moved", len(cards)))

    def said(self, run, template, values):
        self.events.append(template)

    def sealed(self, run, opens):
        self.events.append("opens" if opens else "closes")


class Everything(pg.Game):
    def setup(self):
        self.deck, self.hand = pg.Zone(DECK), pg.Zone(seen_by=[0])
        self.shuffle(self.deck)

    def turn(self, player):
        self.deck.deal(self.hand, 3)
        with self.together():
            card = self.choose(0, self.hand)
        self.hand.move(card, self.deck)
        self.luck = self.roll(6), self.pick("ab".partition("b")[:2])
        self.say("Done.")
        self.end("over")


def test_each_observer_hears_everything_in_a_playout_as_in_a_replay():
    first, second, later = Log(), Log(), Log()
    run = Trial(Everything(), [random_bot] * 2).run(7, [first, second])
    match = pg.Match(Everything, 7).finish()
    history_of(match).watch(later)
    setup = [("made", 8), ("made", 0), ("shuffle", 8), "ends"]
    turn = ["begins", ("moved", 3), "opens", ("answered", 0, 3), "closes", ("moved", 1)]
    assert first.events == [*setup, *turn, ("roll", 6), ("pick", 2), "Done.", "ends"]
    assert first.events == second.events == later.events
    assert (
        run.state.luck
        == match.state.luck
        == Trial(Everything(), [random_bot] * 2).run(7).state.luck
    )


def test_a_decision_is_known_by_its_fixed_prompt_or_else_by_its_line():
    def ask(self, prompt):
        return self.choose(0, ["Guard", "Baron"], prompt)

    def turn(self, player):
        ask(self, "Play")
        ask(self, "Guess")
        self.choose(0, ["Guard", "Baron"])
        self.choose(0, ["Guard", "Baron"], f"Bid over {self.turns}")

    log = Log()
    Trial(game(turn, max_turns=2)(), [random_bot] * 2).run(0, [log])
    assert log.kinds[:2] == ["Play", "Guess"]
    assert log.kinds[:4] == log.kinds[4:]
    assert len(set(log.kinds)) == 4
