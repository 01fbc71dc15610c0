"""Slips: what runs without a fault, but is hardly what its author meant."""

from __future__ import annotations

import contextlib
import difflib
import dis
from collections.abc import Iterator
from string import digits
from types import CodeType, FunctionType

from playground.checking import source
from playground.checking.source import Mistake
from playground.checking.zones import zones_by_name
from playground.engine.cards import seen_by
from playground.engine.errors import PlayError
from playground.engine.game import METHODS, SETTINGS, Game, parameters
from playground.engine.places import Place
from playground.engine.play.copying import cards_in
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.lab.playtest import trial

HOOKS = METHODS - {"replace", "preset"} | SETTINGS | {"outlook", "bots", "seat_colours"}
ALIASES = {
    "next_player": "next_turn next next_seat next_to_play current_player active_player to_play",
    "players": "num_players n_players nb_players player_count number_of_players seats",
    "setup": "set_up start init initialize initialise",
}
MEANT = {alias: name for name, aliases in ALIASES.items() for alias in aliases.split()}
MOVES = 80


def slips(rules: Game) -> list[Mistake]:
    functions = source.functions(rules)
    uses = [use for function in functions for use in _attributes(function.__code__)]
    read = {name for name, place in uses if place is None}
    return [*_never_read(uses, read), *_never_called(rules, read), *_blind_hands(rules)]


def _attributes(code: CodeType) -> Iterator[tuple[str, Place | None]]:
    """List the attributes that some code uses, with the place of each assignment to `self`."""
    before = None
    for step in dis.get_instructions(code):
        if step.opname == "STORE_ATTR":
            line = (step.positions and step.positions.lineno) or code.co_firstlineno
            if before == "self" or (isinstance(before, tuple) and before[-1] == "self"):
                yield step.argval, Place(code.co_filename, line, code.co_name)
        elif step.opname.endswith(("_ATTR", "_METHOD")) or step.opname == "LOAD_CONST":
            yield str(step.argval), None
        before = step.argval
    for inner in code.co_consts:
        yield from _attributes(inner) if isinstance(inner, CodeType) else ()


def _nearest(name: str, among: set[str]) -> str | None:
    if MEANT.get(name) in among:
        return MEANT[name]
    others = [other for other in sorted(among) if other.rstrip(digits) != name.rstrip(digits)]
    return next(iter(difflib.get_close_matches(name, others, 1, cutoff=0.8)), None)


def _never_read(uses: list[tuple[str, Place | None]], read: set[str]) -> Iterator[Mistake]:
    """A name may be kept for a measure alone, so one is doubted only if it is like another."""
    written = {name: place for name, place in reversed(uses) if place}
    for name, place in written.items():
        is_unread = name not in read and name != "next_player"
        if is_unread and (meant := _nearest(name, (written.keys() & read) | {"next_player"})):
            yield Mistake(f"Nothing reads self.{name}. Did you mean self.{meant}?", place)


def _never_called(rules: Game, read: set[str]) -> Iterator[Mistake]:
    game = type(rules)
    owners = [owner for owner in game.__mro__ if owner not in (Game, object)]
    own = {name: value for owner in owners for name, value in vars(owner).items()}
    for name, value in own.items():
        if name in read | HOOKS or name.startswith("_") or name in parameters(game):
            continue
        if meant := _nearest(name, set(HOOKS) - own.keys()):
            text = f"Nothing uses {game.__name__}.{name}. Did you mean {meant}?"
            where = value if isinstance(value, FunctionType) else game.turn
            yield Mistake(text, source.place_of(where))


class _Hands(Observer):
    """Looks for a zone that nobody sees, but is called a hand, or is a seat's to pick from."""

    def __init__(self) -> None:
        self.blind: str | None = None

    def asked(self, run: Run, decision: Decision) -> None:
        offered = cards_in(list(decision.options[:MOVES]))
        for name, zone in zones_by_name(run.state).items():
            is_picked = f"[{decision.player}]" in name and any(card in zone for card in offered)
            if zone and not seen_by(zone) and (is_picked or "hand" in name.lower()):
                self.blind = self.blind or name
        if self.blind or run.moves > MOVES:
            run.stop()


def _blind_hands(rules: Game) -> Iterator[Mistake]:
    hands = _Hands()
    with contextlib.suppress(PlayError):  # The other checks tell of that.
        trial(rules, "random").run(0, [hands])
    if hands.blind:
        text = (
            f"{hands.blind} has no seen_by, so not even its owner sees it. "
            "For a hand, write pg.Zone(seen_by=[seat])."
        )
        yield Mistake(text, source.place_of(type(rules).setup))
