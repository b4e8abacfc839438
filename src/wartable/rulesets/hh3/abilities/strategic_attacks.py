"""Strategic Attacks: a Titan's fire on its player's Strategic Objective."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import Facts
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.attack_data import strategic_attack
from wartable.rulesets.hh3.attacks.hazards import suffer_misfires
from wartable.rulesets.hh3.attacks.hits import count_dice, roll_to_hit
from wartable.rulesets.hh3.attacks.wounds import damage_to_objective
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.forecasts import Use
from wartable.rulesets.hh3.missions.sides import titans_standing
from wartable.rulesets.hh3.missions.strategic_objectives import active_objective, damage_objective, hull_points_left
from wartable.rulesets.hh3.missions.strategic_prospects import broadside, damage_chances, mean, points_for
from wartable.rulesets.hh3.missions.strategic_targets import StrategicObjective
from wartable.rulesets.hh3.profiles import Weapon, WeaponProfile
from wartable.rulesets.hh3.shooting.attack_sub_phase import HAS_SHOT
from wartable.rulesets.hh3.shooting.off_table import DistantTarget, off_table_targets

RULE = "Strategic Attack"


@off_table_targets
def strategic_targets(battle: Battle3e, unit: Unit) -> list[DistantTarget]:
    """A Titan's active Strategic Objective, in its own turn and while there is something to be had from it."""
    objective = active_objective(battle, unit.player)
    if not (objective and battle.is_titan(unit) and unit.player == battle.state.active):
        return []
    points, fire = _prospect(battle, unit, objective), partial(_fire, battle, unit, objective)
    return (
        [DistantTarget(f"the {objective.name}", points, fire)]
        if hull_points_left(battle, unit.player, objective)
        else []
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


def _prospect(battle: Battle3e, titan: Unit, objective: StrategicObjective) -> Callable[[Sequence[Use]], float]:
    """Damage that scores nothing yet is worth something if the player's Titans may add enough to it in time."""

    @cache
    def to_follow() -> float:
        titans = titans_standing(battle, titan.player)
        waiting = [each for each in titans if each is not titan and not HAS_SHOT.on(each)]
        later = 0 if objective.is_endless else battle.mission.rounds - battle.state.round
        return mean(broadside(battle, objective, waiting)) + later * mean(broadside(battle, objective, titans))

    left = hull_points_left(battle, titan.player, objective)
    return lambda shots: points_for(objective, left, damage_chances(battle, objective, shots), to_follow())
