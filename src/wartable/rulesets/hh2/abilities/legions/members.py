"""What the Legions' procedures ask of models and units."""

from functools import lru_cache

from wartable.effects.rulebook import name_and_argument, spelling
from wartable.engine.events import Declared, PhaseBegan, Slain
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import COMBAT
from wartable.rulesets.hh2.profiles import ModelProfile


def has(battle: HeresyBattle, model: int, *rules: str) -> bool:
    """Whether a model's profile prints any of some rules, types or sub-types, with any argument or with that given."""
    return not _printed(battle.profiles[model]).isdisjoint(map(_spelt, rules))


def all_have(battle: HeresyBattle, unit: Unit, *rules: str) -> bool:
    """Whether a unit is made up entirely of models that each have one of some rules."""
    return bool(unit.models) and all(has(battle, model, *rules) for model in battle.kinds(unit))


def any_has(battle: HeresyBattle, unit: Unit, *rules: str) -> bool:
    """Whether a unit includes a model with one of some rules."""
    return any(has(battle, model, *rules) for model in battle.kinds(unit))


def bearers(battle: HeresyBattle, unit: Unit, rule: str) -> list[int]:
    """The models of a unit that have a rule."""
    return [model for model in unit.models if has(battle, model, rule)]


def opponents_in_combat(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The enemy units in a unit's combat. Once it is being fought, they include any that have been destroyed."""
    if COMBAT.on(unit):
        combat = [other for other in battle.units if COMBAT.of(other) == COMBAT.of(unit)]
    else:
        combat = [battle.units[other] for other in battle.combat_of(unit)] if battle.on_table(unit) else []
    return [other for other in combat if battle.are_enemies(unit.player, other.player)]


def last_shooting(battle: HeresyBattle, *, by: Unit | None = None, at: Unit | None = None) -> Declared | None:
    """The declaration of the Shooting Attack that a unit is making or suffering."""
    for event in reversed(battle.events):
        if isinstance(event, PhaseBegan):
            break
        if not isinstance(event, Declared) or event.action != "shooting":
            continue
        if (by is None or event.unit == by.id) and (at is None or at.id in event.targets):
            return event
    return None


def models_when(battle: HeresyBattle, unit: Unit, declared: Declared) -> list[int]:
    """The models that a unit had when the attack in progress was declared."""
    models = list(unit.models)
    for event in reversed(battle.events):
        if event is declared:
            break
        if isinstance(event, Slain) and battle.unit_of(event.model) is unit:
            models.append(event.model)
    return models


_spelt = lru_cache(maxsize=256)(spelling)


@lru_cache(maxsize=1024)
def _printed(profile: ModelProfile) -> frozenset[str]:
    written = (*profile.rules, *profile.sub_types)
    return frozenset(spelling(name) for rule in written for name in (rule, name_and_argument(rule)[0]))
