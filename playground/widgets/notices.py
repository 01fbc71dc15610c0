"""The bar in which a workbench or the studio says things, and asks them."""

from collections.abc import Callable, Sequence

from playground.markup import html
from playground.rooms.files import WouldReplace
from playground.widgets.panel import Panel

Change = Callable[[], object]


class NoticeBar:
    """A question has a button of its own, so that pressing another twice does not answer it."""

    def __init__(self, act: Callable[[Change], None]) -> None:
        self.panel = Panel("notice", lambda kind, number: act(self._answers[number]))
        self._offer: tuple[str, Change] | None = None
        self._answers: list[Change] = []

    def offer(self, label: str, change: Change) -> None:
        """Put a button beside the next notice."""
        self._offer = label, change

    def ask(self, question: WouldReplace, change: Change) -> None:
        def replace() -> object:
            question.allow()
            return change()

        self.offer("Replace it", replace)

    def show(self, texts: Sequence[str], error: str = "") -> None:
        offer, self._offer = self._offer, None
        self._answers = [offer[1], lambda: None] if offer else []
        self.panel.show(html("workbench.notices", texts, error, offer and offer[0]))
