"""Props for the tests of shooting, and ways to read what was fired."""

from collections import Counter
from dataclasses import replace

from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.events import WeaponUsed
from wartable.rulesets.wh40k8.profiles import Weapon
from wartable.rulesets.wh40k8.shooting.phase import shoot_with_a_unit
from wartable.rulesets.wh40k8.shooting.refusals import why_not_shoot
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_TARGETS
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Solid, Terrain

RIFLE = gun("Assault 1", name="Rifle")
LASCANNON = gun("Heavy 1", inches=48, s=9, ap=-3, d="D6", name="Lascannon")
FRAG = gun("Grenade 3", inches=6, name="Frag")
BY_WEAPON = "Choose weapons"


class Loaded:
    """Dice that always show one face."""

    def __init__(self, face):
        self._face = face

    def throw(self, _purpose, count, _sides):
        return [self._face] * count


def tank(*weapons, name="Tank", keywords=("VEHICLE",), **changes):
    return replace(squad(1, *weapons, keywords=keywords, name=name, **{"T": 7, "W": 10} | changes), points=150)


def hero(name="Hero", **changes):
    return squad(keywords=("INFANTRY", "CHARACTER"), name=name, **{"W": 5} | changes)


def with_modes(name, *guns):
    return Weapon(name, tuple(each.modes[0] for each in guns))


def area(kind, west=28, south=15, east=40, north=30):
    """Flat ground of a kind. By default it holds a line that faces off at 10 inches."""
    return Terrain(kind, rectangle(west, south, east, north))


def wall(x, south=10, north=35, *, height=10, kind=Kind.IMPASSABLE):
    """A thin wall that runs north."""
    outline = rectangle(x - 0.1, south, x + 0.1, north)
    return Terrain(kind, outline, solids=(Solid(outline, height),))


def array(scene, ours, theirs, **options):
    """Units in lines that start at points: array(scene, [(squad(), (20, 20))], [...])."""
    pieces = scene.muster([sheet for sheet, _ in ours], [sheet for sheet, _ in theirs], **options)
    for piece, (_, at) in zip(pieces, [*ours, *theirs], strict=True):
        if at:
            scene.line_up(piece, *at)
    scene.enter(Phase.SHOOTING)
    return pieces


def shoot(scene, *choices, face=2):
    """A Shooting phase in which every die shows one face, by default a miss. The choices are of targets."""
    scene.enter(Phase.SHOOTING)
    if face:
        scene.battle.script = Loaded(face)
    scene.answer(CHOOSE_TARGETS, *choices).perform(shoot_with_a_unit())
    return fired(scene)


def fired(scene):
    """The number of attacks so far with each weapon at each unit."""
    attacks = Counter()
    for used in scene.events(WeaponUsed):
        attacks[used.weapon, scene.battle.unit_cards[used.target].name] += used.attacks
    return dict(attacks)


def refusal(scene, firer, target=None):
    """The reason that the page is given; empty if the unit may shoot."""
    fault = why_not_shoot(scene.battle, firer.id, target and target.id)
    return f"{fault.rule}: {fault.reason}" if fault else ""
