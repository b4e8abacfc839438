"""Where a model fires from, if it does not stand on the table itself."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import crew, is_garrison
from wartable.rulesets.hh2.buildings.terms import AT_A_FIRE_POINT, GUN_PIT
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.terms import LENDER


def vantage(battle: HeresyBattle, model: int) -> int:
    """The model from which a firer measures and looks: itself, its Building, its gunner or a lending Vehicle."""
    firer = battle.models[model]
    if firer.notes and (lender := LENDER.of(firer)) is not None:
        return lender
    if firer.position is not None:
        return model
    if GUN_PIT.on(firer):
        return next(iter(crew(battle, model)), model)
    inside = battle.unit_of(model).inside
    return model if inside is None else inside


def has_a_vantage(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit has somewhere on the table to fire from."""
    return bool(unit.models) and battle.models[vantage(battle, unit.models[0])].position is not None


def firing_models(battle: HeresyBattle, unit: Unit) -> list[int]:
    """The models of a unit that are placed to fire. In a Building, those at its Fire Points, or else the best armed."""
    if unit.inside is None or not is_garrison(battle, unit):
        return unit.models

    def weight_of_fire(model: int) -> float:
        modes = (mode for gun in guns_of(battle, model) for mode in gun.modes)
        return max((mode.shots.mean * (mode.strength.fixed or 0) ** 2 * mode.max_range for mode in modes), default=0)

    posted = [model for model in unit.models if AT_A_FIRE_POINT.on(battle.models[model])]
    return posted or sorted(unit.models, key=weight_of_fire, reverse=True)[: battle.profiles[unit.inside].fire_points]
