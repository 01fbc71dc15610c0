"""Loading and saving boards, in any of their `formats`."""

import functools
import json
import os
import re
from pathlib import Path

import networkx as nx

from playground.boards.board import Board, board_of
from playground.boards.formats import graphml, lists, own, tables
from playground.boards.kinds import BoardSource, Graph
from playground.bundled import bundled
from playground.engine.errors import BoardError, listing, unknown
from playground.files import StrPath, read_bytes, read_json, write_text
from playground.sheets.reading import Reading

BUNDLED = bundled("boards")

_REMARKED = re.compile(r".+(\(\d+\)|: ?\d+)")


def load_board(source: StrPath, sheet: str | None = None, encoding: str | None = None) -> Board:
    """Load a bundled board by its name, or a file: our JSON, GraphML, a table or `A: B, C`.

    >>> load_board("grid5")
    <Board grid5: 25 cells, 40 borders>
    """
    if not isinstance(source, str | os.PathLike):
        raise BoardError(f"Give a board's name or a file's path, not {source!r:.60}.")
    names = sorted(path.stem for path in BUNDLED.glob("*.json"))
    if source in names:
        return _bundled(source)
    if isinstance(source, str) and not Path(source).suffix and not Path(source).exists():
        raise BoardError(f"{unknown('board', source, names)} A file's path will do too.")
    return read_board(source, True, sheet, encoding)


def as_board(source: object) -> Board:
    """Take a board's name, a file's path or any networkx graph, and give a frozen board."""
    if isinstance(source, str | os.PathLike):
        return load_board(source)
    if not isinstance(source, nx.Graph):
        raise BoardError(f"A board is a name, a file or a networkx graph, not {source!r:.60}.")
    return board_of(source)


def save_board(board: BoardSource, path: StrPath) -> None:
    """Write a board, in the format of the path's ending. Cells are named by their text.

    .json and .graphml keep everything; .csv keeps the borders, and .txt the borders and the rim.
    """
    board, suffix = as_board(board), Path(path).suffix.lower()
    writers = {
        ".json": own.json_text,
        ".graphml": graphml.graphml_text,
        ".csv": tables.table_text,
        ".txt": lists.lists_text,
    }
    if suffix not in writers:
        raise BoardError(unknown("board format", suffix, writers))
    if len(set(map(str, board))) < len(board):
        raise BoardError("Two cells have names that read the same, so a file would merge them.")
    try:
        text = writers[suffix](board)
    except BoardError:
        raise
    except (TypeError, ValueError) as error:
        raise BoardError(f"A board file holds only numbers, text and lists: {error}.") from None
    write_text(path, text, BoardError)


@functools.cache
def _bundled(name: str) -> Board:
    return own.from_json(json.loads((BUNDLED / f"{name}.json").read_bytes()))


def read_board(
    path: StrPath, whole: bool = True, sheet: str | None = None, encoding: str | None = None
) -> Board:
    """Read a file of any format, told by what it holds. A draft need not be `whole`."""
    reading = Reading(path, read_bytes(path, BoardError), sheet, encoding)
    with reading.naming_the_file(BoardError):
        is_ours = not reading.is_workbook and reading.text.lstrip().startswith("{")
    is_ours = is_ours or Path(path).suffix.lower() == ".json"
    data = read_json(path, "board", own.VERSION, BoardError) if is_ours else None
    with reading.naming_the_file(BoardError):
        board = board_of(_foreign(reading)) if data is None else own.from_json(data)
        if not board:
            raise ValueError("there are no cells.")
        reached = nx.node_connected_component(board, first := next(iter(board)))
        if whole and (lost := [cell for cell in board if cell not in reached]):
            gap = f"no path leads from {first!r} to {lost[0]!r}"
            raise ValueError(f"it is in pieces: {gap}. The cells were read as: {listing(board)}.")
        if data is None and (odd := [x for x in board if _REMARKED.fullmatch(str(x))]):
            way = "To give a border a cost, write a table with the columns from, to and cost."
            reading.doubts.append(f"All of “{odd[0]}” was taken for a cell's name. {way}")
    board._told = reading.doubts, reading.notes
    reading.warn(depth=2)
    return board


def _foreign(reading: Reading) -> Graph:
    text = "" if reading.is_workbook else reading.text.lstrip()
    if text.startswith(("<?xml", "<graphml", "<!")):
        return graphml.read_graphml(reading)
    if re.match(r"(strict )?(di)?graph\b[^\n,:\[]*\{", text):
        raise ValueError("it is Graphviz's DOT, which is not read. Keep only its lines “A -- B”.")
    try:
        if re.search(r"(?m)^\s*graph\s*\[", text[:1000]):
            label = "label" if re.search(r"\blabel\b", text) else "id"
            return nx.relabel_nodes(nx.parse_gml(text, label), str)
        if re.search(r"(?m)^\S.* \{.*\}$", text[:1000]):
            found: Graph = nx.parse_edgelist(text.splitlines(), create_using=nx.MultiDiGraph)
            return found
    except (nx.NetworkXError, TypeError) as error:
        raise ValueError(f"it cannot be read as GML or as networkx's edges ({error}).") from None
    if not reading.is_workbook and lists.is_lists(text):
        return lists.read_lists(reading)
    return tables.read_table(reading)
