"""Sunken Bastions: hatches from which the Attacker's troops come on."""

from functools import partial

import numpy as np

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.hh2.apex import siting
from wartable.rulesets.hh2.apex.entrances import Hatch, near_the_enemy
from wartable.rulesets.hh2.apex.terms import SUNKEN_BASTION
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point
from wartable.table.templates import SMALL_BLAST
from wartable.table.terrain import Kind, Terrain

RULE = "Sunken Bastions"
NUMBER = Dice(1, sides=3, plus=2)
FROM_THE_ENEMY = 6.0
ON_FOOT = frozenset({"Infantry", "Dreadnought", "Automata"})
_EXPLAINED = (
    "The Attacker's Infantry, Dreadnoughts and Automata may come on from its rim. The Defender may shoot it: "
    "Armour 13, 3 Hull Points, and any Penetrating Hit makes it explode."
)
_SPACING = 14.0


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
    from wartable.engine.added_terrain import add_terrain

    add_terrain(battle, Terrain(Kind.SUNKEN_BASTION, outline, SUNKEN_BASTION, rules=_EXPLAINED), rule=RULE)


def hatches(battle: HeresyBattle, unit: Unit) -> list[Gateway]:
    """The bastions that still stand, if a unit is of a sort that can use them."""
    if any(battle.profiles[model].unit_type not in ON_FOOT for model in battle.kinds(unit)):
        return []
    pieces = (piece for piece in battle.state.added_terrain.values() if piece.kind is Kind.SUNKEN_BASTION)
    return [Hatch.of(battle, piece.outline, SUNKEN_BASTION) for piece in pieces]


def _appeal(battle: HeresyBattle, points: Floats) -> Floats:
    """As near the Objective as may be, and on all sides of it."""
    spacing = np.minimum(_SPACING, siting.apart(points, siting.middles(battle, Kind.SUNKEN_BASTION).values()))
    return spacing - siting.apart(points, siting.objectives(battle))
