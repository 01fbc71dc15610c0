"""A rulebook that cannot drift: it is made from the docstrings and the parameters' values."""

from __future__ import annotations

import contextlib
import difflib
import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from playground.drawing.suits import playing_card
from playground.engine.clauses import clauses
from playground.engine.errors import ParameterError, unknown
from playground.engine.game import Game, as_rules, param_values, parameters
from playground.engine.play.story import Wording
from playground.files import StrPath, write_text
from playground.markup import html, page, shown
from playground.pages.components import decks
from playground.pages.display import game_title
from playground.parts import Table, setting, table_of, tables
from playground.words import spoken

ASSUMED = "Assumed:"
PLACEHOLDER = r"\{(\w+(?:\.[^{}:]+)?)(?::([^{}]*))?\}"
MOST_ROWS = 500


class Clause(NamedTuple):
    """A `@pg.rule`: its paragraphs, and apart from them those that are marked as guesses."""

    name: str
    text: list[str]
    assumed: list[str]

    @property
    def title(self) -> str:
        return _titled(self.name)


class Listed(NamedTuple):
    """A table of the rulebook."""

    title: str
    heads: list[str]
    rows: list[list[str]]


def _titled(name: str) -> str:
    return spoken(name).capitalize()


def _listed(table: Table) -> Listed:
    rows = [[key, *(_plain(x and x[1]) for x in row)] for key, row in table.rows.items()]
    rest = [[f"and {len(rows) - MOST_ROWS:,} more"]] if len(rows) > MOST_ROWS else []
    return Listed(_titled(table.name), ["", *map(spoken, table.columns)], rows[:MOST_ROWS] + rest)


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def rulebook(rules: Game | type[Game]) -> Rulebook:
    """Write the rules out, with the current value of each parameter.

    >>> "a 1 loses it" in rulebook(Pig).markdown
    True
    """
    return Rulebook(as_rules(rules))


class Rulebook:
    """Has `markdown` and `html`; can `save` either, and `diff` against other rules."""

    def __init__(self, rules: Game) -> None:
        game = type(rules)
        self.rules, self.title = rules, game_title(rules)
        docs = (
            owner.__doc__ for owner in game.__mro__ if owner is not Game and owner is not object
        )
        self.introduction = self._paragraphs(next(filter(None, docs), ""))
        self.clauses = []
        for name, method in clauses(rules).items():
            paragraphs = self._paragraphs(method.__doc__ or "")
            assumed = [p.removeprefix(ASSUMED).strip() for p in paragraphs if p.startswith(ASSUMED)]
            self.clauses.append(
                Clause(name, [p for p in paragraphs if not p.startswith(ASSUMED)], assumed)
            )
        self._set_out = tables(rules)
        below = {table.name: "see its table" for table in self._set_out}
        self.parameters = [
            (name, below.get(name) or self._worded(name), param.doc)
            for name, param in parameters(game).items()
        ]

    @cached_property
    def tables(self) -> list[Listed]:
        """The parameters that are tables, and then any other cards."""
        found = [_listed(table) for table in self._set_out]
        for name, cards in decks(self.rules).items():
            if all(map(playing_card, cards)):
                found.append(Listed(_titled(name), [], [[f"{len(cards)} playing cards"]]))
            elif table := table_of(name, tuple(cards)):
                found.append(_listed(table))
        return found

    def _paragraphs(self, doc: str) -> list[str]:
        """Fill in `{name}`, where it names a parameter or a part. Leave other braces alone."""

        def fill(found: re.Match[str]) -> str:
            if found[1].partition(".")[0] in param_values(self.rules):
                with contextlib.suppress(ParameterError):
                    return self._worded(found[1], found[2] or "")
            return found[0]

        text = re.sub(PLACEHOLDER, fill, inspect.cleandoc(doc))
        return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]

    def _worded(self, name: str, form: str = "") -> str:
        value: Any = setting(self.rules, name)
        value = list(value) if type(value) is tuple else value
        if isinstance(value, bool):
            return "yes" if value else "no"
        try:
            return f"{Wording(self.rules).format_field(value, form):.300}"
        except (ValueError, TypeError):
            return f"{value!s:.300}"

    @property
    def markdown(self) -> str:
        parts = [f"# {_literal(self.title)}", *map(_literal, self.introduction)]
        for number, clause in enumerate(self.clauses, 1):
            parts += [f"## {number}. {_literal(clause.title)}", *map(_literal, clause.text)]
            parts += [f"> *{ASSUMED}* {_literal(guess)}" for guess in clause.assumed]
        rows = (
            f"| `{name}` | {_literal(value)} | {_literal(doc)} |"
            for name, value, doc in self.parameters
        )
        table = "\n".join(["| Parameter | Value | Meaning |", "|---|---|---|", *rows])
        if self.parameters:
            parts += ["## Parameters", table]
        for title, heads, cells in self.tables:
            lines = [f"| {' | '.join(map(_literal, row))} |" for row in [heads, *cells]]
            lines.insert(1, "|---" * len(heads) + "|")
            parts += [f"## {_literal(title)}", "\n".join(lines) if heads else cells[0][0]]
        return "\n\n".join(parts) + "\n"

    @property
    def html(self) -> str:
        return page("page", title=self.title, body=shown(self))

    def save(self, path: StrPath) -> None:
        """Write a .md or an .html file."""
        if (suffix := Path(path).suffix.lower()) not in (".md", ".html"):
            raise ParameterError(unknown("rulebook format", suffix, [".md", ".html"]))
        write_text(path, self.markdown if suffix == ".md" else self.html)

    def diff(self, other: Game | type[Game]) -> Changes:
        """Show what other rules change: the wording, the parameters, and the code of a clause."""
        theirs = rulebook(other)
        old, new = self._entries(), theirs._entries()
        before, after = (
            {k: inspect.unwrap(m).__code__ for k, m in clauses(b.rules).items()}
            for b in (self, theirs)
        )
        for clause in theirs.clauses:
            if (
                old.get(clause.title) == new[clause.title]
                and before[clause.name] != after[clause.name]
            ):
                new[clause.title] += " (Its code has changed, but not its wording.)"
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        return Changes((key, old.get(key, ""), new.get(key, "")) for key in keys)

    def _entries(self) -> dict[str, str]:
        entries = {"About": " ".join(self.introduction)}
        for clause in self.clauses:
            entries[clause.title] = " ".join(
                [*clause.text, *(f"{ASSUMED} {g}" for g in clause.assumed)]
            )
        found = (cell for table in self._set_out for row in table.rows.values() for cell in row)
        entries |= {name: _plain(value) for name, value in filter(None, found)}
        return entries | {name: value for name, value, _ in self.parameters}

    def __repr__(self) -> str:
        return self.markdown

    def _repr_html_(self) -> str:
        return page("rulebook", book=self, marked=None)


class Changes(list[tuple[str, str, str]]):
    """Each thing that differs between two rulebooks: its title, its old text and its new."""

    def __repr__(self) -> str:
        lines = (f"{title}\n- {old}\n+ {new}" for title, old, new in self)
        return "\n\n".join(lines) or "The rulebooks are the same."

    def _repr_html_(self) -> str:
        entries = [(title, _pieces(old, new)) for title, old, new in self]
        return str(html("common.changes", entries))


def _pieces(old: str, new: str) -> Iterator[tuple[bool, str, str]]:
    """Cut two texts into stretches of words: whether each is the same, its old text and its new."""
    a, b = old.split(), new.split()
    for kind, i, j, k, m in difflib.SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        yield kind == "equal", " ".join(a[i:j]), " ".join(b[k:m])


def _literal(text: str) -> str:
    """Keep text as text in Markdown, on one line."""
    inline = r"[\\<>|*\[\]&`~$]|(?<![^\W_])_|_(?![^\W_])|#(?=#*$)"
    text = re.sub(inline, r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=#]))", r"\1\\", text)
