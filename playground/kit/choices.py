"""Options that are more than a word, and choices of more than one thing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from playground.engine.errors import RulesError
from playground.engine.game import Game
from playground.engine.play.options import index_of, ordered

T = TypeVar("T")
DONE = "done"


class Move:
    """An option with a label for people, and fields for the rules. Its `verb` is its first word.

    >>> move = Move("bid {count} × {face}", count=3, face=2)
    >>> move, move.verb, move.count
    (bid 3 × 2, 'bid', 3)
    """

    __match_args__ = ("verb",)

    def __init__(self, words: str, /, **fields: Any) -> None:
        if not isinstance(words, str) or not words.strip() or "verb" in fields:
            raise RulesError('A move has words, then fields: pg.Move("buy {card}", card=card).')
        self.__dict__ = {"verb": words.split()[0], **fields}
        self._words = words

    def __repr__(self) -> str:
        try:
            return str(self._words.format_map(vars(self)))
        except KeyError as missing:
            raise RulesError(f"The move {self._words!r} was given no field {missing}.") from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._words)

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...


def choose_several(
    game: Game,
    player: int,
    options: Iterable[T],
    count: int | tuple[int, int],
    prompt: str = "Choose",
    secret: bool = False,
) -> list[T]:
    """Ask a seat for `count` of the options, or from `(fewest, most)`, or all if there are fewer.

    It picks them one by one, with "done" on offer once it has enough.
    """
    fewest, most = count if isinstance(count, tuple | list) else (count, count)
    if not 0 <= fewest <= most:
        raise RulesError(f"count is a number from 0, or (fewest, most), not {count!r}.")
    left: list[Any] = list(ordered(options, "choose_several")) if options else []
    picked: list[T] = []
    while left and len(picked) < most:
        if len(picked) + len(left) <= fewest:
            return picked + left
        offered = [*left, DONE] if len(picked) >= fewest else left
        choice = game.choose(player, offered, prompt, tuple(picked), secret)
        if choice is DONE and len(picked) >= fewest:
            break
        picked.append(left.pop(index_of(choice, left) or 0))
    return picked
