"""The procedures of the rules and wargear that are common to the Legions."""

from functools import partial

from wartable.armies.printed import mentions
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove
from wartable.rulesets.hh3.checks import chance_to_pass, check
from wartable.rulesets.hh3.facts import table_fact
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.statuses import stat_for, statuses_of
from wartable.rulesets.hh3.terms import Fact

ON_THE_VOX = Note("has answered a nuncio-vox", Lasts.PHASE)
_WORTH_OF_A_STATUS = 0.3
"""An estimate, as a share of a unit's points."""


@routine(terms.NUNCIO_VOX)
def nuncio_vox(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """A commander anywhere on the table makes a Check to rid the unit of one status."""
    if unit.player != battle.state.active or not battle.on_table(unit):
        return
    calls = [(status, model) for status in statuses_of(unit) for model in _commanders(battle, unit.player)]
    calls.sort(key=lambda call: -battle.stat(call[1], stat_for(call[0])))
    choices: list[tuple[Option, tuple[Status, int] | None]] = [(_call(battle, unit, *call), call) for call in calls]
    choices.append((Option("Keep silent", Intent.PASS), None))
    rule, prompt = terms.NUNCIO_VOX, f"Use the nuncio-vox of {battle.name(unit)}?"
    if call := (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)):
        status, model = call
        battle.note(battle.models[model], ON_THE_VOX)
        why, facts = f"{rule}, to end being {status.name}", frozenset({Fact.SHEDDING_A_STATUS, status.name})
        if (yield from check(battle, unit, stat_for(status), why=why, facts=facts, models=[model])).passed:
            battle.lift(unit, status, rule=rule)


def _commanders(battle: Battle3e, player: int) -> list[int]:
    models = (model for unit in battle.units_of(player) for model in battle.models_of(unit))
    return [it.id for it in models if "Command" in battle.profiles[it.id].sub_types and not ON_THE_VOX.on(it)]


def _call(battle: Battle3e, unit: Unit, status: Status, model: int) -> Option:
    worth = (
        chance_to_pass(battle.stat(model, stat_for(status))) * _WORTH_OF_A_STATUS * battle.datasheets[unit.id].points
    )
    label = f"Ask the {battle.model_cards[model].name} to end being {status.name}"
    return Option(label, Intent.SUPPORT, unit.id, model=model, forecast=partial(Forecast, worth))


@table_fact(terms.A_CARRIER)
def _is_a_carrier(battle: Battle3e, model: int) -> bool:
    return mentions(battle.profiles[model].name, ["Carrier"])


@routine(terms.ABANDON_GUNS)
def abandon_guns(battle: Battle3e, unit: Unit) -> None:
    """Carriers with nobody left to work them are lost."""
    if all(_is_a_carrier(battle, model) for model in unit.models):
        remove(battle, unit, list(unit.models), rule="Rapier Crew")
