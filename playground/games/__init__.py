"""The bundled games. They use the public API alone, as a designer's would."""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.games.schlaflu import Schlaflu as Schlaflu

# A folder a game, named after it. Each loads on first use, since every worker pays for imports.
_FOLDERS = {
    m.name.title().replace("_", ""): m.name for m in pkgutil.iter_modules(__path__) if m.ispkg
}
__all__ = list(_FOLDERS)


def __getattr__(name: str) -> Any:
    if name not in _FOLDERS:
        raise AttributeError(
            f"There is no bundled game {name!r}. Choose among: {', '.join(__all__)}."
        )
    return getattr(import_module(f"{__name__}.{_FOLDERS[name]}"), name)


def __dir__() -> list[str]:
    return __all__
