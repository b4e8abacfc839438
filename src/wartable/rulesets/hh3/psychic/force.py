"""Channelling a Psyker's will through a weapon."""

from collections.abc import Callable

from wartable.effects.rulebook import name_and_argument
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, check, nerve
from wartable.rulesets.hh3.profiles import Stat, WeaponProfile
from wartable.rulesets.hh3.psychic.perils import perils_of, risk
from wartable.rulesets.hh3.psychic.terms import CHANNEL, CHANNELLING

RULE = "Force"


def channel(battle: Battle3e, model: int, weapon: WeaponProfile, harm: Callable[[], float]) -> Procedure[None]:
    """Offer the Check of a weapon that has been chosen, if it has one. `harm` is the points' worth that it now does."""
    rules, bearer = battle.in_force(model, CHANNEL, weapon=weapon), battle.models[model]
    if not (rules and bearer.wounds):
        return
    for name in [name for name in bearer.statuses if name.startswith(CHANNELLING)]:
        battle.lift(bearer, Status(name, Lasts.PHASE))
    unit, status = (
        battle.unit_of(model),
        Status(f"{CHANNELLING} ({name_and_argument(rules[0].written)[1]})", Lasts.PHASE),
    )
    battle.give(bearer, status)
    with_force = harm()
    battle.lift(bearer, status)
    chance = chance_to_pass(nerve(battle, unit, Stat.WP, models=[model]).value)
    forecast = Forecast(chance * (with_force - harm()), risk(battle, unit))
    label = f"Make a Willpower Check for the {weapon.name}"
    choices = [
        (Option(label, Intent.SUPPORT, unit.id, model=model, forecast=lambda: forecast), True),
        (Option("Use it as it is", Intent.PASS), False),
    ]
    choices.sort(key=lambda choice: choice[1] != (forecast.gain > 0))
    prompt = f"Channel Force through the {battle.model_cards[model].name}'s {weapon.name}?"
    if (yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)):
        checked = yield from check(battle, unit, Stat.WP, why=f"to channel {RULE}", models=[model])
        if checked.passed:
            battle.give(bearer, status)
        yield from perils_of(battle, unit, checked)
