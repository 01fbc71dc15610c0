"""The story of a game that has no `say`: a list of its choices and rolls.

Nobody has said which of those are public, so the list keeps from a seat whatever might give away a
card that it has not seen. That depends on nothing but the words and on which cards it has not seen.
"""

import re
import types
from collections.abc import Iterable, Sequence
from typing import Any

from playground.engine.cards import Card, Unseen, seen_by
from playground.engine.game import Game
from playground.engine.play.copying import cards_in, inventory
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.engine.play.story import Recorder
from playground.engine.values import ATOMS


def recorder_for(rules: Game) -> type[Recorder]:
    """Pick the recorder that lists the choices, unless some method of the game mentions `say`."""

    def mentions(code: types.CodeType) -> bool:
        inner = (c for c in code.co_consts if isinstance(c, types.CodeType))
        return "say" in code.co_names or any(map(mentions, inner))

    owners = (owner for owner in type(rules).__mro__ if owner is not Game)
    methods = (getattr(m, "__wrapped__", m) for owner in owners for m in vars(owner).values())
    narrates = any(mentions(m.__code__) for m in methods if isinstance(m, types.FunctionType))
    return Recorder if narrates else Lister


class Lister(Recorder):
    """Lists each choice and roll, and narrows its audience once it sees what came of it."""

    _faces: dict[Card, str] | None = None  # As the last line was listed.
    _latest: tuple[int, str] | None = None  # The last choice's line, and its words.

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        super().answered(run, decision, answer)
        if not self.listening:
            return
        seat, number = decision.player, len(self.lines)
        choice = answer if isinstance(answer, str) else decision.options[answer]
        verb = "answers {choice}" if decision.task else "chooses {choice!s}"
        if isinstance(choice, Card):
            vague, values = "{player} chooses {back}.", {"back": str(Unseen(choice.back))}
        else:
            vague, values = "{player} makes a choice.", {}
            self._latest = number, str(choice)
        marks = {"owner": seat, "secret": decision.secret, "vague": vague}
        self._list(
            run, f"{{player}} {verb}.", {"player": seat, "choice": choice, **values}, **marks
        )
        if cards_in(choice):  # A rival can tell which only if it has seen all those on offer.
            self._narrow(number, _witnesses(cards_in(list(decision.options))))

    def drawn(self, run: Run, verb: str, options: Sequence[Any], result: Any) -> None:
        if self.listening and verb == "roll":
            self._look_for_new_faces(run)
            values = {"sides": len(options), "result": result}
            self._list(run, "A d{sides} shows {result}.", values, vague="A d{sides} is rolled.")

    def asked(self, run: Run, decision: Decision) -> None:
        self.turn_ends(run)

    def turn_ends(self, run: Run) -> None:
        """Keep a choice that names a hidden card from those to whom its maker has secrets."""
        if self._latest:
            (number, words), cards = self._latest, self._faces or ()
            own = [card for card in cards if seen_by(card) >> (self.lines[number].owner or 0) & 1]
            named = [card for card in cards if _is_named(card, words.casefold())]
            self._narrow(number, _witnesses(named) | _witnesses(own))
        self._look_for_new_faces(run)
        self._faces = self._latest = None

    def _look_for_new_faces(self, run: Run) -> None:
        """A card that is made or written on may hold anything that was listed in this turn."""
        if self._faces is not None:
            new = [card for card, face in _faces(run).items() if self._faces.get(card) != face]
            for number, line in enumerate(self.lines if new else ()):
                if line.turn == run.state.turns and line.vague and "back" not in line.values:
                    self._narrow(number, _witnesses(new))

    def _list(self, run: Run, template: str, values: dict[str, Any], **marks: Any) -> None:
        self.add(run, template, values, **marks)
        self._faces = _faces(run)

    def _narrow(self, number: int, seats: int) -> None:
        line = self.lines[number]
        maker = 0 if line.owner is None else 1 << line.owner
        self.lines[number] = line._replace(audience=line.audience & seats | maker)


def _cards(run: Run) -> list[Card]:
    """List the cards of the match, and those that they might have been."""
    return [card for zone in run.zones for card in zone] + inventory(run.state).held


def _faces(run: Run) -> dict[Card, str]:
    return {card: repr(vars(card)) for card in _cards(run)}


def _witnesses(cards: Iterable[Card]) -> int:
    """Give the seats that have seen all of some cards."""
    seats = -1
    for card in cards:
        seats &= seen_by(card)
    return seats


def _is_named(card: Card, words: str) -> bool:
    fields = (v for k, v in vars(card).items() if k != "back" and type(v) in ATOMS and v != "")
    texts = (text for field in fields if (text := str(field).casefold()) in words)
    return any(re.search(rf"(?<![^\W_]){re.escape(text)}(?![^\W_])", words) for text in texts)
