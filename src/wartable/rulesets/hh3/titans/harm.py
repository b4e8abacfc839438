"""What a Glancing or a Penetrating Hit does to a Profile. A Titan that it dooms stands until it is settled."""

from functools import partial

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted, Rolled
from wartable.engine.rolling import roll, throw
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Mount
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, tables, terms
from wartable.rulesets.hh3.titans.arcs import nearer_arm
from wartable.rulesets.hh3.titans.stock import add_one, burn_out, take_stock
from wartable.rulesets.hh3.titans.tables import Explosion, Result, Strike
from wartable.rulesets.hh3.titans.terms import STRUCTURAL_DAMAGE, UNSTEADY, Fate

DAMAGE_TABLE = "Titan Damage Table"
CRITICAL_TABLE = "Titan Critical Damage Table"


def suffer(
    battle: Battle3e, titan: Unit, part: Part | None, strike: Strike, *, rule: str, by: Unit | None = None
) -> Procedure[int]:
    """Resolve one hit that has got through a Profile's armour, and return the Hull Points lost."""
    if condition.fate(titan):
        return 0
    part = part or condition.footing(battle, titan)
    if condition.is_crippled(battle, titan, part):
        yield from _critical_damage(battle, titan, part, strike, by)
        return 0
    damage = strike.damage
    if strike.is_glancing:
        face = yield from roll(battle, by or titan, D6, "titan damage", rule=DAMAGE_TABLE)
        result = tables.damage_result(face, part, condition.profiles(battle, titan)[part])
        if result is Result.SYSTEM_BURNOUT:
            battle.tell(Noted(f"suffers a System Burnout in its {part}", titan.id, rule=DAMAGE_TABLE))
            burn_out(battle, titan, part)
            return 0
        damage, rule = 1, result.value
    lost = battle.wound(battle.models[titan.models[0]], damage, rule=rule, by=by, part=part)
    if condition.is_crippled(battle, titan, part):
        battle.tell(Noted(f"has its {part} Crippled", titan.id))
        take_stock(battle, titan)
    return lost


def unsteady(battle: Battle3e, titan: Unit, *, rule: str, by: Unit | None) -> None:
    """Make a Titan Unsteady. One that already is collapses."""
    if UNSTEADY.on(titan):
        doom(battle, titan, Fate.TITAN_FALL, by)
    else:
        battle.give(titan, UNSTEADY, rule=rule)
        battle.tell(
            Noted("is Unsteady until the end of its next turn, and will collapse if it is made so again", titan.id)
        )


def doom(battle: Battle3e, titan: Unit, fate: Fate, by: Unit | None) -> None:
    """Note how a Titan dies. It takes no further damage."""
    battle.note(titan, terms.FATE, fate)
    if by:
        battle.note(titan, terms.KILLER, by.id)


def _critical_damage(battle: Battle3e, titan: Unit, part: Part, strike: Strike, by: Unit | None) -> Procedure[None]:
    dice, modifier = tables.critical_roll(strike, STRUCTURAL_DAMAGE.of(titan) or 0)
    roller = by or titan
    faces = yield from throw(battle, roller.player, "critical damage", dice)
    total = max(faces) + modifier
    because = (f"the higher of {faces[0]} and {faces[1]}",) if dice > 1 else ()
    rolled = partial(Rolled, "critical damage", roller.player, (max(faces),), roller.id, rule=CRITICAL_TABLE)
    battle.tell(rolled(modifier=modifier, total=total, because=because))
    match tables.critical_result(total):
        case Result.REACTOR_FAILURE:
            doom(battle, titan, Fate.REACTOR_FAILURE, by)
        case Result.SECONDARY_EXPLOSIONS:
            yield from _secondary_explosions(battle, titan, part, by)
        case Result.STRUCTURAL_DAMAGE:
            _structural_damage(battle, titan)
        case _:
            battle.tell(Noted("suffers only Superficial Damage", titan.id, rule=CRITICAL_TABLE))


def _structural_damage(battle: Battle3e, titan: Unit) -> None:
    add_one(battle, titan, STRUCTURAL_DAMAGE)
    text = f"suffers Structural Damage: critical rolls against it are at +{STRUCTURAL_DAMAGE.of(titan)}"
    battle.tell(Noted(text, titan.id, rule=CRITICAL_TABLE))


def _secondary_explosions(battle: Battle3e, titan: Unit, part: Part, by: Unit | None) -> Procedure[None]:
    explosion = tables.SECONDARY_EXPLOSIONS[part]
    rule = explosion.value
    battle.tell(Noted(f"suffers Secondary Explosions in its {part}", titan.id, rule=rule))
    match explosion:
        case Explosion.MORTAL_BLOW:
            battle.give(titan, terms.MORTALLY_WOUNDED, rule=rule)
            battle.tell(Noted("has its princeps mortally wounded", titan.id))
            if by:
                battle.note(titan, terms.KILLER, by.id)
        case Explosion.TITAN_FALL:
            unsteady(battle, titan, rule=rule, by=by)
        case Explosion.WEAPON_BREAK:
            yield from _weapon_break(battle, titan, part, by)
        case Explosion.REACTOR_CASCADE | Explosion.REACTOR_BREACH:
            if (yield from roll(battle, titan, D6, "reactor", rule=rule)) >= tables.EXPLODES_ON[explosion]:
                doom(battle, titan, Fate[explosion.name], by)
            elif explosion is Explosion.REACTOR_BREACH:
                _structural_damage(battle, titan)
            else:
                add_one(battle, titan, terms.CASCADES)
                battle.tell(Noted("loses 1 more Strength from its Strategic Weapons", titan.id, rule=rule))


def _weapon_break(battle: Battle3e, titan: Unit, part: Part, by: Unit | None) -> Procedure[None]:
    where = condition.ARMS[(yield from _arm_struck(battle, titan, by))] if part is Part.ARMS else part
    if terms.broken(where).on(titan):
        _structural_damage(battle, titan)
    else:
        battle.give(titan, terms.broken(where), rule=Explosion.WEAPON_BREAK.value)
        battle.tell(Noted(f"loses the Strategic Weapons of its {where}", titan.id))


def _arm_struck(battle: Battle3e, titan: Unit, by: Unit | None) -> Procedure[Mount]:
    """The arm nearer the attacker. If neither plainly is, the Titan's player chooses."""
    if by and by is not titan and battle.on_table(by) and (arm := nearer_arm(battle, titan, by)):
        return arm
    weapons = battle.profiles[titan.models[0]].weapons
    working = [each.mount for each in weapons if condition.is_strategic(each) and not condition.is_broken(titan, each)]
    choices = [
        (Option(f"The {condition.ARMS[arm]}", unit=titan.id), arm) for arm in sorted(condition.ARMS, key=working.count)
    ]
    prompt, rule = f"Choose which arm of {battle.name(titan)} is struck", Explosion.WEAPON_BREAK.value
    return (yield from choose(choices, player=titan.player, rule=rule, prompt=prompt, unit=titan.id))
