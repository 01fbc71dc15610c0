"""The lab's tabs, seats' views, and the pages that need no notebook."""

import re
import subprocess
import sys

from playwright.sync_api import expect

import playground as pg
from playground.games import Gobelinours
from tests.browser.lab import SCREENSHOTS

CARDS = """import playground as pg
from playground.games import PetiteFronde
pg.workbench(PetiteFronde(players=2), seats=["person", "person"])"""


def test_two_people_share_a_screen_and_use_the_tabs(lab):
    page = lab.run(CARDS, height=1700)
    page.get_by_label("View as").select_option("P1")
    expect(page.locator(".pg-chart svg")).to_have_count(0)
    page.locator(".pg-moves button").first.click()
    expect(page.locator(".pg-status")).to_contain_text("Lay card 1 of 1")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".pg-advice")).to_contain_text("imagined games")
    page.locator(".pg-story p.pg-now a").first.click()
    expect(page.locator(".pg-marked")).to_contain_text("The dealer lays 1 to 3 cards")
    lab.screenshot("seat-hint-rulebook")
    mine = page.locator(".pg-moves button").all_inner_texts()
    page.locator(".pg-advice button").first.click()
    page.get_by_role("button", name="I am P2").click()
    expect(page.locator(".pg-status")).to_contain_text("P2: Lay card")
    shown = page.locator(".pg-picture").first.inner_html()
    assert shown.count("rank ") >= 4
    assert not any(
        f"<title>{card}," in shown for card in mine if card not in ("AH", "JD", "QD", "KD", "3C")
    )

    page.get_by_role("tab", name="Sweep").click()
    page.get_by_label("Vary").select_option("next_dealer")
    page.get_by_title("Run: Sweep").click()
    expect(page.get_by_alt_text("The sweep")).to_be_visible()
    lab.screenshot("sweep")
    page.get_by_role("tab", name="Tune").click()
    lab.screenshot("tune", ".pg-area-lab")


def test_an_exported_match_steps_with_no_python(lab, tmp_path):
    match = pg.Match(Gobelinours, seed=1).finish("hoarder")
    match.export(tmp_path / "game.html", viewer=0)
    page = lab.browser.new_page(viewport={"width": 1280, "height": 760})
    page.goto((tmp_path / "game.html").as_uri())
    opening = page.locator("#picture").inner_html()
    page.locator("#story li").nth(20).click()
    expect(page.locator("#story li").nth(20)).to_have_class("now")
    assert page.locator("#picture").inner_html() != opening
    page.screenshot(path=SCREENSHOTS / "exported.png")
    page.close()


def test_serve_shows_the_workbench_on_loopback(lab):
    command = "serve schlaflu --set board=grid5 --no-browser --port=8977"
    server = subprocess.Popen(
        [sys.executable, "-m", "playground", *command.split()], stderr=subprocess.PIPE, text=True
    )
    try:
        address = next(
            found[0] for line in server.stderr if (found := re.search(r"http://\S+", line))
        )
        assert re.match(r"http://(127\.0\.0\.1|localhost):", address)
        page = lab.browser.new_page(viewport={"width": 1280, "height": 1100})
        page.route(re.compile(r"https://"), lambda request: request.abort())
        page.goto(address)
        page.get_by_role("button", name="a1", exact=True).click(timeout=90_000)
        expect(page.locator(".pg-story")).to_contain_text("Red lands on")
        page.screenshot(path=SCREENSHOTS / "served.png")
        page.close()
    finally:
        server.terminate()
        server.communicate(timeout=30)
