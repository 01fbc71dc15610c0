"""Tornado, in a thread of its own: one page, and a WebSocket for each device."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import json
import socket
import threading
import time
from pathlib import Path
from typing import Any

from tornado import httpserver, netutil, web, websocket

from playground.engine.errors import IllegalMove, ParameterError, PlaygroundError
from playground.hosting.gathering import Gathering
from playground.hosting.guests import Guest
from playground.hosting.links import Keys
from playground.hosting.screens import Screen
from playground.rooms.notices import without_seed

LOOPBACK = "127.0.0.1"
LARGEST = 8192  # Bytes in a message from a device.
RATE, BURST = 20, 100  # Messages a second from a seat, and at once.
DEVICES, STRANGERS, GREETING = 4, 50, 5  # A seat; yet to give a secret; seconds to give it in.
WRONG_LINK, TOO_FAST, REPLACED = 4001, 4002, 4003
POLICY = "default-src 'self' data:; script-src 'self'; style-src 'self' 'unsafe-inline'"


def address_for(network: bool | str) -> str:
    """Give this computer's address on the local network if that is wanted, or else loopback."""
    if network is not True:
        return network or LOOPBACK
    import psutil

    cards, states = psutil.net_if_addrs(), psutil.net_if_stats()
    for name in sorted(cards, key=lambda name: not name.lower().startswith(("w", "e"))):
        for found in (x.address for x in cards[name] if x.family == socket.AF_INET):
            address = ipaddress.ip_address(found)
            is_local = address.is_private and not (address.is_loopback or address.is_link_local)
            if is_local and name in states and states[name].isup:
                return str(address)
    raise PlaygroundError("This computer is on no local network. Join the players' Wi-Fi first.")


class Server:
    """It is listening once it is made. A `port` of 0 is any that is free."""

    def __init__(self, gathering: Gathering, keys: Keys, address: str, port: int) -> None:
        try:
            self._sockets = netutil.bind_sockets(port, address, socket.AF_INET)
        except (OSError, OverflowError) as error:
            raise PlaygroundError(f"Cannot listen on {address}, port {port}: {error}") from error
        self.gathering, self.keys, self.port = gathering, keys, self._sockets[0].getsockname()[1]
        self.address = f"http://{address}:{self.port}/"
        seats = [None, *range(gathering.match.rules.players)]
        self.screens = {seat: Screen(Guest(gathering, seat)) for seat in seats}
        self.allowances = {seat: _Allowance() for seat in seats}
        self.devices: list[Device] = []
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="host", daemon=True)

    def start(self) -> None:
        self.gathering.listeners.append(self._changed)
        self._thread.start()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._attend())

    async def _attend(self) -> None:
        files = {"path": Path(__file__).parent / "static", "default_filename": "seat.html"}
        application = web.Application(
            [("/socket", Device, {"server": self}), (r"/(seat\.js|seat\.css|)", _Files, files)],
            websocket_max_message_size=LARGEST,
            websocket_ping_interval=20,
            log_function=lambda handler: None,
        )
        listening = httpserver.HTTPServer(
            application,
            max_body_size=LARGEST,
            max_header_size=8 * LARGEST,
            idle_connection_timeout=30,
        )
        listening.add_sockets(self._sockets)
        await self._stopping.wait()
        listening.stop()
        for device in list(self.devices):
            device.cut_off()
        await listening.close_all_connections()

    def _changed(self) -> None:
        with contextlib.suppress(RuntimeError):  # It has stopped.
            self._loop.call_soon_threadsafe(self._push)

    def _push(self) -> None:
        for device in list(self.devices):
            device.push()

    @property
    def present(self) -> set[int | None]:
        return {device.screen.seat for device in list(self.devices) if device.screen}

    def stop(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(5)
        for each in self._sockets:
            each.close()


class _Files(web.StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Cache-Control", "no-cache")


class _Allowance:
    def __init__(self) -> None:
        self._left, self._time = float(BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._time = min(BURST, self._left + RATE * (now - self._time)), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Device(websocket.WebSocketHandler):
    """Its first message is its link's secret. It has one write in flight, of what has changed."""

    def initialize(self, server: Server) -> None:
        self.server = server
        self.screen: Screen | None = None
        self._sent: dict[str, Any] = {}
        self._notice: str | None = None
        self._is_writing = self._is_behind = False

    def open(self, *args: str, **kwargs: str) -> None:
        strangers = [device for device in self.server.devices if device.screen is None]
        for device in strangers[:-STRANGERS]:
            device.cut_off()
        self.server.devices.append(self)
        self.set_nodelay(True)
        asyncio.get_running_loop().call_later(GREETING, self._give_up)

    def _give_up(self) -> None:
        if self.screen is None:
            self.cut_off()

    def on_close(self) -> None:
        if self in self.server.devices:
            self.server.devices.remove(self)

    def close(self, code: int | None = None, reason: str | None = None) -> None:
        self.on_close()
        super().close(code, reason)

    def cut_off(self) -> None:
        stream = getattr(self.ws_connection, "stream", None)
        self.close()
        if stream:
            stream.close()

    def on_message(self, message: str | bytes) -> None:
        if self not in self.server.devices:
            return
        try:
            request = json.loads(message)
        except (ValueError, RecursionError):
            request = None
        if self.screen is None:
            return self._admit(request)
        if not self.server.allowances[self.screen.seat].spend():
            return self.close(TOO_FAST)
        try:
            self._notice = self.screen.guest.obey(request)
        except (IllegalMove, ParameterError) as refusal:
            self._notice = without_seed(refusal)
        self.push()

    def _admit(self, request: Any) -> None:
        try:
            seat = self.server.keys.seat(request["key"])
        except (KeyError, TypeError):
            return self.close(WRONG_LINK)
        if not self.server.allowances[seat].spend():
            return self.close(TOO_FAST)
        self.screen = self.server.screens[seat]
        for device in [x for x in self.server.devices if x.screen is self.screen][:-DEVICES]:
            device.close(REPLACED)
        if seat is not None:
            self.server.gathering.arrive(seat)
        self.push()

    def push(self) -> None:
        self._is_behind = self._is_writing
        if self.screen is None or self._is_writing:
            return
        pieces = self.screen.pieces()
        news = {k: v for k, v in pieces.items() if k not in self._sent or self._sent[k] != v}
        if self._notice is not None:
            news["notice"], self._notice = self._notice, None
        elif news.keys() <= {"seconds"} and not self._clock_jumps(pieces):
            return  # Even an empty message would tell that somebody had done something.
        self._sent, self._is_writing = pieces | {"time": time.monotonic()}, True
        with contextlib.suppress(websocket.WebSocketClosedError):
            self.write_message(json.dumps(news)).add_done_callback(self._written)

    def _clock_jumps(self, pieces: dict[str, Any]) -> bool:
        was, now = self._sent["seconds"], pieces["seconds"]
        if was is None or now is None:
            return was is not now
        return bool(abs(was - (time.monotonic() - self._sent["time"]) - now) > 2)

    def _written(self, write: asyncio.Future[None]) -> None:
        self._is_writing = False
        if not write.cancelled() and not write.exception() and self._is_behind:
            self.push()
