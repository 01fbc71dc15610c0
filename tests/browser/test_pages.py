"""Seats' views, and a page that needs no notebook."""

from playwright.sync_api import expect

import playground as pg
from playground.games import Gobelinours
from tests.browser.lab import PLAYED, SCREENSHOTS

CARDS = """import playground as pg
from playground.games import PetiteFronde
pg.workbench(PetiteFronde(players=2), seats=["person", "person"])"""


def test_two_people_share_a_screen_and_use_the_tabs(lab):
    page = lab.run(CARDS)
    expect(page.get_by_label("View as")).to_have_value("P1")
    expect(page.locator(".pg-chart svg")).to_have_count(0)
    page.locator(".pg-moves button").first.click()
    expect(page.locator(".pg-status")).to_contain_text("Lay card 1 of 1")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".pg-advice")).to_contain_text("imagined games")
    lab.screenshot("hint")
    page.locator(".pg-story p.pg-now button").first.click()
    expect(page.locator(".pg-marked")).to_contain_text("The dealer lays 1 to 3 cards")
    lab.screenshot("rulebook")
    lab.tab("Table")
    mine = page.locator(".pg-moves button").all_inner_texts()
    page.locator(".pg-advice button").first.press("Enter")
    expect(page.get_by_text("Pass the screen to P2")).to_be_focused()  # Not yet its button.
    expect(page.get_by_title("Back a move")).to_be_disabled()
    expect(page.locator(".pg-story p, .pg-picture svg, .pg-moves button")).to_have_count(0)
    lab.screenshot("cover")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".pg-status")).to_contain_text("P2: Lay card")
    shown = page.locator(".pg-picture").first.inner_html()
    assert shown.count("rank: ") >= 4
    assert not any(
        f'"{card}\n' in shown for card in mine if card not in ("AH", "JD", "QD", "KD", "3C")
    )

    lab.tab("Sweep")
    page.get_by_label("Vary").select_option("next_dealer")
    page.get_by_title("Run: Sweep").click()
    expect(page.get_by_alt_text("The sweep")).to_be_visible(timeout=PLAYED)
    lab.screenshot("sweep")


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
