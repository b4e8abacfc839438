"""An enemy as blows meet it."""

from collections.abc import Sequence
from functools import lru_cache

from wartable.effects.rulebook import name_and_argument
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.rulesets.hh2.assault.terms import AssaultAct, foe_is
from wartable.rulesets.hh2.attack_facts import about_model
from wartable.rulesets.hh2.attack_terms import target_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.profiles import Stat

VEHICLES_ARE_STRUCK_ON = Stat.REAR
GIANT_WOUNDS = 8
_GIANTS = frozenset({"Super-heavy", "Lumbering", "Knight", "Titan"})
_MACHINES = frozenset({"Dreadnought", "Automata"})


def meet(
    battle: HeresyBattle, models: Sequence[int], facts: Facts = NO_FACTS, facing: Stat = VEHICLES_ARE_STRUCK_ON
) -> Foe:
    """Some models of one unit, by their majority. A Building has no Weapon Skill, and is hit without a roll."""
    kinds = [battle.kind(model) for model in models]
    commonest = models[kinds.index(max(dict.fromkeys(kinds), key=kinds.count))]
    foe = Foe.of(battle, models, facts, Stat.FRONT if battle.allows(commonest, AssaultAct.FACE_EVERY_BLOW) else facing)
    of_its_unit = foe.facts - about_model(battle, foe.model, target_has)
    known = of_its_unit | about_model(battle, commonest, target_has) | _known_as(battle, commonest)
    skill = 0 if is_building(battle, commonest) else foe.weapon_skill
    return foe._replace(model=commonest, facts=known, weapon_skill=skill)


def is_machine(battle: HeresyBattle, model: int) -> bool:
    """Whether a model is a Vehicle, a Building, a Dreadnought or an Automata."""
    return bool(battle.printed(model, Stat.HP)) or battle.profiles[model].unit_type in _MACHINES


def is_giant(battle: HeresyBattle, model: int) -> bool:
    """Whether a model is too big to be stamped on."""
    return battle.printed(model, Stat.W) >= GIANT_WOUNDS or not _GIANTS.isdisjoint(battle.profiles[model].sub_types)


def _known_as(battle: HeresyBattle, model: int) -> Facts:
    unit, profile = battle.own_unit(model), battle.profiles[model]
    army = battle.setup.armies[unit.player]
    return _names((profile.name, battle.name(unit), army.allegiance, *profile.sub_types, *profile.rules, *army.rules))


@lru_cache(maxsize=1024)
def _names(written: tuple[str, ...]) -> Facts:
    """'Legiones Astartes (World Eaters)' gives both of its names."""
    return frozenset(foe_is(name) for each in written for name in (each, *name_and_argument(each)) if name)
