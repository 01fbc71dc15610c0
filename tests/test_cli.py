import json

import nbformat
import pytest

import playground as pg
from playground.cli import main
from playground.games import Schlaflu

COIN = """
import playground as pg

class Coin(pg.Game):
    bias = pg.Param(50, low=0, high=100)

    def turn(self, player):
        print("noise")
        self.end("tossed", [int(self.roll(100) > self.bias)])
"""
NIM = """
import playground as pg

class Nim(pg.Game):
    def setup(self):
        self.left = 5

    def turn(self, player):
        self.left -= self.choose(player, [1, 2])
        if self.left <= 0:
            self.end("taken", [player])
"""
NO_FOLDER = "playground: There is no folder for nowhere/bot.json.\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "coin.py").write_text(COIN)

    def ran(line):
        status, output = main(line.split()), capsys.readouterr()
        return status, json.loads(
            output.out
        ) if "--json" in line and output.out else output.out or output.err

    return ran


def test_a_bot_is_trained_saved_and_seated(run, tmp_path):
    (tmp_path / "nim.py").write_text(NIM)
    status, told = run("train nim.py --effort 0.004 --workers 1 --save bot.json --json")
    assert (status, told["strength"]["random"]["value"] > 0.5) == (0, True)
    played = run("playtest nim.py --games 50 --bots bot.json,random --json")[1]
    assert played["figures"]["wins_0"]["value"] > 0.7
    status, told = run("train coin.py --start bot.json")
    assert (status, "cannot play Coin" in told) == (2, True)
    assert run("train nim.py --save nim.py")[0] == 2
    assert run("train nim.py --save nowhere/bot.json") == (2, NO_FOLDER)


def test_list(run):
    assert [game["name"] for game in run("list --json")[1]] == pg.games.__all__
    assert "star_points=4" in run("list schlaflu")[1]


def test_playtest(run):
    status, data = run(
        "playtest schlaflu --preset playable --set board=grid5 --set collet_loop=true "
        "--games 20 --json"
    )
    direct = pg.playtest(Schlaflu.preset("playable", board="grid5", collet_loop=True), 20)
    assert (status, data["figures"]["turns"]["value"]) == (0, direct.mean("turns").value)
    assert (
        run("playtest coin.py:Coin --set bias=100 --games 5 --json")[1]["figures"]["wins_0"][
            "value"
        ]
        == 1
    )


def test_review(run, tmp_path):
    status, data = run(
        "review coin.py --set bias=90 --effort 0.1 --strict --json --html r.html --workers 1"
    )
    assert (status, "seat_advantage" in [finding["kind"] for finding in data["findings"]]) == (
        3,
        True,
    )
    assert "Design review: Coin" in (tmp_path / "r.html").read_text("utf-8")


def test_replay(run):
    match = pg.Match(Schlaflu(board="grid5")).play_all(["a1", "e5"] * 4)
    match.save("game.json")
    assert run("replay game.json") == (0, match.story() + "\n")
    assert "+9" in run("replay game.json schlaflu --set star_points=9 --json")[1]["story"][-1]
    assert run("replay game.json --set cell_capacity=3")[0] == 1


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("playtest shlaflu", 2, "Did you mean 'Schlaflu'"),
        ("playtest schlaflu --set cells=3", 2, "from 10 to 60"),
        ("playtest schlaflu --set cells", 2, "NAME=VALUE"),
        ("playtest coin.py:Con", 2, "Did you mean 'Coin'"),
        ("serve none.py:Coin", 2, "no file none.py"),
        ("replay none.json", 1, "Cannot read none.json"),
        ("new ...", 2, "a name of its own"),
    ],
)
def test_errors_have_a_cause_and_an_exit_code(run, line, status, words):
    found, output = run(line)
    assert (found, words in output) == (status, True)


@pytest.mark.parametrize("template", ["dice", "cards", "board"])
def test_new_writes_a_sound_game_and_never_overwrites(run, template):
    assert run(f"new dragon-race --template {template}")[0] == 0
    cells = [
        cell for cell in nbformat.read("dragon-race.ipynb", 4).cells if cell.cell_type == "code"
    ]
    scope = {"__name__": "__main__"}
    exec(cells[0].source, scope)
    assert pg.check(scope["DragonRace"], games=3) is None
    assert run("playtest dragon-race.ipynb --games 3 --json")[1]["game"] == "DragonRace"
    assert run("new dragon-race")[0] == 1


@pytest.mark.parametrize(
    "first",
    [
        "%matplotlib inline\nfiles = !touch touched\nif files:\n    !touch touched",
        "%%html\n<b>My game</b>",
        "%%writefile touched\nwords",
        "display('hello')\nlen?",
        "import asyncio\nawait asyncio.sleep(0)",
        "%%time\nBIAS = 7",
        "%%capture\n%time BIAS = 7",
    ],
)
def test_a_notebook_is_read_as_jupyter_runs_it_but_for_what_reaches_outside(run, first, tmp_path):
    source = COIN.replace("Param(50", "Param(BIAS" if "BIAS" in first else "Param(7")
    cells = [*map(nbformat.v4.new_code_cell, (first, source, "1 / 0"))]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "coin.ipynb")
    status, output = run("list coin.ipynb:Coin")
    assert (status, "bias=7" in output, (tmp_path / "touched").exists()) == (0, True, False)


def test_a_notebook_that_fails_is_shown_at_its_line(run):
    cells = [*map(nbformat.v4.new_code_cell, ("size = 1 / 0", COIN))]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "coin.ipynb")
    status, output = run("list coin.ipynb")
    assert (status, "size = 1 / 0" in output) == (1, True)
