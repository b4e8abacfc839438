"""The Thousand Sons' Reaction, and their Minor Arcana."""

from wartable.engine.decisions import Forecast, Intent, Procedure
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import bearers, last_shooting
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, riposte
from wartable.rulesets.hh2.abilities.psychic.checks import (
    chance_to_pass,
    dares,
    perilous_check,
    perils_of_the_warp,
    psychic_check,
)
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.psychic_terms import PsychicAct
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.special_rules.legions.terms import ATHANAEN, MIND_BREACHED, MIND_FORTIFIED, UNNERVED, Riposte

INVOKED = Note("has had its chance to use a Minor Arcana", Lasts.PHASE)
IN_PERIL = Note("suffers Perils of the Warp once it has fired", Lasts.PHASE)
_SAVED_BY_THE_MIND = 0.4
"""A guess at the share of harm that a 3+ Invulnerable Save stops and armour would not."""
_WOUNDS_FROM_PERILS = 2


@riposte(Riposte.FORTRESS_OF_THE_MIND)
def _fortress_of_the_mind(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    psyker = max(battle.kinds(unit), key=lambda model: battle.stat(model, Stat.LD))

    def raise_the_walls() -> Procedure[None]:
        passed = yield from psychic_check(battle, psyker, Riposte.FORTRESS_OF_THE_MIND.value)
        battle.give(unit, MIND_FORTIFIED if passed else MIND_BREACHED)
        if not passed:
            battle.note(firer, IN_PERIL)
            yield from perils_of_the_warp(battle, unit)

    def lower_them() -> Procedure[None]:
        battle.lift(unit, MIND_FORTIFIED)
        battle.lift(unit, MIND_BREACHED)
        if IN_PERIL.on(firer) and firer.models:
            yield from perils_of_the_warp(battle, firer)

    def forecast() -> Forecast:
        chance = chance_to_pass(battle, psyker)
        own, theirs = ((1 - chance) * _WOUNDS_FROM_PERILS * points_a_wound(battle, each) for each in (unit, firer))
        return Forecast(theirs, own - chance * _SAVED_BY_THE_MIND * aimed_fire(battle, firer, unit))

    all_psykers = all(battle.allows(model, PsychicAct.MANIFEST) for model in battle.kinds(unit))
    return Plan(Intent.PROTECT, forecast, raise_the_walls, lower_them) if all_psykers else None


@before_firing(ATHANAEN)
def _athanaen(battle: HeresyBattle, model: int, _: WeaponProfile) -> Procedure[bool]:
    unit = battle.unit_of(model)
    psykers, declared = bearers(battle, unit, ATHANAEN), last_shooting(battle, by=unit)
    if psykers and declared and not INVOKED.on(unit):
        battle.note(unit, INVOKED)
        tries = yield from dares(battle, psykers[0], ATHANAEN, "-1 to the target's Leadership")
        if tries and (yield from perilous_check(battle, psykers[0], ATHANAEN)):
            battle.give(battle.units[declared.targets[0]], UNNERVED)
    return True
