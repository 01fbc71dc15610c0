"""The secret in each link. Only its digest is ever written down."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable, Mapping

MOST_DIGESTS = 100


class Link(str):
    """An address that shows itself without its secret, so that no output of a cell keeps it."""

    def __repr__(self) -> str:
        return f"<secret link to {self.partition('#')[0]}>"


class Keys:
    """A new secret for each seat, and for None, the shared screen. `earlier` ones still work."""

    def __init__(self, seats: Iterable[int | None], earlier: Mapping[str, int | None]) -> None:
        self._secrets = {seat: secrets.token_urlsafe(16) for seat in seats}
        fresh = {_digest(secret): seat for seat, secret in self._secrets.items()}
        self.digests = dict([*earlier.items()][:MOST_DIGESTS]) | fresh

    def link(self, address: str, seat: int | None) -> Link:
        return Link(f"{address}#{self._secrets[seat]}")

    def seat(self, secret: object) -> int | None:
        """Raise a KeyError for what is no secret of this game."""
        return self.digests[_digest(str(secret))]


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
