"""A match as it is shown: its picture, and the HTML it leaves at the end of a cell."""

import re
from typing import Any

from playground.drawing.scene import Scene, escape, image
from playground.drawing.state import state_picture
from playground.engine.errors import RulesError, explain
from playground.engine.game import Game, seat_name
from playground.engine.match import Match

LAST_LINES = 12
_ROOMY = 'style="padding-left:3.2em"'  # For line numbers of four digits.


def game_title(rules: Game) -> str:
    """Write a game's name in words.

    >>> game_title(type("NightMarket", (pg.Game,), {})())
    'Night Market'
    """
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", type(rules).__name__)


def picture(view: Any) -> Scene:
    """Draw a view with the game's `picture`, or else as a table."""
    if not hasattr(view, "picture"):
        return state_picture(view)
    try:
        scene = view.picture()
    except Exception as error:
        raise RulesError(f"The picture failed. {explain(error)}") from error
    if not isinstance(scene, Scene):
        raise RulesError(f"picture() must return a pg.Scene, not {scene!r:.60}.")
    return scene


def match_html(match: Match, viewer: int | None = None) -> str:
    """Show the picture and the story, in a form that needs no kernel."""
    view = match.view(viewer)
    lines = [f"<li>{escape(line.text)}</li>" for line in match.lines(viewer)]
    earlier, last = lines[:-LAST_LINES], lines[-LAST_LINES:]
    story = f'<ol start="{len(earlier) + 1}" {_ROOMY}>{"".join(last)}</ol>'
    if earlier:
        summary = f"<summary>{len(earlier)} earlier lines</summary>"
        story = f"<details>{summary}<ol {_ROOMY}>{''.join(earlier)}</ol></details>{story}"
    if match.player is not None and viewer in (None, match.player):
        story += f"<p><b>{escape(seat_name(match.rules, match.player))} to play.</b></p>"
    heading = f"<b>{escape(repr(match.rules))}</b>, turn {match.turns}"
    scene = picture(view)
    return f"<div><p>{heading}</p>{image(scene.svg(view.options), scene.title)}{story}</div>"


def side_by_side(panels: list[str], width: int = 380) -> str:
    cells = "".join(f'<div style="flex:0 1 {width}px">{panel}</div>' for panel in panels)
    return f'<div style="display:flex;flex-wrap:wrap;align-items:end;gap:8px 20px">{cells}</div>'
