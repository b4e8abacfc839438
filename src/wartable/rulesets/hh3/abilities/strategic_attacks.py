"""Strategic Attacks: a Titan's fire on its player's Strategic Objective."""

from collections.abc import Sequence
from functools import partial

from wartable.dice.expression import halved
from wartable.effects.attack import Wound
from wartable.effects.damage import DamageRoll
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Noted
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.attack_data import strategic_attack
from wartable.rulesets.hh3.attacks.hazards import suffer_misfires
from wartable.rulesets.hh3.attacks.hits import count_dice, roll_to_hit
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.attacks.wounds import damage_to_objective
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.missions.strategic_objectives import active_objective, damage_objective, hull_points_left
from wartable.rulesets.hh3.missions.strategic_targets import StrategicObjective
from wartable.rulesets.hh3.profiles import Weapon, WeaponProfile
from wartable.rulesets.hh3.shooting.off_table import DistantTarget, off_table_targets
from wartable.rulesets.hh3.shooting.terms import FiringAct

RULE = "Strategic Attack"


@off_table_targets
def strategic_targets(battle: Battle3e, unit: Unit) -> list[DistantTarget]:
    """A Titan's active Strategic Objective, in its own turn and while there is something to be had from it."""
    objective = active_objective(battle, unit.player)
    if not (objective and battle.is_titan(unit) and unit.player == battle.state.active):
        return []
    harm, fire = partial(_harm, battle, objective), partial(_fire, battle, unit, objective)
    return (
        [DistantTarget(f"the {objective.name}", harm, fire)] if hull_points_left(battle, unit.player, objective) else []
    )


def _fire(
    battle: Battle3e,
    titan: Unit,
    objective: StrategicObjective,
    shots: Sequence[tuple[int, Weapon, WeaponProfile, Facts]],
) -> Procedure[None]:
    damage = 0
    for model, _, mode, facts in shots:
        attack = strategic_attack(battle, model, mode, objective.armour, facts)
        text = f"fires its {mode.name} at the {objective.name}" + ", as Snap Shots" * attack.snap
        battle.tell(Noted(text, titan.id, opens=True, rule=RULE))
        hits = yield from roll_to_hit(battle, titan, attack, (yield from count_dice(battle, titan, attack, [model])))
        damage += yield from damage_to_objective(battle, titan, hits.scored)
        if hits.misfires:
            yield from suffer_misfires(battle, titan, mode, hits.misfires, facts)
    damage_objective(battle, titan, objective, damage)
    yield from remove_casualties(battle, titan)


def _harm(battle: Battle3e, objective: StrategicObjective, model: int, mode: WeaponProfile, facts: Facts) -> float:
    """Each Hull Point is worth its share of the Victory Points, but less if the rest are unlikely to follow in time."""
    player = battle.unit_of(model).player
    left = hull_points_left(battle, player, objective)
    turns = 1 if objective.is_endless else battle.mission.rounds - battle.state.round + 1
    wanting = left % objective.step or objective.step
    hope = min(1.0, turns * _broadside(battle, player, objective) / wanting) ** 2
    damage = min(left, _mean_damage(battle, model, mode, objective, facts))
    return POINTS_A_VP * hope * damage * objective.points / objective.step


def _broadside(battle: Battle3e, player: int, objective: StrategicObjective) -> float:
    """The Hull Points that all a player's Titans would take from a Strategic Objective in a turn."""
    return sum(
        max(_mean_damage(battle, model, mode, objective, NO_FACTS) for mode in weapon.modes)
        for titan in filter(battle.is_titan, battle.units_of(player))
        for model in titan.models
        for weapon in battle.profiles[model].weapons
        if battle.allows(model, FiringAct.FIRE_OFF_THE_TABLE, weapon=weapon.modes[0])
    )


def _mean_damage(
    battle: Battle3e, model: int, mode: WeaponProfile, objective: StrategicObjective, facts: Facts
) -> float:
    attack = strategic_attack(battle, model, mode, objective.armour, facts)
    hits = attack.to_hit.chances() if attack.to_hit else {attack.to_wound: 1.0}
    wounds = ((wound, hit * chance) for test, hit in hits.items() for wound, chance in test.chances().items())
    return attack.shots.mean * sum(chance * _damage_of(wound) for wound, chance in wounds)


def _damage_of(wound: Wound) -> float:
    is_glancing = AttackFact.GLANCING in wound.traits
    chances = (wound.damage_roll or DamageRoll(wound.damage)).chances()
    return sum(chance * (halved(damage) if is_glancing else damage) for damage, chance in chances)
