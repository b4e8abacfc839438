"""The state that a Titan or an Ordinatus is in. Nothing here changes it."""

from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facts import table_fact
from wartable.rulesets.hh3.profiles import Mount, Stat, Weapon, WeaponProfile
from wartable.rulesets.hh3.terms import MOVED
from wartable.rulesets.hh3.titan_profiles import Part, TitanProfile
from wartable.rulesets.hh3.titans import terms
from wartable.rulesets.hh3.titans.terms import CASCADES, CONDUITS_CUT, FATE, STRATEGIC, Fate

ARMS = {Mount.ARM_LEFT: "left arm", Mount.ARM_RIGHT: "right arm"}


def profiles(battle: Battle3e, titan: Unit) -> dict[Part, TitanProfile]:
    """A Titan's Profiles as printed."""
    return dict(battle.datasheets[titan.id].models[0].parts)


def footing(battle: Battle3e, titan: Unit) -> Part:
    """The Legs or the Carriage: the Profile that takes any Damage that is aimed at no other."""
    return battle.datasheets[titan.id].models[0].parts[-1][0]


def is_ordinatus(battle: Battle3e, titan: Unit) -> bool:
    """Whether it runs on a Carriage."""
    return footing(battle, titan) is Part.CARRIAGE


def hull_points(battle: Battle3e, titan: Unit, part: Part) -> int:
    """The Hull Points that a Profile has left."""
    return battle.parts_left(battle.models[titan.models[0]])[part]


def is_crippled(battle: Battle3e, titan: Unit, part: Part) -> bool:
    """Whether a Titan has this Profile, with no Hull Points left in it."""
    return battle.parts_left(battle.models[titan.models[0]]).get(part) == 0


def armour(battle: Battle3e, titan: Unit, part: Part) -> int:
    """The Armour Value that a hit on a Profile must beat."""
    profile = profiles(battle, titan)[part]
    return profile.exposed if is_crippled(battle, titan, part) or terms.stripped(part).on(titan) else profile.primary


def movement(battle: Battle3e, titan: Unit) -> int:
    """A Titan's Movement. Only a Crippled Carriage leaves it with none."""
    if is_crippled(battle, titan, Part.CARRIAGE) or not battle.printed(titan.models[0], Stat.M):
        return 0
    return max(1, battle.stat(titan.models[0], Stat.M))


def strength_lost(battle: Battle3e, model: int, weapon: WeaponProfile) -> int:
    """What a Crippled Carapace takes off the Ranged Strength of a weapon. It is 0 for any model but a Titan."""
    unit = battle.unit_of(model)
    if STRATEGIC not in weapon.traits or not terms.crippled(Part.CARAPACE).on(unit):
        return 0
    return 1 + (CASCADES.of(unit) or 0)


def is_strategic(weapon: Weapon) -> bool:
    """Whether a weapon has the Strategic Trait."""
    return any(STRATEGIC in mode.traits for mode in weapon.modes)


def is_broken(titan: Unit, weapon: Weapon) -> bool:
    """Whether a Weapon Break has put a weapon out of action."""
    return is_strategic(weapon) and terms.broken(ARMS.get(weapon.mount) or weapon.part or "").on(titan)


def silenced_by(battle: Battle3e, model: int, weapon: Weapon) -> str:
    """The rule that keeps one of a Titan's weapons from firing now; empty if it works."""
    titan = battle.unit_of(model)
    if is_broken(titan, weapon):
        return "Weapon Break"
    return "Cut Power Conduits" if CONDUITS_CUT.on(titan) and MOVED.on(titan) and is_strategic(weapon) else ""


def fate(titan: Unit) -> Fate | None:
    """How a Titan has died, or is about to; None while it lives, and for any other unit."""
    noted = FATE.of(titan)
    return Fate(noted) if noted else None


@table_fact(terms.HAS_MOVED)
def _has_moved(battle: Battle3e, model: int) -> bool:
    return MOVED.on(battle.unit_of(model))


@table_fact(terms.BESIDE_A_TITAN)
def _is_beside_a_titan(battle: Battle3e, model: int) -> bool:
    player = battle.unit_of(model).player
    friends = (unit for unit in battle.units if not battle.are_enemies(player, unit.player))
    return any(battle.is_titan(unit) and battle.on_table(unit) for unit in friends)
