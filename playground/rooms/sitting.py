"""A designer's sitting at a game: a room, a baseline, the code so far, and the journal."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playground.bots.names import TRAINED
from playground.bots.seating import Bot
from playground.engine.errors import PlayError, RecordError
from playground.engine.game import Game
from playground.match import Match, replay
from playground.rooms.branches import Branch, is_whole
from playground.rooms.journal.reading import (
    KeptLine,
    KeptSitting,
    KeptVersion,
    last_sitting,
    read_lines,
)
from playground.rooms.journal.store import Store
from playground.rooms.journal.writing import Keeper, Receipt
from playground.rooms.room import Room
from playground.rooms.versions import (
    Code,
    Version,
    carried,
    defaults_of,
    differing,
    with_settings,
)

EDITED = "The code has changed."


class Sitting:
    """`code` is the latest definition of the game. Lines that it cut short keep an earlier one.

    Nothing is written of the room until a person has `worked` on it, so that opening a game does
    not take the place of the sitting that is `left_off`.
    """

    def __init__(self, room: Room, journal: Path | None, place: str = "") -> None:
        self.room, self.opening, self.baseline = room, room.rules, room.rules
        self.code = Code(type(room.rules))
        self.worked = False
        self.just_edited = False  # Whether the code was edited, and nothing was done since.
        self.keeper: Keeper | None = None
        self.left_off: KeptSitting | None = None
        self.trained: dict[Bot, str] = {}  # The bots trained here, with the version each learnt.
        self._codes = {self.code.game: self.code}
        self._earlier: list[Code] = []  # Frozen as they were before each edit.
        self._baseline_is_chosen, self._first_seats = False, list(room.seats)
        self._is_broken = False  # Whether the latest edit failed. It then makes no baseline.
        if journal:
            name = self.code.game.__name__
            self.keeper = Keeper(Store(journal), name, place, self.version)
            with contextlib.suppress(RecordError):  # The first write will say what is wrong.
                self.left_off = last_sitting(self.keeper.store, name, place)

    def version(self, rules: Game) -> Version:
        return self._code_of(rules).version(rules)

    def is_earlier(self, rules: Game) -> bool:
        return self._code_of(rules).source != self.code.source

    def _code_of(self, rules: Game) -> Code:
        if type(rules) not in self._codes:
            self._codes[type(rules)] = Code(type(rules))
        return self._codes[type(rules)]

    @property
    def trained_bot(self) -> Bot | None:
        """The latest bot that was trained here for the present rules."""
        present = self.version(self.room.rules).key
        return next((bot for bot, key in [*self.trained.items()][::-1] if key == present), None)

    def bot_for(self, name: str) -> Bot | str:
        """Let "trained" stand for the bot that is here already, if there is one."""
        return (name == TRAINED and self.trained_bot) or name

    @property
    def has_stale_bot(self) -> bool:
        """Whether a bot at the table was trained here, for other rules or code."""
        present = self.version(self.room.rules).key
        return any(
            bot in self.room.seats and key != present for bot, key in [*self.trained.items()]
        )

    def up_to_date(self, rules: Game) -> Game:
        """Give these parameters under the latest code."""
        return rules if type(rules) is self.code.game else carried(rules, self._default)

    @property
    def _default(self) -> Game:
        return self.opening if type(self.opening) is self.code.game else self.code.game()

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """Let a person act."""
        before = self._lines()
        self.just_edited = False
        self.room.notices.forget()
        try:
            yield
        finally:
            after = self._lines()
            self.worked |= before != after
            for branch in before.keys() & after:
                if branch.uncut and before[branch] != after[branch]:  # It is a line of its own now.
                    branch.uncut = branch.receipt = None

    def _lines(self) -> dict[Branch, tuple[Match, str]]:
        return {branch: (branch.tip, branch.name) for branch in self.room.lines}

    def keep(self) -> None:
        if self.keeper:
            self.keeper.keep_version(self.version(self.room.rules))
        if self.keeper and self.worked:
            more = {
                "baseline": self.version(self.baseline).settings,
                "defaults": self.code.defaults,
            }
            self.keeper.keep_room(self.room, more)

    # Changing the rules.

    def tweak(self, rules: Game) -> None:
        """Take other parameters, or a new definition of the game."""
        game = self.code.game
        if type(rules) is not game or self.code.successor() is game:
            self._redefine(rules)
        elif rules != self.room.rules:
            self.room.tweak(rules)

    def reset(self) -> None:
        self.tweak(self.up_to_date(self.baseline))

    def rebase(self, rules: Game) -> None:
        self.baseline, self._baseline_is_chosen = rules, True

    def follow(self, game: type[Game]) -> None:
        """Take up edited code. The sliders stay where they are, unless their default was edited."""
        self.code.pass_over()
        self.room.notices.forget()
        edited = differing(self.code.defaults, defaults_of(game))
        opening = carried(self.opening, game(), edited)
        self._redefine(carried(self.room.rules, opening, edited))
        self.opening = opening

    def revise(self, changes: dict[str, Any]) -> None:
        """Take up cards from a spreadsheet: in some parameters, or in the code's globals."""
        before, baseline = self.room.rules, self.baseline
        rules = self.up_to_date(before).replace(**changes)
        if Code(type(rules)).source != self.code.source:
            return self._redefine(rules)
        self.tweak(rules)
        self.baseline = baseline if self._baseline_is_chosen else before

    def take_over(self, earlier: Sitting) -> None:
        """Go on from the workbench that this one's cell made, if the code was edited since."""
        room, old, is_edited = self.room, earlier.room, earlier.code.source != self.code.source
        self.trained = earlier.trained | self.trained
        if not is_edited and not earlier.just_edited:
            return
        self.left_off, self._codes = earlier.left_off, earlier._codes | self._codes
        self._earlier, self._is_broken = list(earlier._earlier), earlier._is_broken
        self.baseline, self._baseline_is_chosen = earlier.baseline, earlier._baseline_is_chosen
        if not earlier.worked:  # Then the cell's own match stands: it may be another.
            if is_edited:
                self.baseline = carried(old.rules, self._freeze(earlier.code)())
            return room.notices.tell(EDITED)
        opened = earlier.version(earlier.opening).settings
        edited = differing(opened, self.version(self.opening).settings)
        self.code, self.worked = earlier.code, True
        room.copy_from(old, seats=earlier._first_seats == self._first_seats)
        room.notices.tell("" if is_edited else old.notices.read(None))
        self._redefine(carried(old.rules, self.opening, edited))
        self.just_edited = False

    def _redefine(self, rules: Game) -> None:
        """Replay every line under new code. The baseline becomes the rules as they just were."""
        room, old, new = self.room, self.code, Code(type(rules))
        Match(rules, room.match.seed)  # If the setup fails, nothing has changed yet.
        was, is_edited = self.version(room.rules), new.source != old.source
        heir = self._freeze(old)() if is_edited else rules

        def handed_on(rules: Game) -> Game:
            return carried(rules, heir) if type(rules) is old.game else rules

        follows = is_edited and not self._baseline_is_chosen and not self._is_broken
        self.baseline = handed_on(room.rules if follows else self.baseline)
        place = None if room.at_tip else room.cursor
        for branch in room.lines:
            if branch.uncut:
                _read_into(branch, branch.uncut, rules)
            else:
                self._move_line(branch, handed_on(branch.tip.rules), rules)
        self.code = self._codes[new.game] = new
        room.switch(room.branch, place and min(place, len(room.branch.moves)))
        if (now := new.version(rules)) != was:
            self.just_edited = self._is_broken = True
            room.notices.tell(EDITED if is_edited else "")
            for name in set(differing(old.defaults, was.settings)) - now.settings.keys():
                room.notices.tell(f"It no longer has {name}, which you had at {was.shown[name]}.")
            room.tweak(rules)
            self._is_broken = False

    def _freeze(self, code: Code) -> type[Game]:
        frozen = code.frozen()
        self._codes[frozen.game] = frozen
        self._earlier.append(frozen)
        return frozen.game

    def _move_line(self, branch: Branch, own: Game, latest: Game) -> None:
        """Put a line under the latest code if it is whole there, or else under its `own` rules."""
        is_on_table = branch in (self.room.branch, self.room.branch.source)
        for rules in [own] if is_on_table else [carried(own, latest), own]:
            with contextlib.suppress(PlayError):
                if is_whole(found := replay(branch.tip, rules).match, branch.tip):
                    branch.tip = found
                    return

    # Coming back to what the journal has.

    def carry_on(self) -> None:
        """Bring back the lines, the place, the seats and the baseline of the last sitting."""
        if self.keeper is None or self.left_off is None:
            return
        room, state = self.room, self.left_off.state
        kept = read_lines(self.keeper.store, None, state["lines"])
        lines = {line.key: self._branch(line) for line in kept}
        for key, source in state["sources"].items():
            if key in lines:
                lines[key].source = lines.get(source)
        self.left_off = None
        if not lines:
            raise RecordError("The journal no longer has that game.")
        untouched = [] if self.worked else list(room.lines)
        room.open_all(list(lines.values()))
        for branch in set(untouched) & set(room.lines):
            room.lines.remove(branch)
        current = lines.get(state["current"], room.branch)
        room.switch(current, min(state["cursor"], len(current.moves)))
        room.seat_all(state["seats"], state["viewer"])
        edited = differing(state["defaults"], self.code.defaults)
        self.baseline = with_settings(self._default, state["baseline"], edited)
        self.tweak(carried(room.rules, self._default, edited))
        room.cover()

    def start_afresh(self) -> None:
        self.left_off = None

    def open_line(self, line: KeptLine) -> None:
        room = self.room
        on_table = [b for b in room.lines if b.receipt and b.receipt.key == line.key]
        if on_table:
            room.switch(on_table[0])
        else:
            room.open_all([self._branch(line)])

    def _branch(self, line: KeptLine) -> Branch:
        branch = Branch(self.room.match, line.name)
        _read_into(branch, line, self._default)
        if branch.uncut:
            self.room.notices.tell(
                f"Under the present code, “{line.name}” stops in turn {branch.tip.turns}. "
                "The journal keeps the whole game, which comes back if an edit allows it."
            )
        return branch

    def name_version(self, name: str) -> None:
        if self.keeper:
            self.keeper.name_version(self.version(self.room.rules).key, name.strip())

    def recall(self, version: KeptVersion, old_code: bool = False) -> Game:
        """Give a kept version's parameters under the latest code: a kept source is never run.

        With `old_code`, give them under their own code if this sitting still has that.
        """
        codes = [self.code, *(self._earlier if old_code else ())]
        code = next((code for code in codes if code.source == version.source), self.code)
        rules, tell = with_settings(code.game(), version.settings), self.room.notices.tell
        if code.source != version.source:
            tell(
                f"These are the parameters of version {version.number}, with the present code. "
                "Its own code is in pg.journal().versions, to copy into your cell."
            )
        taken = self.version(rules).settings
        if lost := [
            name for name in differing(version.settings, taken) if name in version.settings
        ]:
            tell(f"It does not take that version's {', '.join(lost)}.")
        return rules


def _read_into(branch: Branch, line: KeptLine, rules: Game) -> None:
    """Replay a kept line under the code of these rules. If it is cut short, its row is left be."""
    branch.tip, _ = line.replayed(rules)
    branch.uncut = line if len(branch.moves) < len(line.record["moves"]) else None
    branch.receipt = Receipt(line.key, line.revision, branch.tip, line.name)
