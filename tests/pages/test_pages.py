import json
import re

import pytest
from markdown_it import MarkdownIt

import playground as pg
from playground import games
from playground.games import Schlaflu
from playground.pages.display import picture
from tests.hands import control, panel, press, text
from tests.toys import Hoard, Pig, game


def exported(match, path, viewer=None):
    match.export(path, viewer)
    return path.read_text("utf-8")


def test_a_seats_page_is_the_same_whatever_the_others_hold(tmp_path):
    matches = [pg.Match(Hoard, seed) for seed in range(200)]
    alike = [
        m.note(f"P2 holds {m.state.hands[1]}") for m in matches if m.labels == matches[0].labels
    ]
    alike = [match.play(match.labels[0]) for match in alike[:3]]
    assert len({exported(match, tmp_path / "seat.html", 0) for match in alike}) == 1
    assert len({exported(match, tmp_path / "all.html") for match in alike}) == 3


def test_a_page_keeps_text_as_text_and_needs_nothing_else(tmp_path):
    class Named(Pig):
        names = ("</script><script>alert(1)", "B")

    page = exported(pg.Match(Named(target=10)).note("<i>").finish(), tmp_path / "game.html")
    assert (page.count("<script"), page.count("</script"), page.count("<i>")) == (1, 1, 0)
    assert "src=" not in page


def test_branches_and_their_notes_are_saved(tmp_path):
    start, path = pg.Match(Pig).play("hold").note("Timid"), tmp_path / "game.json"
    start.play("roll").save(path, [start.play("hold").note("Again!"), pg.Match(Pig(target=20), 5)])
    pg.load(path, Pig).play("hold").save(path)
    first, second = pg.load(path, Pig).branches
    assert (first.moves, dict(first.notes)) == (("hold", "hold"), {1: "Timid", 2: "Again!"})
    assert (second.rules, second.seed) == (Pig(target=20), 5)


def test_a_record_under_changed_rules_says_where_it_parts_and_is_kept(tmp_path):
    path = tmp_path / "game.json"
    pg.Match(Schlaflu(board="grid5")).play_all(["a1", "e5"] * 4).save(path)
    before = path.read_bytes()
    with pytest.raises(pg.RecordError, match="parts from these rules at move 7 of 8"):
        pg.load(path, Schlaflu(board="grid5", cell_capacity=3))
    assert path.read_bytes() == before


class Toll(pg.Game):
    """Cross the <bridge>."""

    fee = pg.Param(2, low=0, high=9, doc="Coins | each")

    def turn(self, player):
        self.pay(player)

    @pg.rule
    def pay(self, player):
        """Pay {fee} coins, from {a, b}.

        Assumed: trolls too.
        """
        self.say("{player} pays {fee}.", fee=self.fee)
        self.choose(player, ["on", "back"])


def test_a_rulebook_follows_the_parameters_and_marks_what_is_assumed(tmp_path):
    book = pg.rulebook(Toll(fee=5))
    assert "## 1. Pay\n\nPay 5 coins, from {a, b}.\n\n> *Assumed:* trolls too." in book.markdown
    assert "| `fee` | 5 | Coins \\| each |" in book.markdown
    book.save(tmp_path / "rules.html")
    assert "Cross the &lt;bridge&gt;." in (tmp_path / "rules.html").read_text("utf-8")


def test_two_rule_sets_show_as_a_diff():
    class Quiet(Toll):
        @pg.rule
        def pay(self, player):
            """Pay {fee} coins, from {a, b}.

            Assumed: trolls too.
            """

    changes = pg.rulebook(Toll).diff(Toll(fee=3))
    assert [title for title, _, _ in changes] == ["Pay", "fee"]
    assert ">2</del> <ins><b>3</b>" in changes._repr_html_()
    assert "Its code has changed" in repr(pg.rulebook(Toll).diff(Quiet))
    assert not pg.rulebook(Toll).diff(Toll)


@pytest.mark.parametrize("name", games.__all__)
def test_each_bundled_game_has_a_whole_rulebook(name):
    book = pg.rulebook(getattr(games, name))
    assert all(clause.text and "{" not in " ".join(clause.text) for clause in book.clauses)
    assert any(clause.assumed for clause in book.clauses)


def test_the_workbench_links_lines_to_clauses_and_keeps_notes(tmp_path):
    bench = pg.workbench(Toll, seats=["person", "person"])
    press(bench, "story", "action", 0)
    assert 'class="pg-marked"' in panel(bench, "rulebook").html
    assert panel(bench, "area-lab").titles[panel(bench, "area-lab").selected_index] == "Rulebook"
    bench.match = bench.match.play("on").play("on")
    control(bench, "First move").click()
    control(bench, "Note").value = "Too dear?"
    press(bench, "moves", "option", 1)
    control(bench, "File").value = str(tmp_path / "toll")
    control(bench, "Save").click()
    again = pg.workbench(pg.load(tmp_path / "toll.json", Toll), seats=["person", "person"])
    control(again, "Line").value = 1
    control(again, "First move").click()
    assert (len(control(again, "Line").options), text(again, "notice")) == (2, "Note: Too dear?")
    for widget in (bench, again):
        widget.close()


def test_the_workbench_checks_the_rules_on_opening():
    class Idle(Toll):
        unused = pg.Param(1)

    bench = pg.workbench(Idle)
    assert "Nothing reads the parameter unused" in text(bench, "alerts")
    assert isinstance(bench.mistake, pg.RulesError)
    bench.close()


@pytest.mark.parametrize(
    "text",
    [
        "# of cards",
        "- 1 each",
        "+ 2",
        "1. then",
        "2) or",
        "---",
        "~~no~~ `x` _y_",
        "a #",
        "a\nb | c",
        "```",
    ],
)
def test_text_stays_text_in_markdown(text):
    def clause(self):
        pass

    clause.__doc__ = text
    toy = game(clause, clause=pg.rule(text)(clause), size=pg.Param(text, doc=text))
    page = MarkdownIt().enable(["table", "strikethrough"]).render(pg.rulebook(toy).markdown)
    words = " ".join(text.split())
    assert f"<p>{words}</p>" in page
    assert f"<td>{words}</td>\n<td>{words}</td>" in page


def test_a_page_has_the_picture_of_each_move(tmp_path):
    match = pg.Match(Hoard, seed=2).finish()
    match.export(path := tmp_path / "page.html")
    pieces, frames = map(
        json.loads, re.findall(r"(?:pieces|frames) = (.*);", path.read_text("utf-8"))
    )
    pasts = [match.at(move).view() for move in range(len(match.moves) + 1)]
    drawn = ["".join(pieces[n] for n in frame) for frame in frames]
    assert drawn == [picture(view).svg() for view in pasts]
