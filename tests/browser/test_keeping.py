"""No work is lost: to a restart, a reopening, an edit of the code or a double click."""

from playwright.sync_api import expect

from tests.browser.lab import PLAYED
from tests.browser.race import BENCH, RULES


def walk(lab, moves):
    for made in range(1, moves + 1):
        lab.move("walk").click()
        expect(lab.page.locator(".pg-status")).to_contain_text(f"move {made} of {made}")


def test_after_a_restart_there_is_a_still_picture_and_one_click_carries_on(lab):
    page = lab.run(RULES, BENCH)
    walk(lab, 3)
    page.get_by_placeholder("A note on this move").fill("Too slow")
    page.keyboard.press("Enter")
    lab.slider("length").press("ArrowRight")
    expect(page.locator(".pg-verdict")).to_contain_text("See the figures", timeout=PLAYED)
    expect(page.locator(".pg-still")).to_contain_text("Race(length=13)")
    expect(page.locator(".pg-still")).to_be_hidden()
    lab.command("docmanager:save")

    page = lab.open(lab.notebook)  # Its kernel is a new one.
    expect(page.locator(".pg-still")).to_contain_text("P1 is at 2.")
    expect(page.locator(".pg-still")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()
    lab.screenshot("still")

    lab.run_all()
    expect(page.locator(".pg-status")).to_contain_text("move 0 of 0")
    lab.screenshot("carry-on")
    page.get_by_role("button", name="Carry on where you left off").click()
    expect(page.locator(".pg-status")).to_contain_text("move 3 of 3")
    expect(page.locator(".pg-code")).to_have_text("Race(length=13)")
    expect(page.locator(".pg-story")).to_contain_text("Too slow")
    lab.tab("History")
    expect(page.locator(".pg-history")).to_contain_text("length")
    expect(page.locator(".pg-history .pg-entry")).to_have_count(2)
    lab.screenshot("history")
    lab.expect_no_error()


def test_running_an_edited_definition_replays_the_game_and_compares(lab):
    page = lab.run(RULES, BENCH)
    walk(lab, 3)
    lab.rerun(0, "+= 1 if", "+= 3 if")
    lab.look()
    expect(page.locator(".pg-story")).to_contain_text("P1 is at 6.")
    expect(page.locator(".pg-grid > .pg-notice")).to_contain_text("The code has changed")
    expect(page.locator(".pg-verdict")).to_contain_text("Games are shorter", timeout=PLAYED)
    page.get_by_role("button", name="See the figures").click()
    results = page.locator(".pg-results").first
    expect(results).to_contain_text("with the old code")
    expect(results).to_contain_text("Ends by first home")
    lab.screenshot("edited")
    page.get_by_role("button", name="pair, where they part").click()
    expect(page.locator(".pg-pair img")).to_have_count(2)
    lab.screenshot("pair")
    lab.expect_no_error()


def test_a_double_click_plays_one_move_and_replaces_no_file(lab):
    page = lab.run(RULES, BENCH)
    (theirs := (lab.folder / lab.notebook).with_name("race-game.json")).write_text("precious")
    lab.move("walk").dblclick(delay=150)
    lab.tab("Notes & files")
    page.get_by_title("Save all lines and notes", exact=True).dblclick(delay=150)
    expect(page.locator(".pg-grid > .pg-notice")).to_contain_text("exists already")
    lab.screenshot("files")
    expect(page.locator(".pg-status")).to_contain_text("move 1 of 1")
    assert theirs.read_text() == "precious"
