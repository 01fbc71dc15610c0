"""Numbers and names in sentences."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> counted(1, "turn"), counted(2, "turn")
    ('1 turn', '2 turns')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def spoken(name: str) -> str:
    """Write a name from the code as words.

    >>> spoken("pile_empty")
    'pile empty'
    """
    return name.replace("_", " ")


def joined(names: Sequence[str]) -> str:
    """List names as a sentence does.

    >>> joined(["P1", "P2", "P3"])
    'P1, P2 and P3'
    """
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)
