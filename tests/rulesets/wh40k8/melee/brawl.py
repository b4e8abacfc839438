"""What the tests of charging and fighting share."""

from contextlib import contextmanager

import pytest

from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import IllegalAnswerError
from wartable.engine.events import Declared, WeaponUsed
from wartable.rulesets.wh40k8.charge.intervention import heroic_interventions
from wartable.rulesets.wh40k8.charge.phase import declare_a_charge
from wartable.rulesets.wh40k8.fight.phase import choose_a_fighter
from wartable.rulesets.wh40k8.fight.terms import CHARGE_TARGET
from wartable.rulesets.wh40k8.terms import CHARGED, Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Solid, Terrain


def dummy(count=1, **changes):
    """A unit that takes its turn to fight, and rolls no dice."""
    return squad(count, WS="-", **changes)


def ground(kind, west, south, east, north, *, height=0):
    """A piece of terrain, which is solid if it has a height."""
    outline = rectangle(west, south, east, north)
    return Terrain(kind, outline, solids=(Solid(outline, height),) if height else ())


def charges(scene, *declared, roll=()):
    """Make the charges whose options have these words."""
    scene.enter(Phase.CHARGE)
    scene.dice(charge=roll).answer("Declare Charge", *declared).perform(declare_a_charge())


def interventions(scene):
    scene.enter(Phase.CHARGE)
    scene.perform(heroic_interventions())


def has_charged(scene, piece, *targets):
    scene.battle.give(piece.unit, CHARGED)
    for target in targets:
        scene.battle.note(piece.unit, CHARGE_TARGET.about(target.id))


def fights(scene):
    """Fight every fight, and return the units in the order in which they did."""
    scene.enter(Phase.FIGHT)
    scene.perform(choose_a_fighter())
    return [event.unit for event in scene.events(Declared, action="fight")]


def struck(scene):
    """The target, the weapon and the number of each batch of attacks."""
    return [(event.target, event.weapon, event.attacks) for event in scene.events(WeaponUsed, melee=True)]


def last_asked(scene, rule):
    return next(decision for decision in reversed(scene.asked) if decision.rule == rule)


@contextmanager
def refused(words):
    with pytest.raises(IllegalAnswerError, match=words):
        yield
