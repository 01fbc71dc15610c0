"""What a device is sent: pieces of a page, made from its seat's view and from nothing else."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from playground.drawing.colours import seat_colour
from playground.drawing.scene import Scene
from playground.engine.errors import RulesError
from playground.engine.game import VIEW_NAMES, seat_name
from playground.engine.play.options import labels
from playground.engine.play.view import whole_view
from playground.hosting.gathering import Gathering
from playground.hosting.guests import Guest
from playground.markup import html, page
from playground.match import Match, history_of, resume
from playground.pages.display import game_title, picture
from playground.pages.hands import cards_described
from playground.pages.rulebook import rulebook
from playground.rooms.envelopes import Envelope, has_lines
from playground.rooms.notices import result
from playground.rooms.plays import FLAGS

LAST_LINES, LAST_MESSAGES = 80, 200


class Screen:
    """Each piece is made again only when what it shows has changed."""

    def __init__(self, guest: Guest) -> None:
        self.guest, self.seat, self.gathering = guest, guest.seat, guest.gathering
        self._made: dict[str, tuple[object, dict[str, str]]] = {}

    def pieces(self) -> dict[str, Any]:
        guest, gathering = self.guest, self.gathering
        with gathering.lock:
            match, envelope, play = gathering.match, guest.envelope, gathering.play
            is_person, left = guest.is_person, gathering.seconds_left
            rated = any(seat == self.seat for seat, *_ in play.ratings)
            return {
                **self._once(self._fixed, match.rules, is_person),
                **self._once(self._story, match),
                **self._once(self._messages, play.messages),
                **self._once(
                    self._table, match, envelope, guest.sealed, guest.attempt and guest.stamp
                ),
                "status": self._status(envelope),
                "ending": html("hosting.rating", rated) if match.over and is_person else "",
                "stamp": guest.stamp,
                "seconds": None if left is None else round(left),
            }

    def _once(self, make: Callable[..., dict[str, str]], *about: Any) -> dict[str, str]:
        if self._made.get(make.__name__, (None,))[0] != about:
            self._made[make.__name__] = about, make(*about)
        return self._made[make.__name__][1]

    def _name(self, seat: int) -> str:
        return seat_name(self.gathering.match.rules, seat)

    def _fixed(self, rules: Any, is_person: bool) -> dict[str, str]:
        seat, talks = self.seat, is_person and self.gathering.has_messages
        who = () if seat is None else (self._name(seat), seat_colour(rules, seat))
        others = [(n, self._name(n)) for n in range(rules.players) if n != seat]
        return {
            "heading": html("hosting.heading", game_title(rules), *who),
            "rules": page("rulebook", book=rulebook(rules), marked=None),
            "flags": html("hosting.flags", FLAGS) if is_person else "",
            "writing": html("hosting.writing", others) if talks else "",
        }

    def _story(self, match: Match) -> dict[str, str]:
        lines = history_of(match).lines(match.rules.players if self.seat is None else self.seat)
        return {"story": html("hosting.story", [x.text for x in lines[-LAST_LINES:]])}

    def _messages(self, messages: list[Any]) -> dict[str, str]:
        rows = [
            (self._name(x.sender), None if x.to is None else self._name(x.to), x.text)
            for x in messages
            if x.is_for(self.seat)
        ]
        return {"messages": html("hosting.messages", rows[-LAST_MESSAGES:])}

    def _status(self, envelope: Envelope | None) -> Markup:
        if envelope and envelope.is_whole:
            return html("hosting.status", "Confirm your moves, or tap one to change it.", True)
        if envelope and (asked := history_of(envelope.position).now.decision):
            return html("hosting.status", asked.prompt or "Your move.", True)
        return html("hosting.status", waiting(self.gathering))

    def _table(
        self, match: Match, envelope: Envelope | None, sealed: Envelope | None, _: object
    ) -> dict[str, str]:
        found = dict.fromkeys(("picture", "moves", "plan", "typing", "cards"), "")
        own, attempt = envelope or sealed, self.guest.attempt
        if attempt and (attempt.has_started or not attempt.task.covered):
            attempt.start()
            return found | _asking(attempt.task.picture(attempt.clicks), attempt.options)
        asking = envelope.position if envelope and not envelope.is_whole else None
        try:
            if self.seat is None:
                return found | _asking(public_picture(match), ())
            view = (asking or (own.start if own else match)).view(self.seat)
            scene = (own and own.is_whole and own.picture(self.seat)) or picture(view)
        except RulesError as error:  # Its words may give away secrets.
            self.gathering.error = str(error)
            return found
        found |= _asking(scene, view.options if asking else ())
        found["cards"] = html("hosting.cards", cards_described(view))
        if attempt:
            found["moves"] = html("hosting.start")
        elif asking and (asking.task is not None or hasattr(view, "read_moves")):
            found["typing"] = html("hosting.typing", asking.task is None)
        if envelope and self.gathering.round.is_sealed and has_lines(match):
            found["plan"] = html("hosting.plan", envelope.lines, envelope.is_whole)
        elif sealed and not envelope:
            found["plan"] = html("hosting.sealed", sealed.lines or [*map(str, sealed.moves)])
        return found


def waiting(gathering: Gathering) -> str:
    """Say how the game stands. A seat that is asked in secret is not named."""
    match = gathering.match
    if match.over or gathering.is_paused:
        return result(match) if match.over else "The game is paused."
    asked = [history_of(x.start).now.decision for _, x in sorted(gathering.round.open.items())]
    names = [seat_name(match.rules, x.player) for x in asked if x and not x.secret]
    return f"Waiting for {', '.join(names) if len(names) == len(asked) else 'the others'}."


def _asking(scene: Scene, options: Any) -> dict[str, str]:
    return {"picture": scene.svg(options), "moves": html("workbench.options", labels(options))}


def public_picture(match: Match) -> Scene:
    """Draw what one more seat would see, that was never shown anything."""
    view = whole_view(history_of(match).situation(resume), match.rules.players)
    with contextlib.suppress(RulesError):
        return picture(view)
    for name in VIEW_NAMES:  # The picture looks its seat up. So hide all first, then name no seat.
        getattr(view, name)
    view.seat = None
    return picture(view)
