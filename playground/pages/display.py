"""A match as it is shown: its picture, and the HTML it leaves at the end of a cell."""

import re

from markupsafe import Markup

from playground.drawing.scene import Scene
from playground.drawing.shapes import image
from playground.engine.errors import RulesError, explain
from playground.engine.game import Game, seat_name
from playground.engine.play.history import History
from playground.engine.play.view import View
from playground.markup import html
from playground.pages.position.picture import state_picture

LAST_LINES = 12


def game_title(rules: Game) -> str:
    """Write a game's name in words.

    >>> game_title(type("NightMarket", (pg.Game,), {})())
    'Night Market'
    """
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", type(rules).__name__)


def picture(view: View) -> Scene:
    """Draw a view with the game's `picture`, or else as panels of what the state holds."""
    if not hasattr(view, "picture"):
        return state_picture(view)
    try:
        scene = view.picture()
    except Exception as error:
        raise RulesError(f"The picture failed. {explain(error)}") from error
    if not isinstance(scene, Scene):
        raise RulesError(f"picture() must return a pg.Scene, not {scene!r:.60}.")
    return scene


def match_html(
    history: History, view: View, latest: int = LAST_LINES, earlier: bool = True
) -> Markup:
    """Show the picture and the story that go with a view, in a form that needs no kernel."""
    lines, asked, to_play = history.lines(view.seat), history.now.decision, None
    if asked and view.seat in (None, asked.player):
        to_play = seat_name(history.rules, asked.player)
    scene = picture(view)
    drawn = image(scene.svg(view.options), scene.title)
    story = lines[:-latest] if earlier else [], lines[-latest:]
    return html("common.match", history.rules, history.turns, drawn, *story, to_play)
