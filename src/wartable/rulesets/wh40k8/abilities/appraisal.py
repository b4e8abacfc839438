"""What a deed is expected to gain for its doer, in points' worth of models."""

from typing import assert_never

from wartable.effects.conditions import facts_in, holds
from wartable.effects.vocabulary import ATTACK, DEFENCE, Aura, Effect, Forbid
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.abilities.aiming import Doer, Selection, Target, selections
from wartable.rulesets.wh40k8.abilities.boons import has_boon
from wartable.rulesets.wh40k8.abilities.provisos import Trial
from wartable.rulesets.wh40k8.abilities.surroundings import units_around
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm, points_a_wound, worth
from wartable.rulesets.wh40k8.attacks.terms import Number, with_the_weapon
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.deeds import Boon, Deed, Fight, MortalWounds, Move, Outcome, Redeploy, Regain
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Fact

_MAJOR, _MINOR, _MOST = 0.1, 0.03, 0.25
"""The shares of a unit's worth that a boon is taken to be worth: an effect on attacks, another, and all together."""
_SHARES: dict[str, float] = {Number.SHOTS: 2 * _MAJOR} | dict.fromkeys(
    (ATTACK, DEFENCE, Stat.S, Stat.T, Stat.A, Stat.WS, Stat.BS), _MAJOR
)
_THICK_OF_IT = 18
_FAR_OFF = 0.4
"""How much a boon matters to a unit with no enemy so near."""


def best_gain(battle: Battle40k, doer: Doer, deed: Deed) -> float:
    """The gain from the best choice of targets; nothing if there is none."""
    return max((gain(battle, doer, deed, each) for each in selections(battle, doer, deed)), default=0.0)


def gain(battle: Battle40k, doer: Doer, deed: Deed, selection: Selection) -> float:
    """The gain from some targets."""
    return sum(
        Trial(battle, doer, target, deed.aim.inches).expected(result.proviso)
        * stake(battle, doer, target, result.outcome)
        for target in selection
        for result in deed.results
    )


def stake(battle: Battle40k, doer: Doer, target: Target, outcome: Outcome, amount: float | None = None) -> float:
    """The gain from one outcome, whose dice come to `amount` or else to their mean."""
    unit = target.unit
    sign = 1 if battle.are_enemies(doer.unit.player, unit.player) else -1
    match outcome:
        case MortalWounds(dice) if target.model is not None:
            return sign * points_a_wound(battle, unit) * min(amount or dice.mean, battle.models[target.model].wounds)
        case MortalWounds(dice):
            return sign * mortal_harm(battle, unit, amount or dice.mean)
        case Regain(dice):
            lost = max(battle.profiles[model].wounds - battle.models[model].wounds for model in target.models)
            return -sign * points_a_wound(battle, unit) * min(amount or dice.mean, lost)
        case Boon():
            return 0.0 if has_boon(battle, doer, target, outcome) else _boon(battle, target, outcome)
        case Redeploy() | Move():
            return _MAJOR * worth(battle, unit) * _is_idle(battle, unit)
        case Fight():
            return _MOST * worth(battle, unit)
    assert_never(outcome)


def _is_idle(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit is far from the enemy, and has none within range of its weapons."""
    weapons = (weapon for model in battle.kinds(unit) for weapon in battle.profiles[model].weapons)
    reach = max([_THICK_OF_IT, *(mode.max_range for weapon in weapons for mode in weapon.modes)])
    return not units_around(battle, unit, reach, enemy=True)


def _boon(battle: Battle40k, target: Target, boon: Boon) -> float:
    """A rule of thumb, which takes it that what is given to a friend helps, and what is given to an enemy harms."""
    unit, effects = target.unit, [each.effect for each in ABILITIES.effects(boon.written)]
    share = min(_MOST, sum(_share(battle, unit, each) for each in effects if not isinstance(each, Aura)))
    direct = share * worth(battle, unit) * len(target.models) / len(unit.models)
    spread = sum(
        _share(battle, other, aura.gives) * worth(battle, other)
        for aura in effects
        if isinstance(aura, Aura)
        for other in units_around(battle, unit, aura.inches, enemy=aura.enemy)
    )
    return (direct + spread) * (1 if units_around(battle, unit, _THICK_OF_IT, enemy=True) else _FAR_OFF)


def _share(battle: Battle40k, unit: Unit, effect: Effect) -> float:
    """Nothing for a weapon that the unit lacks; most for what frees it after an Advance or a Fall Back."""
    asked, weapons = (
        facts_in(effect.when),
        (it for model in battle.kinds(unit) for it in battle.profiles[model].weapons),
    )
    named = {each for each in asked if str(each).startswith(with_the_weapon(""))}
    if isinstance(effect, Forbid) or (named and named.isdisjoint(with_the_weapon(it.name) for it in weapons)):
        return 0.0
    if asked & {Fact.ADVANCED, Fact.FELL_BACK}:
        return _MOST * holds(effect.when, battle.situation(unit.models[0], NO_FACTS))
    return _SHARES.get(effect.timing, _MINOR)
