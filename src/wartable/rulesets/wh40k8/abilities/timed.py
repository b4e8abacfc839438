"""Abilities that do something at a set time, or instead of shooting."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.abilities.aiming import Doer, selections
from wartable.rulesets.wh40k8.abilities.appraisal import best_gain
from wartable.rulesets.wh40k8.abilities.doing import balance, do
from wartable.rulesets.wh40k8.abilities.terms import Timed
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.deeds import Deed
from wartable.rulesets.wh40k8.routines import Action, action, routine
from wartable.rulesets.wh40k8.terms import Timing

_SPENT = Note("has used", Lasts.BATTLE)


@routine(Timed)
def _when_due(battle: Battle40k, model: int, timed: Timed, rule: str) -> Procedure[None]:
    unit = battle.unit_of(model)
    for _ in range(timed.times):
        if not battle.models[model].position or not (choices := _choices(battle, model, timed, rule)):
            return
        offered = [*choices, (Option(f"Do not use {rule}", Intent.PASS), None)] if timed.optional else choices
        prompt = f"{battle.name(unit)}: {rule}"
        act = yield from choose(offered, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)
        if act is None:
            return
        yield from act() or ()


@action(Timed)
def _choices(battle: Battle40k, model: int, timed: Timed, rule: str) -> list[Action]:
    """Those of an ability's deeds that have a target."""
    unit = battle.unit_of(model)
    spender = battle.state.players[unit.player] if timed.for_the_army else unit
    if timed.once and _SPENT.about(rule).on(spender):
        return []
    comrades = [model] if timed.point is Timing.SLAIN else unit.models
    bearers = (it for it in comrades if any(each.effect is timed for each in battle.in_force(it, timed.point)))
    doer = Doer(unit, tuple(bearers) or (model,), rule)

    def use(deed: Deed) -> Procedure[None]:
        if timed.once:
            battle.note(spender, _SPENT.about(rule))
        yield from do(battle, doer, deed)

    def option(deed: Deed) -> Option:
        label = deed.text if len(timed.deeds) > 1 else f"Use {rule}"
        return Option(label, Intent.SUPPORT, unit.id, forecast=partial(_forecast, battle, doer, deed))

    return [(option(deed), partial(use, deed)) for deed in timed.deeds if _may_find_a_target(battle, doer, deed)]


def _may_find_a_target(battle: Battle40k, doer: Doer, deed: Deed) -> bool:
    furthest, _ = deed.aim.inches.chances()[-1] if deed.aim.inches else (None, 1.0)
    return bool(selections(battle, doer, deed, furthest))


def _forecast(battle: Battle40k, doer: Doer, deed: Deed) -> Forecast:
    return balance(best_gain(battle, doer, deed), is_harm=bool(deed.aim.enemy))
