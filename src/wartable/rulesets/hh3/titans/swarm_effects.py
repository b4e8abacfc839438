"""The seven things that a Swarm Assault can do to a Titan."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, sabotage, shields, terms
from wartable.rulesets.hh3.titans.harm import unsteady
from wartable.rulesets.hh3.titans.stock import add_one


class Effect(StrEnum):
    """The effects, by their names."""

    STRIP_THE_ARMOUR = "Strip the Armour"
    CUT_THE_HYDRAULICS = "Cut the Hydraulics"
    JAM_THE_ACTUATORS = "Jam the Actuators"
    SPIKE_THE_GUNS = sabotage.SPIKE_THE_GUNS
    SMASH_THE_SHIELD_EMITTERS = "Smash the Shield Emitters"
    CUT_POWER_CONDUITS = "Cut Power Conduits"
    FOUL_THE_AUSPEX = sabotage.FOUL_THE_AUSPEX


OPEN_ON = {
    Effect.STRIP_THE_ARMOUR: tuple(Part),
    Effect.CUT_THE_HYDRAULICS: (Part.LEGS,),
    Effect.JAM_THE_ACTUATORS: (Part.LEGS, Part.CARRIAGE),
    Effect.SPIKE_THE_GUNS: (Part.ARMS, Part.GUN),
    Effect.SMASH_THE_SHIELD_EMITTERS: (Part.CARAPACE,),
    Effect.CUT_POWER_CONDUITS: (Part.CARAPACE, Part.GUN),
    Effect.FOUL_THE_AUSPEX: (Part.HEAD,),
}
"""The Profiles that must be swarmed for each. The book's own limits are lost, so these are a house rule."""
_SHARES = {
    Effect.STRIP_THE_ARMOUR: 0.04,
    Effect.CUT_THE_HYDRAULICS: 0.03,
    Effect.JAM_THE_ACTUATORS: 0.035,
    Effect.SPIKE_THE_GUNS: 0.05,
    Effect.SMASH_THE_SHIELD_EMITTERS: 0.03,
    Effect.CUT_POWER_CONDUITS: 0.02,
    Effect.FOUL_THE_AUSPEX: 0.08,
}
"""A guess at what each is worth, as a share of the Titan's points."""
_LASTING = {
    Effect.JAM_THE_ACTUATORS: (terms.ACTUATORS_JAMMED, "cannot move or Pivot in its next turn"),
    Effect.CUT_POWER_CONDUITS: (terms.CONDUITS_CUT, "cannot both move and fire Strategic Weapons in its next turn"),
    Effect.FOUL_THE_AUSPEX: (terms.AUSPEX_FOULED, "may be led astray as it moves or attacks in its next turn"),
}
HYDRAULICS_CUT = Note("made Unsteady by a swarm", Lasts.OWNERS_NEXT_TURN)
"""The unit that did it."""


class Sabotage(NamedTuple):
    """One thing that a swarm could do now."""

    label: str
    worth: float
    do: Callable[[], None]


def sabotages(battle: Battle3e, unit: Unit, titan: Unit, part: Part) -> list[Sabotage]:
    """What a unit could do to a Profile, best first. Stripping the armour is always open."""
    found = (each for effect in Effect if part in OPEN_ON[effect] for each in _ways(battle, unit, titan, part, effect))
    return sorted(found, key=lambda each: -each.worth)


def _ways(battle: Battle3e, unit: Unit, titan: Unit, part: Part, effect: Effect) -> Iterator[Sabotage]:
    model, points, rule = titan.models[0], battle.unit_cards[titan.id].points, effect.value
    worth = points * _SHARES[effect]

    def lasting(status: Status, text: str, label: str = rule, worth: float = worth) -> Sabotage:
        return Sabotage(label, 0.0 if status.on(titan) else worth, partial(_afflict, battle, titan, status, text, rule))

    match effect:
        case Effect.STRIP_THE_ARMOUR:
            text = f"has the armour of its {part} Exposed until the end of its next turn"
            yield lasting(terms.stripped(part), text, worth=worth * (not condition.is_crippled(battle, titan, part)))
        case Effect.CUT_THE_HYDRAULICS:
            if HYDRAULICS_CUT.of(titan) in (None, unit.id):
                yield Sabotage(rule, points if terms.UNSTEADY.on(titan) else worth, partial(_cut, battle, unit, titan))
        case Effect.SPIKE_THE_GUNS:
            for weapon in battle.profiles[model].weapons:
                if weapon.part is part and condition.is_strategic(weapon) and not condition.is_broken(titan, weapon):
                    spike, label = sabotage.spike_in(battle, model, weapon), f"{rule}: {weapon.name} [{weapon.mount}]"
                    yield lasting(spike, f"has its {weapon.name} spiked", label)
        case Effect.SMASH_THE_SHIELD_EMITTERS:
            if shields.shield_armour(battle, titan) > shields.WEAKEST:
                yield Sabotage(rule, worth, partial(_smash, battle, titan))
        case _:
            yield lasting(*_LASTING[effect])


def _afflict(battle: Battle3e, titan: Unit, status: Status, text: str, rule: str) -> None:
    battle.give(titan, status, rule=rule)
    battle.tell(Noted(text, titan.id, rule=rule))


def _cut(battle: Battle3e, unit: Unit, titan: Unit) -> None:
    rule = Effect.CUT_THE_HYDRAULICS.value
    battle.note(titan, HYDRAULICS_CUT, unit.id)
    battle.tell(Noted("has its hydraulics cut", titan.id, rule=rule))
    unsteady(battle, titan, rule=rule, by=unit)


def _smash(battle: Battle3e, titan: Unit) -> None:
    add_one(battle, titan, terms.EMITTERS_SMASHED)
    text = f"has its void shields weakened to Armour Value {shields.shield_armour(battle, titan)}"
    battle.tell(Noted(text, titan.id, rule=Effect.SMASH_THE_SHIELD_EMITTERS.value))
