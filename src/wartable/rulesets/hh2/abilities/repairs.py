"""Field repairs: by a Vehicle's own crew, and by a Battlesmith."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wartable.effects.attack import Check, build_check
from wartable.engine.decisions import Forecast, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import free_hands, instead_of_shooting
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import points_a_wound
from wartable.rulesets.hh2.routines import Action, action
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, MECHANISED, PINNED, RAN
from wartable.rulesets.hh2.vehicles.terms import IMMOBILISED, WEAPON_LOST
from wartable.rulesets.hh2.wargear_terms import REPAIR_ROLL, GearQuantity, GearRoutine

REPAIR = "Repair"
BATTLESMITH = "Battlesmith"
CREW_REPAIRS_ON = 4
MACHINES = ("Vehicle", "Dreadnought", "Automata")


class _Job(NamedTuple):
    """One thing that could be put right."""

    machine: int
    label: str
    mend: Callable[[], None]


@action(GearRoutine.REPAIR)
def _crew_repairs(battle: HeresyBattle, unit: Unit) -> list[Action]:
    return [
        _attempt(battle, model, REPAIR, CREW_REPAIRS_ON, [_free_the_tracks(battle, model, REPAIR)])
        for model in free_hands(battle, unit, GearRoutine.REPAIR)
        if IMMOBILISED.on(battle.models[model])
    ]


@action(GearRoutine.BATTLESMITH)
def _battlesmiths_repairs(battle: HeresyBattle, unit: Unit) -> list[Action]:
    if any(status.on(unit) for status in (PINNED, FALLING_BACK, LOCKED, RAN)):
        return []
    return [
        _attempt(battle, smith, BATTLESMITH, battle.value(smith, GearQuantity.BATTLESMITH, 0), jobs)
        for smith in free_hands(battle, unit, GearRoutine.BATTLESMITH)
        if (jobs := [job for machine in _machines_to_hand(battle, smith) for job in _jobs(battle, machine)])
    ]


def _attempt(battle: HeresyBattle, model: int, rule: str, need: int, jobs: list[_Job]) -> Action:
    """The roll comes first, and then the choice of what it mends. Any job is valued at one Wound or Hull Point."""
    unit, patient = battle.unit_of(model), battle.unit_of(jobs[0].machine)
    check: Check[bool] = build_check(REPAIR_ROLL, rule, need, battle.in_force(model, REPAIR_ROLL), lambda _: True)

    def deed() -> Procedure[None]:
        (die,) = yield from roll_check(battle, unit, check, [model], model=model)
        if die.outcome:
            choices = [(Option(job.label, model=job.machine), job) for job in jobs]
            job = yield from choose(choices, player=unit.player, rule=rule, prompt="Choose the repair", unit=unit.id)
            job.mend()

    def worth() -> Forecast:
        return Forecast(suffered=-check.chance * points_a_wound(battle, patient))

    label = f"Attempt a repair with {battle.model_cards[model].name}"
    return instead_of_shooting(battle, model, label, deed, worth=worth, target=patient)


def _machines_to_hand(battle: HeresyBattle, smith: int) -> list[int]:
    """The Transport that a Battlesmith is in, or else the friendly machines that it touches."""
    unit = battle.unit_of(smith)
    if unit.inside is not None:
        to_hand = [unit.inside]
    else:
        friends = [model for each in battle.units_of(unit.player) for model in each.models if model != smith]
        to_hand = battle.ground.contact.touching(battle.field, friends, [smith]) if friends else []
    profiles = {model: battle.profiles[model] for model in to_hand}
    return [model for model, each in profiles.items() if each.unit_type in MACHINES or MECHANISED in each.sub_types]


def _jobs(battle: HeresyBattle, machine: int) -> list[_Job]:
    model, card, profile = battle.models[machine], battle.model_cards[machine], battle.profiles[machine]
    jobs = [_free_the_tracks(battle, machine, BATTLESMITH)] if IMMOBILISED.on(model) else []
    if model.wounds < card.wounds:
        lost = "Hull Point" if profile.unit_type == "Vehicle" else "Wound"
        jobs.append(_Job(machine, f"Restore a {lost} to {card.name}", partial(battle.heal, model, 1, rule=BATTLESMITH)))
    for index, weapon in enumerate(profile.weapons):
        is_one_shot = battle.forbids(machine, FiringAct.FIRE_AGAIN, weapon=weapon.modes[0])
        if WEAPON_LOST.about(index).on(model) and not is_one_shot:
            jobs.append(_Job(machine, f"Mend the {weapon.name} of {card.name}", partial(_mend, battle, machine, index)))
    return jobs


def _free_the_tracks(battle: HeresyBattle, machine: int, rule: str) -> _Job:
    label = f"Get {battle.model_cards[machine].name} moving again"
    return _Job(machine, label, partial(battle.lift, battle.models[machine], IMMOBILISED, rule=rule))


def _mend(battle: HeresyBattle, machine: int, weapon: int) -> None:
    """The weapon stays lost until the end of this phase."""
    battle.note(battle.models[machine], Note(WEAPON_LOST.about(weapon).name, Lasts.PHASE))
    text = f"has its {battle.profiles[machine].weapons[weapon].name} mended"
    battle.tell(Noted(text, battle.models[machine].unit, rule=BATTLESMITH))
