"""Combats that are ready to be fought."""

from tests.rulesets.hh3.troops import squad
from wartable.engine import events
from wartable.rulesets.hh3.assault.challenge_sub_phase import declare_a_challenge
from wartable.rulesets.hh3.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh3.assault.combats import lock
from wartable.rulesets.hh3.assault.fight_sub_phase import fight_a_combat
from wartable.rulesets.hh3.assault.resolution_sub_phase import resolve_a_combat
from wartable.rulesets.hh3.terms import Phase


def hero(*weapons, kind="Infantry (Command)", **options):
    return squad(1, *weapons, kind=kind, **{"W": 3, "name": "Hero"} | options)


def bystander(**options):
    """A unit that makes no attacks, to be put in a combat without dice of its own."""
    return squad(**{"A": 0} | options)


def melee(scene, first, second, **options):
    """Two lines in base contact, locked if neither is a Vehicle."""
    ours, theirs = scene.face_off(first, second, inches=0, **options)
    scene.enter(Phase.ASSAULT)
    lock(scene.battle, ours.unit, [theirs.unit], rule="Test")
    return ours, theirs


def against_a_hull(scene, first, second):
    """A line that touches the back of a Vehicle."""
    ours, hull = scene.muster([first], [second])
    scene.line_up(ours, 20)
    scene.place(hull, (20.5 + second.models[0].footprint.length / 2, 20.5))
    scene.enter(Phase.ASSAULT)
    return ours, hull


def charges(scene):
    scene.enter(Phase.ASSAULT)
    scene.perform(declare_a_charge())


def challenges(scene):
    scene.perform(declare_a_challenge())


def fights(scene):
    scene.perform(fight_a_combat())


def resolves(scene):
    scene.perform(resolve_a_combat())


def blows(scene):
    """Who struck, and how many times, in order."""
    return [(event.unit, event.attacks) for event in scene.events(events.WeaponUsed, melee=True)]


def notes(scene, rule):
    return [event.text for event in scene.events(events.Noted, rule=rule)]
