"""All that the ledger notes of one game. This runs in the workers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from playground.engine.cards import Card, Zone, seen_by
from playground.engine.game import Game, seat_name, state_values
from playground.engine.play.copying import cards_in
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.lab.data.values import is_amount, leaves, things_in
from playground.lab.ledger.tally import Tallied, Tally
from playground.lab.running.batches import NoteTaker, measured
from playground.scores import scores

MOST_ROUNDS, MOST_LEAVES = 150, 80  # An attribute with more numbers than that is a board.
HAND, DISCARD = re.compile("hand|main(?![a-z])"), re.compile("discard|trash|d[eé]fausse")
CARD_EVENTS = "drawn", "played", "discarded", "left"
Numbers = dict[tuple[str, int | None], float]  # By name, and by seat if it is one seat's.


class Book(NamedTuple):
    tally: Tallied
    cards: Counter[tuple[str, str]]  # By name and event.
    rounds: list[Numbers]  # After the setup, and after each round.
    points: Numbers  # By source.


class Move(NamedTuple):
    card: str
    source: Zone
    to: Zone
    prompt: str | None  # That of the decision at which it was chosen, if it was.


class Bookkeeper(NoteTaker):
    """A round is as many turns as there are seats."""

    def __init__(self) -> None:
        self._tally, self._moves, self._rounds = Tally(), list[Move](), list[Numbers]()
        self._choice: tuple[list[Card], str, str] = [], "", ""
        self._keys: dict[Any, Any] = {}  # So that all the rounds share one of each.

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        self._tally.answered(run, decision, answer)
        if isinstance(answer, int) and run.zones:
            chosen = decision.options[answer]
            earlier = self._choice[0]  # Several may be chosen before any is moved.
            self._choice = [*earlier, *cards_in(chosen)], str(chosen), decision.prompt

    def moved(self, run: Run, cards: Sequence[Card], source: Zone | None, to: Zone) -> None:
        chosen, label, prompt = self._choice
        if source is not None:
            for card in cards:
                was_chosen = card in chosen or (len(cards) == 1 and str(card) in label)
                self._moves.append(Move(str(card), source, to, prompt if was_chosen else None))
            self._choice = chosen, "", prompt  # A name stands for the next card to move, or none.

    def turn_begins(self, run: Run) -> None:
        self._choice = [], "", ""
        if run.state.turns % run.state.players == 0 and len(self._rounds) <= MOST_ROUNDS:
            self._look(run)

    def _look(self, run: Run) -> None:
        found: Numbers = {}
        for name, value in _attributes(run.state).items():
            found |= by_seat(value, run.state, name)
        if hasattr(run.state, "score"):
            found |= by_seat(measured("score", run.consult, run.seed, scores), run.state, "score")
        self._rounds.append({self._keys.setdefault(key, key): found[key] for key in found})

    def notes(self, run: Run) -> Book:
        if len(self._rounds) <= MOST_ROUNDS:
            self._look(run)
        points = by_seat(run.consult(_score_sheets), run.state)
        return Book(self._tally.notes(run), self._cards(run), self._rounds, points)

    def _cards(self, run: Run) -> Counter[tuple[str, str]]:
        """A hand is a zone that one seat sees, or that is called one."""
        found = things_in(_attributes(run.state), run.state)
        names = {id(x): ".".join(path).lower() for path, x in found if isinstance(x, Zone)}
        hands = {
            id(zone): zone
            for zone in run.zones
            if (seen_by(zone) > 0 and seen_by(zone).bit_count() == 1)
            or HAND.search(names.get(id(zone), ""))
        }
        events = Counter((str(card), "left") for zone in hands.values() for card in zone)
        # A hand that is passed goes through a zone of no name, and is neither played nor drawn.
        packets = {id(x.to) for x in self._moves if id(x.source) in hands} - names.keys()
        packets &= {id(x.source) for x in self._moves if id(x.to) in hands}
        for card, source, to, prompt in self._moves:
            if {id(source), id(to)} & packets and {id(source), id(to)} & hands.keys():
                continue
            if id(source) in hands and id(to) not in hands:
                fate = names.get(id(to), "") if prompt is None else prompt.lower()
                is_dropped = DISCARD.search(fate) or (prompt is None and not seen_by(to))
                events[card, "discarded" if is_dropped else "played"] += 1
            elif id(to) in hands or (not hands and seen_by(to) and not seen_by(source)):
                events[card, "drawn"] += id(source) not in hands
        return events


def _attributes(state: Game) -> dict[str, Any]:
    skipped = "turns", "next_player"
    return {k: v for k, v in state_values(state).items() if k not in skipped and k[0] != "_"}


def _score_sheets(state: Any) -> list[Any] | None:
    sheets = [state.score(seat) for seat in range(state.players)] if hasattr(state, "score") else []
    return sheets if sheets and isinstance(sheets[0], Mapping) else None


def by_seat(value: Any, rules: Game, *name: str) -> Numbers:
    """Find the numbers in a value, and whose each is."""
    seats = {seat_name(rules, seat): seat for seat in range(rules.players)}
    found: Numbers = {}
    listed = list(islice(leaves(value, rules), MOST_LEAVES * rules.players + 1))
    for path, leaf in listed if len(listed) <= MOST_LEAVES * rules.players else ():
        if is_amount(leaf):
            owner = next((step for step in path if step in seats), None)
            steps = [*name, *path]
            if owner is not None:
                steps.remove(owner)
            found[".".join(steps), None if owner is None else seats[owner]] = float(leaf)
    return found
