"""Recovery Tests."""

from functools import partial

from wartable.effects.attack import build_check
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.attacks.terms import OVERKILL
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reaction
from wartable.rulesets.hh3.routines import routine

TEST = "Recovery Test"
TRIED = Note("has used its narthecium", Lasts.PHASE)


@advanced_reaction(terms.MEDIC)
def medic(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """A Test is made for each model that one less Damage would help. A medic has none."""
    hurt = (model.id for model in battle.models_of(unit) if OVERKILL.of(model) == 0)
    patients, need = [model for model in hurt if not battle.value(model, terms.RECOVERY, 0)], _need(battle, unit)
    if not patients:
        return []
    saved = len(patients) * (7 - need) / 6 * battle.datasheets[unit.id].points_a_wound
    option = Option(terms.MEDIC, Intent.PROTECT, unit.id, against.id, forecast=partial(Forecast, 0.0, -saved))
    return [Reaction(terms.MEDIC, option, partial(_treat, battle, unit, patients, need))]


@routine(terms.NARTHECIUM)
def narthecium(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """A Test may ease one Check of the sub-phase."""
    battle.lift(unit, terms.TENDED)
    if TRIED.on(unit) or battle.is_engaged(unit) or not (need := _need(battle, unit)):
        return
    choices = [(Option(f"Make a {TEST} for this Check"), True), (Option("Keep it for another", Intent.PASS), False)]
    rule, prompt = terms.NARTHECIUM, f"Use the narthecium of {battle.name(unit)}?"
    if (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)):
        battle.note(unit, TRIED)
        if (yield from _recovered(battle, unit, unit.models[:1], need)):
            battle.give(unit, terms.TENDED)


def _need(battle: Battle3e, unit: Unit) -> int:
    """The Target Number of a unit's best medic; 0 if it has none."""
    return min(filter(None, (battle.value(model, terms.RECOVERY, 0) for model in battle.kinds(unit))), default=0)


def _recovered(battle: Battle3e, unit: Unit, patients: list[int], need: int) -> Procedure[list[int]]:
    dice = yield from roll_check(battle, unit, build_check("recovery", TEST, need, (), bool), patients)
    return [die.bearer for die in dice if die.outcome]


def _treat(battle: Battle3e, unit: Unit, patients: list[int], need: int) -> Procedure[None]:
    for model in (yield from _recovered(battle, unit, patients, need)):
        battle.heal(battle.models[model], 1, rule=terms.MEDIC)
