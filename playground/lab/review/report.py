"""A review's results, as text, in a notebook, and as one page to send to a co-designer."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from playground.drawing.display import match_html
from playground.engine.files import StrPath, write_text
from playground.engine.game import Game
from playground.lab import tables
from playground.lab.playtest import Playtest
from playground.lab.review.findings import TITLES, Finding, Passed, Unchecked

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Review:
    """`findings`, gravest first; what was found `healthy`; and what stayed `unchecked`."""

    def __init__(
        self, rules: Game, samples: list[Playtest], verdicts: Sequence[Finding | Passed | Unchecked]
    ) -> None:
        self.rules, self.samples = rules, samples
        self.findings = sorted(
            (v for v in verdicts if isinstance(v, Finding)), key=lambda f: -f.severity
        )
        self.healthy = {v.kind: v.sentence for v in verdicts if isinstance(v, Passed)}
        self.unchecked = {v.kind: v.sentence for v in verdicts if isinstance(v, Unchecked)}

    def save(self, path: StrPath) -> None:
        """Write one HTML page, with charts and narrated examples, that needs nothing else."""
        from playground.drawing.chart import Chart, plain

        lengths = Chart(height=2.6)
        axes = lengths.panel("How long games last", "turns")
        turns = [sample._games.turns for sample in self.samples]
        bins = range(0, max(map(max, turns)) + 3, 1 + max(map(max, turns)) // 50)
        for sample, values, colour in zip(
            self.samples, turns, (tables.GREY, tables.BLUE), strict=False
        ):
            axes.hist(values, bins, density=True, alpha=0.6, color=colour, label=plain(sample.bots))
        axes.set_yticks([])
        axes.legend(frameon=False, fontsize=8.5)
        page = self._render(
            "page.html.jinja",
            examples=[Markup(match_html(finding.match)) for finding in self.findings],
            overviews=[Markup(sample._repr_html_()) for sample in self.samples],
            lengths=Markup(lengths.image("A histogram of the games' lengths")),
        )
        write_text(path, page)

    def __repr__(self) -> str:
        lines = [f"Review of {self.rules!r}: {self._count}"]
        lines += [f"{number}. {finding!r}" for number, finding in enumerate(self.findings, 1)]
        for title, verdicts in (("Healthy", self.healthy), ("Not checked", self.unchecked)):
            lines += [f"{title}:"] * bool(verdicts) + [
                f"  {k}: {text}" for k, text in verdicts.items()
            ]
        return "\n".join(lines)

    def _repr_html_(self, buttons: bool = False) -> str:
        return self._render("summary.html.jinja", buttons=buttons)

    @property
    def _count(self) -> str:
        count = len(self.findings)
        return f"{count or 'no'} finding{'s' * (count != 1)}"

    def _render(self, template: str, **values: Any) -> str:
        def figure(estimate: Any) -> Markup:
            return Markup(tables.figure(estimate))

        def bar(estimate: Any) -> Markup:
            return Markup("" if estimate.is_change else tables.bars([estimate], tables.BLUE))

        return _PAGES.get_template(template).render(
            review=self, titles=TITLES, figure=figure, bar=bar, **values
        )
