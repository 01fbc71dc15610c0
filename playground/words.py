"""Numbers and names in sentences."""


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
