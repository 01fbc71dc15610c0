"""Draw the shapes of Diplomacy's maps, from Natural Earth's coasts and the tracings in maps/.

    npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
    uv run python tools/make_maps.py package

Each board file keeps its graph. Only what the picture needs is written anew.
"""

import json
import random
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from shapely import LineString, Point, Polygon

from playground import boards

TOOLS = Path(__file__).parent
EARTH = 6371  # Its radius in km. Every other length is in the picture's units.
GRID, DETAIL = 0.1, 0.3  # Points lie on a grid, and a coast may be this far out.
FJORD, SPIT = 0.9, 0.5  # Half the width of the narrowest water and land that are kept.
ISLET, LAKE = 22, 40  # The least areas that are kept.


class Projection:
    """Lambert's equal-area projection, swollen by lenses where regions are small and many."""

    def __init__(self, tracing):
        self.centre, self.size = np.radians(tracing["centre"]), np.array(tracing["size"])
        self.frame = shapely.box(0, 0, *self.size)
        self.corners = np.reshape(tracing["frame"], (2, 2))
        self.lenses = [(self.flat(pairs(at))[0], *lens) for at, *lens in tracing["lenses"]]

    def flat(self, points):
        (lon, lat), (lon0, lat0) = np.radians(points).T, self.centre
        near = np.cos(lat) * np.cos(lon - lon0)
        k = EARTH * np.sqrt(2 / (1 + np.sin(lat0) * np.sin(lat) + np.cos(lat0) * near))
        south = np.sin(lat0) * near - np.cos(lat0) * np.sin(lat)
        return np.column_stack([k * np.cos(lat) * np.sin(lon - lon0), k * south])

    def __call__(self, points):
        flat = self.flat(points)
        swollen = flat.copy()
        for centre, reach, strength in self.lenses:
            away = flat - centre
            swollen += strength * away / (1 + (away**2).sum(1, keepdims=True) / reach**2)
        return (swollen - self.corners[0]) / (self.corners[1] - self.corners[0]) * self.size

    def read(self, text):
        return self(pairs(text))


def pairs(text):
    return np.array([point.split(",") for point in text.split()], float)


def read_land(path, centre, reach):
    """Read the land round a point from a TopoJSON file, in degrees."""
    data = json.loads(path.read_text())
    scale, shift = data["transform"]["scale"], data["transform"]["translate"]
    arcs = [np.cumsum(arc, 0) * scale + shift for arc in data["arcs"]]

    def ring(indices):
        points = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indices])
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        points[:, 0] -= 360 * round(points[:, 0].mean() / 360)
        return points

    window = np.concatenate([np.subtract(centre, reach), np.add(centre, reach)])
    masses = [mass for part in data["objects"]["land"]["geometries"] for mass in part["arcs"]]
    outlines = (Polygon(ring(mass[0])) for mass in masses)
    return shapely.union_all([shapely.clip_by_rect(p, *window).buffer(0) for p in outlines])


def without_islets(land):
    return shapely.union_all([part for part in shapely.get_parts(land) if part.area > ISLET])


def generalise(land, tracing, project):
    """Smooth away what is too fine to see, without joining islands or closing straits."""

    def strips(key):
        lines = [LineString(project.read(text)).buffer(width / 2) for text, width in tracing[key]]
        return shapely.union_all(lines)

    land = without_islets(land & shapely.box(-20, -20, *project.size + 20)) | strips("bridges")
    land = shapely.union_all([p.buffer(FJORD).buffer(-FJORD) for p in shapely.get_parts(land)])
    land = (land - strips("channels")).buffer(-SPIT).buffer(SPIT)
    return without_islets(land.simplify(DETAIL) & project.frame)


def meander(points):
    """Bend a line at random between its points, as a border that follows hills and rivers."""
    dice = random.Random(len(points))

    def between(a, b):
        if np.hypot(*(b - a)) < 7:
            return [b]
        middle = (a + b) / 2 + (b - a)[::-1] * (1, -1) * dice.uniform(-0.17, 0.17)
        return between(a, middle) + between(middle, b)

    return LineString([points[0], *(p for a, b in pairwise(points) for p in between(a, b))])


def curve(points):
    """Round a line's corners, by cutting them again and again."""
    for _ in range(3):
        cuts = [a + k * (b - a) for a, b in pairwise(points) for k in (0.25, 0.75)]
        points = [points[0], *cuts, points[-1]]
    return LineString(points).simplify(GRID)


def divide(land, tracing, project):
    """Cut the land and the sea along their borders. Neighbours share their very points."""
    dry, wet = land.buffer(3 * GRID), (project.frame - land).buffer(3 * GRID)
    lines = [project.frame.boundary, land.boundary]
    lines += [meander(project.read(text)) & dry for text in tracing["land"]]
    lines += [curve(project.read(text)) & wet for text in tracing["sea"]]
    return shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=GRID)]))


def rounded(points):
    return np.round(points, 1).tolist()


def outline(polygon):
    return rounded(polygon.exterior.coords[:-1])


def draw(name, atlas):
    tracing = tomllib.loads((TOOLS / "maps" / f"{name}.toml").read_text())
    path, project = TOOLS.parent / "boards" / f"{name}.json", Projection(tracing)
    board = boards.load_board(path).copy()
    seeds = {place: project.read(text)[0] for place, text in tracing["places"].items()}
    seas = shapely.multipoints([seeds[c] for c, kind in board.nodes(data="kind") if kind == "sea"])

    land = read_land(atlas / tracing["source"], tracing["centre"], tracing["reach"])
    land = generalise(shapely.transform(land, project).buffer(0), tracing, project)
    waters = shapely.get_parts(project.frame - land)
    lakes = [water for water in waters if not water.intersects(seas)]
    land = shapely.union_all([land, *lakes])
    faces = divide(land, tracing, project)

    countries = {c: power for power, cells in tracing["countries"].items() for c in cells.split()}
    shapes = {c: next(face for face in faces if face.contains(Point(seeds[c]))) for c in board}
    for code, cell in board.nodes(data=True):
        if country := cell.get("home", countries.get(code)):
            cell["country"] = country
        cell["pos"] = rounded(seeds[code])
        for key, offset in zip(("label", "mark"), pairs(tracing["places"][code])[1:], strict=False):
            cell[key] = rounded(seeds[code] + offset)
        if "coasts" in cell:
            cell["coast_pos"] = {c: rounded(seeds[f"{code}/{c}"]) for c in cell["coasts"]}
        cell["shape"] = outline(shapes[code])

    spare = [face for face in faces if face not in shapes.values() and face.area > ISLET]
    board.graph.update(
        scenery=[outline(face) for face in spare if land.contains(face.representative_point())],
        lakes=[outline(lake) for lake in lakes if lake.area > LAKE],
        detours={ends: rounded(project.read(t)) for ends, t in tracing["detours"].items()},
        canals=[rounded(project.read(text)) for text in tracing["canals"]],
    )
    boards.save_board(board, path)
    print(path)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in sys.argv[2:] or ["europe", "three-powers"]:
        draw(name, Path(sys.argv[1]))
