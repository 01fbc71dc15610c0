"""A review's results, as text, in a notebook, and as one page to send to a co-designer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from playground.engine.game import Game
from playground.files import StrPath, write_text
from playground.lab.data.bars import BLUE, GREY, bars
from playground.lab.playtest import Playtest
from playground.lab.review.findings import CAUTIONS, TITLES, Finding, Passed, Unchecked
from playground.markup import page
from playground.words import counted


class Review:
    """`findings`, gravest first; what was found `healthy`; and what stayed `unchecked`."""

    def __init__(
        self,
        rules: Game,
        samples: list[Playtest],
        verdicts: Sequence[Finding | Passed | Unchecked],
        finished: bool = True,
    ) -> None:
        self.rules, self.samples, self._finished = rules, samples, finished
        self.findings = sorted(
            (v for v in verdicts if isinstance(v, Finding)), key=lambda f: -f.severity
        )
        self.healthy = {v.kind: v.sentence for v in verdicts if isinstance(v, Passed)}
        self.unchecked = {v.kind: v.sentence for v in verdicts if isinstance(v, Unchecked)}

    @property
    def cautions(self) -> list[str]:
        """Why it may have missed something, or be wrong: bots too weak, or games too alike."""
        return [self.unchecked[kind] for kind in CAUTIONS if kind in self.unchecked]

    def save(self, path: StrPath) -> None:
        """Write one HTML page, with charts and narrated examples, that needs nothing else."""
        from playground.drawing.chart import Chart, plain

        lengths = Chart(height=2.6)
        axes = lengths.panel("How long games last", "turns")
        turns = [sample._games.turns for sample in self.samples]
        bins = range(0, max(map(max, turns)) + 3, 1 + max(map(max, turns)) // 50)
        for sample, values, colour in zip(self.samples, turns, (GREY, BLUE), strict=False):
            axes.hist(values, bins, density=True, alpha=0.6, color=colour, label=plain(sample.bots))
        axes.set_yticks([])
        axes.legend(frameon=False, fontsize=8.5)
        title = f"Design review: {type(self.rules).__name__}"
        drawn = Markup(lengths.image("A histogram of the games' lengths"))
        write_text(path, _page("review", self, title=title, lengths=drawn, examples=True))

    def __repr__(self) -> str:
        lines = [
            f"Review of {self.rules!r}: {_count(self)}",
            *(f"Careful: {x}" for x in self.cautions),
        ]
        lines += [f"{number}. {finding!r}" for number, finding in enumerate(self.findings, 1)]
        for title, verdicts in (("Healthy", self.healthy), ("Not checked", _unchecked(self))):
            if verdicts:
                lines += [f"{title}:", *(f"  {kind}: {text}" for kind, text in verdicts.items())]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return _page("review-summary", self)


def summary_with_buttons(review: Review) -> Markup:
    return Markup(_page("review-summary", review, buttons=True))


def _count(review: Review) -> str:
    count = counted(len(review.findings), "finding") if review.findings else "no findings"
    return count if review._finished else f"{count} so far"


def _unchecked(review: Review) -> dict[str, str]:
    return {kind: text for kind, text in review.unchecked.items() if kind not in CAUTIONS}


def _page(template: str, review: Review, **values: Any) -> str:
    values = {"buttons": False, "examples": False, "unchecked": _unchecked(review), **values}
    return page(template, review=review, count=_count(review), titles=TITLES, bars=bars, **values)
