"""Looks up the facts that qualifiers ask about: who is near a model, and what state its unit is in."""

from functools import cache, lru_cache

from wartable.effects.conditions import Condition, facts_in, holds
from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Aura
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.abilities.terms import Circumstance, Family
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import fact_family, table_fact
from wartable.rulesets.wh40k8.fight.terms import CHARGE_TARGET
from wartable.rulesets.wh40k8.phrasebook import split_ability
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.phrases.qualifiers import having
from wartable.table.measure import within

_having = cache(having)


def fits(battle: Battle40k, who: int | Unit, keywords: Condition | None) -> bool:
    """Whether a model's keywords, or all of a unit's together, meet a condition."""
    models = battle.kinds(who) if isinstance(who, Unit) else (who,)
    return holds(keywords, lambda fact: any(fact in battle.profiles[model].as_bearer for model in models))


def units_around(battle: Battle40k, unit: Unit, inches: float, *, enemy: bool) -> list[Unit]:
    """The friendly or the enemy units near a unit. It is its own friend, so long as it is on the table."""
    near = battle.units_within(unit.models, inches) if battle.on_table(unit) else []
    return [other for other in near if battle.are_enemies(unit.player, other.player) == enemy]


def has_ability(battle: Battle40k, who: int | Unit, name: str) -> bool:
    """Whether a model, or any in a unit, was mustered with an ability of some name."""
    models = battle.kinds(who) if isinstance(who, Unit) else (who,)
    return any(spelling(name) in _names(battle.profiles[model].rules) for model in models)


@lru_cache(maxsize=4096)
def _names(abilities: tuple[str, ...]) -> frozenset[str]:
    """Those of some abilities, and of any that they are bundles of."""
    parts = (each.rule for written in abilities for each in ABILITIES.effects(written))
    return frozenset(map(spelling, [*(split_ability(written).name for written in abilities), *parts]))


@table_fact(Circumstance.WOUNDED)
def is_wounded(battle: Battle40k, model: int) -> bool:
    """Whether a model has lost Wounds."""
    return battle.models[model].wounds < battle.profiles[model].wounds


@table_fact(Circumstance.UNIT_WOUNDED)
def _unit_is_wounded(battle: Battle40k, model: int) -> bool:
    return any(is_wounded(battle, each) for each in battle.unit_of(model).models)


@table_fact(Circumstance.UNIT_DEPLETED)
def _unit_is_depleted(battle: Battle40k, model: int) -> bool:
    unit = battle.unit_of(model)
    return len(unit.models) < len(battle.datasheets[unit.id].models)


@fact_family(Family.SPOKESMAN)
def _speaks_for_the_army(battle: Battle40k, model: int, ability: str) -> bool:
    bearers = (unit for unit in battle.units_of(battle.owner(model)) if has_ability(battle, unit, ability))
    return next(bearers, None) is battle.unit_of(model)


@fact_family(Family.SIZE)
def _has_so_many(battle: Battle40k, model: int, count: str) -> bool:
    return len(battle.unit_of(model).models) >= int(count)


@fact_family(Family.FROM_ROUND)
def _is_so_late(battle: Battle40k, _model: int, number: str) -> bool:
    return battle.state.round >= int(number)


@fact_family(Family.CLASHED)
def _has_clashed(battle: Battle40k, model: int, keywords: str) -> bool:
    unit = battle.unit_of(model)
    met = (it for it in battle.units if CHARGE_TARGET.about(it.id).on(unit) or CHARGE_TARGET.about(unit.id).on(it))
    return any(fits(battle, each, _having(keywords)) for each in met)


@fact_family(Family.NEAR)
def _is_near_a_unit(battle: Battle40k, model: int, terms: str) -> bool:
    inches, side, other, keywords, ability = terms.split("|", 4)
    unit = battle.unit_of(model)
    return any(
        not (other and each is unit)
        and fits(battle, each, _having(keywords) if keywords else None)
        and (not ability or has_ability(battle, each, ability))
        for each in units_around(battle, unit, float(inches), enemy=side == "enemy")
    )


@fact_family(Family.BOON)
def _is_near_a_boon(battle: Battle40k, model: int, terms: str) -> bool:
    inches, side, reading = terms.split("|", 2)
    unit = battle.unit_of(model)
    return any(
        split_ability(status).reading == reading
        for each in units_around(battle, unit, float(inches), enemy=side == "enemy")
        for marked in (each, *battle.models_of(each))
        for status in marked.statuses
    )


@fact_family(Family.REACHED)
def _is_reached(battle: Battle40k, model: int, terms: str) -> bool:
    """For an aura that asks more than a unit within range. To be wholly within, a base's far edge must be."""
    inches, side, reach, _ = terms.split("|")
    unit, fact = battle.unit_of(model), Family.REACHED.of(terms)
    near = units_around(battle, unit, float(inches), enemy=side == "enemy")
    bearers = [it for each in near if not ("other" in reach and each is unit) for it in _bearers(battle, each, fact)]
    if not bearers:
        return False
    models = [model] if "models" in reach else unit.models
    if "wholly" not in reach:
        return within(battle.field.distance(models, bearers), float(inches))
    far_edges = (battle.field.distance([each], bearers) + 2 * battle.field.radius(each) for each in models)
    return within(max(far_edges), float(inches))


def _bearers(battle: Battle40k, unit: Unit, fact: str) -> list[int]:
    """The models in a unit with the aura whose reach is a fact."""

    def bears(model: int) -> bool:
        auras = (each.effect for each in battle.effects(model).given if isinstance(each.effect, Aura))
        return any(fact in facts_in(aura.gives.when) for aura in auras)

    derived = battle.derived[unit.id]
    if fact not in derived:
        derived[fact] = list(filter(bears, unit.models))
    bearers: list[int] = derived[fact]
    return bearers
