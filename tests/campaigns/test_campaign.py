import json
import random

import pytest

import playground as pg
from playground.engine.play.comparing import digest
from tests.hands import control, panel, text


class Race(pg.Game):
    """Step 1 or 2; the first to the line wins, unless someone quits."""

    length = pg.Param(4, low=1, high=50)
    max_turns = pg.Param(20, low=1, high=100)

    def setup(self):
        self.places = [0, 0]
        self.secret = pg.Zone([pg.Card("Map")], seen_by=[0])

    def turn(self, player):
        step = self.choose(player, [1, 2, "wait", "quit"])
        if step == "quit":
            self.end("quit")
        self.places[player] += self.stride(step) if step != "wait" else 0
        if self.places[player] >= self.length:
            self.end("line", player)

    @pg.rule
    def stride(self, step):
        return step


class Uphill(pg.Episode):
    title = "Uphill <fast>"
    premise = "The loser gets a start."
    length = 6
    leads_to = {("line", 0): 2, ("line", 1): 3, "stalled": 1}

    def begin(self):
        self.places = [int(seat not in self.history[-1].winners) for seat in (0, 1)]

    def stride(self, step):
        return 2 * super().stride(step)


class Sprint(pg.Episode):
    def begin(self):
        self.setup()


class Tour(pg.Campaign, Race):
    leads_to = {"line": 1}
    episodes = {1: Uphill, 2: Sprint}
    outlines = {3: ("Downhill", "It is all ice.")}


BASE = [2, 1, 2]  # P1 wins.


def test_an_ending_leads_on_with_the_state_and_the_history():
    match = pg.Match(Tour).play_all(BASE)
    assert (match.over, match.player, match.state.places) == (False, 0, [0, 1])
    assert pg.Journey(match).history == ((0, "line", (0,), 3, 1),)
    assert "The base game ends after 3 turns. P1 wins (line).\nEpisode 1 (Uphill" in match.story()
    assert "P1 chooses 2." in match.story()


def test_an_episode_changes_parameters_and_clauses_for_itself_alone():
    match = pg.Match(Tour(length=3)).play_all([*BASE, 2])
    assert (match.state.places, match.view(0).length, match.rules.length) == ([4, 1], 6, 3)
    match = match.play_all([1, 1, 2])
    assert (match.state.scenario, match.state.length, match.state.places) == (2, 3, [2, 0])
    match = match.play_all([1, 1])
    assert (match.ending, match.winners, pg.Journey(match).path) == ("line", (0,), (0, 1, 2))
    assert pg.Journey(match).report().endswith("The campaign is over.")
    assert match.at(1).state.length == 3


def test_a_variants_changes_last_into_the_episodes():
    class Lopsided(Tour):
        def turn(self, player):
            self.places[1] += 1
            super().turn(player)

    match = pg.Match(Lopsided(length=2)).play(2)
    assert match.state.places == [0, 2]


def test_an_episode_with_no_rules_is_reported_with_what_it_would_receive():
    journey = pg.Journey(pg.Match(Tour).play_all([*BASE, 1, 2, 1, 2]))
    assert (journey.unwritten, journey.path, journey.match.winners) == (3, (0, 1, 3), (1,))
    assert journey.report(viewer=1).splitlines()[2:] == [
        "Episode 3 (Downhill) has no rules yet, so the campaign stops here.",
        "It is all ice.",
        "It would receive:",
        "  places: 4 and 9",
        "  secret: a card",
    ]
    assert "secret: Map" in journey.report()


def test_without_campaign_or_a_branch_the_game_just_ends():
    assert pg.Match(Tour(campaign=False)).play_all(BASE).ending == "line"
    assert pg.Journey(pg.Match(Tour).play("quit")).path == (0,)


def test_max_turns_is_for_each_game_and_max_episodes_stops_a_loop():
    match = pg.Match(Tour(max_turns=3, max_episodes=2)).play_all(BASE + ["wait"] * 6)
    journey = pg.Journey(match)
    assert (match.ending, match.turns) == ("stalled", 9)
    assert (journey.path, journey.unwritten) == ((0, 1, 1), None)
    assert "max_episodes" in journey.report()


def test_an_episode_may_ask_or_end_as_it_begins():
    class Duel(pg.Episode):
        leads_to = {"won": 2}

        def begin(self):
            self.end("won", self.choose(1, [0, 1]))

    match = pg.Match(Tour(episodes={1: Duel, 2: Sprint})).play_all([*BASE, 1])
    assert pg.Journey(match).history[1] == (1, "won", (1,), 0, 2)
    assert match.state.places == [0, 0]


def test_it_is_stepped_through_and_rewound_game_by_game():
    def runner(view, options, rng):
        return 2

    first = pg.Journey(Tour).play_episode(runner)
    last = first.play_episode(runner).play_episode(runner)
    assert (first.path, last.path, last.match.over) == ((0, 1), (0, 1, 2), True)
    assert [len(last.at(games).match.moves) for games in range(4)] == [0, 3, 6, 9]
    assert last.play_episode().match is last.match
    with pytest.raises(pg.ParameterError, match="from 0 to 3"):
        last.at(4)


@pytest.mark.parametrize("arranged", [False, True])
def test_it_is_saved_and_resumed_within_an_episode(arranged, tmp_path):
    match = pg.Match(Tour(length=3), seed=5).play_all([*BASE, 1])
    match = match.arrange(lambda state: None) if arranged else match
    pg.Journey(match).save(tmp_path / "tour.json")
    resumed = pg.Journey(pg.load(tmp_path / "tour.json", Tour))
    assert resumed.history == pg.Journey(match).history
    assert digest(resumed.match.play(2).state) == digest(match.play(2).state)
    assert resumed.match.state.length == 6


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"max_episodes": 10', '"max_episodes": 0', "max_episodes cannot be 0"),
        ('"Uphill"', '"Race"', "episodes cannot be .* episode 1 needs a subclass"),
        ('"Uphill"', '"Nowhere"', "'Nowhere', which these rules do not define"),
        ('"moves"', '"mvoes"', "'moves' is missing"),
        ('"version": 1', '"version": 99', "version 99"),
    ],
)
def test_a_faulty_file_is_refused_with_the_field(old, new, fault, tmp_path):
    path = tmp_path / "tour.json"
    pg.Journey(Tour).save(path)
    path.write_text(json.dumps(json.loads(path.read_text())).replace(old, new))
    with pytest.raises(pg.RecordError, match=fault):
        pg.load(path, Tour)


def faulty(**members):
    return {1: type("Faulty", (pg.Episode,), members)}


@pytest.mark.parametrize(
    ("episodes", "fault"),
    [
        ([Uphill], "a dict from numbers to episodes"),
        ({0: Uphill}, "numbered from 1"),
        ({1: Race}, "subclass of pg.Episode"),
        (faulty(leads_to=2), "Faulty.leads_to must be a dict"),
        (faulty(leads_to={3: 2}), "not 3"),
        (faulty(leads_to={"line": "two"}), "not 'two'"),
        (faulty(length=99), "Faulty, length cannot be 99"),
        (faulty(players=3), "number of players"),
    ],
)
def test_a_faulty_episode_is_refused(episodes, fault):
    with pytest.raises(pg.PlaygroundError, match=fault):
        pg.Match(Tour(episodes=episodes)).play_all(BASE)


@pytest.mark.parametrize("open_it", [pg.Journey, pg.playtest_campaign, pg.campaign_workbench])
def test_it_takes_a_campaign(open_it):
    with pytest.raises(pg.ParameterError, match="Race is no campaign"):
        open_it(Race)
    with pytest.raises(pg.ParameterError, match="campaign=True"):
        open_it(Tour(campaign=False))


def test_bots_imagine_and_search_within_an_episode():
    match = pg.Match(Tour(episodes={1: Uphill})).play_all([*BASE, 1, 2])
    assert match.view(0).imagine(random.Random(0)).play(2).winners == (0,)
    assert match.step(pg.SearchBot(40)).moves[-1] == "2"


def test_a_playtest_says_how_often_each_episode_is_reached():
    reach = pg.playtest_campaign(Tour(length=1), 600, workers=1, measures={"n": lambda s: s.turns})
    assert reach.rate(1).low < 2 / 3 < reach.rate(1).high  # Two moves win, and one quits.
    assert reach.rate(2).value + reach.rate(3).value < reach.rate(1).value < reach.rate(0).value
    assert [reach.journey(row).path for row in range(20)] == [*reach.results.table.path[:20]]
    assert "Episode 3 (Downhill), no rules" in repr(reach)
    assert "<fast>" not in reach._repr_html_()
    with pytest.raises(pg.ParameterError, match="no episode 7"):
        reach.rate(7)


def test_the_graph_lights_the_path_and_greys_what_has_no_rules():
    before, after = (pg.Journey(pg.Match(Tour).play_all(m)).picture().svg() for m in ([], BASE))
    assert after.count(pg.drawing.ACCENT) > before.count(pg.drawing.ACCENT)
    assert after.count("stroke-dasharray:4 4") == after.count("no rules") == 1
    assert all(words in after for words in ("line: P2", "stalled: Episode 1", "&lt;fast&gt;"))


def test_an_episode_is_never_called_anything_else():
    reach = pg.playtest_campaign(Tour, games=5)
    journey = pg.Journey(pg.Match(Tour).play_all(BASE))
    told = [repr(reach), journey.report(), journey.match.story(), journey.picture().svg()]
    assert all("Episode 1" in text and "scenario" not in text.lower() for text in told)


@pytest.fixture
def widget():
    widget = pg.campaign_workbench(pg.Match(Tour).play_all([*BASE, 1]), seats=["person"] * 2)
    yield widget
    widget.close()
    widget.bench.wait()


def test_after_a_game_is_played_out_a_bot_takes_its_turn():
    widget = pg.campaign_workbench(Tour, seats=[lambda view, options, rng: 1, "person"])
    control(widget, "Play this game out").click()
    assert (len(widget.journey.history), widget.bench.match.player) == (1, 1)
    widget.close()


def test_the_widget_steps_game_by_game_and_its_map_follows_the_table(widget):
    assert "Episode 1 (Uphill <fast>) is being played" in text(widget, "report")
    control(widget, "Back a game").click()
    assert len(widget.bench.match.moves) == 3
    control(widget, "Back a move").click()
    assert text(widget, "report") == "The base game is being played."
    control(widget, "Play this game out").click()
    assert len(widget.journey.history) == 1
    control(widget, "campaign").value = False
    assert panel(widget, "map").html == ""
