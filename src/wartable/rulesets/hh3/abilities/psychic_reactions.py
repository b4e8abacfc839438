"""The Psychic Reactions of the core disciplines."""

from functools import partial

from wartable.dice import D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.psychic import terms
from wartable.rulesets.hh3.psychic.manifesting import bless, chance_to_manifest, foci, manifest
from wartable.rulesets.hh3.psychic.perils import perils_of, risk
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reaction
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.shooting.manner import AIMED, VOLLEY
from wartable.rulesets.hh3.shooting.prospects import expected_harm
from wartable.rulesets.hh3.terms import Phase

RISES_ON = 4
_SHARE_BARRED = 2 / 3


@advanced_reaction(terms.FORCE_BARRIER)
def force_barrier(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """A Telekine shrouds their own unit."""

    def reaction(focus: int) -> Reaction:
        def forecast() -> Forecast:
            harm = expected_harm(battle, against, unit, VOLLEY if battle.state.phase == Phase.ASSAULT else AIMED)
            return Forecast(suffered=risk(battle, unit) - chance_to_manifest(battle, focus) * _SHARE_BARRED * harm)

        option = Option(terms.FORCE_BARRIER, Intent.PROTECT, unit.id, against.id, focus, forecast=forecast)
        return Reaction(terms.FORCE_BARRIER, option, partial(bless, battle, focus, unit, terms.BARRIER))

    return list(map(reaction, foci(battle, unit, terms.FORCE_BARRIER)[:1]))


@routine(terms.BARRIER_FALLS)
def barrier_falls(battle: Battle3e, unit: Unit) -> None:
    """It does not outlast the Charge sub-phase."""
    battle.lift(unit, terms.BARRIER, rule=terms.FORCE_BARRIER)


@advanced_reaction(terms.RESURRECTION)
def resurrection(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """A Thaumaturge may bring back one of the dead of their own unit, even themselves."""
    fallen = [model for model in unit.models if not battle.models[model].wounds and not battle.is_vehicle(unit)]
    fallen.sort(key=partial(_worth, battle), reverse=True)

    def reaction(focus: int) -> Reaction:
        saved = chance_to_manifest(battle, focus) * (7 - RISES_ON) / 6 * _worth(battle, fallen[0])
        forecast = partial(Forecast, 0.0, risk(battle, unit) - saved)
        option = Option(terms.RESURRECTION, Intent.PROTECT, unit.id, against.id, focus, forecast=forecast)
        return Reaction(terms.RESURRECTION, option, partial(_resurrect, battle, focus, fallen))

    return list(map(reaction, foci(battle, unit, terms.RESURRECTION)[:1])) if fallen else []


def _worth(battle: Battle3e, model: int) -> float:
    return battle.model_cards[model].wounds * battle.datasheets[battle.own_unit(model).id].points_a_wound


def _resurrect(battle: Battle3e, focus: int, fallen: list[int]) -> Procedure[None]:
    unit, rule = battle.unit_of(focus), terms.RESURRECTION
    checked = yield from manifest(battle, focus, rule)
    if checked.passed:
        choices = [(Option(battle.model_cards[model].name, model=model), model) for model in fallen]
        prompt = "Choose the model that may return"
        model = yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)
        if (yield from roll(battle, unit, D6, "resurrection", rule=rule)) >= RISES_ON:
            battle.heal(battle.models[model], battle.model_cards[model].wounds, rule=rule)
    yield from perils_of(battle, unit, checked)
