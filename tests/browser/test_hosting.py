"""A hosted game in real browsers: three phones, and the designer's notebook."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE, SCREENSHOTS
from tests.hosting.devices import MARK

ROOT = Path(__file__).parents[2]


class Seat:
    """A phone in a context of its own, which keeps all that it is sent."""

    def __init__(self, browser, link):
        self.page = browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True).new_page()
        self.traffic = []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.hear))
        self.page.goto(link)

    def hear(self, frame):
        self.traffic.append(frame)

    def tap(self, button):
        heard = len(self.traffic)
        button.tap()
        while not any('"notice"' in frame for frame in self.traffic[heard:]):
            self.page.wait_for_timeout(10)

    def forge(self, **request):
        """Send what the page never would, over a socket of its own."""
        return self.page.evaluate(
            """(request) => new Promise((resolve) => {
              const socket = new WebSocket(`ws://${location.host}/socket`);
              socket.onopen = () => [{ key: location.hash.slice(1) }, request]
                .forEach((x) => socket.send(JSON.stringify(x)));
              socket.onmessage = ({ data }) => {
                const { notice } = JSON.parse(data);
                if (notice) resolve(notice);
              };
            })""",
            request,
        )

    @property
    def stamp(self):
        return re.findall(r'"stamp": "(\w*)"', "".join(self.traffic))[-1]


@pytest.fixture
def command(tmp_path):
    started = []

    def start():
        game = f"{ROOT}/tests/hosting/devices.py:Marked"
        line = [sys.executable, "-m", "playground", "host", game, "--set=players=3", "--seed=1"]
        env = os.environ | {"PLAYGROUND_JOURNAL": str(tmp_path), "TMPDIR": str(tmp_path)}
        started.append(
            process := subprocess.Popen(line, env=env, stdout=subprocess.PIPE, text=True)
        )
        said = next(text for text in process.stdout if "links are in" in text)
        return process, re.findall(r"http\S+", Path(said.split(" in ", 1)[1].strip()).read_text())

    yield start
    for process in started:
        process.kill()
        process.communicate()


def to_play(seats):
    for _ in range(3000):
        for seat in seats:
            if seat.page.locator("#moves button, #ending form").count():
                return seat
        time.sleep(0.01)
    raise TimeoutError


def play(seats, moves):
    """Draw when that is allowed, and never part with the marked card."""
    for _ in range(moves):
        if (seat := to_play(seats)).page.locator("#ending form").count():
            return
        buttons = seat.page.locator("#moves button").filter(has_not_text=MARK)
        seat.tap(buttons.first)


def test_three_phones_play_to_the_end_through_a_killed_host(lab, command):
    process, links = command()
    seats = [Seat(lab.browser, link) for link in links[:3]]
    shared, stranger = Seat(lab.browser, links[3]), Seat(lab.browser, links[0][:-1] + "!")
    expect(stranger.page.locator("#link")).to_contain_text("not for this game")
    assert stranger.traffic == []

    play(seats, 6)
    seat = to_play(seats)
    other, stamp = seats[seats.index(seat) - 1], seat.stamp
    assert "own seat" in other.forge(do="option", value=0, stamp=stamp, seat=seats.index(seat))
    assert "nothing to decide" in other.forge(do="option", value=0, stamp=stamp)
    play(seats, 1)
    assert re.search("too late|nothing to decide", seat.forge(do="option", value=0, stamp=stamp))

    story = seats[0].page.locator("#story").inner_text()
    process.kill()
    for seat in seats:
        expect(seat.page.locator("#link")).to_contain_text("does not answer")
    command()
    for seat in seats:
        expect(seat.page.locator("#link")).to_be_hidden()
    seats[0].page.reload()
    expect(seats[0].page.locator("#story")).to_have_text(story, use_inner_text=True)
    seats[0].page.screenshot(path=SCREENSHOTS / "hosted.png")
    assert seats[0].page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    play(seats, 200)
    for seat in (*seats, shared):
        expect(seat.page.locator("#status")).to_contain_text(re.compile("win|draw", re.I))
    assert [MARK in "".join(x.traffic) for x in (*seats, shared)] == [True, False, False, False]
    for seat in (*seats, shared, stranger):
        seat.page.context.close()


def test_the_notebook_gives_the_links_and_saves_none(lab):
    page = lab.run(
        "import playground as pg\nfrom playground.games import Diplomacy",
        "pg.host(Diplomacy, ['person'] + ['random'] * 6)",
    )
    link = page.locator(".pg-invitations a").first.get_attribute("href")
    phone = Seat(lab.browser, link)
    phone.tap(phone.page.locator("#moves button").first)
    phone.page.get_by_label("Message").fill("<b>Peace</b>")
    phone.page.get_by_label("Message").press("Enter")
    expect(phone.page.locator("#messages")).to_contain_text("<b>Peace</b>")
    page.locator(".pg-workbench .lm-TabBar-tab", has_text="Table").click()
    page.get_by_role("button", name="Pause", exact=True).click()
    expect(phone.page.locator("#status")).to_contain_text("paused")
    lab.command("docmanager:save")
    saved = (lab.folder / lab.notebook).read_text()
    assert "hosted" in saved
    assert link.partition("#")[2] not in saved + (lab.folder.parent / "server.log").read_text()
    phone.page.context.close()
