"""How good a trained bot is, measured on seeds that played no part in its training."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scipy.special import stdtrit

from playground.bots.greedy import greedy_bot
from playground.bots.learning.learners.learner import Player
from playground.bots.search.bot import SearchBot
from playground.bots.seating import Bot, bot_name
from playground.engine.errors import PlayError
from playground.lab.data.bars import bars
from playground.lab.data.estimates import Estimate, share
from playground.lab.training.gym import ENOUGH, RANDOM, Gap, Gym, difference
from playground.lab.training.practice import Entrant, Outsider
from playground.markup import html
from playground.words import joined

EARLIER, OWN_TEAM = "earlier self", "itself"
SHARES = {"random": 0.02, EARLIER: 0.025, "greedy": 0.03, "search": 0.03}  # Of the budget.
FEWEST_GAMES, MOST_GAMES = 4, 2000
OUTCOMES = {1: "it plays better", 0: "too close to call", -1: "it plays worse"}


class Row(NamedTuple):
    """How the bot did beside another. With no `wins`, that one was too slow to measure."""

    name: str
    title: str
    wins: Estimate | None
    edge: int = 0  # 1 if the trained bot is clearly better, by wins and leads; -1 if clearly worse.


class Strength(Mapping[str, Estimate]):
    """A trained bot's share of wins against a table of "random", "greedy", "search" and so on.

    If all play `together`, each figure is the wins of a team of that bot, "itself" among them.
    """

    def __init__(self, rows: Sequence[Row], sides: int, note: str = "") -> None:
        self.rows, self.sides, self.note = tuple(rows), sides, note
        self._wins = {row.name: row.wins for row in rows if row.wins is not None}
        self._edges = {row.name: row.edge for row in rows if row.wins is not None}

    def __getitem__(self, name: str) -> Estimate:
        return self._wins[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._wins)

    def __len__(self) -> int:
        return len(self._wins)

    @property
    def together(self) -> bool:
        return self.sides == 1

    @property
    def failed(self) -> bool:
        """Whether it was measured, and is not clearly better than random play."""
        return self._edges.get("random", 1) < 1

    @property
    def improving(self) -> bool:
        """Whether it is clearly better than it was halfway through its training."""
        return self._edges.get(EARLIER) == 1

    @property
    def verdict(self) -> str:
        if "random" not in self:
            return self.note or "Its strength was not measured."
        if self.failed and (games := self["random"].games) < ENOUGH:
            said = [f"Training may have failed: {games} games against random play were too few."]
        elif self.failed:
            said = [
                "Training failed: it is not clearly better than random play. Either choices "
                "matter little in this game, or it needs more effort, or a score to guide it."
            ]
        else:
            beaten = [row.title for row in self.rows if row.edge > 0 and row.name != EARLIER]
            said = [f"It plays better than {joined(beaten)}."]
        if better := [row.title for row in self.rows if row.edge < 0]:
            said.append(f"It plays worse than {joined(better)}.")
        if self.together and not self[OWN_TEAM].value:
            said.append("It never won.")
        if self.improving:
            said.append("It was still improving: more effort should give a better bot.")
        elif self._edges.get(EARLIER) == 0 and self[EARLIER].games < ENOUGH:
            said.append("Too few games were played to tell whether it was still improving.")
        elif self._edges.get(EARLIER) == 0:
            said.append("The second half of its training made no clear difference.")
        return " ".join([*said, self.note]).strip()

    @property
    def heading(self) -> str:
        if self.together:
            return "How often each bot wins, when it takes every seat"
        return f"How often it wins, from each seat in turn. A fair share is {1 / self.sides:.0%}"

    def _label(self, row: Row) -> str:
        return row.title if self.together else f"against {row.title}"

    def _remark(self, row: Row) -> str:
        if row.wins is None:
            return "too slow to measure here: try pg.tournament"
        if row.name == OWN_TEAM:
            return ""
        if not row.edge and row.wins.games < ENOUGH:
            return "too few games to call"
        if self.together:
            return OUTCOMES[row.edge].replace("it plays", "the trained bot plays")
        by_score = row.edge * (row.wins.value - 1 / self.sides) < 0
        return OUTCOMES[row.edge] + (", counting the score" if by_score else "")

    def __repr__(self) -> str:
        lines = [self.verdict, f"{self.heading}:"] if self.rows else [self.verdict]
        for row in self.rows:
            parts = [] if row.wins is None else [repr(row.wins)]
            lines.append(
                f"  {self._label(row)}: {', '.join(filter(None, [*parts, self._remark(row)]))}"
            )
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = [
            [
                self._label(row),
                html("lab.figure", row.wins),
                "" if row.wins is None else bars([row.wins]),
                "" if row.wins is None else f"{row.wins.games:,} games",
                self._remark(row),
            ]
            for row in self.rows
        ]
        return str(html("lab.strength", self, rows))


class Examiner:
    """Measures a player a row at a time, so that an interrupt keeps the `rows` so far."""

    def __init__(self, gym: Gym, player: Player) -> None:
        self.gym, self.player = gym, player
        self.rows: list[Row] = []
        self._own: list[float] = []  # The merits of its own team, if all play together.

    def examine(self, progress: tuple[Player, Player], against: Entrant | None, title: str) -> None:
        gym = self.gym
        if gym.aims.together:
            episodes = gym.sample(self.player, None, self._work(EARLIER), 12, MOST_GAMES)
            self._own = gym.gaps(episodes)
            self.rows.append(Row(OWN_TEAM, "the trained bot", share(gym.wins(episodes))))
        self._measure("random", "random play", RANDOM, least=12)
        if not (first := self.rows[-1]).edge and first.wins and first.wins.games < ENOUGH:
            self.rows.pop()  # It would be called a failure for want of games.
            self._measure("random", "random play", RANDOM, least=ENOUGH)
        now, earlier = progress
        if now is self.player or gym.aims.together:
            self._measure(EARLIER, "its earlier self", earlier)
        else:
            self._measure(EARLIER, "its earlier self, neither searching", earlier, player=now)
        if against is not None:
            self._measure("against", title, against)
        self._try("greedy", "the greedy bot", greedy_bot)
        self._try("search", "search", SearchBot())

    def _try(self, name: str, title: str, bot: Bot) -> None:
        """Measure against a bot that imagines, if a few games can be afforded."""
        gym, players = self.gym, self.gym.rules.players
        moves = gym.moves * (1 if gym.aims.together else (players - 1) / players)
        each = self._work(name) / moves  # What a decision may cost, if one game is played.
        try:
            if each / FEWEST_GAMES > gym.prices.imagining:
                rival = self._search(each) if name == "search" else gym.outsider(bot)
                if rival.price * FEWEST_GAMES <= each:
                    title = bot_name(rival.bot) if name == "search" else title
                    return self._measure(name, title, rival)
            self.rows.append(Row(name, title, None))
        except PlayError:  # The rules broke in a world that this bot imagined: no fault of ours.
            self.rows.append(Row(name, title, None))
        return None

    def _search(self, each: float) -> Outsider:
        """Give the largest search that leaves enough games, or else a very small one."""
        unit = self.gym.outsider(SearchBot(2)).price / 2
        for simulations in (100, 50, 25):
            if 20 * simulations * unit <= each:
                return Outsider(SearchBot(simulations), simulations * unit)
        return self.gym.outsider(SearchBot(10, horizon=2 * self.gym.rules.players))

    def _measure(
        self,
        name: str,
        title: str,
        rival: Entrant,
        least: int = FEWEST_GAMES,
        player: Player | None = None,
    ) -> None:
        gym = self.gym
        pupil, others = (rival, None) if gym.aims.together else (player or self.player, rival)
        episodes = gym.sample(pupil, others, self._work(name), least, MOST_GAMES)
        gaps = gym.gaps(episodes)
        gap = difference(self._own, gaps) if gym.aims.together else Gap.of(gaps)
        level = 0.995 if name == "random" else 0.975  # Success is not claimed lightly.
        edge = gap.sign(float(stdtrit(len(gaps) - 1, level))) if len(gaps) > 5 else 0
        self.rows.append(Row(name, title, share(gym.wins(episodes)), edge))

    def _work(self, name: str) -> float:
        return SHARES.get(name, SHARES[EARLIER]) * self.gym.budget
