"""Small questions about a designer's values, which every layer asks."""

import inspect
import sys
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from playground.engine.errors import ParameterError

ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, range})
all_atoms = ATOMS.issuperset  # Of types: `all_atoms(map(type, values))`.


class FrozenDict(dict[Any, Any]):
    """A parameter's dict, which cannot be changed."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise ParameterError("A parameter cannot be changed. Work on a copy: dict(value).")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def several(things: Any) -> Iterable[Any]:
    """Take one thing where several are expected."""
    return things if hasattr(things, "__iter__") else [things]


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_plain(value: object) -> bool:
    """Recognise an atom, or a tuple of them such as a place on a grid."""
    return type(value) in ATOMS or (isinstance(value, tuple) and all(map(is_plain, value)))


def is_graph(value: object) -> bool:
    """Recognise a networkx graph, without loading networkx."""
    return isinstance(value, getattr(sys.modules.get("networkx"), "Graph", ()))


def needs_two(function: Callable[..., Any]) -> bool:
    """Tell whether a designer's function, which is given one argument, asks for a second."""
    # From Python 3.14, reading an annotation raises if it names what is not defined.
    formats = getattr(sys.modules.get("annotationlib"), "Format", None)
    unread: dict[str, Any] = {"annotation_format": formats.STRING} if formats else {}
    try:
        arguments = inspect.signature(function, **unread).parameters.values()
    except ValueError:  # A built-in function may have no signature.
        return False
    return sum(a.default is a.empty and a.kind < a.VAR_POSITIONAL for a in arguments) > 1
