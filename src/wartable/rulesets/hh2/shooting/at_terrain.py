"""Shooting at terrain that can be attacked."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.fixtures.offers import Offers
from wartable.rulesets.hh2.fixtures.standing import stand_down, stand_up
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.shooting.field_of_fire import sees
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.refusals import TARGETING
from wartable.rulesets.hh2.shooting.sighting import greatest_range
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.shooting.terms import Occasion

_Attack: TypeAlias = Callable[[HeresyBattle, Unit, Unit], Procedure[None]]
HOLD_FIRE: Action = (Option("Hold fire", Intent.PASS), lambda: None)


def shots_at_terrain(battle: HeresyBattle, unit: Unit, shoot: _Attack) -> list[Action]:
    """The Shooting Attacks that a unit could make at the fixtures that it sees."""
    offers = Offers(
        battle,
        Intent.SHOOT,
        TARGETING,
        reach=partial(_reach, battle),
        is_possible=lambda firer, it: sees(battle, firer, it) and bool(targets(battle, firer, among=[it])),
        label=lambda _, fixture: f"Shoot at {battle.name(fixture)}",
        harm=partial(aimed_fire, battle),
        odds=partial(shooting_odds, battle),
        attack=partial(_shoot, battle, shoot),
    )
    return offers.to([unit], "Shoot at other terrain", HOLD_FIRE)


def _reach(battle: HeresyBattle, unit: Unit) -> float:
    guns = (gun for model in battle.kinds(unit) for gun in guns_of(battle, model))
    ranges = (greatest_range(battle, gun.model, mode, Occasion.SHOOTING_PHASE) for gun in guns for mode in gun.modes)
    return max(ranges, default=0.0)


def _shoot(battle: HeresyBattle, shoot: _Attack, firer: Unit, fixture: Unit) -> Procedure[None]:
    stand_up(battle, fixture, firer.player)
    yield from shoot(battle, firer, fixture)
    yield from stand_down(battle, fixture)
