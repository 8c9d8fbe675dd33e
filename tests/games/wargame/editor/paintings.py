"""Seeded paintings of maps whose zones and neighbours are known. Run it with a first and a last seed for a score."""

import io
import math
import random
import sys
from itertools import combinations, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from formats.errors import BadFile
from formats.files import MemoryDrive
from games.wargame.editor.loading import open_draft

SIZES = [(320, 200), (640, 400), (640, 480), (800, 600), (1200, 800), (1000, 1000), (900, 1200), (1920, 1080)]
SIZES += [(2400, 900), (2480, 1754), (4000, 3000)]
SEAS = [(255, 255, 255), (255, 255, 255), (245, 238, 220), (0, 162, 232), (153, 217, 234), (63, 72, 204), (20, 50, 140)]
LANDS = [(181, 230, 29), (34, 177, 76), (255, 201, 14), (239, 200, 150), (255, 174, 201), (237, 60, 60), (200, 150, 99)]
NAMES = ["Gondor", "Bad Oboe", "ROAD", "Qobad", "Oz", "Pogo 80", "A", "Dale"]


class Painting(NamedTuple):
    name: str
    data: bytes
    size: tuple[int, int]
    centres: list[tuple[float, float]]
    borders: set[tuple[int, int]]
    style: str


def land(rng, width, height):
    """Return the outlines of a continent's zones and of some islands, and the pairs of zones that share a border."""
    columns, rows = rng.randint(2, 5 if width > height else 3), rng.randint(2, 4)
    across, down = 0.7 * width / columns, 0.84 * height / rows
    corners = {
        (c, r): (
            0.05 * width + (c + rng.uniform(-0.14, 0.14)) * across,
            0.08 * height + (r + rng.uniform(-0.14, 0.14)) * down,
        )
        for c in range(columns + 1)
        for r in range(rows + 1)
    }
    sides = {}

    def side(one, other):
        if (other, one) in sides:
            return sides[other, one][::-1]
        (x0, y0), (x1, y1) = corners[one], corners[other]
        swing, waves = rng.uniform(-0.06, 0.06) * min(across, down) / math.dist((x0, y0), (x1, y1)), rng.randint(1, 3)
        bends = [(n / 24, swing * math.sin(math.pi * waves * n / 24)) for n in range(25)]
        sides[one, other] = [(x0 + (x1 - x0) * t - (y1 - y0) * b, y0 + (y1 - y0) * t + (x1 - x0) * b) for t, b in bends]
        return sides[one, other]

    cells = [(c, r) for c in range(columns) for r in range(rows)]
    if columns > 2 and rows > 2:
        cells.remove(rng.choice([(0, 0), (1, 0), (columns - 1, rows - 1)]))
    outlines = []
    for c, r in cells:
        ring = [(c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1), (c, r)]
        outlines.append([point for ends in pairwise(ring) for point in side(*ends)])
    borders = {(m, n) for (m, a), (n, b) in combinations(enumerate(cells), 2) if math.dist(a, b) == 1}
    for n in range(rng.randint(0, 3)):
        x, y, radius = 0.91 * width, (0.2 + 0.3 * n) * height, rng.uniform(0.035, 0.06) * min(width, 1.6 * height)
        turns = [math.tau * step / 40 for step in range(41)]
        outlines.append([(x + radius * math.cos(t), y + radius * math.sin(t) * 1.1) for t in turns])
    return outlines, borders, min(across, down)


def paint(seed, sizes=SIZES):
    rng = random.Random(seed)
    width, height = rng.choice(sizes)
    smooth = rng.random() < 0.7
    scale = (3 if width < 1300 else 2) if smooth else 1
    outlines, borders, cell = land(rng, width * scale, height * scale)
    map_pixel = max(width / 640, height / 400)
    thickness = max(1, rng.choice([1, 1.5, 2, map_pixel, 2 * map_pixel, 3 * map_pixel, 5 * map_pixel]))
    sea, fill = rng.choice(SEAS), rng.choice(["one", "many", "many", "none"])
    grey = rng.choice([0, 0, 40, 80, 120] + [160] * (fill == "none" and min(sea) > 200))
    if fill == "none" and sum(sea) < 400:
        grey = 0
    kind = rng.choice(["PNG", "PNG", "JPEG", "JPEG", "GIF", "BMP" if width < 2000 else "PNG"])
    clear = kind == "PNG" and sea == (255, 255, 255) and rng.random() < 0.5
    image = Image.new("RGBA" if clear else "RGB", (width * scale, height * scale), (0, 0, 0, 0) if clear else sea)
    pen, ink, colour = ImageDraw.Draw(image), (grey, grey, grey), rng.choice(LANDS)
    pen.fontmode = "L" if smooth else "1"
    centres = [tuple(sum(along) / len(outline) for along in zip(*outline, strict=True)) for outline in outlines]
    for outline in outlines if fill != "none" else []:
        pen.polygon(outline, colour if fill == "one" else rng.choice(LANDS))
    for outline in outlines:
        pen.line([*outline, outline[1]], ink, round(thickness * scale), joint="curve")
    for centre in centres[: 1 + max(max(pair) for pair in borders)]:
        if rng.random() < 0.5:
            name = rng.choice(NAMES)
            size = min(rng.uniform(0.1, 0.35) * cell, 0.9 * cell / len(name))
            pen.text(centre, name, ink, ImageFont.load_default(max(size, 6)), "mm")
    image = image.resize((width, height), Image.LANCZOS) if smooth else image
    options = {"compress_level": 1} if kind == "PNG" else {}
    if kind == "JPEG":
        options = {"quality": rng.choice([40, 60, 75, 85, 95])}
    style = f"{width}x{height} {kind} {options} {smooth=} {thickness=:.1f} {grey=} {sea=} {fill=} {clear=}"
    if kind == "JPEG" and rng.random() < 0.3:
        image, options["exif"] = image.transpose(Image.ROTATE_90), Image.Exif()
        options["exif"][0x0112] = 6
    data = io.BytesIO()
    image.save(data, kind, **options)
    centres = [(x / scale, y / scale) for x, y in centres]
    return Painting(f"A.{kind}", data.getvalue(), (width, height), centres, borders, style)


def faults(painting):
    """Return how the Map Maker's reading of a painting is wrong: in its zones, its neighbours or its problems."""
    try:
        draft = open_draft(MemoryDrive({painting.name: painting.data}), [painting.name], {})
    except BadFile as error:
        return [f"zones: {error}"]
    zoning = draft.zoning
    if len(zoning.zones) != len(painting.centres):
        return [f"zones: {len(zoning.zones)}, not {len(painting.centres)}"]
    scale = min(640 / painting.size[0], 400 / painting.size[1])
    numbers = []
    for x, y in painting.centres:
        x, y = round(320 + (x - painting.size[0] / 2) * scale), round(200 + (y - painting.size[1] / 2) * scale)
        around = [n for n in zoning.pixels[y - 6 : y + 7, x - 6 : x + 7].ravel().tolist() if n < len(zoning.zones)]
        numbers.append(max(set(around), key=around.count, default=-1))
    if sorted(numbers) != list(range(len(numbers))):
        return ["zones: not where they were painted"]
    pairs = combinations(range(len(numbers)), 2)
    wrong = painting.borders ^ {(m, n) for m, n in pairs if numbers[n] in zoning.zones[numbers[m]].neighbours}
    return [f"neighbours: {sorted(wrong)}"] * bool(wrong) + [f"problem: {p.kind.name} {p[1:]}" for p in zoning.problems]


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    right = 0
    for seed in seeds:
        painting = paint(seed)
        if found := faults(painting):
            print(seed, painting.style, found[:3], flush=True)
        right += not found
    print(f"{right} of {len(seeds)} are right")
