"""Numbers in sentences."""


def counted(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> counted(1, "turn"), counted(2, "turn")
    ('1 turn', '2 turns')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
