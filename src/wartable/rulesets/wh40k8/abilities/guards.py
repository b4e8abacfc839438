"""Drones and bodyguards, who take harm that was meant for another unit."""

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.provisos import ABILITY
from wartable.rulesets.wh40k8.abilities.surroundings import fits, has_ability, units_around
from wartable.rulesets.wh40k8.abilities.terms import INTERCEPTED, Guarded
from wartable.rulesets.wh40k8.attacks import hooks
from wartable.rulesets.wh40k8.attacks.forecasts import points_a_wound
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import sacrifice, standing

RULE = "Bodyguards"


@hooks.interception(Guarded)
def _intercept(battle: Battle40k, unit: Unit, attacker: Unit | None, guarded: Guarded, rule: str) -> Procedure[bool]:
    """The cheapest guards are suggested, unless the unit is of single Wounds that are cheaper still."""
    guards = _guards(battle, unit, guarded, rule)
    if not guards:
        return False
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"{battle.name(each)} takes it", unit=each.id), each) for each in guards
    ]
    is_frail = all(battle.profiles[model].wounds == 1 for model in battle.kinds(unit))
    is_cheaper = is_frail and points_a_wound(battle, unit) < points_a_wound(battle, guards[0])
    choices.insert(0 if is_cheaper else len(choices), (Option(f"{battle.name(unit)} takes it"), None))
    prompt = f"{rule}: {battle.name(unit)} is wounded"
    guard = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)
    if guard is None or (
        guarded.on > 1 and (yield from rolls.roll(battle, guard, D6, ABILITY, rule=rule)) < guarded.on
    ):
        return False
    battle.tell(Noted(f"takes a wound for {battle.name(unit)}", guard.id, rule=rule))
    if guarded.point is AttackTiming.UNSAVED:
        yield from sacrifice(battle, guard, rule=rule, by=attacker)
    else:
        yield from inflict_mortal_wounds(battle, guard, 1, rule=rule, by=attacker, facts=frozenset({INTERCEPTED}))
    return True


def _guards(battle: Battle40k, unit: Unit, guarded: Guarded, rule: str) -> list[Unit]:
    """Those that could step in, cheapest first."""
    able = (
        each
        for each in units_around(battle, unit, guarded.inches, enemy=False)
        if each is not unit and standing(battle, each) and has_ability(battle, each, rule)
        if fits(battle, each, guarded.guards)
    )
    return sorted(able, key=lambda each: points_a_wound(battle, each))
