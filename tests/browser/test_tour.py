import re

from playwright.sync_api import expect

from tests.browser.lab import PLAYED


def test_a_designer_plays_rewinds_branches_tweaks_and_reads_the_playtest(lab):
    page = lab.open()
    saved = page.locator('.jp-OutputArea img[alt="The Schlaflu board"]').first
    expect(saved).to_be_visible()  # Before any cell has run.
    lab.screenshot("tour-unrun")
    lab.rerun(1)
    lab.look()
    status, notice = page.locator(".pg-status"), page.locator(".pg-grid > .pg-notice")
    cells, story = page.locator(".pg-picture path[data-option]"), page.locator(".pg-story p")
    results, verdict = page.locator(".pg-results").first, page.locator(".pg-verdict")

    def pink_to_play_after(move):
        """Wait for the bot's reply, and return the number of moves made."""
        expect(status).not_to_contain_text(f"move {move} of")
        expect(status).to_contain_text(re.compile(r"move (\d+) of \1Pink"))
        return int(re.search(r"move (\d+)", status.inner_text())[1])

    expect(status).to_contain_text("move 40 of 40")
    told = story.count()

    # Tweak, and read what it did.
    lab.slider("Bombes for each player").press("ArrowLeft")
    expect(page.locator(".pg-code")).to_have_text("Schlaflu(bombs=0)")
    expect(page.locator(".pg-changed")).to_contain_text("(was 1)")
    expect(notice).to_contain_text("every move is still legal")
    expect(verdict).to_contain_text("Games are longer", timeout=PLAYED)
    verdict.get_by_role("button", name="See the figures").click()
    expect(results).to_contain_text("400 games each")
    lab.screenshot("playtest")
    lab.tab("Table")

    # Click a cell; the bot replies.
    cells.first.click()
    made = pink_to_play_after(40)
    first_try = story.nth(told).inner_text()
    assert "Pink" in first_try

    # Rewind through the story, and branch.
    story.nth(told - 1).click()
    expect(status).to_contain_text(f"move 40 of {made}")
    expect(story.nth(told)).to_have_class("pg-future")
    lab.screenshot("workbench-light")
    lab.theme("Dark")
    lab.screenshot("workbench-dark")
    lab.theme("Light")
    cells.last.click()
    expect(notice).to_contain_text("The old one is kept as line 1")
    pink_to_play_after(40)
    assert story.nth(told).inner_text() != first_try
    page.get_by_label("Line", exact=True).select_option(index=0)
    expect(story.nth(told)).to_have_text(first_try, use_inner_text=True)

    # The keyboard can do without the picture.
    page.locator(".pg-moves button").first.press("Enter")
    made = pink_to_play_after(made)
    page.get_by_title("Back a move").click()
    expect(status).to_contain_text(f"move {made - 1} of {made}")
    expect(page.get_by_label("Timeline")).to_have_value(str(made - 1))
    page.get_by_label("Timeline").press("ArrowRight")
    expect(status).to_contain_text(f"move {made} of {made}")

    # A tweak that breaks the game loses nothing, and its playtest can be stopped.
    lab.tab("Playtest")
    page.get_by_label("Games", exact=True).select_option("20000")
    lab.slider("Size of a random board").press("ArrowLeft")
    expect(notice).to_contain_text(re.compile(r"move \d+ \(\w+: \d+\) is no longer legal"))
    expect(results).to_contain_text("the figures may still move", timeout=PLAYED)
    page.get_by_title("Stop the playtest").click()
    expect(results).to_contain_text("Stopped early")
    lab.tab("Table")
    page.get_by_role("button", name="Reset").click()
    expect(status).to_contain_text(f"move {made} of {made}")

    page.get_by_title("Autoplay").click()
    later = "|".join(map(str, range(made + 3, made + 200)))
    expect(status).to_contain_text(re.compile(f"move ({later}) of"))
    lab.expect_no_error()


PIG = '''
import playground as pg

class Pig(pg.Game):
    """Roll to build a pot; a 1 loses it."""
    names = ("<b>Ann</b>", "Bo")
    target = pg.Param(20, low=10, high=200, doc="Points needed to win")
    luck = pg.Param(0.5, low=0, high=1, doc="Unused")
    def setup(self):
        self.banked, self.pot = [0, 0], 0
        self.deck = pg.Zone([pg.Card("Fireball", cost=3), pg.Card("Elf", cost=1, life=2)] * 6)
        self.hands = [pg.Zone(seen_by=[seat]) for seat in (0, 1)]
        self.shuffle(self.deck)
        for hand in self.hands:
            self.deck.deal(hand, 3)
    def turn(self, player):
        self.pot = 0
        while (move := self.choose(player, ["roll", "hold", "cheat"][: 3 - player])) != "hold":
            self.pot += self.roll(6) // (move == "roll")
        self.banked[player] += self.pot
        if self.banked[player] >= self.target:
            self.end("target", winners=[player])

pg.workbench(Pig)
'''


def test_a_game_from_a_cell_needs_no_picture_and_shows_its_own_fault(lab):
    page = lab.run(PIG.strip())
    expect(page.locator(".pg-status")).to_contain_text("<b>Ann</b> to play")
    page.get_by_role("button", name="roll", exact=True).click()
    expect(page.locator(".pg-story")).to_contain_text("<b>Ann</b> chooses roll.")
    page.get_by_role("button", name="cheat").click()
    error = page.locator(".pg-grid > .pg-notice .pg-error")
    expect(error).to_contain_text(
        'line 18 of a notebook cell, in turn: self.pot += self.roll(6) // (move == "roll")'
    )
    expect(error).to_contain_text("after move 2, seed=0")
    lab.screenshot("plain-game")
    lab.tab("Playtest")
    page.get_by_title("Let the bots play").click()
    expect(page.locator(".pg-results .pg-error").first).to_contain_text(
        "ZeroDivisionError", timeout=PLAYED
    )


def test_the_story_keeps_its_place_when_the_window_narrows(lab):
    page = lab.run(
        "import playground as pg\nfrom playground.games import Schlaflu\n"
        'pg.workbench(pg.Match(Schlaflu, seed=98).finish(["builder", "random"]).at(40))'
    )
    now = page.locator(".pg-story .pg-now").last
    expect(now).to_be_in_viewport()
    page.set_viewport_size({"width": 1000, "height": 768})
    page.wait_for_function("document.querySelector('.pg-story').clientHeight < 300")
    expect(now).to_be_in_viewport()
