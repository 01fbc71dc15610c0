"""Colours that follow JupyterLab's theme, and a colour for each seat."""

from playground.engine.game import Game

INK = "var(--jp-ui-font-color1, #212121)"
FAINT = "var(--jp-ui-font-color2, #616161)"
PAPER = "var(--jp-layout-color1, #ffffff)"
PANEL = "var(--pg-panel, #f4f5f7)"
RULE = "var(--jp-border-color2, #d9dbe0)"
ACCENT = "#12a5c4"  # What can be clicked.

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
SEATS: tuple[str, ...] = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
    "#f0e442",
    "#8c8c8c",
)
SEATS += ("#6a3d9a", "#8c510a", "#a6d854", "#2b2b2b")  # And four more, for a large table.


def seat_colour(game: Game, seat: int) -> str:
    """Return a seat's colour: from the game's `seat_colours` if it has them."""
    colours = getattr(game, "seat_colours", None) or SEATS
    return str(colours[seat % len(colours)])


def paler(colour: str, share: float) -> str:
    """Mix a #rrggbb colour with a share of white."""
    return "#" + bytes(round(x + share * (255 - x)) for x in bytes.fromhex(colour[1:])).hex()


def text_on(colour: str) -> str:
    """Choose black or white for writing on a #rrggbb colour.

    >>> text_on("#f0e442"), text_on("#0072b2")
    ('#1a1a1a', '#ffffff')
    """
    try:
        red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    except ValueError:
        return "#ffffff"
    return "#1a1a1a" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"
