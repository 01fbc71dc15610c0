"""A seat's run of moves, which it may go back over until it confirms them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from playground.bots.seating import Bot
from playground.engine.errors import IllegalMove
from playground.match import Match, history_of

REASON = " # "  # In a written move, what follows it is the reason for the move.


class Envelope:
    """The `moves` of the seat that is to play at `start`. It is whole once it is asked no more.

    A game with `write_moves` and `read_moves` has them as `lines`, to take back one by one.
    """

    def __init__(self, start: Match, moves: Sequence[Any] = ()) -> None:
        self.start, self.moves, self.seat = start, tuple(moves), start.player or 0
        self.position = start.play_all(moves)
        if moves and not self._are_its_own():
            raise IllegalMove("There is nothing more to decide now.")

    @classmethod
    def at(cls, match: Match) -> Envelope:
        """Gather the moves that the seat to play has just made."""
        log, stage = history_of(match).log, _stage(match)
        own = [*takewhile(lambda x: (x.player, x.block) == stage[::2], reversed(log.moves))]
        return cls(match.at(log.last - len(own)), [move.replayed for move in reversed(own)])

    def _are_its_own(self) -> bool:
        made = history_of(self.position).moves[history_of(self.start).log.last :]
        return all(move.player == self.seat for move in made)

    @property
    def is_whole(self) -> bool:
        return _stage(self.position) != _stage(self.start)

    def then(self, *moves: Any) -> Envelope:
        return Envelope(self.start, [*self.moves, *moves])

    def filled(self, bot: Bot | str) -> Envelope:
        """Let a bot make the rest of the moves."""
        match = self.position
        while _stage(match) == _stage(self.start):
            match = match.step(bot)
        made = history_of(match).moves[history_of(self.start).log.last :]
        return Envelope(self.start, [move.replayed for move in made])

    @cached_property
    def reasoned(self) -> list[tuple[str, str]]:
        view = self.start.view(self.seat)
        written = view.write_moves(list(self.moves)) if has_lines(self.start) else []
        return [(text, reason) for text, _, reason in (x.partition(REASON) for x in written)]

    @property
    def lines(self) -> list[str]:
        return [text for text, _ in self.reasoned]

    def without(self, line: int, reopened: bool = False) -> Envelope:
        """Take back a line. If it is `reopened`, its first move is made again, after the others."""
        read = self.start.view(self.seat).read_moves
        others = Envelope(
            self.start, read("\n".join(self.lines[:line] + self.lines[line + 1 :]))[0]
        )
        if not reopened or others.is_whole:
            return others
        first = others.position.view(self.seat).read_moves(self.lines[line])[0]
        return others.then(*first[: len(first) > 1])

    def needs_confirming(self, before: Envelope) -> bool:
        """A last move that adds no line, such as "done", is a confirmation itself."""
        return self.is_whole and self.lines != before.lines

    def picture(self, viewer: int | None) -> Any:
        """Draw a whole envelope before it is played, if the game can."""
        view = self.start.view(viewer)
        return view.draw_moves(list(self.moves)) if hasattr(view, "draw_moves") else None


def has_lines(match: Match) -> bool:
    return hasattr(match.rules, "write_moves") and hasattr(match.rules, "read_moves")


def _stage(match: Match) -> tuple[int | None, int, int]:
    decision = history_of(match).now.decision
    return match.player, match.turns, decision.block if decision else 0
