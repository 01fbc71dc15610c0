"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import playground as pg

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAYGROUND_JOURNAL", str(tmp_path))
    text, scope = page.read_text("utf-8"), {"__name__": "__main__"}
    for example in re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        exec(compile(example, page.name, "exec"), scope)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_two_classics_are_short_and_right():
    text = (ROOT / "docs" / "first-games.md").read_text("utf-8")
    sources = re.findall(
        r"^class (?:TicTacToe|KuhnPoker).*?(?=\n\n\n)", text, re.DOTALL | re.MULTILINE
    )
    scope = {"pg": pg}
    for source, most in zip(sources, (25, 35), strict=True):
        assert len(source.splitlines()) <= most
        exec(source, scope)
    assert pg.Match(scope["TicTacToe"]).play_all([0, 3, 1, 4, 2]).winners == (0,)
    # Between random players, the first seat gains an eighth of a chip a hand.
    chips = pg.playtest(
        scope["KuhnPoker"], 20_000, measures={"chips": lambda state: state.chips[0]}
    )
    assert chips.mean("chips").value == pytest.approx(1 / 8, abs=0.035)
