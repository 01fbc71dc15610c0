"""One pass through the rules, from a snapshot until the game ends or is stopped.

Everything that plays is a `Run`: a playtest's game, a click, a rewind, a search's simulation.
They differ in who answers: first a script of earlier steps, if there is one, then a chooser.
A run that nobody watches any more is answered by dice, and plays the same game by shorter ways.

Only a run changes its own attributes. Others read them, call its methods, and observe it.
"""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, repeat
from typing import Any, NoReturn, Protocol, TypeVar

from playground.engine import cards
from playground.engine.cards import LOOSE, Card, Dealer, Seats, Zone, mask_of, zone_of
from playground.engine.errors import IllegalMove, PlayError, RulesError, drift, explain
from playground.engine.game import IDLE, Game, Task, Weights, attach, early_change, seat_number
from playground.engine.places import designers_lines
from playground.engine.play.chance import Stream, first_state
from playground.engine.play.copying import Copier, inventory
from playground.engine.play.decisions import Answer, Decision, kind_of
from playground.engine.play.observers import Observer
from playground.engine.play.options import ordered
from playground.engine.play.outcomes import Outcome, alternatives, counts_of, is_new_card, weighted
from playground.engine.play.snapshots import Snapshot, Turn
from playground.engine.values import ATOMS, is_plain, several

T = TypeVar("T")
CALLS_PER_TURN = 100_000
TURNS_KEPT = 1000  # For a seat that has not yet thought about them.
Chooser = Callable[["Run", Decision], int | str]
Guide = Callable[["Run", int, Sequence[Any], bool], int]  # Given a seat, options and `secret`.


class Effect(Protocol):
    """A step that is no answer, applied as block number `block` opens, or else at a decision."""

    block: int

    def apply(self, run: Run) -> None: ...


Step = Answer | Effect


class Stop(BaseException):
    """Unwinds the rules. It is no `Exception`, so that `except Exception` lets it through."""


def stop_there(run: Run, decision: Decision) -> NoReturn:
    run.stop()


class Run(Dealer):
    """Plays the rules, and serves their calls.

    `moves` have been made once the script runs out. It stops, with no ending, after `last_turn`.
    One that `marks` its turns moves `start` to the beginning of each.
    """

    clause: str | None = None  # The one being applied, if anyone observes.
    ending: str | None = None
    winners: tuple[int, ...] = ()
    _blocks = 0  # Opened in this turn.
    _guide: Guide

    def __init__(
        self,
        start: Snapshot,
        seed: int,
        chooser: Chooser = stop_there,
        script: Sequence[Step] = (),
        observers: Sequence[Observer] = (),
        moves: int = 0,
        last_turn: float = math.inf,
        marks: bool = False,
    ) -> None:
        self.start, self.seed, self.chance = start, seed, Stream.at(start.chance)
        self.state, self.zones, self.strays = start.copy()
        self.steps: list[Step] = []  # Since `start`.
        self.moves = moves - sum(type(step) is Answer for step in script) if script else moves
        self.chosen: list[tuple[int, Any]] = []  # By each seat, in this turn.
        self.clauses: set[str] = set()  # Those that were applied.
        self.count_clause = self.clauses.add
        self.block = 0  # The number, within the turn, of the open `together` block.
        self.watched, self.stopped, self.free = True, False, False  # If watched, it has views.
        self._chooser, self._script, self._observers = chooser, [*script[::-1]], observers
        self._last_turn, self._marks = last_turn, marks
        self.calls = chain.from_iterable(_allowances(self.state))  # Each call takes the next.
        self.dice: dict[int, Stream] = {}  # By seat, once they answer.
        self._outcomes: list[Outcome] = []  # In this turn.

    # For whoever made the run.

    def play(self) -> None:
        """Call `setup` and `turn` until something stops them."""
        state, values, token = self.state, self.state.__dict__, cards.enter(self)
        attach(state, self)
        try:
            setup, turn, limit = state.__steps__()
            if not self.start.ready:
                setup()
                self.tell("turn_ends")
            seats, last = state.players, min(limit, self._last_turn)
            while not self.stopped:
                if values["turns"] >= last:
                    if last == limit:
                        self.ending = "stalled"
                    self.stop()
                if self.watched:
                    self._open_turn()
                player = values["next_player"]
                values["next_player"] = (player + 1) % seats
                values["turns"] += 1
                turn(player)
                if self._observers:
                    self.tell("turn_ends")
            raise RulesError(
                "The rules caught the signal that pauses or ends the game. Around choose() and "
                "end(), write `except Exception:`, never a bare `except:`."
            )
        except Stop:
            pass
        except IllegalMove:
            raise
        except Exception as error:
            kind = type(error) if isinstance(error, PlayError) else RulesError
            located = kind(f"{explain(error)}\n{self._place()}")
            located.seed, located.move = self.seed, max(0, self.moves)
            raise located from error.__cause__ or error
        except KeyboardInterrupt as interrupt:  # The rules may have been stuck.
            lines = [*map(str, designers_lines(interrupt)[-1:]), self._place()]
            interrupt.args = ("\n".join(["The rules were interrupted.", *lines]),)
            raise
        finally:
            cards.leave(token)
            attach(state, IDLE)  # With no cycle left, both are freed once dropped.

    def observe(self, observer: Observer) -> None:
        self._observers = [*self._observers, observer]

    def follow(self, guide: Guide) -> None:
        """Stop watching, and let a guide answer. Cards still remember who has seen them."""
        self.watched, self._observers, self._guide = False, (), guide

    def leave_to(self, dice: dict[int, Stream]) -> None:
        """Stop watching, and let each seat's die answer. Nobody keeps track of the cards."""
        self.watched, self._observers, self.dice, self.free = False, (), dice, not self.block

    def reseed(self, seed: int) -> None:
        """Replace the chance to come."""
        self.chance.state = first_state(seed)

    def replace_strays(self, stand_ins: dict[int, Card]) -> None:
        self.strays = [stand_ins.get(id(card), card) for card in self.strays]

    def apply(self, effect: Effect) -> None:
        self.steps.append(effect)
        effect.apply(self)

    def stop(self) -> NoReturn:
        if self.block:
            self.tell("sealed", False)
        self.stopped, self._observers = True, ()
        raise Stop

    def consult(self, question: Callable[[Any], T]) -> T:
        """Call a function of the state, such as a score. The clauses that it uses leave no mark."""
        run, used = self.state._engine, {*self.clauses}
        observers, self._observers = self._observers, ()
        attach(self.state, self)
        try:
            return question(self.state)
        finally:
            self.clauses &= used
            self._observers = observers
            attach(self.state, run)

    def edit(self, change: Callable[[Any], object]) -> None:
        """Change the state before playing. Zones that are replaced leave the match."""
        before = inventory(self.state).memo
        with cards.dealing(self):
            self.consult(change)
        after = inventory(self.state).memo
        self.zones = [zone for zone in self.zones if id(zone) in after or id(zone) not in before]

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

    def route(self) -> tuple[Snapshot, Sequence[Step]]:
        """Give the start of this turn, and the steps since.

        A playout takes no snapshots until a bot first imagines; it then replays itself to catch up.
        """
        if not self._marks:
            again = Run(self.start, self.seed, script=self.steps, marks=True)
            again.play()
            self.start, self.steps, self._marks = again.start, again.steps, True
        return self.start, tuple(self.steps)

    @property
    def at_start(self) -> bool:
        """Whether no turn has begun, and no setup been played, since `start`."""
        return self.start.ready and self.start.state.turns == self.state.turns

    # For the rules: the verbs of `Game`.

    def choose(self, player: int, options: Any, prompt: str, about: Any, secret: bool) -> Any:
        next(self.calls)
        seat = seat_number(self.state, player, "The first argument of choose()")
        options = ordered(options, "choose")
        if self.watched:
            decision = Decision(seat, kind_of(prompt), options, prompt, about, secret, self.block)
            index = int(self._decide(decision))
        elif len(options) == 1:
            return options[0]
        elif self.dice:
            return options[self.dice[seat].below(len(options))]
        else:
            index = self._guide(self, seat, options, secret)
        return self._outcome(options, index) if secret or self.block else options[index]

    def ask(self, player: int, task: Task) -> Any:
        next(self.calls)
        seat = seat_number(self.state, player, "The player to ask")
        if not self.watched:
            answer = task.simulate(self.dice.get(seat, self.chance))
            return answer if type(answer) in ATOMS else json.loads(json.dumps(answer))
        kind, prompt = type(task).__name__, str(getattr(task, "prompt", ""))
        decision = Decision(seat, kind, (), prompt, task, False, self.block, task)
        return json.loads(str(self._decide(decision)))

    def together(self) -> AbstractContextManager[None]:
        next(self.calls)
        return nullcontext() if self.block else self

    def __enter__(self) -> None:
        self.block = self._blocks = self._blocks + 1
        self.free = False
        if self.watched:
            self._apply_effects(self.block)
            self.tell("sealed", True)

    def __exit__(self, *error: object) -> None:
        self.block, self.free = 0, bool(self.dice)
        if self._observers:
            self.tell("sealed", False)

    def roll(self, sides: int) -> int:
        next(self.calls)
        if not hasattr(sides, "__index__") or sides < 1:
            raise RulesError(f"A die has a whole number of sides, from 1, not {sides!r}.")
        result = self.chance.below(int(sides)) + 1
        if self.watched:
            self._outcomes.append((result, faces := range(1, sides + 1)))
            self.tell("drawn", "roll", faces, result)
        return result

    def pick(self, options: Any, weights: Weights | None) -> Any:
        next(self.calls)
        if weights is None and isinstance(options, Mapping):
            weights = counts_of(options)
        options = ordered(options, "pick")
        if weights is None:
            index = self.chance.below(len(options))
        else:
            index = weighted(options, weights, self.chance)
        result = self._outcome(options, index)
        if self._observers:
            self.tell("drawn", "pick", options, result)
        return result

    def shuffle(self, pile: Zone | list[Any]) -> None:
        if isinstance(pile, Zone):
            self.permit(pile, pile)
            self.chance.shuffle(order := pile[:])
            list.__init__(pile, order)
            pile._forget()
            self.tell("mixed", pile)
            held = inventory(self.state).held if self.watched else ()
            self.strays += [card for card in held if card in pile and card not in self.strays]
        elif isinstance(pile, list) and not any(isinstance(item, Card) for item in pile):
            next(self.calls)
            self.chance.shuffle(pile)
        else:
            raise RulesError("shuffle() takes a pg.Zone, or a list of things that are public.")
        self.tell("drawn", "shuffle", pile, pile)

    def show(self, shown: Card | Iterable[Card], to: Seats) -> None:
        next(self.calls)
        if self.block:
            raise early_change("A card is shown")
        seats = mask_of(to)
        for card in several(shown):
            if not isinstance(card, Card):
                raise RulesError(f"show() takes cards, not {card!r}. Everything else is public.")
            card._seen |= seats
            self.tell("shown", card)

    def say(self, template: str, values: dict[str, Any]) -> None:
        next(self.calls)
        self.tell("said", template, values)

    def end(self, reason: str, winners: Iterable[int] | int) -> NoReturn:
        if not self.stopped:
            if not isinstance(reason, str) or not reason:
                raise RulesError(f'end() takes a reason first, such as "target", not {reason!r}.')
            seats = {seat_number(self.state, seat, "A winner") for seat in several(winners)}
            self.ending, self.winners = reason, tuple(sorted(seats))
            if self._observers:
                self.tell("turn_ends")
        self.stop()

    def apply_clause(self, name: str, method: Callable[..., T], args: Any, kwargs: Any) -> T:
        self.clauses.add(name)
        outer, self.clause = self.clause, name
        try:
            return method(*args, **kwargs)
        finally:
            self.clause = outer

    # For zones: what a `Dealer` does.

    def admit(self, zone: Zone) -> None:
        self.zones.append(zone)
        new, turn = [card for card in zone.copy() if card._batch == LOOSE], self.state.turns
        for card in new:
            card._batch = turn
        may_hold_secrets = self._outcomes and len(new) == len(zone) > 0 and zone._seen != -1
        if may_hold_secrets and (found := alternatives(zone, self._outcomes)):
            others, self._outcomes = found
            self.zones.append(zone_of(others, 0))
        self.tell("moved", zone, None, zone)

    def permit(self, source: Zone, to: Zone) -> None:
        next(self.calls)
        super().permit(source, to)
        if self.block:
            raise early_change("A card moves")
        if source._outside or to._outside:
            raise RulesError(
                "This zone was made outside the match, so every game would share it. "
                "Copy it in setup: self.deck = pg.Zone(DECK)."
            )

    def tell(self, event: str, *details: Any) -> None:
        for observer in self._observers:
            getattr(observer, event)(self, *details)

    # Its own business.

    def _open_turn(self) -> None:
        if self._marks and not self.at_start:
            turn = Turn(self.start._replace(past=()), self.steps, {})
            past = (*self.start.past[-TURNS_KEPT:], turn) if self.zones else ()
            self.start, self.steps = self.snapshot()._replace(past=past), []
        self.tell("turn_begins")
        self._blocks, self.chosen, self._outcomes = 0, [], []
        self.calls = chain.from_iterable(_allowances(self.state))

    def _decide(self, decision: Decision) -> int | str:
        if self.stopped:  # The rules caught Stop. Let them reach the end of the turn, and say so.
            return decision.at_random(self.chance)
        if not decision.forced:
            self._apply_effects()
        self.tell("asked", decision)
        answer = 0 if decision.forced else self._answer(decision)
        option = json.loads(answer) if isinstance(answer, str) else decision.options[answer]
        self.chosen.append((decision.player, option))
        self.tell("answered", decision, answer)
        return answer

    def _answer(self, decision: Decision) -> int | str:
        if not self._script:
            answer = self._chooser(self, decision)
        elif isinstance(step := self._script.pop(), Answer) and decision.admits(step):
            answer = step.value
        else:
            raise drift()
        self.steps.append(Answer(decision.player, answer, decision.secret, self.block))
        self.moves += 1
        return answer

    def _apply_effects(self, block: int | None = None) -> None:
        script = self._script
        while script and not isinstance(step := script[-1], Answer) and block in (None, step.block):
            script.pop()
            self.apply(step)

    def _outcome(self, options: Sequence[Any], index: int) -> Any:
        """Return the outcome of a pick or a sealed choice, and remember the alternatives."""
        option = options[index]
        if is_new_card(option) and all(map(is_new_card, options)):
            # The cards that were not taken join the match too, or there would be no secret.
            return Zone([option, *options[:index], *options[index + 1 :]])[0]
        if self.watched and is_plain(option):
            self._outcomes.append((option, options))
        return option

    def _place(self) -> str:
        turn = f"turn {self.state.turns}" if self.state.turns else "setup"
        move = f" after move {max(0, self.moves)}," if self.watched else ""  # Dice keep no count.
        return f"In {turn},{move} seed={self.seed}."


def _allowances(state: Game) -> Iterator[Iterator[None]]:
    """Allow calls to playground, a batch at a time. A turn that uses a whole batch is endless."""
    turn = None
    while turn != state.turns:
        turn = state.turns
        yield repeat(None, CALLS_PER_TURN)
    yield iter(_refuse_call, None)


def _refuse_call() -> NoReturn:
    raise RulesError(
        f"The turn does not end: it has made {CALLS_PER_TURN:,} calls to playground. "
        "Look for a loop that nothing leaves."
    )
