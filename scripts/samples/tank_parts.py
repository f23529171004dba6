"""The tank's geometry, in model space unless stated. Side parts are the left (+x) ones."""

from enum import IntEnum

from model import Vec3
from shapes import Piece, ball, box, join, lathe, loft, rod

WHEEL_X, WHEEL_RADIUS, WHEEL_Z = 1.52, 0.64, 1.36
TURRET: Vec3 = (0.0, 1.65, 0.0)
CANNON: Vec3 = (0.0, 2.1, 0.85)
HATCH: Vec3 = (0.25, 2.6, -0.62)


class Paint(IntEnum):
    """Those before OLIVE are unwrapped and painted in detail; the rest are flat swatches."""

    HULL = 0
    POD = 1
    TURRET = 2
    CAMO = 3
    EDGE = 4
    OLIVE = 5
    STEEL = 6
    DARK = 7
    RUBBER = 8
    TREAD = 9
    BLACK = 10
    LAMP = 11
    RED = 12
    GLASS = 13
    ORANGE = 14


def _rivet(radius: float = 0.034) -> Piece:
    return lathe([(radius, -0.005), (radius * 0.7, radius * 0.6), (0, radius * 0.8)], Paint.STEEL, 6)


def _lamp(radius: float) -> Piece:
    profile = [(0, -1.5), (0.8, -1.2), (1, -0.3), (1, 0.2), (0.82, 0.2), (0.5, 0.42), (0, 0.5)]
    paints = [Paint.DARK] * 3 + [Paint.STEEL] + [Paint.LAMP] * 2
    return lathe(profile, paints, 12).scaled(radius, radius, radius).turned(x=90)


def _handle(length: float) -> Piece:
    """A grab rail along z, standing on y=0."""
    posts = [rod(0.016, 0.08, Paint.DARK, 5).at(0, 0, end * (length / 2 - 0.03)) for end in (-1, 1)]
    return join(posts + [rod(0.02, length, Paint.STEEL, 6).turned(x=90).at(0, 0.08, -length / 2)])


def _both(pieces: list[Piece]) -> list[Piece]:
    return pieces + [piece.scaled(-1, 1, 1) for piece in pieces]


def hull() -> Piece:
    def deck(y: float, x: float, back: float, front: float) -> list[Vec3]:
        return [(-x, y, back), (x, y, back), (x, y, front), (-x, y, front)]

    body = loft([deck(0.48, 0.72, -1.7, 1.6), deck(1.08, 0.98, -2.15, 2.35), deck(1.65, 0.92, -2.0, 1.15)],
                Paint.HULL, 0.04, edge_paint=Paint.EDGE)
    visor = join([box(0.7, 0.2, 0.42, Paint.CAMO, 0.03, edge_paint=Paint.EDGE),
                  box(0.54, 0.075, 0.04, Paint.GLASS, 0.012).at(0, 0.025, 0.205)])
    tow_eye = lathe([(0.05, -0.03), (0.1, -0.03), (0.1, 0.03), (0.05, 0.03), (0.05, -0.03)], Paint.ORANGE, 10)
    drum = lathe([(0, 0), (0.2, 0), (0.22, 0.03), (0.22, 0.2), (0.235, 0.21), (0.235, 0.27), (0.22, 0.28),
                  (0.22, 0.55)], [Paint.RED] * 3 + [Paint.DARK] * 3 + [Paint.RED], 14)
    sides = [_lamp(0.125).at(0.66, 1.33, 2.1), tow_eye.turned(z=90).at(0.5, 0.86, 2.22),
             drum.turned(z=90).at(0.55, 1.36, -2.28)]
    sides += [_rivet().turned(x=25).at(x, 1.156, 2.19) for x in (0.09, 0.27, 0.45)]
    sides += [_rivet().at(0.8, 1.65, z) for z in (-1.85, -1.6, -1.35, -1.1, 0.95)]
    slats = [box(1.14, 0.02, 0.085, Paint.DARK).turned(x=-25).at(0, 1.7, -1.8 + 0.1 * i) for i in range(6)]
    return join([body, visor.at(0, 1.57, 1.3), box(1.5, 0.14, 0.2, Paint.DARK, 0.035).at(0, 1.02, 2.31),
                 box(1.26, 0.06, 0.72, Paint.BLACK, 0.015, edge_paint=Paint.OLIVE).at(0, 1.655, -1.55),
                 lathe([(0.88, 1.64), (0.86, 1.69), (0.7, 1.69)], Paint.STEEL, 28)] + slats + _both(sides))


def engine() -> Piece:
    def arch(z: float, low: float, high: float, outer: float) -> list[Vec3]:
        return [(0.9, low, z), (outer, low, z), (outer, low + 0.1, z), (outer - 0.16, high, z),
                (0.9, high, z)]

    def flank(y: float, z: float, x: float) -> list[Vec3]:
        return [(0.7, y, -z), (x, y, -z), (x, y, z), (0.7, y, z)]

    fender = loft([arch(-2.15, 1.1, 1.26, 1.84), arch(-1.75, 1.34, 1.56, 1.84), arch(1.6, 1.34, 1.56, 1.84),
                   arch(2.18, 1.06, 1.22, 1.84)], Paint.POD, 0.025, edge_paint=Paint.EDGE)
    block = loft([flank(0.5, 0.5, 1.6), flank(0.85, 0.58, 1.76), flank(1.36, 0.86, 1.76)],
                 Paint.POD, 0.03, edge_paint=Paint.EDGE)
    nacelle = lathe([(0, -0.1), (0.14, -0.1), (0.14, -0.3), (0.17, -0.3), (0.2, -0.02), (0.25, 0),
                     (0.27, 0.1), (0.27, 0.9), (0.27, 1.0), (0.24, 1.12), (0.2, 1.12), (0.19, 1.04),
                     (0.08, 1.04), (0, 1.16)],
                    [Paint.BLACK] * 2 + [Paint.STEEL, Paint.DARK, Paint.DARK, Paint.STEEL, Paint.CAMO,
                                         Paint.ORANGE, Paint.STEEL, Paint.STEEL, Paint.DARK, Paint.BLACK,
                                         Paint.STEEL], 16)
    parts = [fender, block, nacelle.turned(x=90).at(1.36, 1.6, -1.92),
             box(0.04, 0.34, 0.86, Paint.BLACK, 0.012, edge_paint=Paint.OLIVE).at(1.76, 1.08, 0),
             box(0.42, 0.16, 0.62, Paint.OLIVE, 0.025).at(1.36, 1.62, 0.75),
             box(0.24, 0.08, 0.05, Paint.RED, 0.012).at(1.5, 1.18, -2.16),
             rod(0.12, 0.7, Paint.DARK, 10).turned(z=-90).at(0.7, WHEEL_RADIUS, -WHEEL_Z),
             rod(0.1, 0.45, Paint.DARK, 10).turned(z=-90).at(0.7, WHEEL_RADIUS, WHEEL_Z)]
    parts += [box(0.44, 0.17, 0.05, Paint.DARK).at(1.36, 1.625, z) for z in (0.58, 0.92)]
    parts += [box(0.07, 0.018, 0.78, Paint.DARK).turned(z=-35).at(1.795, 0.97 + 0.075 * i, 0)
              for i in range(4)]
    parts += [_rivet().turned(z=-90).at(1.84, 1.39, -1.55 + 0.375 * i) for i in range(9)]
    return join(parts)


def steering() -> Piece:
    """The knuckle and its spring strut, about the foot of the kingpin."""
    coils = [(0.085 if i % 2 else 0.055, 0.2 + 0.04 * i) for i in range(11)]
    return join([box(0.2, 0.3, 0.24, Paint.DARK, 0.03), rod(0.045, 0.72, Paint.STEEL),
                 lathe(coils, Paint.ORANGE, 8), rod(0.09, 0.3, Paint.STEEL).turned(z=-90)])


def wheel() -> Piece:
    """About its centre, with the hub cap towards +x."""
    bands = [(0.36, -0.18, Paint.DARK), (0.45, -0.25, Paint.RUBBER), (0.56, -0.23, Paint.RUBBER),
             (0.6, -0.13, Paint.RUBBER), (0.6, 0.13, Paint.RUBBER), (0.56, 0.23, Paint.RUBBER),
             (0.46, 0.26, Paint.RUBBER), (0.38, 0.22, Paint.RUBBER), (0.365, 0.25, Paint.OLIVE),
             (0.33, 0.25, Paint.OLIVE), (0.29, 0.15, Paint.OLIVE)]
    tyre = lathe([(0, -0.18)] + [band[:2] for band in bands] + [(0, 0.15)],
                 [band[2] for band in bands] + [Paint.OLIVE], 24)
    cap = lathe([(0.15, 0.15), (0.13, 0.26), (0.09, 0.27), (0.07, 0.31), (0, 0.32)],
                [Paint.DARK, Paint.STEEL, Paint.ORANGE, Paint.ORANGE], 12)

    def section(y: float, top: float, sweep: float) -> list[Vec3]:
        return [(sweep - 0.06, y, top - 0.1), (sweep + 0.06, y, top - 0.1), (sweep + 0.045, y, top),
                (sweep - 0.045, y, top)]

    lug = loft([section(0.0, 0.6373, -0.03), section(0.19, 0.632, 0.04), section(0.265, 0.56, 0.05)],
               Paint.TREAD)
    lugs = [lug.scaled(1, 1 - 2 * (i % 2), 1).turned(y=i * 360 / 32) for i in range(32)]
    nuts = [_rivet().at(0, 0.15, 0.22).turned(y=i * 60) for i in range(6)]
    whole = join([tyre, cap] + lugs + nuts).turned(z=-90)
    fit = WHEEL_RADIUS / -whole.points[:, 1].min()
    return whole.scaled(1, fit, fit)


def turret() -> Piece:
    def level(y: float, size: float) -> list[Vec3]:
        half = [(0.48, 1.0), (0.98, 0.4), (0.98, -0.6), (0.62, -1.2)]
        return [(x * size, y, z * size) for x, z in half + [(-x, z) for x, z in reversed(half)]]

    shell = loft([level(1.76, 0.88), level(1.95, 1.0), level(2.48, 0.8)], Paint.TURRET, 0.035,
                 edge_paint=Paint.EDGE)
    cupola = lathe([(0.37, 2.46), (0.35, 2.57), (0.32, 2.6), (0.26, 2.6), (0.26, 2.49), (0, 2.49)],
                   [Paint.OLIVE, Paint.STEEL, Paint.STEEL, Paint.DARK, Paint.BLACK], 20)
    blocks = [box(0.13, 0.045, 0.04, Paint.GLASS).at(0, 2.53, 0.35).turned(y=45 * i) for i in range(-2, 3)]
    sight = join([box(0.26, 0.2, 0.3, Paint.OLIVE, 0.03),
                  box(0.18, 0.1, 0.03, Paint.GLASS, 0.01).at(0, 0.01, 0.15)])
    aerial = lathe([(0.06, 0), (0.05, 0.08), (0.014, 0.16), (0.008, 0.95)], Paint.DARK, 6)
    launcher = lathe([(0, 0), (0.05, 0), (0.05, 0.26), (0.036, 0.26), (0, 0.2)],
                     [Paint.DARK, Paint.DARK, Paint.STEEL, Paint.BLACK], 8)
    sides = [launcher.turned(x=50, y=25 + 12 * i).at(0.55 + 0.08 * i, 2.14, 0.66 - 0.1 * i) for i in range(3)]
    sides += [_handle(0.55).at(0.69, 2.475, -0.08), box(0.06, 0.27, 0.33, Paint.DARK).at(0.27, 2.14, -1.2)]
    sides += [_rivet(0.03).turned(z=-70).at(0.952, 2.025, -0.48 + 0.195 * i) for i in range(5)]
    return join([shell, join([cupola] + blocks).at(HATCH[0], 0, HATCH[2] + 0.34), sight.at(-0.36, 2.56, 0.3),
                 lathe([(0.78, 1.65), (0.78, 1.8)], Paint.DARK, 28),
                 join([aerial, ball(0.028, Paint.ORANGE, 6).at(0, 0.95, 0)]).at(-0.42, 2.47, -0.75),
                 box(0.9, 0.25, 0.3, Paint.OLIVE, 0.03).at(0, 2.14, -1.2)] + _both(sides))


def cannon() -> Piece:
    bands = [(0.21, 0.42, Paint.OLIVE), (0.15, 0.5, Paint.STEEL), (0.135, 0.5, Paint.DARK),
             (0.125, 1.05, Paint.CAMO), (0.16, 1.1, Paint.OLIVE), (0.16, 1.4, Paint.CAMO),
             (0.115, 1.46, Paint.OLIVE), (0.108, 1.8, Paint.CAMO), (0.107, 1.88, Paint.ORANGE),
             (0.105, 2.0, Paint.CAMO), (0.135, 2.02, Paint.STEEL), (0.135, 2.1, Paint.DARK),
             (0, 2.1, Paint.BLACK)]
    barrel = lathe([(0.24, 0.1)] + [band[:2] for band in bands], [band[2] for band in bands], 16)
    muzzle = lathe([(0.13, 2.42), (0.12, 2.5), (0.085, 2.5), (0.085, 2.43), (0, 2.43)],
                   [Paint.DARK, Paint.STEEL, Paint.BLACK, Paint.BLACK], 16)
    brake = [box(0.38, 0.25, 0.055, Paint.DARK, 0.02, edge_paint=Paint.STEEL).at(0, 0, z)
             for z in (2.11, 2.255, 2.4)]
    brake += [box(0.24, 0.04, 0.3, Paint.DARK).at(0, y, 2.255) for y in (-0.1, 0.1)]
    mantlet = lathe([(0, -0.38), (0.25, -0.38), (0.3, -0.33), (0.3, 0.33), (0.25, 0.38), (0, 0.38)],
                    [Paint.OLIVE, Paint.EDGE, Paint.CAMO, Paint.EDGE, Paint.OLIVE], 16).turned(z=90)
    return join([barrel.turned(x=90), muzzle.turned(x=90), mantlet] + brake).at(*CANNON)


def hatch() -> Piece:
    lid = lathe([(0, 0), (0.31, 0), (0.31, 0.035), (0.27, 0.065), (0.14, 0.1), (0, 0.11)],
                [Paint.LAMP, Paint.OLIVE, Paint.EDGE, Paint.CAMO, Paint.CAMO], 20)
    return join([lid.at(0, 0, 0.34), _handle(0.22).turned(y=90).at(0, 0.065, 0.5),
                 rod(0.04, 0.3, Paint.STEEL).turned(z=90).at(0.15, 0, 0),
                 box(0.16, 0.05, 0.2, Paint.DARK, 0.012).at(0, 0.055, 0.08)]).at(*HATCH)
