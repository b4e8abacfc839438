"""The odds of the Hull Points that the Vehicle Damage table takes.

A Vehicle that is Immobilised again loses one, and a Weapon Destroyed result Immobilises it once it has no weapon left.
So its state of repair is twice the weapons that it has lost, and one more if it has been Immobilised.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple, Self

from wartable.effects.attack import EVERYTHING, FACES, Mishap, Wound
from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.shooting.flyers import is_zooming
from wartable.rulesets.hh2.vehicles.damage_terms import (
    CRASHES_ON_OR_UNDER,
    INSTEAD_OF_EXPLODING,
    PENETRATING,
    DamageAct,
    DamageQuantity,
    Result,
    result_of,
)
from wartable.rulesets.hh2.vehicles.terms import IMMOBILISED
from wartable.rulesets.hh2.wound_rolls import lowest


class Hull(NamedTuple):
    """All that the table needs to know of a Vehicle or a Building."""

    weapons: int | None
    """None if it would be wrecked before running out of them could matter."""
    immobilised: bool
    zooming: bool
    ignores: frozenset[Result]
    dice: int
    cooks_off_on: int | None
    rolls: bool = True
    """Whether a Penetrating Hit brings a roll on the table at all."""

    @classmethod
    def of(cls, battle: HeresyBattle, model: int, hull_points: int, weapons: int, facts: Facts) -> Self:
        """A model with so many Hull Points and weapons left."""
        harmless = (Result.IMMOBILISED, Result.WEAPON_DESTROYED) if is_building(battle, model) else ()
        volatile = lowest(battle.in_force(model, DamageQuantity.COOK_OFF_ON, facts))
        return cls(
            weapons if weapons + 2 <= hull_points else None,
            IMMOBILISED.on(battle.models[model]),
            is_zooming(battle, model),
            frozenset(result for result in Result if result in harmless or battle.forbids(model, result, facts)),
            2 if battle.allows(model, DamageAct.SHRUG_OFF_DAMAGE, facts) else 1,
            volatile[0] if volatile else None,
            not battle.forbids(model, DamageAct.ROLL_ON_THE_TABLE, facts),
        )

    @property
    def scars(self) -> int:
        """How many states of repair can make a difference to it."""
        unbothered = {Result.IMMOBILISED, Result.WEAPON_DESTROYED} <= self.ignores
        return 1 if unbothered else 2 * ((self.weapons or 0) + 1)

    def aftermath(self, hit: Wound) -> tuple[tuple[Mishap, ...], ...]:
        """What may follow an unsaved hit, in each state of repair."""
        return _aftermath(self, hit.severity if self.rolls and PENETRATING in hit.traits else None)

    def suffer(self, result: Result, scars: int) -> list[Mishap]:
        """What a result does."""
        if result is Result.EXPLODES:
            losses = INSTEAD_OF_EXPLODING.chances() if result in self.ignores else ((EVERYTHING, 1.0),)
            return [Mishap(lost, scars, chance) for lost, chance in losses]
        if result in self.ignores or result in (Result.SHAKEN, Result.STUNNED):
            return [Mishap(0, scars, 1.0)]
        if result is Result.WEAPON_DESTROYED and scars // 2 != self.weapons:
            return [Mishap(0, scars if self.weapons is None else scars + 2, 1.0)]
        if self.zooming:
            crashes = CRASHES_ON_OR_UNDER / len(FACES)
            return [Mishap(EVERYTHING, scars, crashes), Mishap(0, scars, 1 - crashes)]
        return [Mishap(1, scars, 1.0) if self.immobilised or scars % 2 else Mishap(0, scars + 1, 1.0)]


@cache
def _aftermath(hull: Hull, severity: int | None) -> tuple[tuple[Mishap, ...], ...]:
    """`severity` is None for a Glancing Hit, which does not roll on the table."""
    throws = product(FACES, repeat=hull.dice)
    results = Counter(Result.SHAKEN if severity is None else result_of(min(faces) + severity) for faces in throws)
    cooks_off = (len(FACES) + 1 - hull.cooks_off_on) / len(FACES) if hull.cooks_off_on else 0.0
    then = [
        Mishap(0, 0, 1 - cooks_off),
        *(it._replace(chance=it.chance * cooks_off) for it in hull.suffer(Result.EXPLODES, 0)),
    ]

    def mishaps(scars: int) -> tuple[Mishap, ...]:
        chances: dict[tuple[int, int], float] = defaultdict(float)
        for result, ways in results.items():
            for first, second in product(hull.suffer(result, scars), then):
                chances[first.lost + second.lost, first.scars] += ways / results.total() * first.chance * second.chance
        return tuple(Mishap(*end, chance) for end, chance in chances.items() if chance)

    return tuple(map(mishaps, range(hull.scars)))
