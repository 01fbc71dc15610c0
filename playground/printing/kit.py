"""`pg.print_and_play`."""

from __future__ import annotations

import json
import math
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playground.boards.files import as_board
from playground.boards.kinds import BoardSource
from playground.drawing.colours import seat_colour
from playground.engine.errors import ParameterError, PlaygroundError, listing, unknown
from playground.engine.game import Game, as_rules, param_values, seat_name
from playground.engine.values import is_number
from playground.files import StrPath, write_bytes
from playground.markup import html
from playground.pages.components import cards_among
from playground.pages.display import game_title
from playground.pages.rulebook import rulebook
from playground.printing.board import board_in, tiled
from playground.printing.cards import Artist, hex_of, layout_of
from playground.printing.inventory import Face, Inventory
from playground.printing.tokens import Tokens
from playground.printing.typesetting import library, typeset
from playground.sheets.deck import sheets_behind
from playground.words import counted

if TYPE_CHECKING:
    import pandas as pd

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # In millimetres.
SIZES = {
    "poker": (63, 88),
    "bridge": (57, 88),
    "mini": (44, 63),
    "tarot": (70, 120),
    "square": (63, 63),
}
UNPRINTABLE, TILE_MARGIN = 6, 12
MOST_CARDS, MOST_TOKENS, SCORE_ROWS = 2000, 600, 14
ACROSS, DOWN, PIXELS = 10, 7, 4096  # Of a virtual tabletop's sheet, whose last place stays free.
FORMAT, VERSION = "playground-kit", 1
Marks = Counter[tuple[str, str]]  # By name and mark.


def print_and_play(
    rules: Game | type[Game],
    path: StrPath = "kit.pdf",
    paper: str = "A4",
    size: str | tuple[float, float] = "poker",
    since: StrPath | Game | type[Game] | None = None,
    board: BoardSource | None = None,
) -> Kit:
    """Write the cards, the board, tokens, a score sheet and the rulebook as one PDF.

    With `since`, an earlier kit's PDF or earlier rules, it has only the cards that have changed.
    A path that ends in .png gets sheets of cards for a virtual tabletop instead.
    """
    if (suffix := Path(path).suffix.lower()) not in (".pdf", ".png"):
        raise ParameterError(unknown("format of kit", suffix, [".pdf", ".png"]))
    if str(paper).lower() not in PAPERS:
        raise ParameterError(unknown("paper", paper, ["A4", "Letter"]))
    page = PAPERS[paper.lower()]
    library("typst")
    kit = Kit(
        Inventory(as_rules(rules)), _card_size(size, page), None if since is None else _marks(since)
    )
    if suffix == ".png":
        kit._write_sheets(Path(path))
    else:
        kit._write_pdf(Path(path), page, board)
    return kit


def _card_size(size: Any, page: tuple[float, float]) -> tuple[float, float]:
    if isinstance(size, str):
        if size.lower() not in SIZES:
            raise ParameterError(f"{unknown('size', size, SIZES)} Or give millimetres: (50, 70).")
        return SIZES[size.lower()]
    is_pair = isinstance(size, tuple | list) and len(size) == 2 and all(map(is_number, size))
    if not is_pair or not all(
        25 <= x <= side - 2 * UNPRINTABLE for x, side in zip(size, page, strict=True)
    ):
        raise ParameterError(
            f"A card's sides go from 25 mm to what the paper holds, unlike {size!r}."
        )
    return size[0], size[1]


def _marks_of(cards: Counter[Face]) -> Marks:
    return Counter({(face.name, face.mark): count for face, count in cards.items()})


def _marks(since: Any) -> Marks:
    """Count the cards that are in the box already. A kit's PDF lists them in its description."""
    if isinstance(since, Game | type):
        return _marks_of(Inventory(as_rules(since)).cards)
    pypdf = library("pypdf")
    try:
        listed = json.loads(pypdf.PdfReader(Path(since).expanduser()).metadata.subject)
        if listed["format"] == FORMAT and listed["version"] <= VERSION:
            return Counter({(name, mark): count for name, mark, count in listed["cards"]})
    except (OSError, ValueError, LookupError, TypeError, AttributeError, pypdf.errors.PyPdfError):
        pass
    raise PlaygroundError(f"{since} is no kit that this playground wrote. Give its rules instead.")


class Kit:
    """What was written: its `files`, `cards`, `tokens`, things `to_fetch`, and `remarks`."""

    def __init__(self, inventory: Inventory, size: tuple[float, float], had: Marks | None) -> None:
        self._inventory, self._size, self._is_whole = inventory, size, had is None
        self.rules, cards = inventory.rules, inventory.cards
        fresh = _marks_of(cards) - (had or Counter())
        self._cards = +Counter({face: fresh[face.name, face.mark] for face in cards})
        if self._cards.total() > MOST_CARDS:
            raise PlaygroundError(
                f"It has {self._cards.total():,} cards; the limit is {MOST_CARDS:,}."
            )
        self.files: list[Path] = []
        self.tokens: dict[str, int] = {}
        self.to_fetch = inventory.to_fetch if had is None else []
        self.remarks: list[str] = []
        self._contents: list[tuple[str, str]] = []
        if had is None and inventory.unused:
            self.remarks.append(f"Left out, since no game used them: {listing(inventory.unused)}.")
        if old := [
            f"{n} × {name} (v. {mark})"
            for (name, mark), n in ((had or Counter()) - _marks_of(cards)).items()
        ]:
            self.remarks.append(f"Take out of the box: {', '.join(old)}.")
        if had is not None:
            self.remarks += [] if self._cards else ["No card needs printing again."]
            self.remarks.append(
                "Only what is written on the cards was compared. For another size of card, or the "
                "present board, tokens and rules, print the whole kit."
            )

    @property
    def cards(self) -> pd.DataFrame:
        """A row for each `card` that is printed, with its `copies` and its `version`."""
        import pandas as pd

        rows = [(face.name, count, face.mark) for face, count in self._cards.items()]
        return pd.DataFrame(rows, columns=["card", "copies", "version"])

    def _faces(self) -> tuple[dict[str, Any], dict[str, bytes]]:
        sheets = sheets_behind(card for cards in self._inventory.written for card in cards)
        artist = Artist([*(Path(sheet.path).parent for sheet in sheets), Path.cwd()])
        faces = [layout_of(face, artist) for face in self._cards]
        copies = [n for n, count in enumerate(self._cards.values()) for _ in range(count)]
        return {"card": self._size, "faces": faces, "cards": copies}, artist.files

    def _write_sheets(self, path: Path) -> None:
        (data, files), most = self._faces(), ACROSS * DOWN - 1
        if not self._cards:
            raise PlaygroundError("There is no card to put on a sheet.")
        chunks = [data["cards"][n : n + most] for n in range(0, len(data["cards"]), most)]
        grids = [
            (min(ACROSS, len(x) + 1), max(2, math.ceil((len(x) + 1) / ACROSS))) for x in chunks
        ]
        data["sheets"] = [
            {"cards": x, "columns": c, "rows": r} for x, (c, r) in zip(chunks, grids, strict=True)
        ]
        ppi = 25.4 * (PIXELS - 1) / max(ACROSS * self._size[0], DOWN * self._size[1])
        typeset("sheet", data, files, pdf_standards="a-2b")  # An image would hide a missing letter.
        images = iter(typeset("sheet", data, files, format="png", ppi=ppi))
        for number, (chunk, (columns, rows)) in enumerate(zip(chunks, grids, strict=True), 1):
            for side in ("faces", "backs"):
                name = f"{path.stem}-{number}-{side}-{columns}x{rows}-{len(chunk)}.png"
                self.files.append(path.with_name(name))
                write_bytes(self.files[-1], next(images), PlaygroundError)
        self._contents.append(("cards", counted(self._cards.total(), "card")))
        self.remarks.append("Each name ends with its width, its height and its number of cards.")

    def _write_pdf(self, path: Path, page: tuple[float, float], board: BoardSource | None) -> None:
        data, files = self._faces()
        marks = [[*key, count] for key, count in _marks_of(self._inventory.cards).items()]
        has_backs = len({face.back for face in self._inventory.cards}) > 1 and bool(self._cards)
        if self._cards:
            sides = ", to print on both sides, turned on the long edge" if has_backs else ""
            self._contents.append(("cards", counted(self._cards.total(), "card") + sides))
        data |= {
            "title": game_title(self.rules),
            "subtitle": ("" if self._is_whole else "The cards that have changed, for ")
            + f"{self.rules!r:.400}",
            "manifest": json.dumps({"format": FORMAT, "version": VERSION, "cards": marks}),
            "paper": page,
            "grid": [
                int((side - 2 * UNPRINTABLE) // x) for side, x in zip(page, self._size, strict=True)
            ],
            "tile": [side - 2 * TILE_MARGIN for side in page],
            "has_backs": has_backs,
            **{"board": None, "tokens": [], "tracks": [], "scores": None, "book": None},
        }
        if self._is_whole:
            self._add_the_rest(data, files, board)
        data |= {"contents": self._contents, "remarks": self.remarks, "fetch": self.to_fetch}
        write_bytes(path, typeset("kit", data, files, pdf_standards="a-2b"), PlaygroundError)
        self.files.append(path)

    def _add_the_rest(self, data: dict[str, Any], files: dict[str, bytes], given: Any) -> None:
        rules, games = self.rules, self._inventory.states
        board = (
            board_in(rules, games[0][0] if games[0] else {}) if given is None else as_board(given)
        )
        if board:
            data["board"] = (drawn := tiled(board, data["tile"]))._replace(svg="")._asdict()
            files["board.svg"] = drawn.svg.encode()
            self._contents.append(
                (
                    "board",
                    "The board" + (", to trim and join" if drawn.columns * drawn.rows > 1 else ""),
                )
            )
            self.remarks += [f"On the board: {'; '.join(drawn.key)}."] if drawn.key else []
        tokens = Tokens(rules, games, board)
        for (seat, label), count in sorted(
            tokens.counts.items(), key=lambda x: (x[0][0] is None, x[0])
        ):
            owner, colour = (
                ("", None)
                if seat is None
                else (seat_name(rules, seat), hex_of(seat_colour(rules, seat)) or "#555555")
            )
            self.tokens[f"{owner} {label}".strip()] = count
            data["tokens"] += [[label, owner, colour]] * count
        if len(data["tokens"]) > MOST_TOKENS:
            self.to_fetch += [f"{count} × {name}" for name, count in self.tokens.items()]
            data["tokens"] = []
        if tokens.spent:
            self.to_fetch.append(
                f"Counters, or a pencil, for each player's {listing(tokens.spent)}"
            )
        data["tracks"] = [[name, list(span)] for name, span in tokens.tracks.items()]
        if data["tokens"] or data["tracks"]:
            self._contents.append(("tokens", "Tokens and tracks"))
        if hasattr(rules, "score") or tokens.tallies:
            rows = [*dict.fromkeys([*tokens.tallies, *self._inventory.sources])]
            seats = [seat_name(rules, seat) for seat in range(rules.players)]
            data["scores"] = {
                "seats": seats,
                "rows": [*rows, *[""] * (SCORE_ROWS - len(rows)), "Score"],
            }
            self._contents.append(("scores", "A score sheet"))
        data["book"] = _book(rules)
        self._contents.append(("rules", "The rules"))

    def __repr__(self) -> str:
        lines = [f"Wrote {listing(self.files)}.", *(f"  {words}" for _, words in self._contents)]
        return "\n".join([*lines, *(f"Also fetch: {x}" for x in self.to_fetch), *self.remarks])

    def _repr_html_(self) -> str:
        return str(html("common.lines", repr(self)))


def _book(rules: Game) -> dict[str, Any]:
    """The cards' own tables are left out: the cards are there."""
    book = rulebook(rules)
    held = {name for name, value in param_values(rules).items() if cards_among(value)}
    rows = [row for row in book.parameters if row[0] not in held]
    values = [["Values", ["Parameter", "Value", "Meaning"], rows]] if rows else []
    tables = [[x.title, x.heads, x.rows] for x in book.tables if x.heads and "count" not in x.heads]
    clauses = [[clause.title, clause.text, clause.assumed] for clause in book.clauses]
    return {"introduction": book.introduction, "clauses": clauses, "tables": values + tables}
