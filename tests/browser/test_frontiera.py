import re

from playwright.sync_api import expect

# Yellow takes every turn, and the six mini-games come up in order. The bot is hopeless.
NOTEBOOK = """
import playground as pg
from playground.games import Frontiera

class Tour(Frontiera):
    def setup(self):
        super().setup()
        halves = [[c + r for c in "bcdef" for r in rows] for rows in ("123", "456")]
        self.territories = [self.land.area(cells) for cells in halves]
        self.next_player = 0
    def turn(self, player):
        super().turn(player)
        self.next_player = 0
    def pick(self, options, weights=None):
        if isinstance(options[0], tuple):
            return 1, (self.defis + self.duels)[(self.turns - 1) % 6], 1
        return super().pick(options[-1:])

pg.workbench(Tour(players=2, success_chance=0, win_multiplier=1))
"""


def test_a_person_plays_all_six_mini_games_then_rewinds(lab):
    scope = {}
    exec(NOTEBOOK.rpartition("pg.workbench")[0], scope)
    twin = scope["pg"].Match(scope["Tour"](players=2, success_chance=0, win_multiplier=1))
    page = lab.run(NOTEBOOK.strip())
    status, story = page.locator(".pg-status"), page.locator(".pg-story")
    stage, start = page.locator(".pg-stage"), page.get_by_role("button", name="Start", exact=True)

    def choose(label):
        nonlocal twin
        twin = twin.play(label)
        lab.move(label).click()
        expect(status).to_contain_text(f"move {len(twin.moves)} of")

    def click(clicks, shot):
        """Click in the picture itself, and keep a twin of the match in step."""
        nonlocal twin
        for count, option in enumerate(clicks):
            expect(stage.locator("button")).to_have_text(
                [*map(str, options := twin.task.options(clicks[:count]))]
            )
            if count == len(clicks) // 2:
                lab.screenshot(f"frontiera-{shot}", ".pg-area-table")
            stage.locator(f'svg [data-option="{options.index(option)}"]').click()
        twin = twin.play({"clicks": clicks, "seconds": 1})
        while twin.player == 1:
            twin = twin.step()
        expect(status).to_contain_text(f"move {len(twin.moves)} of {len(twin.moves)}Yellow")

    def play(move, clicks_for, told):
        choose(move)
        expect(start).to_be_visible()
        expect(stage).to_have_count(0)
        lab.screenshot("frontiera-start", ".pg-area-table")
        start.click()
        click(clicks_for(twin.task), type(twin.task).__name__.lower())
        expect(story).to_contain_text(re.compile(told))
        choose(twin.options[0])

    play(
        "defi",
        lambda quiz: [quiz.entry[1]],
        r"After [\d.]+ seconds, Yellow answers.*which is right",
    )
    play("defi", lambda pattern: ["hide", *pattern.lit], "finds 5 of the 5 lit squares")
    play("defi", lambda riddle: [riddle.entry[2]], "but it was")
    expect(story).to_contain_text("Yellow gives up")
    play("duel Red", lambda race: [a + b for a, b, _ in race.sums], "gets 4 of the 4 sums right")
    play(
        "duel Red", lambda maze: maze.plan[1][1:], r"gets out in (\d+) steps, where the best is \1"
    )
    choose("duel Red")
    for square in ("a1", "b1", "c1"):
        click([square], "morpion")
    expect(story).to_contain_text("Yellow lines up a1, b1 and c1")
    choose(twin.options[0])
    expect(story.locator("p", has_text="Yellow wins the duel")).to_have_count(3)
    lab.screenshot("frontiera")

    # Rewind to the quiz: it is covered again, and another answer starts a branch.
    made, twin = len(twin.moves), twin.at(1)
    story.locator("p", has_text="Quiz").click()
    expect(status).to_contain_text(f"move 1 of {made}")
    expect(stage).to_have_count(0)
    lab.theme("Dark")
    start.click()
    click([twin.task.entry[2]], "dark")
    lab.theme("Light")
    expect(page.locator(".pg-grid > .pg-notice")).to_contain_text("kept as line 1")
    page.get_by_label("Line", exact=True).select_option(index=0)
    expect(status).to_contain_text(f"move {made} of {made}")
    expect(story).to_contain_text("which is right")
    lab.expect_no_error()
