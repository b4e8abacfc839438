"""A Herald of Unreality, and the Daemons that come through its rifts."""

import math
from functools import partial

import numpy as np

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Unit
from wartable.rulesets.heresy.goals import goal_of
from wartable.rulesets.heresy.presence import mustered
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.faction_terms import HERALD, OPEN_A_RIFT, WARP_RIFT
from wartable.rulesets.hh3.missions.reserves import deep_strike
from wartable.rulesets.hh3.missions.setting_down import Placement
from wartable.rulesets.hh3.routines import Action, action, routine
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import bearing, offset
from wartable.table.placement import file_out

_BEARINGS = range(0, 360, 10)
_HAIR = 0.002
_RING_APART = 0.25


@routine(HERALD)
def choose_its_host(battle: Battle3e, herald: Unit) -> Procedure[None]:
    """Each Herald may give Deep Strike to another unit of its faction. The suggestion is the dearest."""
    faction, bearers = (
        battle.datasheets[herald.id].faction,
        [it for it in herald.models if battle.allows(it, OPEN_A_RIFT)],
    )
    for _ in bearers:
        others = [it for it in mustered(battle, herald.player) if it is not herald and not WARP_RIFT.on(it)]
        others = [it for it in others if battle.datasheets[it.id].faction == faction]
        others.sort(key=lambda unit: (bool(battle.allows(unit, OPEN_A_RIFT)), -battle.datasheets[unit.id].points))
        choices: list[tuple[Option, Unit | None]] = [(Option(battle.name(it), unit=it.id), it) for it in others]
        choices.append((Option("None", Intent.PASS), None))
        prompt = f"Choose the unit that {battle.name(herald)} heralds"
        if unit := (yield from choose(choices, player=herald.player, rule=HERALD, prompt=prompt, unit=herald.id)):
            battle.give(unit, WARP_RIFT, rule=HERALD)


@action(WARP_RIFT.name)
def rifts(battle: Battle3e, unit: Unit) -> list[Action]:
    """A Deep Strike beside each Herald that has room. It takes no Reserves Test, and the unit may charge."""
    if deep_strike.why_no_deep_strike(battle, unit.player):
        return []
    free = (each for each in battle.units_of(unit.player) if not battle.is_engaged(each))
    actions: list[Action] = []
    for herald in (model for each in free for model in each.models if battle.allows(model, OPEN_A_RIFT)):
        objection = partial(_objection, battle, unit, herald)
        placement = Placement(battle, unit, HERALD, whole_table(battle), objection=objection)
        if not placement.faults(steps := _around(placement, herald)):
            option = Option(
                f"Come through a rift beside {battle.name(battle.unit_of(herald))}", unit=unit.id, model=herald
            )
            actions.append((option, partial(deep_strike.land, placement, steps, may_charge=True)))
    return actions


def _objection(battle: Battle3e, unit: Unit, herald: int, field: Battlefield) -> str:
    touching = battle.contact.between(field, unit.models, [herald])[:, 0]
    first = [model for model, touches in zip(unit.models, touching, strict=True) if touches]
    return deep_strike.objection(battle, unit, field, first) if first else "the first model must touch the Herald"


def _around(placement: Placement, herald: int) -> Steps:
    """The first model touches the Herald on the side of the enemy, and the rest crowd round it."""
    battle, unit = placement.battle, placement.unit
    centre, goal = battle.field.position(herald).point, goal_of(battle, unit)
    touching = battle.field.radius(herald) + battle.model_cards[unit.models[0]].footprint.radius + _HAIR
    nearest = sorted((offset(centre, each, touching) for each in _BEARINGS), key=partial(math.dist, goal))
    rings = np.arange(touching + _RING_APART, touching + deep_strike.SPREAD, _RING_APART).tolist()
    further = sorted(
        (offset(centre, it, ring) for ring in rings for it in _BEARINGS), key=partial(math.dist, nearest[0])
    )
    return file_out(
        placement.limits, unit.id, unit.models, [(0.0, np.array([*nearest, *further]))], bearing(centre, goal)
    )
