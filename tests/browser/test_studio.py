import math

from playwright.sync_api import expect

OPEN = "import playground as pg\npg.board_studio()"


def test_a_board_is_sketched_settled_saved_reloaded_and_played_on(lab):
    page = lab.run(OPEN)
    advisor, notice = page.locator(".pg-advisor"), page.locator(".pg-studio .pg-notice").first

    def stroke(*points):
        page.locator(".pg-canvas svg").scroll_into_view_if_needed()
        box = page.locator(".pg-canvas svg").bounding_box()
        for number, (x, y) in enumerate(points):
            page.mouse.move(box["x"] + x * box["width"] / 720, box["y"] + y * box["width"] / 720)
            if number == 0:
                page.mouse.down()
        page.mouse.up()

    def blob(x, y, radius=70):
        wobble = [radius * (1 + 0.06 * math.sin(3 * k + x)) for k in range(14)]
        stroke(
            *(
                (x + r * math.cos(k * math.pi / 7), y + r * math.sin(k * math.pi / 7))
                for k, r in enumerate(wobble)
            )
        )

    def press(name):
        page.get_by_role("button", name=name).first.click()

    expect(advisor).to_contain_text("0 cells")
    for count, centre in enumerate([(200, 180), (320, 170), (260, 280), (380, 270)], 1):
        blob(*centre)
        expect(advisor).to_contain_text(f"{count} cells")
    expect(advisor).to_contain_text("4 cells, 5 borders")
    stroke((535, 280))  # A click, a little way off.
    expect(advisor).to_contain_text("Do 4 and 5 touch? It is a near miss.")
    lab.screenshot("studio-doubt")
    press("Play on this board")
    expect(notice).to_contain_text("First settle whether 4 and 5 touch")
    press("They touch")
    expect(advisor).to_contain_text("5 cells, 6 borders")
    press("Play on this board")
    expect(notice).to_contain_text("no rim to land on")
    press("Find the rim")
    press("Delete")
    expect(page.get_by_text("Click a cell to delete it.")).to_be_visible()
    stroke((200, 180))
    expect(advisor).to_contain_text("4 cells")
    page.get_by_title("Undo").click()
    expect(advisor).to_contain_text("5 cells, 6 borders")
    page.get_by_title("Save the board").click()
    expect(notice).to_contain_text("Saved as my-board.json")

    lab.open(lab.notebook)  # Another kernel.
    page = lab.run_all()
    page.get_by_title("Open this file").click()
    expect(page.locator(".pg-advisor")).to_contain_text("5 cells, 6 borders")
    page.get_by_label("Show", exact=True).select_option("chokepoints")
    expect(page.locator(".pg-advisor")).to_contain_text("Holding 4")
    press("Play on this board")
    expect(page.locator(".pg-moves button")).to_have_count(5)
    page.locator(".pg-picture path[data-option]").last.click()
    expect(page.locator(".pg-story")).to_contain_text("Pink lands on 5.")
    lab.screenshot("studio-play")
