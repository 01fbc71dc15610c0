"""Orders as sites, judges and word processors print them, brought back to plain notation."""

import re

_NUMBER = re.compile(r"^\s*(?:[(\[]?(\d{1,2})(?:[.):\]°]+|\s*[-–]\s)|(\d{1,2})\s)\s*(?=[^\W\d_])")
_VERDICTS = (
    "succe\\w+|fail\\w*|resolved|bounce[ds]?|dislodged|cut|void|invalid|illegal|disbanded|destroyed|"
    "no convoy|disrupted"
)
_SEASON = re.compile(
    r"^[^:]*\b(spring|fall|autumn|winter|summer|printemps|automne|hiver)\b[^:]*\b\d{4}\b.*", re.I
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"\(\*.*?\*\)", ""),  # A judge's verdict.
        (rf"(->|→|[(\[:.,]|\s-)?\s*\b({_VERDICTS})\b.*", ""),
        (r"\bvia land\b|\b(the|an)\b(?= )|\bunit (at|in)\b", ""),
        (r"\b(army|fleet) (at|in|on)\b", r"\1"),
        (r"\bsupports? hold (to|at|in|for)?\b", "S "),
        (r"\bsupports? move to (.+) from ([^.]+(?:\. ?Pet\w+)?)", r"S \2 - \1"),
        (r"\bconvoys? to (.+) from ([^.]+(?:\. ?Pet\w+)?)", r"C \2 - \1"),
        (r"^(\s*\w+:)?\s*(build|remove|destroy|disband)s? a (?=army|fleet)", r"\1 \2 "),
        (r"\bto hold\b", "H"),
        (r"\bremoves\b", "remove"),
    )
]


def plain_lines(text: str) -> list[str]:
    """Strip numbering, verdicts and filler from each line. A season's title becomes blank.

    A bare number counts the units of a stack, unless the lines are numbered 1, 2, 3 and so on.

    >>> plain_lines("Spring 1901\\n1. The army at Paris support move to Brest from Gascony. (fail)")
    ['', 'army Paris S Gascony - Brest.']
    """
    lines = [_SEASON.sub("", line.partition("#")[0]) for line in text.splitlines()]
    numbers = [found for line in lines if (found := _NUMBER.match(line))]
    bare = [int(found[2]) for found in numbers if found[2]]
    counts_up = len(bare) > 1 and bare == list(range(1, len(bare) + 1))
    return [_plain(line[:300], counts_up) for line in lines]


def _plain(line: str, counts_up: bool) -> str:
    if (number := _NUMBER.match(line)) and (number[1] or counts_up):
        line = line[number.end() :]
    for pattern, plain in _REWRITES:
        line = pattern.sub(plain, line)
    return " ".join(line.split())
