"""Recovery Tests."""

from functools import partial

from wartable.effects.attack import build_check
from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.rolling import roll_check
from wartable.engine.state import Unit
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.attacks.terms import OVERKILL
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reaction


@advanced_reaction(terms.MEDIC)
def medic(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """A Test is made for each model that one less Damage would help. A medic has none."""
    skills = {model: battle.value(model, terms.RECOVERY, 0) for model in unit.models}
    patients = [model for model, skill in skills.items() if not skill and OVERKILL.of(battle.models[model]) == 0]
    if not patients:
        return []
    need = min(filter(None, skills.values()))
    saved = len(patients) * (7 - need) / 6 * battle.datasheets[unit.id].points_a_wound
    option = Option(terms.MEDIC, Intent.PROTECT, unit.id, against.id, forecast=partial(Forecast, 0.0, -saved))
    return [Reaction(terms.MEDIC, option, partial(_treat, battle, unit, patients, need))]


def _treat(battle: Battle3e, unit: Unit, patients: list[int], need: int) -> Procedure[None]:
    for die in (
        yield from roll_check(battle, unit, build_check("recovery", "Recovery Test", need, (), bool), patients)
    ):
        if die.outcome:
            battle.heal(battle.models[die.bearer], 1, rule=terms.MEDIC)
