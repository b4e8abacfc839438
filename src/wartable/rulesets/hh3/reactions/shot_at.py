"""Return Fire and Overwatch, and the chances to react that come with being shot at or charged."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.state import Unit
from wartable.odds.answer import Odds
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.terms import OVERKILL
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.odds.in_battle import shooting_odds
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reactions, follow_through, offer_reaction
from wartable.rulesets.hh3.shooting.attack import shooting_attack
from wartable.rulesets.hh3.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh3.shooting.fire_groups import fire_groups
from wartable.rulesets.hh3.shooting.fire_plans import Gunner
from wartable.rulesets.hh3.shooting.manner import OVERWATCH, RETURN_FIRE, VOLLEY, Manner
from wartable.rulesets.hh3.shooting.prospects import best_attack, can_shoot, expected_harm
from wartable.rulesets.hh3.shooting.shots import Shot
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringFact
from wartable.rulesets.hh3.terms import Timing

HEAVY_FIRE = 10
"""The Strength that gets a Titan's attention."""
_HEAVY = frozenset({FiringFact.HEAVY_FIRE})


def react_to_shooting(battle: Battle3e, firer: Unit, target: Unit, shots: Sequence[Shot]) -> Procedure[Reaction | None]:
    """Offer a Reaction at step 3. Its `afterwards` comes just before step 11."""

    def reactions(unit: Unit) -> list[Reaction]:
        return shooting_back(battle, unit, firer, RETURN_FIRE) + advanced_reactions(battle, unit, firer, Timing.SHOT_AT)

    is_heavy = battle.is_titan(target) and any(
        group.attack.strength >= HEAVY_FIRE for group in fire_groups(battle, shots)
    )
    return offer_reaction(battle, firer, [target], reactions, _HEAVY if is_heavy else NO_FACTS)


def react_to_casualties(battle: Battle3e, firer: Unit, target: Unit) -> Procedure[None]:
    """Offer any Reaction that a unit has at step 11, if it has been hurt."""
    if any(map(OVERKILL.on, battle.models_of(target))):
        reactions = partial(advanced_reactions, battle, against=firer, timing=Timing.BEFORE_CASUALTIES)
        yield from follow_through((yield from offer_reaction(battle, firer, [target], reactions)))


def react_to_a_charge(battle: Battle3e, charger: Unit, target: Unit) -> Procedure[Reaction | None]:
    """Offer a Reaction at step 4 of a charge. Its `afterwards` follows the charger's volley."""

    def reactions(unit: Unit) -> list[Reaction]:
        overwatch = shooting_back(battle, unit, charger, OVERWATCH, instead_of=VOLLEY)
        return overwatch + advanced_reactions(battle, unit, charger, Timing.CHARGED)

    is_heavy = battle.is_titan(target) and _strongest_in_a_charge(battle, charger, target) >= HEAVY_FIRE
    return offer_reaction(battle, charger, [target], reactions, _HEAVY if is_heavy else NO_FACTS)


def _strongest_in_a_charge(battle: Battle3e, charger: Unit, target: Unit) -> int:
    """The greatest Strength of a unit's melee weapons, and of those that it could fire in its volley."""
    weapons = ((model, weapon) for model in battle.kinds(charger) for weapon in battle.profiles[model].weapons)
    modes = ((model, mode) for model, weapon in weapons for mode in weapon.modes)
    used = ((model, it) for model, it in modes if it.is_melee or battle.allows(model, FiringAct.VOLLEY, weapon=it))
    return max((attack_of(battle, model, mode, Aim(target.id)).strength for model, mode in used), default=0)


def shooting_back(
    battle: Battle3e, unit: Unit, enemy: Unit, manner: Manner, *, instead_of: Manner | None = None
) -> list[Reaction]:
    """The Reaction in which a unit shoots at an enemy `afterwards`; none if it has nothing to fire."""

    def forecast() -> Forecast:
        forgone = expected_harm(battle, unit, enemy, instead_of) if instead_of else 0.0
        return Forecast(expected_harm(battle, unit, enemy, manner) - forgone)

    def odds() -> Odds:
        lines = FieldOfFire(battle, unit, enemy, manner)
        shots = best_attack(Gunner(battle, unit), lines)
        return shooting_odds(battle, unit, shots[0].aim if shots else lines.aims[0], shots)

    if not can_shoot(battle, unit, enemy, manner):
        return []
    label = f"{manner.name} with {battle.name(unit)}"
    option = Option(label, Intent.SHOOT, unit.id, enemy.id, forecast=forecast, odds=odds, binds_charge=False)
    return [Reaction(manner.name, option, afterwards=partial(shooting_attack, battle, unit, enemy, manner))]
