"""Declaring Reserves, and bringing them on, in a scene."""

from tests.rulesets.hh2.missions.companies import begin, play
from wartable.engine.answers import Arranged, Picked
from wartable.rulesets.hh2.missions.reserves.arriving import roll_for_reserves
from wartable.rulesets.hh2.missions.reserves.declaring import declare_reserves
from wartable.rulesets.hh2.terms import Phase
from wartable.table.marching import Step
from wartable.table.measure import Position

ARRIVING = "Arriving from Reserve"


def declare(scene, picks=None):
    """Player 0 wins the roll-off. `picks` are the options to pick in the first Decision of each rule."""
    for rule, options in (picks or {}).items():
        scene.answer(
            rule,
            lambda asked, rule=rule, options=options: _own_pick(scene, asked, rule, options),
        )
    play(scene.dice(roll_off=[6, 1]), declare_reserves)


def _own_pick(scene, asked, rule, options):
    """The enemy, who is asked first, takes the suggestion."""
    if asked.player == 0:
        return Picked(tuple(options))
    scene.answer(rule, Picked(tuple(options)))
    return asked.suggest()


def reinforce(scene, game_turn=4):
    """Play the start of player 0's Movement phase."""
    begin(scene, game_turn)
    scene.enter(Phase.MOVEMENT)
    scene.perform(roll_for_reserves())


def at(piece, *points):
    """The answer that sets a unit's models down at some points."""
    pairs = zip(piece.unit.models, points, strict=True)
    return Arranged(tuple(Step(model, (Position(float(x), float(y)),)) for model, (x, y) in pairs))
