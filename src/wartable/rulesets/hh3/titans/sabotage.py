"""What a Titan suffers later from a Swarm Assault: spiked guns, and a fouled auspex."""

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.profiles import Weapon, WeaponProfile
from wartable.rulesets.hh3.sight import can_see
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, terms
from wartable.table.measure import within

SPIKE_THE_GUNS = "Spike the Guns"
FOUL_THE_AUSPEX = "Foul the Auspex"
GOES_WRONG_ON = 1, 6
MISDIRECTED_WITHIN = 12


def spike_in(battle: Battle3e, model: int, weapon: Weapon) -> Status:
    """The status that a Titan has while one of its weapons is spiked."""
    return terms.spiked(battle.profiles[model].weapons.index(weapon), weapon.name)


def backfires(battle: Battle3e, model: int, weapon: Weapon, mode: WeaponProfile) -> Procedure[bool]:
    """Whether a weapon that is about to be fired hits its own Titan instead, for having been spiked."""
    titan = battle.unit_of(model)
    if not battle.is_titan(titan) or not (spike := spike_in(battle, model, weapon)).on(titan):
        return False
    battle.lift(titan, spike, rule=SPIKE_THE_GUNS)
    if (yield from roll(battle, titan, D6, "sabotage", rule=SPIKE_THE_GUNS)) not in GOES_WRONG_ON:
        return False
    battle.tell(Noted(f"is hit by its own {weapon.name}", titan.id, rule=SPIKE_THE_GUNS))
    strength = mode.ranged_strength - condition.strength_lost(battle, model, mode)
    aim = Aim(titan.id, part=Part.GUN if condition.is_ordinatus(battle, titan) else Part.ARMS)
    yield from inflict(battle, aim, Blow(strength, mode.ap, mode.damage, mode.rules), 1, rule=SPIKE_THE_GUNS)
    yield from remove_casualties(battle, titan)
    return True


def is_led_astray(battle: Battle3e, titan: Unit) -> Procedure[bool]:
    """Whether the enemy takes over the move or the attack that a Titan is about to make."""
    if not terms.AUSPEX_FOULED.on(titan):
        return False
    return (yield from roll(battle, titan, D6, "sabotage", rule=FOUL_THE_AUSPEX)) in GOES_WRONG_ON


def misdirected(battle: Battle3e, titan: Unit, target: Unit) -> Procedure[Unit]:
    """The unit that a Shooting Attack is made at: its target, or one near it, friend or foe, that the enemy picks."""
    if not (yield from is_led_astray(battle, titan)):
        return target
    others = [unit for unit in battle.units if unit is not titan and unit is not target and battle.on_table(unit)]
    near = [unit for unit in others if within(battle.distance(unit, target), MISDIRECTED_WITHIN)]
    player = battle.opponents(titan.player)[0]

    def spite(unit: Unit) -> float:
        return battle.unit_cards[unit.id].points * (1 if battle.are_enemies(player, unit.player) else -1)

    units = sorted([target, *(unit for unit in near if can_see(battle, titan, unit))], key=spite, reverse=True)
    choices = [(Option(battle.name(unit), unit=titan.id, target=unit.id), unit) for unit in units]
    prompt = f"Choose what {battle.name(titan)} shoots at"
    chosen = yield from choose(choices, player=player, rule=FOUL_THE_AUSPEX, prompt=prompt, unit=titan.id)
    if chosen is not target:
        battle.tell(Noted(f"turns its guns on {battle.name(chosen)}", titan.id, rule=FOUL_THE_AUSPEX))
    return chosen
