"""Seeded photos of pieces on a table and of printed silhouettes, with the truth about each."""

import cmath
import itertools
import math
from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from tangram_tools.geometry.outline import silhouette
from tangram_tools.geometry.plane import inset, sides
from tangram_tools.geometry.rings import rings_of
from tangram_tools.pieces.piece_set import CLASSIC

PAINTS = [
    (200, 40, 40), (30, 90, 180), (235, 200, 40), (40, 140, 70), (230, 120, 30),
    (120, 60, 150), (30, 160, 190), (230, 130, 170), (150, 200, 60), (110, 70, 40),
]  # fmt: skip
TABLES = {
    "white": (225, 224, 218),
    "oak": (175, 125, 78),
    "walnut": (92, 62, 42),
    "cloth": (40, 55, 70),
    "linen": (190, 185, 165),
    "granite": (130, 130, 135),
    "gingham": (215, 215, 225),
}
FINISHES = ("painted", "plain", "grained", "rimmed", "foam")
FINE = 2


@dataclass
class Scene:
    """Lengths are in units, and angles in degrees."""

    seed: int = 0
    table: str = "white"
    finish: str = "painted"
    tilt: float = 25
    thickness: float = 0.1
    sloppiness: float = 0.012
    fill: float = 0.55
    """The share of the picture's height that the figure spans."""
    hard_shadow: bool = False
    clutter: bool = False
    blur: float = 0.7
    noise: float = 2.5
    size: tuple[int, int] = (1024, 768)

    @classmethod
    def random(cls, seed):
        rng = np.random.default_rng([seed, 1])
        finish, table = str(rng.choice(FINISHES)), str(rng.choice(list(TABLES)))
        return cls(
            seed,
            "white" if finish in ("plain", "grained") and table == "oak" else table,
            finish,
            tilt=rng.uniform(0, 40),
            thickness=rng.uniform(0.03, 0.2),
            sloppiness=rng.uniform(0.005, 0.025),
            fill=rng.uniform(0.4, 0.85),
            hard_shadow=rng.random() < 0.2,
            clutter=rng.random() < 0.5,
            blur=rng.uniform(0.4, 1.2),
            noise=rng.uniform(1, 5),
        )


class Camera:
    """It looks at the middle of some points, from any side, and draws on a picture of its own."""

    def __init__(self, scene, points):
        self.scene, self.rng = scene, np.random.default_rng(scene.seed)
        self.width, self.height = (FINE * side for side in scene.size)
        self.middle = complex(*shapely.MultiPoint(pairs(points)).envelope.centroid.coords[0])
        self.radius = max(abs(np.array(points) - self.middle))
        self.focal = self.width * self.rng.uniform(0.75, 1.4)
        self.distance = 2 * self.radius * self.focal / (scene.fill * self.height)
        self.turn = cmath.rect(1, self.rng.uniform(0, math.tau))
        self.roll = cmath.rect(1, self.rng.uniform(0, math.tau))
        self.picture = self.texture(scene.table)

    def project(self, points, height=0.0):
        """To fine pixels, with y down."""
        at, tilt = (np.array(points) - self.middle) * self.turn, math.radians(self.scene.tilt)
        up = at.imag * math.cos(tilt) + height * math.sin(tilt)
        depth = self.distance + at.imag * math.sin(tilt) - height * math.cos(tilt)
        seen = self.focal * (at.real + 1j * up) / depth * self.roll
        return seen.conj() + complex(self.width, self.height) / 2

    def mask(self, rings, height=0.0):
        mask = np.zeros((self.height, self.width), np.uint8)
        corners = [(pairs(self.project(ring, height)) * 16 - 8).astype(np.int32) for ring in rings]
        return cv2.fillPoly(mask, corners, 255, shift=4)

    def paint(self, rings, colour, height=0.0):
        where = self.mask(rings, height) > 0
        self.picture[where] = colour[where] if np.ndim(colour) == 3 else colour

    def field(self, across, down):
        """Smooth noise, with features of so many pixels, lying any way."""
        side = self.width + self.height
        coarse = self.rng.normal(size=(side // down + 2, side // across + 2)).astype(np.float32)
        turn = cv2.getRotationMatrix2D((0, 0), self.rng.uniform(0, 180), 1)
        turn[:, :2] /= [[across], [down]]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        size = (self.width, self.height)
        return cv2.warpAffine(coarse, turn, size, flags=flags, borderMode=cv2.BORDER_WRAP)

    def texture(self, table):
        if table in ("oak", "walnut"):
            shade = 0.09 * self.field(160, 5)
        elif table in ("cloth", "linen"):
            shade = 0.05 * (self.field(20, 3) + self.field(3, 20))
        elif table == "gingham":
            y, x = np.ogrid[: self.height, : self.width]
            shade = -0.14 * ((x + y // 3) // 70 % 2 + (y - x // 3) // 70 % 2)
        else:
            shade = (0.12 if table == "granite" else 0.005) * self.field(6, 6)
        return (1 + shade[..., None].astype(np.float32)) * np.float32(TABLES[table])

    def darken(self, mask, share, softness):
        soft = cv2.blur(mask, (softness, softness)).astype(np.float32)
        self.picture *= (1 - share / 255 * soft)[..., None]

    def scatter_clutter(self):
        """A mug, a pencil, a book and the table's edge, clear of the figure."""
        shapes = (np.exp(1j * np.arange(0, 6.28, 0.2)), box(5, 0.2), box(2.2, 3), box(40, 2))
        for shape, angle in zip(shapes, self.rng.permutation(4) * 1.57, strict=True):
            place = (1j * shape + self.radius + 2) * cmath.rect(1, angle) + self.middle
            self.paint([place], self.rng.uniform(20, 235, 3))

    def jpeg(self):
        scene, rng = self.scene, self.rng
        if scene.hard_shadow:
            half = (box(60, 30) + 15j + rng.uniform(-1, 1) * 1j) * cmath.rect(1, rng.uniform(0, 7))
            half *= self.radius / 12
            self.darken(self.mask([half + self.middle]), rng.uniform(0.25, 0.45), 9)
        small = cv2.resize(self.picture, scene.size, interpolation=cv2.INTER_AREA)
        light = rng.uniform(0.7, 1.08, (2, 3, 1)) * rng.uniform(0.92, 1.05, 3)
        small *= cv2.resize(light.astype(np.float32), scene.size, interpolation=cv2.INTER_CUBIC)
        small = cv2.GaussianBlur(small, (0, 0), scene.blur)
        small += scene.noise * rng.standard_normal(small.shape, np.float32)
        levels = small.clip(0, 255).astype(np.uint8)[..., ::-1]
        return cv2.imencode(".jpg", levels, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def pairs(points):
    return np.column_stack([np.real(points), np.imag(points)])


def box(width, height):
    return np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]).view(float).reshape(4, 2) @ (
        width / 2,
        height / 2 * 1j,
    )


def photo_of(pieces, scene):
    """A JPEG of pieces that a hand has laid, a little apart and askew."""
    camera = Camera(scene, [corner for piece in pieces for corner in piece.corners])
    rng, rings = camera.rng, []
    for piece in pieces:
        turn, shift = rng.normal(0, scene.sloppiness / 2), rng.normal(0, scene.sloppiness / 2, 2)
        place = piece.centre + (piece.centre - camera.middle) * scene.sloppiness + complex(*shift)
        rings.append((np.array(inset(piece.corners, 0.009)) - piece.centre) * cmath.rect(1, turn))
        rings[-1] += place
    if scene.clutter:
        camera.scatter_clutter()
    sun = cmath.rect(scene.thickness * rng.uniform(0.3, 1.2), rng.uniform(0, math.tau))
    camera.darken(camera.mask([ring + sun for ring in rings]), 0.4, int(rng.integers(5, 25)))
    colours = _colours(scene.finish, len(rings), rng)
    for ring, colour in zip(rings, colours, strict=True):
        wall = (190, 170, 140) if scene.finish == "rimmed" else colour * 0.55
        for height in np.linspace(0, scene.thickness, 6):
            camera.paint([ring], wall, height)
    for ring, colour in zip(rings, colours, strict=True):
        if scene.finish == "rimmed":
            camera.paint([ring], (205, 190, 165), scene.thickness)
            ring = inset(ring.tolist(), 0.04)
        elif scene.finish == "grained":
            colour = (1 + 0.04 * camera.field(120, 5)[..., None]) * np.float32(colour)
        camera.paint([ring], colour, scene.thickness)
    return camera.jpeg()


def photo_of_tight(pieces, scene, in_tray):
    """A JPEG of pieces of one wood, whose hairline seams are no darker than its grain."""
    camera = Camera(scene, [corner for piece in pieces for corner in piece.corners])
    whole, wood = silhouette(pieces), np.float32((205, 165, 112))
    if in_tray:
        camera.paint(rings_of(whole.buffer(0.35, join_style="mitre")), 0.92 * wood)
    camera.paint(rings_of(whole.buffer(0.02 * in_tray, join_style="mitre")), 0.7 * wood)
    for piece in pieces:
        grain = 1 + 0.06 * camera.field(120, 5)[..., None]
        camera.paint([inset(piece.corners, 0.008)], grain * wood)
    return camera.jpeg()


def photo_of_tray(pieces, colours, scene):
    """A JPEG of pieces, of one colour or several, in a brown tray with a darker floor."""
    whole = silhouette(CLASSIC.packing)
    camera = Camera(scene, [corner for ring in rings_of(whole) for corner in ring])
    for width, paint in ((0.4, (147, 106, 64)), (0.03, (97, 67, 39))):
        camera.paint(rings_of(whole.buffer(width, join_style="mitre")), paint)
    for piece, colour in zip(pieces, np.resize(colours, (len(pieces), 3)), strict=True):
        camera.paint([inset(piece.corners, 0.012)], colour)
    return camera.jpeg()


def _colours(finish, count, rng):
    if finish == "painted":
        return np.resize(rng.permutation(PAINTS), (count, 3))
    if finish == "foam":
        return np.tile(PAINTS[rng.integers(4)], (count, 1))
    usual = (28, 28, 30) if finish == "rimmed" else (205, 165, 112)
    return rng.uniform(0.9, 1.06, (count, 1)) * usual


def photo_of_print(shape, scene, page=True, ink=(35, 32, 40), paper=(235, 233, 226)):
    """A JPEG of a silhouette on a page that lies on the table, or that fills the picture."""
    rings = rings_of(shape)
    camera = Camera(scene, [corner for ring in rings for corner in ring])
    if page:
        camera.paint([box(2.2, 2.9) * camera.radius + camera.middle], paper)
    else:
        camera.picture[:] = paper
    camera.paint(rings, ink)
    return camera.jpeg()


def laid_at_random(piece_set, seed):
    """A figure of any set: each piece goes side to side with another, with a corner in common."""
    rng, pieces = np.random.default_rng(seed), []
    for kind in piece_set.box:
        ways = list(kind.each_face_up())
        piece = ways[0]
        while any(piece.polygon.buffer(-1e-6).intersects(other.polygon) for other in pieces):
            piece = ways[rng.integers(len(ways))]
            own, walls = list(sides(piece.corners)), [s for p in pieces for s in sides(p.corners)]
            (a, b), (c, d) = own[rng.integers(len(own))], walls[rng.integers(len(walls))]
            turn = cmath.rect(1, cmath.phase((c - d) / (b - a)))
            piece = piece.moved(turn, d - a * turn if rng.random() < 0.5 else c - b * turn)
        pieces.append(piece)
    return tuple(pieces)


def is_same_arrangement(found, truth):
    """At any turn and scale, but not mirrored."""

    def standard(pieces):
        area = sum(piece.area for piece in pieces)
        middle = sum(piece.centre * piece.area for piece in pieces) / area
        return [piece.moved(area**-0.5, -middle * area**-0.5) for piece in pieces]

    found, truth = standard(found), standard(truth)
    twins = [piece for piece in found if piece.kind == truth[0].kind]
    for own, (a, b) in itertools.product(twins, sides(truth[0].corners)):
        for c, d in sides(own.corners):
            turned = [piece.moved(cmath.rect(1, cmath.phase((b - a) / (d - c)))) for piece in found]
            if all(
                any(
                    (p.polygon & t.polygon).area > 0.75 * t.area for p in turned if p.kind == t.kind
                )
                for t in truth
            ):
                return True
    return False
