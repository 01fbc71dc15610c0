"""What is being decided now: one seat's move, or the sealed choices of several at once."""

from __future__ import annotations

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from playground.bots.seating import Bot
from playground.engine.errors import IllegalMove
from playground.engine.play.chance import Stream
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.match import Match, history_of, match_of
from playground.rooms.envelopes import Envelope, has_lines

STANDS_PAT = re.compile(r"(done|pass)\b", re.IGNORECASE)


class Round:
    """Each seat that must decide has an `open` envelope. Once none has, there is an `outcome`.

    The engine asks the seats of a `together` block in turn. To ask one now, those before it are
    answered at random in a copy of the match: in such a block, it cannot tell the difference.
    """

    def __init__(self, match: Match) -> None:
        self.match, decision = match, history_of(match).now.decision
        self.is_sealed = bool(decision and decision.block)
        self.open: dict[int, Envelope] = {}
        self.sealed: dict[int, list[Envelope]] = defaultdict(list)
        if self.is_sealed:
            for seat in range(match.rules.players):
                self._ask(seat)
        elif match.player is not None:
            self.open[match.player] = Envelope(match)

    def _is_in(self, turn: int, decision: Decision | None) -> bool:
        first = history_of(self.match).now.decision
        return bool(
            first and decision and (turn, decision.block) == (self.match.turns, first.block)
        )

    def _ask(self, seat: int) -> None:
        """Open an envelope for the seat's next question, if it has one."""
        last, dice = self.sealed[seat][-1:], Stream(0)

        def stand_in(run: Run, decision: Decision) -> int | str | None:
            passes = decision.player != seat and self._is_in(run.state.turns, decision)
            return decision.at_random(dice) if passes else None

        ahead = history_of(last[0].position if last else self.match).go_on(stand_in)
        self.open.pop(seat, None)
        if self._is_in(ahead.turns, ahead.now.decision):
            self.open[seat] = Envelope(match_of(ahead))

    def add(self, seat: int, *moves: Any) -> None:
        """Put moves in a seat's envelope. A list of moves then waits to be confirmed."""
        before = self.open[seat]
        self.open[seat] = after = before.then(*moves)
        if not self.is_sealed or (after.is_whole and not after.needs_confirming(before)):
            self.seal(after)

    def seal(self, envelope: Envelope) -> None:
        self.sealed[envelope.seat].append(envelope)
        if self.is_sealed:
            self._ask(envelope.seat)
        else:
            self.open.clear()

    def unseal(self, seat: int) -> None:
        last = self.sealed[seat].pop()
        self.open[seat] = last if last.lines else Envelope(last.start)

    def by_bot(self, envelope: Envelope, bot: Bot | str) -> Envelope:
        if self.is_sealed:
            return envelope.filled(bot)
        return envelope.then(history_of(self.match.step(bot)).moves[-1].replayed)

    def out_of_time(self, envelope: Envelope, bot: Bot | str) -> Envelope:
        """Keep what the seat has chosen. Then pass if it can, or else let a bot go on."""
        if envelope.moves and envelope.is_whole:
            return envelope
        if self.is_sealed and has_lines(self.match):  # A line that is half made is dropped.
            read = envelope.start.view(envelope.seat).read_moves
            envelope = Envelope(envelope.start, read("\n".join(envelope.lines))[0])
        if passing := next(filter(STANDS_PAT.match, envelope.position.labels), None):
            envelope = envelope.then(passing)
        return envelope if passing and not self.is_sealed else self.by_bot(envelope, bot)

    @property
    def outcome(self) -> Match | None:
        if self.open or self.match.over:
            return None
        if not self.is_sealed:
            return self.sealed[self.match.player or 0][0].position
        match, left = self.match, {seat: [*x] for seat, x in self.sealed.items()}
        while left.get(seat := match.player or 0) and self._is_in(
            match.turns, history_of(match).now.decision
        ):
            try:
                match = match.play_all(left[seat].pop(0).moves)
            except IllegalMove:  # Its options hung on an earlier seat's choice: it is asked again.
                break
        return match

    def drafts(self, seats: Iterable[int]) -> dict[str, list[Sequence[Any]]]:
        """Give, as JSON, the moves in each sealed envelope of some seats, then in the open one."""
        return {
            str(seat): [
                *(envelope.moves for envelope in self.sealed[seat]),
                self.open[seat].moves if seat in self.open else (),
            ]
            for seat in seats
        }

    def restore(self, drafts: Mapping[str, list[Sequence[Any]]]) -> None:
        """Take up `drafts`, as far as they are legal here."""
        for key, (*sealed, begun) in drafts.items():
            with contextlib.suppress(IllegalMove, KeyError):
                for moves in sealed:
                    if (envelope := self.open[int(key)].then(*moves)).is_whole:
                        self.seal(envelope)
                self.open[int(key)] = self.open[int(key)].then(*begun)
