"""What a room has to say."""

import re

from playground.engine.errors import PlayError
from playground.engine.game import seat_name
from playground.engine.play.story import outcome
from playground.match import Match, history_of
from playground.rooms.branches import Branches, Retelling, is_arranged


class Notices:
    """Messages for anyone, which last until the next action; and for a seat, until it moves."""

    def __init__(self) -> None:
        self._texts: dict[int | None, str] = {}

    def tell(self, text: str, seat: int | None = None) -> None:
        earlier = self._texts.get(seat) if seat is None else None
        self._texts[seat] = "\n".join(filter(None, [earlier, text]))

    def has_for(self, seat: int) -> bool:
        return bool(self._texts.get(seat))

    def read(self, seat: int | None) -> str:
        return "\n".join(filter(None, map(self._texts.get, dict.fromkeys([None, seat]))))

    def forget(self, seat: int | None = None) -> None:
        self._texts.pop(seat, None)

    def clear(self) -> None:
        self._texts.clear()


def result(match: Match) -> str:
    return outcome(match.rules, match.ending, match.winners) if match.ending else "Not over."


def without_seed(error: Exception) -> str:
    """Word a refusal for a seat: its seed would give away the deal."""
    return re.sub(r" \(turn \d+, seed=-?\d+\)", "", str(error))


def retold(retelling: Retelling, lines: Branches, discreet: bool) -> str:
    """Say how a line fared under other rules. If `discreet`, name no move: it may be secret."""
    before, tip = retelling.before, lines.current.tip
    if retelling.whole:
        was, now = result(before), result(tip)
        change = f" Before: {was} Now: {now}" if was != now else ""
        return (
            f"Replayed under these rules: every move is still legal.{change}" if tip.moves else ""
        )
    kept = f"The whole game is kept as line {lines.number(retelling.old)}."
    if is_arranged(before) != is_arranged(tip):
        return f"The arranged position does not fit these rules, so the game starts afresh. {kept}"
    if discreet:
        return f"Under these rules the game stops being legal in turn {tip.turns}. {kept}"
    reached = len(tip.moves)
    move = history_of(before).moves[reached]
    what = f"move {reached + 1} ({seat_name(before.rules, move.player)}: {move.label})"
    why = "comes after the end of the game" if tip.over else "is no longer legal"
    why = "meets an error in the code" if isinstance(retelling.error, PlayError) else why
    return f"Under these rules {what} {why}, so the replay stops before it. {kept}"
