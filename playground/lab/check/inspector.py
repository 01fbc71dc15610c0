"""A random game, watched line by line."""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from playground.engine.cards import Card
from playground.engine.copying import Copier, digest
from playground.engine.decisions import Decision, ordered
from playground.engine.errors import Place, RulesError
from playground.engine.game import Game, seat_number
from playground.engine.players import Seated, random_bot
from playground.engine.run import Run, opening
from playground.engine.story import Said
from playground.lab.check import source
from playground.lab.check.secrets import Secrets
from playground.lab.check.source import Mistake, Source, is_theirs

LINES_PER_TURN = 2_000_000
SET_ORDER = "These options come in a set's order, which varies between runs. Use sorted(...)."
GUARDS = {
    "except": "A bare `except` round choose() swallows the pause. Write `except Exception:`.",
    "finally": "A `finally` round choose() also runs at each pause. Put its lines after the block.",
}
Probe = Callable[["Inspector"], object]


class Inspector(Run):
    """Adds what it finds to `mistakes`. With a `probe`, it finds the line that changes that."""

    audits = 2**62
    lines = 0  # Run in this turn.

    def __init__(
        self, rules: Game, seed: int, mistakes: list[Mistake], most_moves: float = 2000
    ) -> None:
        super().__init__(opening(rules, seed), seed)
        self.rules, self.mistakes, self.most_moves = rules, mistakes, most_moves
        self.seated = Seated([random_bot] * rules.players, seed)
        self.chooser, self.on_turn = self._choose, lambda _: self._between_turns()
        self.secrets, self.sources = Secrets(rules.players), dict[str, Source]()
        self.last = source.place_of(type(rules).turn)  # The designer's line that ran last.
        self.in_play: set[Card] = set()
        self.checked_lines: set[Place] = set()
        self.probe: Probe | None = None
        self.probed: object = None
        self.blamed: Place | None = None
        self.later: list[tuple[str, Probe]] = []  # Mistakes whose line is yet to be found.

    def inspect(self) -> None:
        outside = _outside_state(self.rules)
        before = {name: digest(read()) for name, read in outside.items()}
        try:
            self._traced()
            self._count_cards()
        except RulesError as fault:
            if "changes inside `with" not in str(fault):
                raise
            self.later.append((str(fault).partition("\n")[0], _change_in_block()))
        finally:
            for name, read in outside.items():
                if digest(read()) != before[name]:
                    text = (
                        f"{name} changes during a game, but is not kept on self, so all games "
                        "share it and rewinding cannot restore it. Make it in setup(), on self."
                    )
                    self.later.append((text, lambda _, read=read: digest(read())))  # type: ignore[misc]
            for text, probe in self.later:
                self._add(text, self._blame(probe))

    def _traced(self) -> None:
        tracer, profiler = sys.gettrace(), sys.getprofile()
        sys.settrace(lambda frame, event, argument: self._line if is_theirs(frame) else None)
        sys.setprofile(self._call)
        try:
            self.play()
        finally:
            sys.settrace(tracer)
            sys.setprofile(profiler)

    def _blame(self, probe: Probe) -> Place:
        """Play the game again, up to the line after which a probe reads differently."""
        again = Inspector(self.rules, self.seed, [], self.most_moves)
        again.probe, again.probed, again.audits = probe, probe(again), 0
        again._traced()
        return again.blamed or self.last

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
                raise RulesError(f"{text} Look for a loop that nothing leaves.")
            self.lines = lines
            self.last = Place.of(frame)
            if self.zones and (found := self._source(frame).assignments.get(frame.f_lineno)):
                self.secrets.assigning(found, frame)
        return self._line

    def _call(self, frame: FrameType, event: str, argument: Any) -> None:
        """Catch the global dice, and keep up with who has seen which card."""
        module = frame.f_globals.get("__name__")
        if (
            event == "return"
            and module == "playground.engine.cards"
            and frame.f_code.co_name in ("__init__", "move", "deal")
        ):
            self.secrets.look(self.zones)
        owner = getattr(argument, "__self__", None) if event == "c_call" else None
        unseeded = (
            event == "call"
            and module == "random"
            and frame.f_code.co_name == "seed"
            and frame.f_locals["a"] is None
        )
        if owner is vars(random)["_inst"] or unseeded:
            text = (
                "The rules use the `random` module, so a game cannot be replayed. "
                "Use self.roll(6), self.pick(options) or self.shuffle(zone)."
            )
            self._add(text, self.last)

    def _frames(self) -> Iterator[FrameType]:
        """Yield the designer's frames that are running, innermost first."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not Run.play.__code__:
            if is_theirs(frame):
                yield frame
            frame = frame.f_back

    def choose(self, player: int, options: Any, prompt: str, about: Any, secret: bool) -> Any:
        seat = seat_number(self.state, player, "The first argument of choose()")
        options, here = ordered(options, "choose"), self.last
        self._check_text([prompt, about], 1 << seat, "this prompt")
        self._check_state()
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
        return super().choose(player, options, prompt, about, secret)

    def _choose(self, run: Run, decision: Decision) -> int | str:
        if self.moves > self.most_moves:
            self.stop()
        return self.seated(run, decision)

    def say(self, template: str, values: dict[str, Any]) -> None:
        self._check_text([template, *values.values()], self.secrets.everyone, "this line")
        try:
            Said(template, {"player": 0, **values}, 0, self.state.turns).read(self.rules, None)
        except RulesError as fault:
            self._add(str(fault), Place.of(next(self._frames())))
        self.secrets.uses.clear()
        super().say(template, values)

    def _check_text(self, texts: list[Any], readers: int, what: str) -> None:
        if card := self.secrets.given_away(texts, readers):
            text = (
                f"{what.capitalize()} names {card.name!r}, which a reader has not seen. Pass the "
                'card itself, with no f-string: self.say("{player} draws {card}.", card=card).'
            )
            self._add(text, Place.of(next(self._frames())))

    def _check_state(self) -> None:
        """Look for a hidden card's name on `self`, where pictures and bots can read it."""
        for name, value in vars(self.state).items():
            if card := self.secrets.given_away(value, self.secrets.everyone):
                text = (
                    f"self.{name} holds the name {card.name!r}, of a hidden card, so the picture "
                    "and the bots give it to everyone. Keep the card itself there."
                )
                self._later(text, _exposure(name))

    def _later(self, text: str, probe: Probe) -> None:
        if not self.later:
            self.later.append((text, probe))

    def _between_turns(self) -> None:
        self.lines = 0
        for name, value in vars(self.state).items() if not self.state.turns else ():
            if _is_repeated(value):
                text = (
                    f"self.{name} holds the same {type(value[0]).__name__} {len(value)} times, "
                    "as [x] * n does. Write [x for _ in range(n)], to make one each."
                )
                self._later(text, _repetition(name))
        self._check_state()
        self._count_cards()
        self.secrets.read.clear()
        self.secrets.uses.clear()
        if self.state.turns > self.most_moves:
            self.stop()

    def _count_cards(self) -> None:
        if not self.zones or (self.stopped and self.ending is None):
            return
        counts, held = _cards(self.state)
        for card in (card for card, count in counts.items() if count > 1):
            text = f"{card} is in two zones at once. Move cards with zone.move or zone.deal."
            self._later(text, lambda run: max(_cards(run.state)[0].values(), default=0) > 1)
        kinds = {(card._batch, card.back) for card in counts}  # A whole old deck may be dropped.
        for card in self.in_play.difference(counts, held) if self.ending is None else ():
            if (card._batch, card.back) in kinds:
                text = f"{card} was lost: no zone on self holds it now. Move it to a discard pile."
                self._later(text, _loss(self.state.turns))
        self.in_play = set(counts)


def _cards(state: Game) -> tuple[Counter[Card], list[Card]]:
    """Count the cards in the state's zones, and list those that it holds otherwise."""
    survey = Copier()
    survey(state)
    return Counter(card for zone in survey.zones for card in zone), survey.held


def _is_repeated(value: Any) -> bool:
    several = type(value) is list and len(value) > 1 and isinstance(value[0], list | dict | set)
    return several and all(item is value[0] for item in value)


def _repetition(name: str) -> Probe:
    return lambda run: _is_repeated(vars(run.state).get(name))


def _exposure(name: str) -> Probe:
    return lambda run: bool(run.secrets.given_away(vars(run.state).get(name), run.secrets.everyone))


def _loss(turn: int) -> Probe:
    def probe(run: Inspector) -> bool:
        return run.state.turns == turn and bool(run.in_play.difference(*_cards(run.state)))

    return probe


def _change_in_block() -> Probe:
    at_entry: dict[tuple[int, int], Any] = {}

    def probe(run: Inspector) -> bool:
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


def _outside_state(rules: Game) -> dict[str, Callable[[], Any]]:
    """Give a reader for each class attribute and global that the rules might change.

    Those named as caches, or with a leading underscore, are taken to be meant.
    """
    readers: dict[str, Callable[[], Any]] = {}
    for owner in type(rules).__mro__[:-2]:
        readers[f"The class {owner.__name__}"] = lambda o=owner: _plain(vars(o))  # type: ignore[misc]
    for f in source.functions(rules):
        for name in source.mentions(f.__code__) & f.__globals__.keys():
            readers[f"The global {name}"] = lambda f=f, n=name: _plain({n: f.__globals__[n]})  # type: ignore[misc]
        for name in source.closure(f):
            readers[f"The variable {name}"] = lambda f=f, n=name: _plain({n: source.closure(f)[n]})  # type: ignore[misc]
    return readers


def _plain(values: Any) -> dict[str, Any]:
    data = (int, float, str, list, dict, set, tuple, type(None))
    meant = ("cache", "memo")
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, data)
        and not name.startswith("_")
        and not any(w in name.lower() for w in meant)
    }
