"""Carries out a power or a timed ability: its player picks the targets, and its results befall them."""

from functools import partial

from wartable.dice import D6, Dice
from wartable.engine.decisions import Forecast, Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.events import Declared, NotApplied, Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.aiming import (
    Doer,
    Selection,
    Target,
    described,
    distance,
    marked,
    selections,
    tended,
)
from wartable.rulesets.wh40k8.abilities.appraisal import gain, stake
from wartable.rulesets.wh40k8.abilities.boons import bestow
from wartable.rulesets.wh40k8.abilities.moving import move_at_once, redeploy
from wartable.rulesets.wh40k8.abilities.provisos import ABILITY, Trial
from wartable.rulesets.wh40k8.abilities.terms import Command
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import standing
from wartable.rulesets.wh40k8.deeds import Boon, Choice, Deed, Fight, MortalWounds, Move, Outcome, Redeploy, Regain
from wartable.rulesets.wh40k8.fight.phase import fight
from wartable.rulesets.wh40k8.terms import Fact

TARGET = "Choose a Target"
MORTAL_WOUNDS = "mortal wounds"
"""The purpose of the roll for how many there are."""


def do(battle: Battle40k, doer: Doer, deed: Deed) -> Procedure[None]:
    """Do a deed. If it has no target, that is told."""
    rolled = None
    if deed.aim.inches:
        rolled = yield from rolls.roll(battle, doer.unit, deed.aim.inches, "range", rule=doer.rule)
    if not (found := selections(battle, doer, deed, rolled)):
        battle.tell(NotApplied("there is no target", doer.unit.id, rule=doer.rule))
        return
    choices = [(_option(battle, doer, deed, each), each) for each in found]
    prompt = f"{doer.rule}: choose a target"
    selection = yield from choose(choices, player=doer.unit.player, rule=TARGET, prompt=prompt, unit=doer.unit.id)
    if deed.aim.choice is Choice.ANY and len(selection) > 1:
        selection = yield from _some_of(battle, doer, deed, selection)
    _announce(battle, doer, deed, selection)
    if deed.aim.is_an_order and not (yield from _obeys(battle, selection[0].unit)):
        return
    for target in selection:
        trial = Trial(battle, doer, target, deed.aim.inches)
        for result in deed.results:
            if _stands(battle, target) and (not result.proviso or battle.models[doer.models[0]].position):
                times = yield from trial.times(result.proviso, partial(stake, battle, doer, target, result.outcome))
                if times:
                    yield from _befall(battle, doer, target, result.outcome, times)


def _some_of(battle: Battle40k, doer: Doer, deed: Deed, targets: Selection) -> Procedure[Selection]:
    decision = Pick(
        player=doer.unit.player,
        rule=TARGET,
        prompt=f"{deed.text}: choose any number of targets",
        unit=doer.unit.id,
        options=[Option(described(battle, each), unit=each.unit.id, model=each.model) for each in targets],
        most=len(targets),
        default=tuple(range(len(targets))),
    )
    return tuple(targets[index] for index in (yield from ask(decision)).options)


def _obeys(battle: Battle40k, unit: Unit) -> Procedure[bool]:
    for each in battle.in_force(unit.models[0], Command.OBEYED_ON)[:1]:
        needed = battle.value(unit.models[0], Command.OBEYED_ON, 1)
        if (yield from rolls.roll(battle, unit, D6, ABILITY, rule=each.rule)) < needed:
            battle.tell(Noted("does not obey the order", unit.id, rule=each.rule))
            return False
    return True


def _option(battle: Battle40k, doer: Doer, deed: Deed, selection: Selection) -> Option:
    label, (first, *_) = " and ".join(described(battle, each) for each in selection), selection

    def forecast() -> Forecast:
        return balance(gain(battle, doer, deed, selection), is_harm=bool(deed.aim.enemy))

    return Option(label, Intent.SUPPORT, doer.unit.id, first.unit.id, first.model, forecast=forecast)


def balance(points: float, *, is_harm: bool) -> Forecast:
    """A gain as a forecast: harm that is done to the enemy, or else harm that is avoided."""
    return Forecast(inflicted=points) if is_harm else Forecast(suffered=-points)


def _announce(battle: Battle40k, doer: Doer, deed: Deed, selection: Selection) -> None:
    first = selection[0]
    if deed.aim.is_own:
        return
    if doer.test is not None:
        units, inches = tuple(dict.fromkeys(each.unit.id for each in selection)), distance(battle, doer, first)
        battle.tell(Declared("psychic power", doer.unit.id, units, round(max(0.0, inches), 2), rule=doer.rule))
    elif deed.aim.choice not in (Choice.EACH, Choice.ANY):
        battle.tell(Noted(f"picks {described(battle, first)}", doer.unit.id, rule=doer.rule))
        if deed.aim.enemy is False:
            battle.note(marked(battle, first), tended(doer, deed.aim))


def _stands(battle: Battle40k, target: Target) -> bool:
    return battle.on_table(target.unit) and any(model in target.models for model in standing(battle, target.unit))


def _befall(battle: Battle40k, doer: Doer, target: Target, outcome: Outcome, times: int) -> Procedure[None]:
    def roll(dice: Dice, purpose: str) -> Procedure[int]:
        all_told = Dice(dice.count * times, dice.sides, dice.times, dice.plus * times)
        worth = partial(stake, battle, doer, target, outcome)
        return rolls.roll(battle, doer.unit, all_told, purpose, rule=doer.rule, worth=worth)

    match outcome:
        case MortalWounds(dice):
            count = yield from roll(dice, MORTAL_WOUNDS)
            facts = frozenset(() if doer.test is None else (Fact.PSYCHIC_POWER,))
            by = blamed(battle, doer.unit, target.unit)
            yield from inflict_mortal_wounds(
                battle, target.unit, count, rule=doer.rule, by=by, facts=facts, model=target.model
            )
        case Regain(dice):
            worst = max(target.models, key=lambda model: battle.profiles[model].wounds - battle.models[model].wounds)
            battle.heal(battle.models[worst], (yield from roll(dice, "healing")), rule=doer.rule)
        case Boon():
            bestow(battle, doer, target, outcome)
        case Redeploy(inches):
            yield from redeploy(battle, target.unit, inches, doer.rule)
        case Move(far):
            yield from move_at_once(battle, target.unit, far, doer.rule)
        case Fight():
            yield from fight(battle, target.unit)


def blamed(battle: Battle40k, doer: Unit, victim: Unit) -> Unit | None:
    """Who has the credit for harm: nobody, if it is to a friend."""
    return doer if battle.are_enemies(doer.player, victim.player) else None
