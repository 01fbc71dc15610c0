"""The errors that playground raises on purpose, and the words they are made of."""

import difflib
from collections.abc import Iterable
from typing import Any

from playground.engine.places import designers_lines


class PlaygroundError(Exception):
    """Base of every error that playground raises on purpose."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the designer's own lines, and none of playground's."""
        lines = designers_lines(self) + (designers_lines(self.__cause__) if self.__cause__ else [])
        path = [text for text in dict.fromkeys(map(str, lines)) if text not in str(self)]
        return [*path, f"\x1b[31m{type(self).__name__}\x1b[0m: {self}"]


class ParameterError(PlaygroundError, ValueError):
    """A parameter, preset or argument is unknown or out of range."""


class IllegalMove(PlaygroundError, ValueError):
    """A move is not among the options. `move` is the number of moves made before it."""

    move: int | None = None


class RecordError(PlaygroundError):
    """A match cannot be saved or loaded."""


class BoardError(PlaygroundError, ValueError):
    """A board cannot be read, or does not suit the game."""


class SheetError(PlaygroundError, ValueError):
    """A spreadsheet cannot be read, or is ambiguous."""


class PlayError(PlaygroundError):
    """A game broke down. `seed` and `move` say where, and `match` stands just before."""

    seed: int | None = None
    move: int | None = None
    match: Any = None  # A `Match`, which is built on this file.


class RulesError(PlayError):
    """The rules have a mistake."""


class BotError(PlayError):
    """A bot raised, or returned something that is not an option."""


def listing(items: Iterable[object], most: int = 30) -> str:
    """Join items with commas, cutting a long list short.

    >>> listing(range(9), most=3)
    '0, 1, 2 and 6 more'
    """
    words = [str(item) for item in items]
    rest = f" and {len(words) - most} more" if len(words) > most else ""
    return (", ".join(words[:most]) or "none") + rest


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest one and all the others.

    >>> unknown("preset", "shrot", ["short", "long"])
    "There is no preset 'shrot'. Did you mean 'short'? Choose among: short, long."
    """
    names = list(valid)
    return f"There is no {what} {name!r}.{nearest(name, names)} Choose among: {listing(names)}."


def nearest(name: object, valid: Iterable[str]) -> str:
    near = difflib.get_close_matches(str(name), [*valid], n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def explain(error: BaseException) -> str:
    """Give an error's message, then the last line of a designer's code that it came through."""
    ours = isinstance(error, PlaygroundError)
    message = str(error) if ours else f"{type(error).__name__}: {error}"
    if isinstance(error, AttributeError) and error.name and "Did you mean" not in message:
        hint = nearest(error.name, (name for name in dir(error.obj) if name[0] != "_"))
        hint += f" A card has: {listing(vars(error.obj))}." if hasattr(error.obj, "_batch") else ""
        message += f".{hint}" if hint else ""
    return "\n".join([message, *map(str, designers_lines(error)[-1:])])


def drift() -> RulesError:
    return RulesError(
        "This match no longer replays as it was played. Either the rules, or a global that they "
        "read, were edited since (start a new match), or they use chance that is not self.roll, "
        "self.pick or self.shuffle, keep state outside self, or follow the order of a set. "
        "pg.check finds the line."
    )
