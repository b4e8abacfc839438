"""Sunken Bastions: hatches from which the Attacker's troops come on."""

from functools import partial

import numpy as np

from wartable.dice import D6, Dice
from wartable.engine.added_terrain import remove_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.apex import siting
from wartable.rulesets.hh2.apex.entrances import Hatch, near_the_enemy
from wartable.rulesets.hh2.apex.terms import SUNKEN_BASTION
from wartable.rulesets.hh2.automatic_hits import hazard
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.blasts import worth_of_a_blast
from wartable.rulesets.hh2.fixtures.sorts import BASTION
from wartable.rulesets.hh2.fixtures.standing import Behaviour, install
from wartable.rulesets.hh2.fixtures.terms import INSTALLED
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.missions.sides import attacker, defender
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATED, Result
from wartable.rulesets.hh2.vehicles.damage_wrecks import EXPLOSION_STRENGTH, RADIUS, burst, engulf
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point
from wartable.table.templates import SMALL_BLAST
from wartable.table.terrain import Kind, Terrain

RULE = "Sunken Bastions"
NUMBER = Dice(1, sides=3, plus=2)
FROM_THE_ENEMY = 6.0
ON_FOOT = frozenset({"Infantry", "Dreadnought", "Automata"})
EXPLAINED = (
    "The Attacker's Infantry, Dreadnoughts and Automata may come on from its rim. The Defender may shoot it: "
    "Armour 13, 3 Hull Points, and any Penetrating Hit makes it explode."
)
_SPACING = 14.0
_DENIAL = 0.2
"""The share of its worth that a unit is guessed to lose by having to march from the edge."""


def place_bastions(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player rolls for Sunken Bastions, and must place them all."""
    count = yield from roll(battle, player, NUMBER, "pieces", rule=RULE)
    for number in range(count):
        barred = {
            "on any terrain": siting.ground_of(battle, range(len(battle.table.terrain))),
            f'within {FROM_THE_ENEMY:g}" of an enemy model': near_the_enemy(battle, player, FROM_THE_ENEMY),
        }
        sites = siting.Siting(battle, RULE, SUNKEN_BASTION, siting.disc(SMALL_BLAST), barred)
        prompt = f"Place {SUNKEN_BASTION} {number + 1} of {count}"
        if not (point := (yield from sites.choose(player, prompt, partial(_appeal, battle)))):
            return
        put_bastion(battle, point)


def put_bastion(battle: HeresyBattle, point: Point) -> None:
    """Put a Sunken Bastion on the table."""
    outline = siting.put_at(siting.disc(SMALL_BLAST), point)
    install(battle, BASTION, Terrain(Kind.SUNKEN_BASTION, outline, SUNKEN_BASTION, rules=EXPLAINED), rule=RULE)


def hatches(battle: HeresyBattle, unit: Unit) -> list[Gateway]:
    """The bastions that still stand, if a unit is of a sort that can use them."""
    if any(battle.profiles[model].unit_type not in ON_FOOT for model in battle.kinds(unit)):
        return []
    pieces = (piece for piece in battle.state.added_terrain.values() if piece.kind is Kind.SUNKEN_BASTION)
    return [Hatch.of(battle, piece.outline, SUNKEN_BASTION) for piece in pieces]


def _collapse(battle: HeresyBattle, bastion: Unit) -> Procedure[None]:
    """It is removed, and explodes as a Vehicle does if it was penetrated."""
    blast = None
    if PENETRATED.on(bastion):
        hits = hazard(Result.EXPLODES.heading, EXPLOSION_STRENGTH)
        inches = yield from roll(battle, bastion, D6, RADIUS, rule=hits.name)
        blast = burst(battle, bastion.models[0], hits, inches)
    remove_terrain(battle, INSTALLED.of(bastion) or 0, rule=RULE)
    if blast:
        yield from engulf(battle, None, blast)


def _worth(battle: HeresyBattle, shooter: Unit, bastion: Unit) -> float | None:
    """The harm that its blast might do, and its share of the way on for the troops that are still to come."""
    waiting = [unit for unit in off_the_table(battle, attacker(battle)) if hatches(battle, unit)]
    denial = _DENIAL * sum(worth(battle, unit) / len(hatches(battle, unit)) for unit in waiting)
    balance = denial + worth_of_a_blast(battle, shooter, bastion)
    return balance if balance > 0 else None


BEHAVIOUR = Behaviour(_collapse, _worth, may_attack=lambda battle, player: player == defender(battle))


def _appeal(battle: HeresyBattle, points: Floats) -> Floats:
    """As near the Objective as may be, and on all sides of it."""
    spacing = np.minimum(_SPACING, siting.apart(points, siting.middles(battle, Kind.SUNKEN_BASTION).values()))
    return spacing - siting.apart(points, siting.objectives(battle))
