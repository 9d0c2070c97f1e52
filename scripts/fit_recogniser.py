"""Fit the network that tells `suggest` what a picture shows, and test it on other makers' icons.

    pip install torch
    npm pack @iconify/json@2.2.562 && tar xzf iconify-json-2.2.562.tgz
    python -m scripts.fit_recogniser package

It writes figures/recogniser.npz, in about five minutes. An icon's label is its own name. Only icon
sets under permissive licences are read, and the library's figures are added with rounded corners.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import resvg_py
import shapely
import torch
from torch import nn

from tangram_tools.figures.subjects import Subjects
from tangram_tools.figures.suggest.known import LIKELY, POSSIBLE
from tangram_tools.figures.suggest.recogniser import Recogniser, edge_histograms, outer_contour
from tangram_tools.notation.names import name_key
from tangram_tools.parallel import in_parallel
from tangram_tools.storage.library import RECOGNISER, library, subject_groups

LICENCES = {"Apache-2.0", "BSD-3-Clause", "CC0-1.0", "ISC", "MIT", "Unlicense"}
NOT_CLIP_ART = {"Apps", "Flags", "Logos", "Programming"}
HELD_OUT = {"Ben Sperry", "ByteDance", "Family", "MingCute Design", "Mozilla", "Phosphor Icons"}
"""The makers whose icons are used only to test the network, and to choose its settings."""
STYLE = re.compile(
    r"\d+|alt|baseline|bold|bulk|duo(tone)?|face|fill(ed)?|flat|head|light|line(ar)?|o|one"
    r"|outlined?|regular|round(ed)?|sharp|side|simple|solid|thin|two(tone)?|variant"
)
"""Words in an icon's name that do not change its subject."""
MISLEADING = re.compile(
    r"arrow|baby|boat|bow|bubbles?|cane?|cap|chevron|crescent|dish|(fast-)?forward|frame|gate|glass"
    r"|gun|jump|kick|machine|man|mark|mask|mouse|note|player|pose|reader|screen|seal|slide|splits?"
    r"|spade|statue|table|tap|top|torch|turn|up|workshop"
    r"|hexagon|parallelogram|pentagon|rectangle|square|trapezoid|triangle"
)
"""Names that mean one thing in the library and another on an icon, and the plain polygons."""
MOST_OF_A_MAKER, FEWEST_MAKERS = 3, 6
"""The most icons of one name from one maker, and the fewest makers for a label of its own."""
UNKNOWN = "?"
"""The label of all things that the library lacks and that too few makers have drawn."""
GAPS, RADII = (3, 9, 17), (0.03, 0.1, 0.18)
"""Each example comes three ways: an icon with gaps of so many pixels closed, and a library figure
with corners rounded by so many units."""
HIDDEN, BATCH, STEPS = 192, 128, 6000

SUBJECTS = Subjects(subject_groups())
FIGURES = [figure for figure in library() if figure.theme != "letters"]
NAME_OF = {SUBJECTS.of(f.name): f.name for f in sorted(FIGURES, key=lambda f: -len(f.name))}
"""The shortest library name of each subject."""
NAMES = {
    name_key(name) for names in ([f.name for f in FIGURES], *subject_groups()) for name in names
}


class Example(NamedTuple):
    maker: str
    label: str
    shapes: list


def stem(name):
    return "-".join(word for word in name.split("-") if not STYLE.fullmatch(word))


def label_of(name, things):
    """The library's name for an icon's subject, or its own if it is one of `things`; else None."""
    if MISLEADING.fullmatch(name):
        return None
    if known := NAME_OF.get(SUBJECTS.of(name)):
        return known if name in NAMES or "-" not in name else None  # a hot dog is no dog
    return name if name in things else None


def icons(folder):
    """Yield each useful icon's maker, label and SVG."""
    emoji = json.loads((folder / "json/noto.json").read_bytes())["categories"]
    kinds = ("Activities", "Animals & Nature", "Food & Drink", "Objects", "Travel & Places")
    things, taken = {stem(name) for kind in kinds for name in emoji[kind]}, Counter()
    for prefix, about in json.loads((folder / "collections.json").read_bytes()).items():
        if about["license"].get("spdx") not in LICENCES or about.get("category") in NOT_CLIP_ART:
            continue
        maker = about["author"]["name"]
        icon_set = json.loads((folder / f"json/{prefix}.json").read_bytes())
        for name, icon in icon_set["icons"].items():
            label = label_of(stem(name), things)
            if not label or "<filter" in icon["body"]:  # resvg fails on some filters
                continue
            taken[maker, stem(name)] += 1
            if taken[maker, stem(name)] <= MOST_OF_A_MAKER:
                box = {"left": 0, "top": 0, "width": 16, "height": 16} | icon_set | icon
                view = "{left} {top} {width} {height}".format_map(box)
                start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">'
                yield maker, label, f"{start}{icon['body']}</svg>"


def traced(icon):
    """The icon as an example, or None if it is blank. This is far quicker than `sketch_of`."""
    maker, label, svg = icon
    png = resvg_py.svg_to_bytes(svg_string=svg, width=144, skip_system_fonts=True)
    alpha = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)[..., 3]
    ink, shapes = np.pad(alpha > 40, max(GAPS)).astype(np.uint8), []
    for gap in GAPS:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (gap, gap))
        solid = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, disc)
        rings, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        parts = [shapely.Polygon(r[:, 0] * (1, -1)) for r in rings if cv2.contourArea(r) > 60]
        shapes.append(shapely.MultiPolygon(parts).simplify(0.8))
    return Example(maker, label, shapes) if all(shapes) else None


def rounded(figure):
    shapes = [figure.outline.shape.buffer(r).buffer(-2 * r).buffer(1.3 * r) for r in RADII]
    return Example("library", NAME_OF[SUBJECTS.of(figure.name)], shapes)


def with_rare_labels_joined(examples):
    makers = defaultdict(set)
    for each in examples:
        makers[each.label].add(each.maker)
    kept = {*NAME_OF.values(), *(label for label in makers if len(makers[label]) >= FEWEST_MAKERS)}
    return [each if each.label in kept else each._replace(label=UNKNOWN) for each in examples]


def distorted(points, steps, rng):
    """Each row's contour, perhaps mirrored, and turned, stretched and bent a little."""
    size = len(points), 1
    points = points - points.mean(axis=1, keepdims=True)
    reach, is_mirrored = abs(points).max(axis=1, keepdims=True), rng.random(size) < 0.5
    points = np.where(is_mirrored, -points.conj(), points) / reach
    steps = np.where(is_mirrored, steps.conj(), steps) / reach
    turn = np.exp(
        1j * rng.normal(size=size) * rng.choice([0, 0.1, 0.6], size, p=[0.46, 0.46, 0.08])
    )
    a, b, c, d = rng.normal(0, 0.055, (4, *size, 2)) @ (1, 1j)

    def warped(z):
        bend = b * abs(z) ** 2 + 0.7 * (c * z**2 + d * z.conj() ** 2)
        return (turn * (z + a * z.conj() + bend)).astype(np.complex64)

    return warped(points), warped(points + steps / 2) - warped(points - steps / 2)


def fit(examples):
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    names, labels, counts = np.unique(
        [each.label for each in examples], return_inverse=True, return_counts=True
    )
    contours = np.array([list(map(outer_contour, each.shapes)) for each in examples], np.complex64)
    weights = np.minimum(counts[labels], 200) ** -0.5  # rare subjects are drawn more often
    inputs = edge_histograms(*contours[:1, 0].swapaxes(0, 1)).size
    layers = nn.Linear(inputs, HIDDEN), nn.Linear(HIDDEN, len(names))
    network = nn.Sequential(nn.Dropout(0.1), layers[0], nn.ReLU(), nn.Dropout(0.2), layers[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.004, STEPS)
    for rows in rng.choice(len(examples), (STEPS, BATCH), p=weights / weights.sum()):
        points, steps = contours[rows, rng.integers(len(GAPS), size=BATCH)].swapaxes(0, 1)
        logits = network(torch.tensor(edge_histograms(*distorted(points, steps, rng))).float())
        optimiser.zero_grad()
        nn.functional.cross_entropy(logits, torch.tensor(labels[rows])).backward()
        optimiser.step()
        schedule.step()
    matrices = (torch.vstack([layer.weight.T, layer.bias]) for layer in layers)
    return Recogniser(names, *(matrix.detach().half().numpy() for matrix in matrices))


def report(recogniser, examples):
    known = set(NAME_OF.values())
    rows = []
    for each in examples:
        chances = recogniser.chances(each.shapes[0])
        guess = next(name for name in chances if name in known)
        rows.append((each.label in known, guess == each.label, chances[guess]))
    is_known, is_right, chance = map(np.array, zip(*rows, strict=True))
    print(
        f"{is_known.sum()} held-out icons of the library's subjects, {(~is_known).sum()} of others"
    )
    for least in (POSSIBLE, LIKELY):
        is_named = chance >= least
        print(
            f"At a chance of {least}: {(is_named & is_right)[is_known].mean():.0%} named rightly,",
            f"{(is_named & ~is_right)[is_known].mean():.0%} wrongly,",
            f"and {is_named[~is_known].mean():.0%} of the others taken for the library's",
        )


if __name__ == "__main__":
    examples = filter(None, in_parallel(traced, list(icons(Path(sys.argv[1]))), jobs=None))
    examples = with_rare_labels_joined([*examples, *map(rounded, FIGURES)])
    fitted_to = [each for each in examples if each.maker not in HELD_OUT]
    recogniser = fit(fitted_to)
    np.savez_compressed(Path("figures", RECOGNISER), **recogniser._asdict())
    print(f"Fitted to {len(fitted_to)} examples of {len(recogniser.names)} things")
    report(recogniser, [each for each in examples if each.maker in HELD_OUT])
