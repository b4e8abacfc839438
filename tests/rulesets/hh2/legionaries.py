"""Troops of the Legions, and what their tests read from a scene."""

from tests.rulesets.hh2.troops import squad
from wartable.engine.state import Marker
from wartable.rulesets.hh2.assault.melee_weapons import IN_MELEE, number_of_attacks, wielded
from wartable.rulesets.hh2.routines import run_for_every_unit


def trait(legion):
    return f"Legiones Astartes ({legion})"


def of(legion, count=1, *arms, rules=(), **changes):
    return squad(count, *arms, rules=[trait(legion), *rules], **changes)


def at(scene, timing):
    """Run what the units' rules do at a point of the turn."""
    scene.run(run_for_every_unit(scene.battle, timing))


def put_objective(scene, x, y):
    markers = scene.battle.state.markers
    markers.append(Marker(len(markers), (x, y)))


def attacks(scene, piece):
    model = piece.models[0]
    return number_of_attacks(scene.battle, model, wielded(scene.battle, model), IN_MELEE)
