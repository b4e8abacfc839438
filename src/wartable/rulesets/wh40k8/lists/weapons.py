"""An army's weapons, with their printed values understood."""

from typing import NamedTuple

from wartable.armies.army import Army, WeaponMode
from wartable.armies.printed import columns
from wartable.effects.attack import ONE
from wartable.errors import BadInputError, naming
from wartable.rulesets.wh40k8.lists import values
from wartable.rulesets.wh40k8.lists.abilities import arguments, says
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.phrases.composed import POISONED
from wartable.rulesets.wh40k8.profiles import Strength, Weapon, WeaponProfile, WeaponType

COLUMNS = ("Range", "Type", "S", "AP", "D")
_UNSAID = (values.DASH, values.STAR, "\N{DAGGER}", "")
_HARMLESS = ("No damage", "Dazzles", "Markerlight")
_STAND_INS = {"S": ("Wounds on", POISONED, *_HARMLESS), "D": ("Damage", *_HARMLESS)}
"""The phrases that let a weapon do without a value."""


class UnusableLine(NamedTuple):
    """A line of a weapon's profile that is left out of play, because only its text could say what it does."""

    name: str
    reason: str


class Arm(NamedTuple):
    """A weapon with the lines that can be used, and its other lines."""

    weapon: Weapon
    unusable: tuple[UnusableLine, ...]


def armoury(army: Army) -> dict[str, Arm]:
    """Each of an army's weapons, by name."""
    return {name: _arm(name, modes) for name, modes in army.weapons.items()}


def refuse_slips(army: Army) -> None:
    """Raise BadInputError for a misspelt Type. A battle that was saved with one plays on."""
    for name, modes in army.weapons.items():
        with naming(f"weapon '{name}'"):
            for written in (columns(mode.profile, COLUMNS)["Type"] for mode in modes):
                if meant := values.respelt_type(written):
                    raise BadInputError(f"Type: there is no type '{written}'. Did you mean '{meant}'?")


def _arm(name: str, modes: tuple[WeaponMode, ...]) -> Arm:
    lines = [weapon_line(f"{name} ({mode.name})" if mode.name else name, mode) for mode in modes]
    usable = tuple(line for line in lines if isinstance(line, WeaponProfile))
    return Arm(Weapon(name, usable), tuple(line for line in lines if isinstance(line, UnusableLine)))


def weapon_line(name: str, mode: WeaponMode) -> WeaponProfile | UnusableLine:
    """One line of a weapon's profile."""
    with naming(f"weapon '{name}'"):
        row = columns(mode.profile, COLUMNS)
        if unsaid := _unsaid(row, mode):
            return UnusableLine(name, f"it is not used, since its profile gives no {' or '.join(unsaid)}")
        with naming("Type"):
            weapon_type, shots = values.weapon_type(row["Type"])
        if shots is None:
            return UnusableLine(name, "it is not used, since its profile gives no number of shots")
        with naming("Range"):
            least, most = values.weapon_range(row["Range"])
            if (weapon_type is WeaponType.MELEE) == bool(most):
                raise BadInputError(f"'{row['Range']}' does not suit a Type of {row['Type']}. Change one of them.")
        with naming("S"):
            strength = Strength(fixed=ONE) if row["S"] in _UNSAID else values.strength(row["S"])
        with naming("AP"):
            ap = values.armour_penetration(row["AP"])
        with naming("D"):
            damage = ONE if row["D"] in _UNSAID else values.damage(row["D"])
    return WeaponProfile(name, weapon_type, strength, ap, damage, shots, least, most, mode.abilities)


def _unsaid(row: dict[str, str], mode: WeaponMode) -> list[str]:
    """The columns that have no value, and for which no ability stands in."""
    applied = [each for each in mode.abilities if ABILITIES.is_understood(each)]
    never_wounds = any(each.casefold().endswith("instead") for each in arguments(applied, "On hit"))
    stood_in_for = [column for column, phrases in _STAND_INS.items() if any(says(applied, each) for each in phrases)]
    needed = [] if never_wounds else [column for column in _STAND_INS if column not in stood_in_for]
    return [column for column in ("Type", *needed) if row[column] in _UNSAID] + ["AP"] * (row["AP"] == values.STAR)
