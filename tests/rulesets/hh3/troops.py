"""Small units for tests."""

from dataclasses import replace

from wartable.dice import Dice
from wartable.rulesets.hh3.profiles import Datasheet, ModelProfile, Modifier, Mount, Stat, Weapon, WeaponProfile
from wartable.rulesets.hh3.titan_profiles import Part, TitanProfile
from wartable.table.footprints import Footprint, Shape
from wartable.table.templates import Teardrop

LEGIONARY = {"M": 7, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "LD": 7, "CL": 7, "WP": 7, "IN": 7}
RHINO = {"M": 12, "BS": 4, "Front": 12, "Side": 11, "Rear": 10, "HP": 5}
REAVER = {
    Part.HEAD: TitanProfile(14, 12, 10),
    Part.CARAPACE: TitanProfile(15, 14, 12, ballistic_skill=4),
    Part.ARMS: TitanProfile(14, 12, 10, ballistic_skill=4),
    Part.LEGS: TitanProfile(15, 14, 12, movement=15),
}
ORDINATUS = {Part.GUN: TitanProfile(13, 10, 12, 0, 4), Part.CARRIAGE: TitanProfile(14, 10, 14, 10, 4)}


def gun(*rules, inches=24, fp=1, s=4, ap=None, d=1, traits=(), name=None):
    """A ranged weapon: gun("Breaching (6+)", fp=3, s=7). `inches` may be a Teardrop."""
    name, template = name or f"{' '.join(rules)} gun".strip(), inches if isinstance(inches, Teardrop) else None
    reach = template.length if template else inches
    line = WeaponProfile(name, ap, d, rules, tuple(traits), reach, 0, template, Dice(plus=fp), s)
    return Weapon(name, (line,))


def blade(*rules, im=0, am=0, sm=0, ap=None, d=1, traits=(), name=None):
    """A melee weapon. Each modifier is a number to add, or a Modifier."""
    name = name or f"{' '.join(rules)} blade".strip()
    im, am, sm = (each if isinstance(each, Modifier) else Modifier(add=each) for each in (im, am, sm))
    return Weapon(name, (WeaponProfile(name, ap, d, rules, tuple(traits), initiative=im, attacks=am, strength=sm),))


def mounted(weapon, mount, part=None):
    """A weapon on a mount. One on a Titan's arm is on its Arms, and any other on its Carapace, unless `part` says."""
    return replace(weapon, mount=Mount(mount), part=part)


BOLTER = gun(fp=2, ap=5, traits=["Bolt"], name="Bolter")
BOLT_PISTOL = gun("Pistol", inches=12, ap=5, traits=["Assault", "Bolt"], name="Bolt pistol")


def _model(name, kind, printed, weapons, rules, footprint, sav=None, inv=None, **more):
    unit_type, _, sub_types = kind.rstrip(")").partition(" (")
    values = {stat: printed.get(stat, 0) for stat in Stat}
    sub_types = tuple(filter(None, sub_types.split(", ")))
    return ModelProfile(name, unit_type, sub_types, values, sav, inv, tuple(weapons), tuple(rules), footprint, **more)


def squad(
    count=1, *weapons, kind="Infantry", rules=(), traits=(), sav=3, inv=None, role="Troops", name="Squad", **stats
):
    """Legionaries on bases one inch across, with any characteristics changed: squad(3, BOLTER, W=2, sav=2)."""
    base = Footprint.round(1.0, 1.5)
    model = _model("Legionary", kind, LEGIONARY | stats, weapons, rules, base, sav, inv, traits=tuple(traits))
    return Datasheet(name, role, 10 * count, (model,) * count)


def together(*sheets):
    """One unit with the models of several."""
    models = tuple(model for sheet in sheets for model in sheet.models)
    return replace(sheets[0], models=models, points=sum(sheet.points for sheet in sheets))


def vehicle(*weapons, kind="Vehicle", rules=(), traits=(), inv=None, capacity=0, role="Armour", name="Tank", **stats):
    """A hull 4" long, 3" wide and 2" tall. A weapon with no mount is in a turret."""
    weapons = [each if each.mount else mounted(each, Mount.TURRET) for each in weapons]
    hull = Footprint(Shape.HULL, 4, 3, 2)
    model = _model(name, kind, RHINO | stats, weapons, rules, hull, None, inv, traits=tuple(traits), capacity=capacity)
    return Datasheet(name, role, 100, (model,))


def titan(*weapons, rules=(), traits=("Light Battle", "Senioris"), parts=None, kind="Titan", capacity=0, name="Titan"):
    """A Reaver with no shields, on feet that cover 6" by 8". A weapon with no mount is on its left arm."""
    parts = parts or REAVER

    def fitted(weapon):
        mount = weapon.mount or (Mount.ARM_LEFT if Part.ARMS in parts else Mount.BORESIGHT)
        usual = Part.GUN if Part.GUN in parts else Part.ARMS if mount.startswith("Arm") else Part.CARAPACE
        return mounted(weapon, mount, weapon.part or usual)

    printed = {
        "M": max(each.movement for each in parts.values()),
        "BS": max(each.ballistic_skill for each in parts.values()),
        "HP": sum(each.hull_points for each in parts.values()),
    }
    feet, more = (
        Footprint(Shape.HULL, 6, 8, 16),
        {"traits": traits, "parts": tuple(parts.items()), "capacity": capacity},
    )
    model = _model(name, f"Vehicle ({kind})", printed, map(fitted, weapons), rules, feet, **more)
    return Datasheet(name, "Lord of War", 1500, (model,))


def ordinatus(*weapons, **options):
    """The same for an Ordinatus. A weapon with no mount is its Boresight gun."""
    return titan(*weapons, **{"traits": (), "parts": ORDINATUS, "kind": "Ordinatus", "name": "Ordinatus"} | options)
