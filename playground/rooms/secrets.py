"""Whether people who share a screen have anything to hide from one another."""

import contextlib

from playground.bots.seating import playout, random_bot
from playground.engine.cards import seen_by
from playground.engine.errors import PlayError
from playground.engine.game import Game
from playground.engine.play.copying import cards_in
from playground.engine.play.decisions import Decision
from playground.engine.play.observers import Observer
from playground.engine.play.run import Run
from playground.engine.play.snapshots import opening
from playground.match import Match, history_of, resume

GLANCE = 200  # Decisions of random play in which a game must show that it has secrets.


def has_secrets(match: Match) -> bool:
    """Tell whether the designer's view of a game shows what some seat must not know."""
    now, rules, spy = history_of(match).now, match.rules, _Spy()
    if now.decision and _hides(now.snapshot.state, now.decision):
        return True
    with contextlib.suppress(PlayError):  # The table will report it when play gets there.
        playout(opening(rules, 0), 0, [random_bot] * rules.players, resume, observers=[spy])
    return spy.found


def needs_cover(match: Match) -> bool:
    """Tell whether the others must look away while the seat that is to play has the screen."""
    history = history_of(match)
    state, decision = history.now.snapshot.state, history.now.decision
    if decision is None:
        return False
    if decision.task is not None:
        return bool(getattr(decision.task, "covered", True))
    seat, held = decision.player, (state, decision.options, decision.about)
    return (
        bool(decision.block or decision.secret)
        or any(move.secret and move.player == seat for move in history.moves)
        or any(mask >> seat & 1 for mask in _partly_seen(held, state.players))
    )


def _partly_seen(held: object, seats: int) -> list[int]:
    """For each card that some seat has not seen, give the mask of those who have."""
    everyone = (1 << seats) - 1
    return [mask for card in cards_in(held) if (mask := seen_by(card) & everyone) != everyone]


def _hides(state: Game, decision: Decision) -> bool:
    return bool(decision.block or decision.secret or _partly_seen(state, state.players))


class _Spy(Observer):
    def __init__(self) -> None:
        self.found, self.left = False, GLANCE

    def asked(self, run: Run, decision: Decision) -> None:
        self.found, self.left = _hides(run.state, decision), self.left - 1
        if self.found or not self.left:
            run.stop()
