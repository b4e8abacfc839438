"""Props for the tests of shooting: targets, terrain, house rules, and ways to read what the dice did."""

from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.events import NotApplied, Rolled, WeaponUsed
from wartable.rulesets.hh2.assault.charge_sub_phase import primary_targets
from wartable.rulesets.hh2.shooting.phase import targets
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Solid, Terrain

RIFLE = gun("Assault 1", name="Rifle")
HIT, ARROW = 6, 1
"""Faces of the Scatter die."""
EAST, NORTH, WEST = 360, 90, 180
WAIST_HIGH, TOWERING = 0.8, 10


class Sixes:
    """Dice for a test that asks only what the rolls need."""

    def throw(self, _purpose, count, _sides):
        return [6] * count


def unarmoured(count=1, *arms, **changes):
    return squad(count, *arms, **{"Sv": "-"} | changes)


def flamer(kind="Assault 1", *, inches="Template", **profile):
    return gun(kind, inches=inches, name="Flamer", **profile)


def area(kind, west=28, south=15, east=40, north=30):
    """Flat ground of a kind. By default it holds a line that faces off at 10 inches."""
    return Terrain(kind, rectangle(west, south, east, north))


def wall(x, south=10, north=35, *, height=TOWERING, kind=Kind.IMPASSABLE):
    """A thin wall that runs north."""
    outline = rectangle(x - 0.1, south, x + 0.1, north)
    return Terrain(kind, outline, solids=(Solid(outline, height),))


def house_rule(monkeypatch, name, *effects):
    """Declare a rule for one test. Its name must be new, since a rule's effects are remembered."""
    monkeypatch.setattr(RULEBOOK, "_declarations", dict(RULEBOOK._declarations))
    RULEBOOK.special_rule(name)(lambda: list(effects))
    return name


def needed(scene, purpose):
    """What each roll for a purpose has needed."""
    return [roll.need for roll in scene.events(Rolled, purpose=purpose)]


def saves(scene):
    """The name and the number of each save that has been rolled."""
    return [(roll.rule, roll.need) for roll in scene.events(Rolled, purpose="save")]


def fired(scene):
    """The name of each weapon that has been used, with its number of attacks."""
    return [(used.weapon, used.attacks) for used in scene.events(WeaponUsed)]


def refusals(scene):
    """Why each rule that did not apply did not."""
    return {event.rule: event.why for event in scene.events(NotApplied)}


def may_target(scene, firer, target):
    return target.unit in targets(scene.battle, firer.unit)


def may_charge(scene, charger, target):
    return target.unit in primary_targets(scene.battle, charger.unit)
