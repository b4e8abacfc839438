"""A Battlesmith's repairs."""

from collections.abc import Callable
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import chance_to_pass, check, nerve
from wartable.rulesets.hh3.movement.terms import BATTLESMITH, BE_MENDED, Pace
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.routines import Action, action
from wartable.rulesets.hh3.statuses import statuses_of
from wartable.table.measure import within

REACH = 6.0
MACHINES = frozenset({"Vehicle", "Automata", "Walker"})
TRIED = Note("has tried a repair", Lasts.PHASE)
_A_STATUS = 1.5
"""The Wounds or Hull Points that it is reckoned to be worth to end a status."""


@action(BATTLESMITH)
def _repairs(battle: Battle3e, unit: Unit) -> list[Action]:
    smiths = [each for each in unit.models if _skill(battle, each) and not TRIED.on(battle.models[each])]
    attempts = [_attempt(battle, smith, machine) for smith in smiths for machine in _patients(battle, smith)]
    return sorted(attempts, key=lambda attempt: -attempt[0].forecast().gain if attempt[0].forecast else 0.0)


def _skill(battle: Battle3e, smith: int) -> int:
    return battle.value(smith, Pace.MENDING, 0)


def _patients(battle: Battle3e, smith: int) -> list[int]:
    """The friendly machines within reach that have something wrong with them."""
    player = battle.unit_of(smith).player
    friends = (each for each in battle.units if battle.on_table(each) and not battle.are_enemies(player, each.player))
    machines = (model for each in friends for model in each.models if battle.profiles[model].unit_type in MACHINES)
    near = (each for each in machines if within(battle.gap([smith], [each]), REACH))
    return [each for each in near if not battle.forbids(each, BE_MENDED) and _jobs(battle, smith, each)]


def _jobs(battle: Battle3e, smith: int, machine: int) -> list[tuple[float, str, Callable[[], Procedure[None] | None]]]:
    """What could be done for a model, the most valuable first, each with its worth in Wounds."""
    skill, patient, card = _skill(battle, smith), battle.unit_of(machine), battle.model_cards[machine]
    most = battle.value(smith, Pace.FURTHER_REPAIR, skill)
    lost, statuses = min(most, card.wounds - battle.models[machine].wounds), min(skill, len(statuses_of(patient)))
    what = ("Hull Point" if battle.is_vehicle(patient) else "Wound") + "s" * (lost > 1)
    jobs: list[tuple[float, str, Callable[[], Procedure[None] | None]]] = [
        (lost, f"Repair {lost} {what}", partial(battle.heal, battle.models[machine], lost, rule=BATTLESMITH)),
        (
            statuses * _A_STATUS,
            f"Restore it from {statuses} of its statuses",
            partial(_restore, battle, patient, skill),
        ),
    ]
    return sorted((job for job in jobs if job[0]), key=lambda job: -job[0])


def _attempt(battle: Battle3e, smith: int, machine: int) -> Action:
    """The Check comes first, and then the choice of what it mends."""
    unit, patient, jobs = battle.unit_of(smith), battle.unit_of(machine), _jobs(battle, smith, machine)

    def deed() -> Procedure[None]:
        battle.note(battle.models[smith], TRIED)
        why = f"to repair {battle.name(patient)}"
        if (yield from check(battle, unit, Stat.IN, why=why, models=[smith])).passed:
            choices = [(Option(label, model=machine), mend) for _, label, mend in jobs]
            mend = yield from choose(choices, player=unit.player, rule=BATTLESMITH, prompt="Which?", unit=unit.id)
            yield from mend() or ()

    def worth() -> Forecast:
        chance = chance_to_pass(nerve(battle, unit, Stat.IN, models=[smith]).value)
        return Forecast(suffered=-chance * jobs[0][0] * battle.datasheets[patient.id].points_a_wound)

    label = f"{BATTLESMITH}: {battle.model_cards[smith].name} repairs {battle.name(patient)}"
    return Option(label, Intent.SUPPORT, unit.id, model=machine, forecast=worth), deed


def _restore(battle: Battle3e, patient: Unit, count: int) -> Procedure[None]:
    for left in range(count, 0, -1):
        statuses = statuses_of(patient)
        choices = [
            (Option(f"No longer {each.name}"), each) for each in statuses[: 1 if left >= len(statuses) else None]
        ]
        if choices:
            prompt = f"Choose a status for {battle.name(patient)} to lose"
            status = yield from choose(choices, player=patient.player, rule=BATTLESMITH, prompt=prompt, unit=patient.id)
            battle.lift(patient, status, rule=BATTLESMITH)
