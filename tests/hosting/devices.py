"""A phone, as the host sees it: a WebSocket that keeps all that it is sent."""

import html
import json
import re
import time

import websocket

import playground as pg
from playground.games import Gobelinours

MARK = "Zorblax"


class Marked(Gobelinours):
    """The first seat gets a card that is nowhere else, not even in the rulebook's list."""

    def turn(self, player):
        if self.turns == 1:
            pg.Zone([pg.Card(MARK, rank=1, suit="S")]).deal(self.hands[0])
        super().turn(player)


def until(condition, seconds=20):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)


class Phone:
    def __init__(self, link, greet=True):
        address, _, key = link.partition("#")
        self.socket = websocket.create_connection(f"ws{address[4:]}socket", 20, http_no_proxy=["*"])
        self.page, self.traffic = {}, []
        if greet:
            self.socket.send(json.dumps({"key": key}))
            self.read()

    def read(self):
        self.traffic.append(self.socket.recv())
        self.page |= (news := json.loads(self.traffic[-1]))
        return news

    def wait(self, piece, text):
        while text not in html.unescape(self.page[piece]):
            self.read()

    def send(self, do, value=None, **more):
        """Give the host's answer."""
        self.socket.send(
            json.dumps({"do": do, "value": value, "stamp": self.page["stamp"], **more})
        )
        while "notice" not in self.read():
            pass
        return self.page["notice"]

    @property
    def options(self):
        return [*map(html.unescape, re.findall(r">([^<]*)</button>", self.page["moves"]))]

    def tap(self, label):
        while label not in self.options:
            self.read()
        assert self.send("option", self.options.index(label)) == ""

    def closing_code(self):
        while (frame := self.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame.data[:2])
