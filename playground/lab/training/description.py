"""How a bot plays, in a designer's words. It is told from games, whatever the bot has inside."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from playground.bots.learning.features.options import take_apart
from playground.bots.learning.features.reading import question_in
from playground.engine.errors import listing
from playground.engine.play.copying import SeatCopier
from playground.engine.play.decisions import Decision
from playground.engine.play.run import Run
from playground.lab.running.batches import NoteTaker
from playground.markup import html
from playground.words import counted

MOST_QUESTIONS, MOST_NAMED = 8, 6
OFTEN = 12  # Offers, before anything is said of an option.
EARLY, LATE = 0, 2  # Thirds of a game.


class Choice(NamedTuple):
    question: str
    prompt: str
    turn: int
    offered: tuple[str, ...]
    taken: str
    extremes: tuple[tuple[str, bool, float], ...]  # Such as "highest rank"; if taken; its odds.


class Choices(NoteTaker):
    """Notes what each seat was offered, as that seat saw it, and what it took."""

    def __init__(self) -> None:
        self.made: list[Choice] = []

    def answered(self, run: Run, decision: Decision, answer: int | str) -> None:
        if decision.forced or isinstance(answer, str) or len(decision.options) > 500:
            return
        seen = SeatCopier(decision.player)(list(decision.options))
        names, parts = zip(*map(take_apart, seen), strict=True)
        amounts: dict[str, dict[int, float]] = defaultdict(dict)
        for place, listed in enumerate(parts):
            for role, value, field in listed:
                if isinstance(value, int | float) and (field or not role):
                    amounts[field if field not in ("", "name") else "number"][place] = value
        extremes = [
            (f"{end} {what}", values[answer] == edge, [*values.values()].count(edge) / len(values))
            for what, values in amounts.items()
            if answer in values and len({*values.values()}) > 1
            for end, edge in (("highest", max(values.values())), ("lowest", min(values.values())))
        ]
        question, offered = question_in(decision.kind, decision.prompt), (*dict.fromkeys(names),)
        turn = run.state.turns
        choice = Choice(question, decision.prompt, turn, offered, names[answer], tuple(extremes))
        self.made.append(choice)

    def notes(self, run: Run) -> list[tuple[int, Choice]]:
        """Give each choice with the third of the game in which it came. A short game has none."""
        turns = run.state.turns
        return [(1 if turns < 6 else 3 * c.turn // (turns + 1), c) for c in self.made]


class Section(NamedTuple):
    title: str
    sentences: list[str]


class Description(str):
    """Text that shows itself at the end of a cell. It has a section for each decision."""

    opening: str
    sections: Sequence[Section]

    def __new__(cls, opening: str, sections: Sequence[Section]) -> Description:
        lines = [opening]
        for title, sentences in sections:
            lines += [
                title if title[-1:] in "?.:!" else f"{title}:",
                *(f"  {sentence}" for sentence in sentences),
            ]
        text = super().__new__(cls, "\n".join(lines))
        text.opening, text.sections = opening, sections
        return text

    def __getnewargs__(self) -> tuple[str, Sequence[Section]]:  # type: ignore[override]
        return self.opening, self.sections

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return str(html("lab.description", self.opening, self.sections))


def described(manner: str, games: Sequence[list[tuple[int, Choice]]]) -> Description:
    by_question: dict[str, list[tuple[int, Choice]]] = defaultdict(list)
    for third, choice in (made for game in games for made in game):
        by_question[choice.question].append((third, choice))
    commonest = sorted(by_question.values(), key=len, reverse=True)[:MOST_QUESTIONS]
    opening = (
        f"It plays {manner}. This is from {counted(len(games), 'game')} against itself. "
        "A percentage is how often it took an option when it could. Forced moves do not count."
    )
    sections = [section for section in map(_section, commonest) if section.sentences]
    if not sections:
        opening += " No option came up often enough to say more."
    return Description(opening, sections)


def _section(made: list[tuple[int, Choice]]) -> Section:
    offered = Counter(name for _, choice in made for name in choice.offered)
    taken = Counter(choice.taken for _, choice in made)
    rates = {name: taken[name] / count for name, count in offered.items() if count >= OFTEN}
    ranked = sorted(rates, key=lambda name: (-rates[name], name))
    liked = [f"{name} ({rates[name]:.0%})" for name in ranked if rates[name] >= 0.05]
    shunned = sorted(ranked, key=offered.__getitem__, reverse=True)
    early, late = _timely(made, ranked, EARLY, LATE), _timely(made, ranked, LATE, EARLY)
    chance = dict.fromkeys(offered, 0.0)  # How often it would take each, playing at random.
    for _, choice in made:
        for name in choice.offered:
            chance[name] += 1 / len(choice.offered)
    keen = any(taken[name] > 1.4 * chance[name] + 2 * chance[name] ** 0.5 for name in rates)
    lists = {
        "Takes first" if keen else "Has no clear favourite": liked,
        "Goes for": _leanings([choice for _, choice in made]),
        "Only early": early,
        "Only late": late,
        "Hardly ever": [name for name in shunned if 0 < rates[name] < 0.02],
        "Never": [name for name in shunned if not rates[name]],
    }
    sentences = [f"{label}: {listing(x, MOST_NAMED)}." for label, x in lists.items() if x]
    prompt = Counter(choice.prompt for _, choice in made).most_common(1)[0][0]
    title = prompt or f"Choosing among {listing([name for name, _ in offered.most_common()], 4)}"
    return Section(title, sentences)


def _timely(made: list[tuple[int, Choice]], names: list[str], then: int, other: int) -> list[str]:
    """List the options that it takes in one third of a game, and passes over in another."""
    offered = Counter((third, name) for third, choice in made for name in choice.offered)
    taken = Counter((third, choice.taken) for third, choice in made)
    return [
        name
        for name in names
        if taken[then, name] >= OFTEN / 2
        and (expected := offered[other, name] * taken[then, name] / offered[then, name])
        >= OFTEN / 2
        and taken[other, name] <= expected / 8
    ]


def _leanings(choices: list[Choice]) -> list[str]:
    """Say which ends of a range it takes far more often than chance would."""
    seen: dict[str, list[tuple[bool, float]]] = defaultdict(list)
    for name, taken, odds in (extreme for choice in choices for extreme in choice.extremes):
        seen[name].append((taken, odds))
    found = []
    for name, times in seen.items():
        rate, odds = (sum(column) / len(times) for column in zip(*times, strict=True))
        if len(times) >= 2 * OFTEN and rate > odds + 0.3 * (1 - odds):
            found.append(f"the {name} ({rate:.0%})")
    return found
