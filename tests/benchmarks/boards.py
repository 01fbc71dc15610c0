import statistics
import tempfile
from pathlib import Path

import pandas as pd
import pytest

import playground as pg
from playground import boards
from playground.sheets.writing import csv_text
from tests.benchmarks.harness import benchmark, seconds
from tests.widgets.test_studio import Hand


@benchmark("A 1,000-cell board, all six analyses drawn", "s", at_most=3)
def analysing():
    assert boards.analyse("grid5")._repr_html_()  # Loads the libraries.
    kinds = {"potatoes": boards.potato_board(1000), "grid": boards.square_board(40, 25)}
    times = {
        k: seconds(lambda b=board: boards.analyse(b)._repr_html_()) for k, board in kinds.items()
    }
    return max(times.values()), ", ".join(f"{kind} {time:.2f} s" for kind, time in times.items())


def editing(board):
    """Time each kind of edit, from the stroke to the new picture, with the journal on."""
    with tempfile.TemporaryDirectory() as folder:
        hand = Hand(studio := pg.board_studio(board, journal=folder))
        times = {tool: [] for tool in ("Split", "Merge", "Move", "Paint", "Border", "Delete")}
        for number in range(5):
            for tool, found in times.items():
                cell = list(studio.board)[7 * number + 3]
                outline, hand.tools.value = studio._draft.outline(cell), tool
                (x, y), reach = outline.heart[0], outline.radius
                other = studio._draft.outline(next(iter(studio.board[cell]), cell)).heart[0]
                ends = {
                    "Split": [(x - 2 * reach, y), (x + 2 * reach, y)],
                    "Move": [(x, y), (x + reach, y)],
                }.get(tool, [(x, y), other])
                found.append(1000 * seconds(lambda t=tool, e=ends: hand.stroke(t, *e)))
        studio.close()
    medians = {tool: statistics.median(found) for tool, found in times.items()}
    return max(medians.values()), ", ".join(f"{tool} {ms:.0f}" for tool, ms in medians.items())


benchmark("The slowest kind of edit, on Europe", "ms", at_most=150)(lambda: editing("europe"))
benchmark("The slowest kind of edit, on 1,000 cells", "ms", at_most=500)(
    lambda: editing(boards.potato_board(1000))
)


def refused(path):
    with pytest.raises(pg.SheetError, match="limit is 100,000"):
        pg.load_cards(path)


@benchmark("Refusing a sheet of 100,001 cards", "s", at_most=1)
def refusing():
    rows, times = (
        [["Name", "Cost", "Text"], *([f"C{n}", n % 9, "Draw"] for n in range(100_001))],
        {},
    )
    with tempfile.TemporaryDirectory() as folder:
        (csv := Path(folder, "cards.csv")).write_text(csv_text(rows), "utf-8")
        pd.DataFrame(rows).to_excel(xlsx := Path(folder, "cards.xlsx"), header=False, index=False)
        for path in (csv, xlsx):
            times[path.suffix] = seconds(lambda p=path: refused(p))
    return max(times.values()), ", ".join(f"{kind} {time:.2f} s" for kind, time in times.items())
