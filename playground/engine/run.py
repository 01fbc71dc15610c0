"""One pass through the rules, from a snapshot until the game ends or is stopped.

Everything that plays is a `Run`: a playtest's game, a click, a rewind, a search's simulation.
They differ in who answers: first a script of earlier steps, if there is one, then a chooser.
A run that nobody watches any more is answered by dice, and plays the same game by shorter ways.
"""

from __future__ import annotations

import json
import math
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, cast

from playground.engine.cards import (
    ATOMS,
    LOOSE,
    RUNNING,
    TEMPLATE,
    Card,
    Seats,
    Zone,
    mask_of,
    several,
)
from playground.engine.chance import Stream, first_state
from playground.engine.copying import Copier, digest, flat_copy
from playground.engine.decisions import Answer, Decision, Effect, Step, ordered
from playground.engine.errors import IllegalMove, PlayError, RulesError, explain
from playground.engine.game import IDLE, READY, Game, Task, blank_state, seat_number, set_engine

if TYPE_CHECKING:
    from playground.engine.story import Scribe

CALLS_PER_TURN = 100_000
FREE_MOVES = 20_000
Chooser = Callable[["Run", Decision], int | str]
Guide = Callable[["Run", int, Sequence[Any], bool], int]  # Given a seat, options and `secret`.


class Stop(BaseException):
    """Unwinds the rules. It is no `Exception`, so that `except Exception` lets it through."""


class Snapshot(NamedTuple):
    """A state that is never played on, only copied. Before `setup`, `state` is the rule set."""

    state: Game
    chance: int
    zones: Sequence[Zone] = ()  # Every zone of the match, on `self` or not, oldest first.
    strays: Sequence[Card] = ()  # Cards that `self` referred to while they were shuffled.
    flat: Sequence[str] | None = None  # Its `flat_names`, if it is to be copied often.

    @property
    def ready(self) -> bool:
        """Whether `setup` has been played."""
        return "turns" in self.state.__dict__


def opening(rules: Game, seed: int) -> Snapshot:
    return Snapshot(rules, first_state(seed))


class Run:
    """Plays the rules, and serves their calls."""

    chooser: Chooser
    on_turn: Callable[[Run], None] | None = None
    marking = False  # Whether to `mark` each turn.
    scribe: Scribe | None = None
    fired: set[str] | None = None  # The clauses that were used, if anyone asks.
    clause: str | None = None
    player = 0  # Whose turn it is.
    watched: bool  # Whether anyone may ask for a view.
    guide: Guide  # Answers an unwatched run that has no dice yet.
    audits = 0  # How many more `together` blocks to check for changes of state.
    audited: dict[str, Any]  # The state as the block opened.
    block = 0  # The number, within the turn, of the open `together` block.
    blocks = 0
    moves = 0
    last_turn = math.inf  # After which to stop, with no ending.
    stopped = False
    ending: str | None = None
    winners: tuple[int, ...] = ()

    def __init__(self, start: Snapshot, seed: int, script: Sequence[Step] = ()) -> None:
        self.start, self.seed = start, seed
        self.block, self.stopped = 0, False
        self.fired, self.scribe, self.watched = None, None, True
        # Once unwatched: each seat's die, and how many cards may move with nothing recorded.
        self.dice: dict[int, Stream] = {}
        self.free_moves = 0
        self.chance = Stream.__new__(Stream)
        self.chance.state = start.chance
        if start.flat is not None:
            self.state = flat_copy(start.state, start.flat)
        elif start.ready:
            copy = Copier()
            self.state = copy.game(start.state)
        else:
            self.state = blank_state(start.state)
        self.zones: list[Zone] = [*map(copy, start.zones)] if start.zones else []
        self.strays: list[Card] = [*map(copy, start.strays)] if start.strays else []
        set_engine(self.state, self)
        self.script = [*script[::-1]]
        self.steps: list[Step] = []  # Since `start`.
        self.chosen: list[tuple[int, Any]] = []  # This turn.
        # This turn's rolls, picks and sealed choices, each with what it might have been.
        self.results: list[tuple[Any, Sequence[Any]]] = []
        self.fuel = CALLS_PER_TURN

    def play(self) -> None:
        """Call `setup` and `turn` until something stops them."""
        state, values, token = self.state, self.state.__dict__, RUNNING.set(self)
        try:
            setup, turn, limit = state._steps()
            if not self.start.ready:
                setup()
            seats, last = state.players, min(limit, self.last_turn)
            while not self.stopped:
                if values["turns"] >= last:
                    self.end("stalled", ()) if last == limit else self.stop()
                if self.watched:
                    self._open_turn()
                player = values["next_player"]
                values["next_player"] = (player + 1) % seats
                values["turns"] += 1
                self.fuel = CALLS_PER_TURN
                turn(player)
            raise RulesError(
                "The rules caught the signal that pauses or ends the game. Around choose() and "
                "end(), write `except Exception:`, never a bare `except:`."
            )
        except Stop:
            pass
        except IllegalMove:
            raise
        except Exception as error:
            raise self._located(error) from error.__cause__ or error
        finally:
            RUNNING.reset(token)
            set_engine(state, IDLE)  # With no cycle left, both are freed once dropped.

    def _open_turn(self) -> None:
        if self.marking:
            self.mark()
        if self.on_turn:
            self.on_turn(self)
        self.player, self.blocks, self.chosen, self.results = self.state.next_player, 0, [], []

    def follow(self, guide: Guide) -> None:
        """Stop watching, and let a guide answer. Cards still remember who has seen them."""
        self.watched, self.guide = False, guide

    def leave_to(self, dice: dict[int, Stream]) -> None:
        """Stop watching, and let dice answer. Cards move freely, as far as a sound game needs."""
        self.watched, self.dice, self.free_moves = False, dice, FREE_MOVES

    def stop(self) -> NoReturn:
        self.stopped, self.scribe = True, None
        raise Stop

    def snapshot(self, copy: Copier | None = None) -> Snapshot:
        """Copy the state, with the cards that it has let go of but a seat must still allow for.

        Those are kept while the state holds any card that was made in the same turn.
        """
        copy = copy or Copier()
        state = copy(self.state)
        held = copy.memo.copy()
        live = {card._batch for zone in self.zones for card in zone if id(card) in held}
        zones = [z for z in self.zones if id(z) in held or any(c._batch in live for c in z)]
        strays = [card for card in self.strays if id(card) in held]
        return Snapshot(state, self.chance.state, [*map(copy, zones)], [*map(copy.card, strays)])

    def mark(self) -> None:
        """Start the steps afresh from here, between two turns."""
        self.start, self.steps = self.snapshot(), []

    def choose(self, player: int, options: Any, prompt: str, about: Any, secret: bool) -> Any:
        self.tick()
        seat = seat_number(self.state, player, "The first argument of choose()")
        options = ordered(options, "choose")
        if not self.watched:
            if len(options) == 1:
                return options[0]
            if self.dice:
                return options[self.dice[seat].below(len(options))]
            index = self.guide(self, seat, options, secret)
            return self._result(options, index) if secret or self.block else options[index]
        decision = Decision(seat, options, prompt, about, secret, self.block, None)
        index = int(self._answer(decision)) if len(options) > 1 else 0
        self.chosen.append((seat, options[index]))
        if self.scribe:
            self.scribe.answered(self, decision, index)
        return self._result(options, index) if secret or self.block else options[index]

    def ask(self, player: int, task: Task) -> Any:
        self.tick()
        seat = seat_number(self.state, player, "The player to ask")
        if not self.watched:
            answer = task.simulate(self.dice.get(seat, self.chance))
            return answer if type(answer) in ATOMS else json.loads(json.dumps(answer))
        decision = Decision(
            seat, (), str(getattr(task, "prompt", "")), task, False, self.block, task
        )
        text = cast(str, self._answer(decision))
        self.chosen.append((seat, json.loads(text)))
        if self.scribe:
            self.scribe.answered(self, decision, text)
        return json.loads(text)

    def _answer(self, decision: Decision) -> int | str:
        if self.stopped:  # The rules caught Stop. Let them reach the end of the turn, and say so.
            return decision.at_random(self.chance)
        while self.script and isinstance(effect := self.script[-1], Effect):
            self.script.pop()
            self.apply(effect)
        if self.script:
            step = self.script.pop()
            if not (isinstance(step, Answer) and decision.admits(step)):
                raise drift()
            value = step.value
        else:
            value = self.chooser(self, decision)
            self.moves += 1
        self.steps.append(Answer(decision.player, value, decision.secret, self.block))
        return value

    def apply(self, effect: Effect) -> None:
        self.steps.append(effect)
        effect.apply(self)

    def together(self) -> AbstractContextManager[None]:
        self.tick()
        return nullcontext() if self.block else self

    def __enter__(self) -> None:
        self.block = self.blocks = self.blocks + 1
        self.free_moves = -self.free_moves  # So that a move inside is refused.
        while self.script and isinstance(e := self.script[-1], Effect) and e.block == self.block:
            self.script.pop()
            self.apply(e)
        if self.audits:
            self.audited = digest(self.state)

    def __exit__(self, *error: object) -> None:
        self.block, self.free_moves = 0, abs(self.free_moves)
        if self.audits:
            self.audits, before, after = self.audits - 1, self.audited, digest(self.state)
            for key in (key for key in after if after[key] != before.get(key)):
                raise self.changed_inside_together(f"self.{key[1:-1]} changes")

    def changed_inside_together(self, what: str) -> RulesError:
        return RulesError(
            f"{what} inside `with self.together()`, where rivals would see it. "
            "Keep the choices in local variables, and change the state after the block."
        )

    def roll(self, sides: int) -> int:
        self.tick()
        if not hasattr(sides, "__index__") or sides < 1:
            raise RulesError(f"A die has a whole number of sides, from 1, not {sides!r}.")
        result = self.chance.below(int(sides)) + 1
        if self.watched:
            self.results.append((result, range(1, sides + 1)))
        if self.scribe:
            self.scribe.rolled(self, sides, result)
        return result

    def pick(self, options: Any, weights: Iterable[float] | None) -> Any:
        self.tick()
        if self.watched or type(options) not in READY or not options:
            options = ordered(options, "pick")
        elif weights is None and not _is_new_card(options[0]):
            return options[self.chance.below(len(options))]
        if weights is None:
            index = self.chance.below(len(options))
        else:
            weights = list(weights)
            totals = list(accumulate(weights))
            if len(weights) != len(options) or min(weights) < 0 or not totals[-1] > 0:
                raise RulesError(f"pick() needs a weight from 0 for each option, not {weights}.")
            index = bisect(totals, self.chance.random() * totals[-1], hi=len(totals) - 1)
        return self._result(options, index)

    def _result(self, options: Sequence[Any], index: int) -> Any:
        """Return the outcome of a pick or a sealed choice, and remember the alternatives."""
        option = options[index]
        if isinstance(option, Card) and all(map(_is_new_card, options)):
            # The cards that were not taken join the match too, or there would be no secret.
            return Zone([option, *options[:index], *options[index + 1 :]])[0]
        if self.watched and type(option) in ATOMS:
            self.results.append((option, options))
        return option

    def shuffle(self, zone: Zone | list[Any]) -> None:
        if not isinstance(zone, Zone):
            self.tick()
            if not isinstance(zone, list) or any(isinstance(item, Card) for item in zone):
                raise RulesError("shuffle() takes a pg.Zone, or a list of things that are public.")
            return self.chance.shuffle(zone)
        zone._about_to_change(zone)
        cards = list(zone)
        self.chance.shuffle(cards)
        list.__init__(zone, cards)
        zone._forget()
        if self.watched:
            survey = Copier()
            survey(self.state)
            self.strays += [c for c in survey.held if c in zone and c not in self.strays]

    def show(self, cards: Card | Iterable[Card], to: Seats) -> None:
        self.tick()
        if self.block:
            raise self.changed_inside_together("A card is shown")
        seats = mask_of(to)
        for card in several(cards):
            if not isinstance(card, Card):
                raise RulesError(f"show() takes cards, not {card!r}. Everything else is public.")
            card._seen |= seats

    def say(self, template: str, values: dict[str, Any]) -> None:
        self.tick()
        if self.scribe:
            self.scribe.say(self, template, values)

    def end(self, reason: str, winners: Any) -> NoReturn:
        if not self.stopped:
            if not isinstance(reason, str) or not reason:
                raise RulesError(f'end() takes a reason first, such as "target", not {reason!r}.')
            seats = set()
            for seat in several(winners):
                seats.add(seat_number(self.state, seat, "A winner"))
            self.ending, self.winners = reason, tuple(sorted(seats))
        self.stop()

    def tick(self) -> None:
        """Count a call, so that a turn that never ends is an error and not a hang."""
        self.fuel -= 1
        if self.fuel < 0:
            raise RulesError(
                f"The turn does not end: it has made {CALLS_PER_TURN:,} calls to playground. "
                "Look for a loop that nothing leaves."
            )

    def _located(self, error: Exception) -> PlayError:
        """Add the designer's line, the turn, the move and the seed to an error."""
        turn = f"turn {self.state.turns}" if self.state.turns else "setup"
        kind = type(error) if isinstance(error, PlayError) else RulesError
        located = kind(f"{explain(error)}\nIn {turn}, after move {self.moves}, seed={self.seed}.")
        located.seed, located.move = self.seed, self.moves
        return located


def _is_new_card(option: Any) -> bool:
    return isinstance(option, Card) and option._batch in (LOOSE, TEMPLATE)


def drift() -> RulesError:
    return RulesError(
        "This match no longer replays as it was played. Either the rules, or a global that they "
        "read, were edited since (start a new match), or they use chance that is not self.roll, "
        "self.pick or self.shuffle, keep state outside self, or follow the order of a set. "
        "pg.check finds the line."
    )
