"""A random game, watched line by line."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, ParamSpec

from playground.bots.seating import Seated, random_bot
from playground.checking import outside, source, zones
from playground.checking.secrets import Secrets
from playground.checking.source import Mistake, Source
from playground.engine.cards import Card, Zone, deck_of
from playground.engine.errors import RulesError
from playground.engine.game import Game
from playground.engine.places import Place, is_designers
from playground.engine.play.comparing import digest
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer, SealCheck
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening
from playground.engine.play.story import RawLine
from playground.match import resume

LINES_PER_TURN = 2_000_000
SET_ORDER = "These options come in a set's order, which varies between runs. Use sorted(...)."
GUARDS = {
    "except": "A bare `except` round choose() swallows the pause. Write `except Exception:`.",
    "finally": "A `finally` round choose() also runs at each pause. Put its lines after the block.",
}
OTHER_DICE = (
    "The rules use {}, so a game cannot be replayed. "
    "Use self.roll(6), self.pick(options) or self.shuffle(zone)."
)
OUTSIDE_SELF = (
    "{} changes during a game, but is not kept on self, so all games share it and rewinding "
    "cannot restore it. Make it in setup(), on self."
)
Details = ParamSpec("Details")
Probe = Callable[["Inspector"], object]


class EndlessTurn(RulesError):
    """It would hang whatever played it with no inspector."""


def _untraced(method: Callable[Details, None]) -> Callable[Details, None]:
    """Spare the inspector's own work from being watched, which would triple it."""

    @functools.wraps(method)
    def quietly(*args: Details.args, **kwargs: Details.kwargs) -> None:
        tracer, profiler = sys.gettrace(), sys.getprofile()
        sys.setprofile(None)
        sys.settrace(None)
        try:
            method(*args, **kwargs)
        finally:
            sys.settrace(tracer)
            sys.setprofile(profiler)

    return quietly


class Inspector(Observer):
    """Adds what it finds to `mistakes`. With a `probe`, it finds the line that changes that."""

    def __init__(
        self,
        rules: Game,
        seed: int,
        mistakes: list[Mistake],
        most_moves: float = 2000,
        probe: Probe | None = None,
    ) -> None:
        self.rules, self.mistakes, self.most_moves = rules, mistakes, most_moves
        seated = Seated([random_bot] * rules.players, seed, resume)
        self.run = Run(
            opening(rules, seed), seed, seated, (), [self] if probe else [self, SealCheck()]
        )
        self.secrets, self.sources = Secrets(rules.players), dict[str, Source]()
        self.last = source.place_of(type(rules).turn)  # The designer's line that ran last.
        self.lines = 0  # Run in this turn.
        self.in_play: set[Card] = set()
        self.layout = zones.Layout()
        self.checked_lines: set[Place] = set()
        self.later: list[tuple[str, Probe]] = []  # Mistakes whose line is yet to be found.
        self.blamed: Place | None = None
        self.probe, self.probed = probe, probe and probe(self)

    def inspect(self) -> None:
        readers, dice = outside.readers(self.rules), outside.numpy_dice()
        before = {name: digest(read()) for name, read in readers.items()}
        try:
            self._traced()
            self._check_zones()
        except RulesError as fault:
            if "changes inside `with" not in str(fault):
                raise
            self.later.append((str(fault).partition("\n")[0], _change_in_block()))
        finally:
            for name, read in readers.items():
                if digest(read()) != before[name]:
                    self.later.append((OUTSIDE_SELF.format(name), _reading(read)))
            for text, probe in self.later:
                self._add(text, self._blame(probe))
        if not self.mistakes and outside.numpy_dice() != dice and not self._repeats():
            self._add(
                OTHER_DICE.format("NumPy's global dice"), self._blame(_reading(outside.numpy_dice))
            )

    def _traced(self) -> None:
        tracer, profiler = sys.gettrace(), sys.getprofile()
        sys.settrace(lambda frame, *_: self._line if is_designers(frame.f_globals) else None)
        sys.setprofile(self._call)
        try:
            self.run.play()
        finally:
            sys.settrace(tracer)
            sys.setprofile(profiler)

    def _blame(self, probe: Probe) -> Place:
        """Play the game again, up to the line after which a probe reads differently."""
        again = Inspector(self.rules, self.run.seed, [], self.most_moves, probe)
        again._traced()
        return again.blamed or self.last

    def _repeats(self) -> bool:
        """Tell whether replays of the game come out alike, as they do if it seeds its dice."""
        played, ends = self.run, []
        for _ in range(3):
            run = Run(played.start, played.seed, script=played.steps, last_turn=played.state.turns)
            try:
                run.play()
            except RulesError:
                return False
            ends.append((run.winners, digest(run.state)))
        return ends[0] == ends[1] == ends[2]

    def _add(self, text: str, place: Place) -> None:
        if all(place != known.place for known in self.mistakes):
            self.mistakes.append(Mistake(text, place))

    def _source(self, frame: FrameType) -> Source:
        file = frame.f_code.co_filename
        return self.sources.get(file) or self.sources.setdefault(file, Source(file))

    def _line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.probe and not self.blamed and self.probe(self) != self.probed:
            self.blamed, self.most_moves = self.last, 0
        if event == "line":
            if (lines := self.lines + 1) > LINES_PER_TURN:
                text = f"The turn does not end: it has run {LINES_PER_TURN:,} lines."
                raise EndlessTurn(f"{text} Look for a loop that nothing leaves.")
            self.lines = lines
            self.last = Place.of(frame)
            if self.run.zones and (found := self._source(frame).assignments.get(frame.f_lineno)):
                self.secrets.assigning(found, frame)
        return self._line

    def _call(self, frame: FrameType, event: str, argument: Any) -> None:
        if dice := outside.dice_used(frame, event, argument):
            self._add(OTHER_DICE.format(dice), self.last)

    def _frames(self) -> Iterator[FrameType]:
        """Yield the designer's frames that are running, innermost first."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not Run.play.__code__:
            if is_designers(frame.f_globals):
                yield frame
            frame = frame.f_back

    def moved(self, run: Run, cards: Sequence[Card], source: Zone | None, to: Zone) -> None:
        self.secrets.look(cards)

    def shown(self, run: Run, card: Card) -> None:
        self.secrets.look([card])

    @_untraced
    def asked(self, run: Run, decision: Decision) -> None:
        if run.moves > self.most_moves and not decision.forced:
            run.stop()
        if decision.task is None:
            self._check_choice(decision.player, decision.options, decision.prompt, decision.about)

    def _check_choice(self, seat: int, options: Sequence[Any], prompt: str, about: Any) -> None:
        here = self.last
        self._check_text([prompt, about], 1 << seat, "this prompt")
        self._check_state()
        self._check_layout()
        for depth, frame in enumerate(self._frames()):
            text, here = self._source(frame), here if depth else Place.of(frame)
            if guard := text.guard(frame.f_lineno):
                self._add(GUARDS[guard[0]], Place.of(frame)._replace(line=guard[1]))
            for mistake in self.secrets.kept_across(seat, frame, text) if len(options) > 1 else ():
                self._add(*mistake)
            if not depth and here not in self.checked_lines:
                self.checked_lines.add(here)
                if source.follows_a_set(text.options_at(frame.f_lineno), frame):
                    self._add(SET_ORDER, here)
        if trouble := _label_trouble(options):
            self._add(trouble, here)
        self.secrets.uses.clear()

    def said(self, run: Run, template: str, values: dict[str, Any]) -> None:
        self._check_text([template, *values.values()], self.secrets.everyone, "this line")
        try:
            RawLine(template, {"player": 0, **values}, 0, self.run.state.turns).words(
                self.rules, None
            )
        except RulesError as fault:
            self._add(str(fault), Place.of(next(self._frames())))
        self.secrets.uses.clear()

    def _check_text(self, texts: list[Any], readers: int, what: str) -> None:
        if card := self.secrets.given_away(texts, readers):
            text = (
                f"{what.capitalize()} names {card.name!r}, which a reader has not seen. Pass the "
                'card itself, with no f-string: self.say("{player} draws {card}.", card=card).'
            )
            self._add(text, Place.of(next(self._frames())))

    def _check_state(self) -> None:
        """Look for a hidden card's name on `self`, where pictures and bots can read it."""
        for name, value in vars(self.run.state).items():
            if card := self.secrets.given_away(value, self.secrets.everyone):
                text = (
                    f"self.{name} holds the name {card.name!r}, of a hidden card, so the picture "
                    "and the bots give it to everyone. Keep the card itself there."
                )
                self._later(text, _exposure(name))

    def _later(self, text: str, probe: Probe) -> None:
        if not self.later:
            self.later.append((text, probe))

    @_untraced
    def turn_begins(self, run: Run) -> None:
        self.lines = 0
        for name, value in vars(self.run.state).items() if not self.run.state.turns else ():
            if _is_repeated(value):
                text = (
                    f"self.{name} holds the same {type(value[0]).__name__} {len(value)} times, "
                    "as [x] * n does. Write [x for _ in range(n)], to make one each."
                )
                self._later(text, _repetition(name))
        self._check_state()
        self._check_zones()
        self.secrets.read.clear()
        self.secrets.uses.clear()
        if self.run.state.turns > self.most_moves:
            run.stop()

    def _check_zones(self) -> None:
        run = self.run
        if not run.zones or (run.stopped and run.ending is None):
            return
        self._check_layout()
        counts, held = zones.count_cards(run.state)
        if twice := [card for card, count in counts.items() if count > 1]:
            text = f"{twice[0]} is in two zones at once. Move cards with zone.move or zone.deal."
            self._later(text, _doubling)
        decks = set(map(deck_of, counts))  # A whole old deck may be dropped.
        for card in self.in_play.difference(counts, held) if run.ending is None else ():
            if deck_of(card) in decks:
                text = f"{card} was lost: no zone on self holds it now. Move it to a discard pile."
                self._later(text, _loss(run.state.turns))
        self.in_play = set(counts)

    def _check_layout(self) -> None:
        if self.run.zones and (name := self.layout.misplaced(self.run.state)):
            text = (
                f"{name} now holds a zone made for other eyes: a zone keeps its seen_by wherever "
                "it is put. Leave the zones where they are, and move the cards, as in "
                "discard.deal(deck, len(discard))."
            )
            self._later(text, lambda again: again.layout.misplaced(again.run.state))


def _reading(read: Callable[[], Any]) -> Probe:
    return lambda _: digest(read())


def _doubling(again: Inspector) -> bool:
    return max(zones.count_cards(again.run.state)[0].values(), default=0) > 1


def _is_repeated(value: Any) -> bool:
    several = type(value) is list and len(value) > 1 and isinstance(value[0], list | dict | set)
    return several and all(item is value[0] for item in value)


def _repetition(name: str) -> Probe:
    return lambda again: _is_repeated(vars(again.run.state).get(name))


def _exposure(name: str) -> Probe:
    def probe(again: Inspector) -> bool:
        value = vars(again.run.state).get(name)
        return bool(again.secrets.given_away(value, again.secrets.everyone))

    return probe


def _loss(turn: int) -> Probe:
    def probe(again: Inspector) -> bool:
        state = again.run.state
        return state.turns == turn and bool(again.in_play.difference(*zones.count_cards(state)))

    return probe


def _change_in_block() -> Probe:
    at_entry: dict[tuple[int, int], Any] = {}

    def probe(again: Inspector) -> bool:
        run = again.run
        now = digest(run.state) if run.block else None
        return bool(now != at_entry.setdefault((run.state.turns, run.block), now))

    return probe


def _label_trouble(options: Any) -> str | None:
    seen: dict[str, Any] = {}
    for option in options:
        label = str(option)
        if " at 0x" in label:
            return f"An option has no readable label: {label}. Give its class a __str__ method."
        other = seen.setdefault(label, option)
        if other is not option and not isinstance(option, Card) and digest(other) != digest(option):
            return f"Two different options are both labelled {label!r}. Give each its own text."
    return None
