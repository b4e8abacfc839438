"""Gathering the attacks of an Initiative Step into Strike Groups, and resolving one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import Facts
from wartable.engine.events import WeaponUsed
from wartable.engine.state import Unit
from wartable.rulesets.hh3.assault.arming import alike, share_out
from wartable.rulesets.hh3.assault.engagement import engagements
from wartable.rulesets.hh3.assault.melee_weapons import aims_at, circumstances, use_up
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hits import count_dice, roll_to_hit
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.wounds import resolve_hits
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import melee_harm
from wartable.rulesets.hh3.profiles import WeaponProfile

TARGETS = "Declare Engaged Models"


class StrikeGroup(NamedTuple):
    """Models of one unit that make the same attack at the same target."""

    unit: Unit
    weapon: WeaponProfile
    aim: Aim
    attack: Attack3e
    models: list[int]


class Struck(NamedTuple):
    """How a Strike Group fared."""

    misses: int = 0
    wounds: int = 0
    """The Wounds or Hull Points that its target lost."""


def strike_groups(
    battle: Battle3e, unit: Unit, combat: Sequence[Unit], weapons: Mapping[int, WeaponProfile]
) -> Procedure[list[StrikeGroup]]:
    """Those of some armed models that are engaged each name a target."""
    targets, facts = engagements(battle, unit, combat), circumstances(battle, unit, combat)
    groups: dict[object, StrikeGroup] = {}

    def likeness(model: int) -> object:
        return battle.kind(model), weapons[model], *(enemy.id for enemy in targets[model])

    for models in alike((model for model in weapons if model in targets), likeness):
        kind, weapon = models[0], weapons[models[0]]
        choices = [(_label(battle, aim), aim) for enemy in targets[kind] for aim in aims_at(battle, kind, enemy)]
        harm = partial(_harm, battle, kind, weapon, facts)
        aims = yield from share_out(battle, models, choices, harm, rule=TARGETS, deed="strike at each")
        for model, aim in zip(models, aims, strict=True):
            attack = attack_of(battle, kind, weapon, aim, facts)
            groups.setdefault((weapon, aim, attack), StrikeGroup(unit, weapon, aim, attack, [])).models.append(model)
    return list(groups.values())


def strike(battle: Battle3e, group: StrikeGroup, *, rule: str, attacks: int | None = None) -> Procedure[Struck]:
    """Make a Strike Group's Hit Tests, Wound Tests and saves. `attacks` takes the place of a lone model's own."""
    unit, weapon, aim, attack, models = group
    bearers = (yield from count_dice(battle, unit, attack, models)) if attacks is None else models * attacks
    if not bearers:
        return Struck()
    for model in models:
        use_up(battle, model, weapon)
    because = (aim.part.value,) if aim.part else ()
    battle.tell(WeaponUsed(unit.id, aim.target, weapon.name, tuple(models), len(bearers), True, because, rule=rule))
    hits = yield from roll_to_hit(battle, unit, attack, bearers, aim)
    toll = yield from resolve_hits(battle, unit, aim, hits.scored, rule=rule)
    return Struck(hits.misses, toll.lost)


def _label(battle: Battle3e, aim: Aim) -> str:
    return battle.name(battle.units[aim.target]) + (f": {aim.part}" if aim.part else "")


def _harm(battle: Battle3e, model: int, weapon: WeaponProfile, facts: Facts, aim: Aim) -> float:
    return melee_harm(battle, battle.unit_of(model), aim, [(model, weapon, facts)])
