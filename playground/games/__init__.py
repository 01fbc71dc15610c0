"""The bundled games. They use the public API alone, as a designer's would."""

from playground.games.schlaflu import Schlaflu

__all__ = ["Schlaflu"]
