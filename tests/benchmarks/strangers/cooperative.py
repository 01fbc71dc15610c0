"""A co-operative game on a map, and a scripted team."""

import networkx as nx

import playground as pg

TOWNS = ["Ash", "Bay", "Cove", "Dale", "Elm", "Fen", "Glen", "Holt", "Isle", "Jut", "Knap", "Lea"]
ROADS = nx.cycle_graph(TOWNS)
ROADS.add_edges_from([("Ash", "Glen"), ("Cove", "Knap"), ("Elm", "Isle"), ("Bay", "Elm")])
STEPS = dict(nx.all_pairs_shortest_path_length(ROADS))
CAMP = "Ash"


class Wildfire(pg.Game):
    """Carry every stranded family to the camp, before the fires flare up too often."""

    families = pg.Param(5, low=1, high=8)
    flares_allowed = pg.Param(6, low=1, high=9)
    actions = pg.Param(3, low=1, high=5)
    max_turns = 60

    def setup(self):
        self.at = [CAMP] * self.players
        self.carrying = [False] * self.players
        self.fires = dict.fromkeys(TOWNS, 0)
        towns = TOWNS[1:]
        self.shuffle(towns)
        self.stranded = set(towns[: self.families])
        self.shuffle(towns)
        for town, size in zip(towns, (2, 2, 2, 1, 1, 1), strict=False):
            self.fires[town] = size
        self.saved = self.flares = self.actions_left = 0

    def turn(self, player):
        for left in range(self.actions, 0, -1):
            self.actions_left, here = left, self.at[player]
            options = [*ROADS[here], "wait"]
            if self.fires[here]:
                options.append("douse")
            if here in self.stranded and not self.carrying[player]:
                options.append("pick up")
            self.act(player, self.choose(player, options, "Drive, or work here"))
        for _ in range(2):
            town = self.pick(TOWNS)
            if self.fires[town] < 2:
                self.fires[town] += 1
            else:
                self.flares += 1
        if self.flares > self.flares_allowed:
            self.end("burnt")

    def act(self, player, action):
        here = self.at[player]
        if action == "douse":
            self.fires[here] = 0
        elif action == "pick up":
            self.stranded.remove(here)
            self.carrying[player] = True
        elif action != "wait":
            self.at[player] = action
            if action == CAMP and self.carrying[player]:
                self.carrying[player] = False
                self.saved += 1
                if self.saved == self.families:
                    self.end("all_saved", winners=range(self.players))

    def score(self, player):
        return self.saved


def ranger(view, options, rng):
    """Douse any big fire on the way, fetch the nearest family, and drive it to the camp."""
    here = view.at[view.seat]
    if view.fires[here] == 2:
        return "douse"
    if "pick up" in options:
        return "pick up"
    burning = [town for town in TOWNS if view.fires[town] == 2]
    goals = [CAMP] if view.carrying[view.seat] else sorted(view.stranded) or burning
    if not goals:
        return "douse" if "douse" in options else "wait"

    def distance(town):
        return min(STEPS[town][goal] for goal in goals) - 0.3 * view.fires[town]

    return min(ROADS[here], key=lambda town: distance(town) + 0.1 * rng.random())
