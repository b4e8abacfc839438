"""What a unit gives up by Advancing or Falling Back, and what it stands to gain."""

from collections.abc import Sequence

from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Forecast, Intent
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.terms import MeleeAct
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.profiles import WeaponType
from wartable.rulesets.wh40k8.shooting.terms import Firing

_SIDEARMS = WeaponType.PISTOL, WeaponType.GRENADE
_LOST_BY_HASTE = 0.35
"""The share of their harm that Assault weapons lose after an Advance."""
_EASIER_TO_HIT = 0.08
"""The share of its worth that an aircraft is guessed to lose by hovering."""
_FIGHTS_A_ROUND = 2
_CHARGES_AGAIN = 0.6
_FIRES_WHEN_FREED = 0.5
_FRIENDS_FIRE = 0.25
"""The share of its friends' fire that is gained by giving them one more target."""


def forgone_by_advancing(battle: Battle40k, unit: Unit) -> tuple[Intent, ...]:
    """Shooting is given up unless most of the unit's guns can still fire."""
    guns = [
        any(mode.type is WeaponType.ASSAULT for mode in weapon.ranged_modes)
        for model, count in battle.kinds(unit).items()
        for weapon in battle.profiles[model].weapons * count
        if any(mode.type not in _SIDEARMS for mode in weapon.ranged_modes)
    ]
    shoots = 2 * sum(guns) > len(guns) or battle.allows(unit, Firing.AFTER_ADVANCING)
    return (Intent.SHOOT,) * (not shoots) + (Intent.CHARGE,) * (
        not battle.allows(unit, MeleeAct.CHARGE_AFTER_ADVANCING)
    )


def forgone_by_falling_back(battle: Battle40k, unit: Unit) -> tuple[Intent, ...]:
    """Shooting is given up unless the unit can FLY."""
    shoots = battle.has(unit, Keyword.FLY) or battle.allows(unit, Firing.AFTER_FALLING_BACK)
    charges = battle.allows(unit, MeleeAct.CHARGE_AFTER_FALLING_BACK)
    return (Intent.SHOOT,) * (not shoots) + (Intent.CHARGE,) * (not charges)


def cost_of_haste(battle: Battle40k, unit: Unit, move: float) -> Forecast:
    """What Assault weapons lose by an Advance, at a target that a normal move would bring in range."""
    return Forecast(-_LOST_BY_HASTE * best_shot(battle, unit, battle.enemies_of(unit.player), move))


def cost_of_hovering(battle: Battle40k, unit: Unit) -> Forecast:
    """The fire that an aircraft draws by being easier to hit."""
    return Forecast(suffered=_EASIER_TO_HIT * battle.analyst().worth(unit.id))


def gain_of_falling_back(battle: Battle40k, unit: Unit, enemies: Sequence[Unit]) -> Forecast:
    """Against fighting on for a battle round: its own fire and its friends', and what the enemy does once free."""
    analyst, forgone = battle.analyst(), forgone_by_falling_back(battle, unit)
    fights = [analyst.assault(unit.id, enemy.id) for enemy in enemies]
    dealt = max(fight.inflicted for fight in fights)
    taken = sum(analyst.assault(enemy.id, unit.id).inflicted for enemy in enemies)
    freed = [enemy for enemy in enemies if len(battle.engaged_with(enemy)) == 1]

    inflicted = 0.0 if Intent.SHOOT in forgone else best_shot(battle, unit, battle.enemies_of(unit.player), 0.0)
    inflicted += 0.0 if Intent.CHARGE in forgone else dealt
    friends = [friend for friend in battle.units_of(unit.player) if not battle.is_engaged(friend)]
    volleys = sum(best_shot(battle, friend, freed, 0.0) for friend in friends)
    inflicted += _FRIENDS_FIRE * min(volleys, sum(analyst.worth(enemy.id) for enemy in freed))
    suffered = taken * (_CHARGES_AGAIN if Intent.CHARGE in forgone else 1.0)
    suffered += _FIRES_WHEN_FREED * sum(best_shot(battle, enemy, [unit], 0.0) for enemy in freed)
    ours, theirs = analyst.worth(unit.id), sum(analyst.worth(enemy.id) for enemy in enemies)
    by_staying = Forecast(_in_a_round(dealt, theirs, taken / ours), _in_a_round(taken, ours, dealt / theirs))
    return Forecast(inflicted - by_staying.inflicted, suffered - by_staying.suffered)


def _in_a_round(harm: float, most: float, losses: float) -> float:
    """What is dealt in two fights by a unit that loses a share of itself in each, and strikes first in half of them."""
    return min(most, sum(harm * max(0.0, 1 - losses * (fight + 0.5)) for fight in range(_FIGHTS_A_ROUND)))


def best_shot(battle: Battle40k, unit: Unit, targets: Sequence[Unit], closing: float) -> float:
    """The most harm that a unit can expect to do to one of some targets, from so many inches nearer."""
    analyst = battle.analyst()
    shots = (
        harm_at(analyst.firepower(unit.id, target.id, moved=1), battle.distance(unit, target) - closing)
        for target in targets
    )
    return max(shots, default=0.0)
