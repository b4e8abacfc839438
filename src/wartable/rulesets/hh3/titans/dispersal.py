"""Dispersal, the Reaction by which an Ordinatus blunts one Fire Group of an attack."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3 import forecasts
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.reactions.allotment import Reaction
from wartable.rulesets.hh3.titans.terms import DISPERSAL, DISPERSED

FIELD_RAISED = Note("dispersal field raised", Lasts.PHASE)

Volley: TypeAlias = Sequence[forecasts.Use]
"""The shots of one Fire Group, as they are forecast."""


def dispersal(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """The Reaction, which is worth what it would take off the attacker's heaviest weapon."""

    def forecast() -> Forecast:
        volleys: dict[WeaponProfile, list[forecasts.Use]] = {}
        for model in against.models:
            for mode in (mode for weapon in battle.profiles[model].weapons for mode in weapon.ranged_modes):
                volleys.setdefault(mode, []).append((model, mode, NO_FACTS))
        return Forecast(suffered=-max((_spared(battle, unit, each) for each in volleys.values()), default=0.0))

    option = Option(f"{DISPERSAL} with {battle.name(unit)}", Intent.PROTECT, unit.id, against.id, forecast=forecast)
    return [Reaction(DISPERSAL, option, partial(battle.note, unit, FIELD_RAISED))]


def disperses(battle: Battle3e, unit: Unit, volley: Volley, to_come: Sequence[Volley]) -> Procedure[bool]:
    """Whether a unit spends its Dispersal on the Fire Group that has come up. If so, it is DISPERSED until lifted."""
    if not FIELD_RAISED.on(unit):
        return False
    name, choices = volley[0][1].name, [(Option("Disperse it", unit=unit.id), True)]
    if to_come:
        is_worst = _spared(battle, unit, volley) >= max(_spared(battle, unit, each) for each in to_come)
        choices.insert(is_worst, (Option("Wait for another", unit=unit.id), False))
    prompt = f"Does {battle.name(unit)} disperse the fire of the {name}?"
    if chosen := (yield from choose(choices, player=unit.player, rule=DISPERSAL, prompt=prompt, unit=unit.id)):
        del unit.notes[FIELD_RAISED.name]
        battle.give(unit, DISPERSED)
        battle.tell(Noted(f"cuts the Damage of the {name} to 1", unit.id, rule=DISPERSAL))
    return chosen


def _spared(battle: Battle3e, unit: Unit, volley: Volley) -> float:
    model, mode, _ = volley[0]
    return forecasts.shooting_harm(battle, battle.unit_of(model), Aim(unit.id), volley) * (1 - 1 / max(1, mode.damage))
