"""The Death or Glory Reaction of a unit that a Vehicle drives through."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from wartable.effects.attack import FACES
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.moving import label
from wartable.engine.narration.lines import counted
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hits import count_dice, plain_hits
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.attacks.wounds import resolve_hits
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.movement.terms import LAST_STAND
from wartable.rulesets.hh3.profiles import UNARMED, Stat, WeaponProfile
from wartable.rulesets.hh3.reactions.allotment import Reaction
from wartable.rulesets.hh3.shooting.guns import spend, uses_left
from wartable.rulesets.hh3.terms import PINNED, Fact

RULE = LAST_STAND
_FACTS = frozenset({LAST_STAND, Fact.STATIONARY})


class _Stand(NamedTuple):
    """One model in a Vehicle's way, and its attack."""

    hero: int
    weapon: WeaponProfile
    slot: int
    """Which of its weapons that is."""
    attack: Attack3e
    forecast: Forecast


def last_stands(battle: Battle3e, vehicle: Unit, unit: Unit) -> list[Reaction]:
    """The Reaction, whose attack is made once the Vehicle has halted."""
    stands = sorted(_stands(battle, vehicle, unit), key=lambda stand: -stand.forecast.gain)
    text = f"{RULE} with {battle.name(unit)}"
    option = Option(text, Intent.CHOOSE, unit.id, vehicle.id, forecast=lambda: stands[0].forecast)
    return [Reaction(RULE, option, afterwards=partial(_make_a_stand, battle, unit, vehicle, stands))]


def _stands(battle: Battle3e, vehicle: Unit, unit: Unit) -> list[_Stand]:
    """One for each weapon of each kind of model."""
    stands: dict[object, _Stand] = {}
    for hero in unit.models:
        arms = [(slot, mode) for slot, weapon in enumerate(battle.profiles[hero].weapons) for mode in weapon.modes]
        for slot, mode in (*arms, (len(arms), UNARMED)):
            if (battle.kind(hero), mode) not in stands and uses_left(battle, hero, slot, mode) != 0:
                attack = attack_of(battle, hero, mode, Aim(vehicle.id, Stat.FRONT), _FACTS, inches=0.0)
                forecast = _forecast(battle, hero, vehicle, attack)
                stands[battle.kind(hero), mode] = _Stand(hero, mode, slot, attack, forecast)
    return list(stands.values())


def _forecast(battle: Battle3e, hero: int, vehicle: Unit, attack: Attack3e) -> Forecast:
    """The Hull Points that the Vehicle stands to lose, and the model unless that is all of them. Saves are left out."""
    wounds = attack.to_wound.outcomes[-len(FACES) :]
    damages = [round(it.damage.mean) if it and AttackFact.PENETRATING in it.traits else 0 for it in wounds]
    left, lost = battle.models[vehicle.models[0]].wounds, {0: 1.0}
    for _ in range(round(attack.shots.mean)):
        after = defaultdict[int, float](float)
        for total, chance in lost.items():
            for damage in damages:
                after[min(left, total + damage)] += chance / len(damages)
        lost = after
    life = battle.models[hero].wounds * battle.datasheets[battle.own_unit(hero).id].points_a_wound
    harm = sum(total * chance for total, chance in lost.items()) * battle.datasheets[vehicle.id].points_a_wound
    return Forecast(harm, (1 - lost.get(left, 0.0)) * life)


def _make_a_stand(battle: Battle3e, unit: Unit, vehicle: Unit, stands: list[_Stand]) -> Procedure[None]:
    """One model hits the Vehicle's Front with all its attacks, and dies unless that stops it."""

    def option(stand: _Stand) -> Option:
        text = f"{label(battle, stand.hero)}: {stand.weapon.name}"
        return Option(text, model=stand.hero, forecast=lambda: stand.forecast)

    choices, prompt = [(option(each), each) for each in stands], "Who stands in its way, and with what?"
    stand = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
    spend(battle, stand.hero, stand.slot, stand.weapon)
    hits = len((yield from count_dice(battle, unit, stand.attack, [stand.hero])))
    battle.tell(Noted(f"takes {counted(hits, 'hit')} on its Front from the {stand.weapon.name}", vehicle.id, rule=RULE))
    yield from resolve_hits(battle, unit, Aim(vehicle.id, Stat.FRONT), plain_hits(stand.attack, hits), rule=RULE)
    yield from remove_casualties(battle, vehicle)
    hero = battle.models[stand.hero]
    if not vehicle.models or PINNED.on(vehicle):
        battle.tell(Noted(f"stops {battle.name(vehicle)} in its tracks", unit.id, rule=RULE))
    elif not hero.slain:
        battle.wound(hero, hero.wounds, rule=RULE, by=vehicle)
        yield from remove_casualties(battle, unit)
