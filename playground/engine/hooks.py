"""What the layers above lend to the engine, which imports none of them.

The `playground` package fills these in as it is imported.
"""

from collections.abc import Callable
from typing import Any, Protocol


class Graphs(Protocol):
    """How boards are recognised, frozen, and turned into JSON data and back."""

    def is_graph(self, value: object) -> bool: ...
    def freeze(self, graph: Any) -> Any: ...
    def to_data(self, graph: Any) -> Any: ...
    def from_data(self, data: Any) -> Any: ...


graphs: Graphs
match_html: Callable[[Any], str]
export: Callable[[Any, Any, int | None], None]
bots: dict[str, Callable[..., Any]] = {}
