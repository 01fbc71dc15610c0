"""`pg.people`: people's games of one version, beside the bots'."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from playground.bots.names import Bots, default_bot
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules, seat_name
from playground.files import StrPath
from playground.lab.data import estimates, statistics
from playground.lab.data.estimates import Estimate
from playground.lab.data.export import Tabled
from playground.lab.ledger.tally import Tally
from playground.lab.options import names_for, titles
from playground.lab.playtest import Playtest, play, trial
from playground.lab.running.runner import Runner
from playground.lab.running.workers import Executors
from playground.markup import html
from playground.match import Match
from playground.players import choices
from playground.players.logbook import journal_store
from playground.players.pace import minutes_for, typical
from playground.rooms.journal.plays import KeptPlay, read_plays
from playground.rooms.journal.store import Store
from playground.rooms.plays import Message
from playground.rooms.versions import Code
from playground.words import counted

if TYPE_CHECKING:
    import pandas as pd

MOST_OPTIONS, MOST_HESITATIONS = 12, 5


def people(
    rules: Game | type[Game],
    games: int = 200,
    bots: Bots | None = None,
    seed: int = 0,
    journal: StrPath | bool = True,
    workers: int | None = None,
    executor: Executors = None,
) -> People:
    """Set the games that people played under these rules beside so many `games` of bots."""
    rules = as_rules(rules)
    store, runner = journal_store(journal), Runner(seed, workers, executor)
    table = trial(rules, bots or default_bot(type(rules), quick=True), runner=runner)
    (results,) = play(runner, [replace(table, note_taker=Tally)], games)
    return People(results, store)


class Pair(NamedTuple):
    figure: str
    people: Estimate | None
    bots: Estimate | None

    @property
    def differs(self) -> bool:
        a, b = self.people, self.bots
        return bool(a and b and (a.low > b.high or a.high < b.low))


class People(Tabled):
    """Their `games`; a `table` beside the bots' `results`; `hesitations`; and the `minutes`."""

    def __init__(self, results: Playtest, store: Store) -> None:
        self.results, self.rules, self._store = results, results.rules, store
        game = type(self.rules)
        plays, version = read_plays(store, game.__name__), Code(game).version(self.rules).key
        self._plays = [x for x in plays if x.version == version and x.outcome.people]
        self._over = [x for x in self._plays if x.outcome.is_over]
        self._elsewhere = sum(x.version != version for x in plays)
        self.minutes = minutes_for(results.mean("turns"), plays)
        matches = ((x.match(self.rules), x.play) for x in self._plays)
        self._timed = [choices.Timed(match, each) for match, each in matches if match]
        self._titles = titles((t.kind, t.prompt) for x in self._timed for t in x.thoughts)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row a game, finished or not, with its `ratings`, `remarks` and flagged `moments`."""
        import pandas as pd

        rows = [
            (
                *(x.time, x.kind, x.outcome.is_over, x.outcome.turns, x.play.elapsed / 60 or None),
                *(tuple(x.outcome.winners), tuple(x.outcome.people)),
                [rating for _, rating, _ in x.play.ratings if rating],
                [remark for *_, remark in x.play.ratings if remark],
                x.play.flags,
                dict(x.play.thinking),
            )
            for x in self._plays
        ]
        names = "time kind over turns minutes winners people ratings remarks moments thinking"
        return pd.DataFrame(rows, columns=names.split())

    def match(self, row: int) -> Match | None:
        """Open a row of `games`. One on paper has no record."""
        return self._kept(row).match(self.rules)

    def messages(self, row: int, seat: int | None = None) -> list[Message]:
        """Give the messages of a game that a seat could read; with no seat, the public ones."""
        return [message for message in self._kept(row).play.messages if message.is_for(seat)]

    def forget(self, row: int) -> None:
        """Take a row of `games` out of the journal, for good. Then call `pg.people` again."""
        with self._store.writing() as db:
            db.execute("DELETE FROM plays WHERE key = ?", (self._kept(row).play.key,))

    def _kept(self, row: int) -> KeptPlay:
        if not -len(self._plays) <= row < len(self._plays):
            raise ParameterError(f"There is no row {row} in `games`, which has {len(self._plays)}.")
        return self._plays[row]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a `figure`: lengths, wins, and how often each option is taken when offered."""
        import pandas as pd

        rows: list[dict[str, Any]] = []
        for pair in (*self._outcomes, *self._options):
            rows.append({"figure": pair.figure})
            for who, found in (("people", pair.people), ("bots", pair.bots)):
                if found:
                    rows[-1] |= {
                        who: found.value,
                        f"{who}_low": found.low,
                        f"{who}_high": found.high,
                    }
        return pd.DataFrame(rows)

    @cached_property
    def hesitations(self) -> pd.DataFrame:
        """A row a kind of `decision`, the slowest first: its `usual` and `longest` seconds."""
        import pandas as pd

        return pd.DataFrame(self._hesitations, columns=[*choices.Hesitation.__annotations__])

    @property
    def _hesitations(self) -> list[choices.Hesitation]:
        return choices.hesitations([t for x in self._timed for t in x.thoughts], self._titles)

    @cached_property
    def _outcomes(self) -> list[Pair]:
        over, results, sides = self._over, self.results, statistics.sides_of(self.results)
        found = [
            Pair("Minutes", typical([x.play.elapsed / 60 for x in over]), None),
            Pair("Turns", typical([x.outcome.turns or 0 for x in over]), results.mean("turns")),
        ]
        for seat in sorted(set(sides.first)):
            bots, wins = (
                statistics.team_wins(results, seat),
                [sides.win(tuple(x.outcome.winners), seat) for x in over],
            )
            found.append(Pair(bots.label, estimates.share(wins) if wins else None, bots.estimate()))
        return found

    @cached_property
    def _options(self) -> list[Pair]:
        own = choices.rates(timed.tallied() for timed in self._timed)
        theirs, names = (
            choices.rates(statistics.notes_of(self.results)),
            names_for(own, self._titles),
        )
        pairs = [Pair(f"Takes {names[x]}", own[x], theirs.get(x)) for x in own]
        return sorted(pairs, key=lambda x: (not x.differs, -(x.people.games if x.people else 0)))

    @property
    def verdict(self) -> str:
        said = []
        if not self._plays:
            said.append(
                "Nobody has played this version yet. Host it, share the screen, or log a game."
            )
        elif clear := [x.figure for x in (*self._outcomes, *self._options) if x.differs]:
            said.append(f"People differ from the bots in: {'; '.join(clear[:4])}.")
        else:
            said.append(f"{counted(len(self._plays), 'game')} cannot yet tell people from bots.")
        if found := self.minutes:
            said.append(f"At their pace, a game takes {found.headline} minutes ({found.interval}).")
        return " ".join(said)

    def _heading(self) -> str:
        kinds = ", ".join(f"{n} {kind}" for kind, n in Counter(x.kind for x in self._plays).items())
        mixed = sum(len(x.outcome.people) < self.rules.players for x in self._over)
        remarks = {
            f"{len(self._plays) - len(self._over)} unfinished": self._plays != self._over,
            f"{mixed} with bots in some seats": mixed,
            f"{self._elsewhere} more under other versions": self._elsewhere,
        }
        about = "; ".join([kinds or "none", *(text for text, holds in remarks.items() if holds)])
        bots = f"{len(self.results):,} of {self.results.bots}"
        return f"{self.rules!r}. People's games: {about}. Beside {bots}."

    def _said(self) -> list[str]:
        said = []
        ratings = [rating for x in self._plays for _, rating, _ in x.play.ratings if rating]
        if ratings:
            said.append(f"Rated {sum(ratings) / len(ratings):.1f} of 5, by {len(ratings)}.")
        for number, each in enumerate(self._plays):
            said += [
                f"Game {number}, {self._who(s)}: “{text}”"
                for s, _, text in each.play.ratings
                if text
            ]
            said += [
                f"Game {number}, turn {turn}, {self._who(s)}: {word}."
                for turn, s, word in each.play.flags
            ]
        return said

    def _who(self, seat: int | None) -> str:
        return "the table" if seat is None else seat_name(self.rules, seat)

    def __repr__(self) -> str:
        def worded(found: Estimate | None) -> str:
            return f"{found.headline} ({found.interval})" if found else "–"

        pairs = [*self._outcomes, *self._options[:MOST_OPTIONS]]
        lines = [f"  {x.figure}: people {worded(x.people)}, bots {worded(x.bots)}" for x in pairs]
        slow = [
            f"Slowest: “{x.decision}”, {x.usual:.0f} s as a rule." for x in self._hesitations[:1]
        ]
        return "\n".join([self._heading(), *lines, *slow, *self._said(), self.verdict])

    def _repr_html_(self) -> str:
        pairs = [*self._outcomes, *self._options[:MOST_OPTIONS]]
        slow = self._hesitations[:MOST_HESITATIONS]
        return str(html("lab.people", self.verdict, self._heading(), pairs, slow, self._said()))
