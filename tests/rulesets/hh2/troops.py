"""Small units for tests, written as an army file would have them."""

from dataclasses import dataclass

from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry, WeaponMode

LEGIONARY = {"M": 7, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "Ld": 7, "Sv": "3+"}
INCH_BASE = "25.4mm"


@dataclass(frozen=True)
class Arm:
    name: str
    modes: tuple[WeaponMode, ...]


def gun(kind, *, inches=24, s=4, ap="-", name=None):
    """A ranged weapon, named for its Type unless it is given a name: gun("Heavy 2, Rending (6+)", s=7, ap=4)."""
    return Arm(name or f"{kind} gun", (WeaponMode({"Range": inches, "S": s, "AP": ap, "Type": kind}),))


def blade(rules="", *, s="User", ap="-", name=None):
    """A melee weapon: blade("Unwieldy", s="x2", ap=2)."""
    kind = f"Melee, {rules}" if rules else "Melee"
    return Arm(name or f"{rules} blade".strip(), (WeaponMode({"Range": "-", "S": s, "AP": ap, "Type": kind}),))


BOLTER = gun("Rapid Fire", ap=5, name="Bolter")
BOLT_PISTOL = gun("Pistol 1", inches=12, ap=5, name="Bolt pistol")


@dataclass(frozen=True)
class Troops:
    """A unit. `a + b` is one unit with the models of both."""

    models: tuple[ModelEntry, ...]
    arms: tuple[Arm, ...] = ()
    role: str = "Troops"
    name: str = "Squad"
    points: int | None = None
    """Ten a model, if left out."""

    def __add__(self, other):
        return Troops(self.models + other.models, self.arms + other.arms, self.role, self.name)


def squad(count=1, *arms, kind="Infantry", rules=(), base=INCH_BASE, role="Troops", name="Squad", **profile):
    """Legionaries on bases one inch across, with any characteristics changed: squad(3, BOLTER, W=2, Sv="2+")."""
    carried = tuple(Carried(arm.name) for arm in arms)
    entry = ModelEntry("Legionary", LEGIONARY | profile, count, kind, carried, tuple(rules), base)
    return Troops((entry,), arms, role, name)


def tactical_squad(count=1, **changes):
    return squad(count, BOLTER, **{"kind": "Infantry (Line)"} | changes)


def army(units, name="Army", allegiance=""):
    weapons = {arm.name: arm.modes for unit in units for arm in unit.arms}
    entries = tuple(
        UnitEntry(unit.name, unit.models, unit.role, unit.points or 10 * sum(m.count for m in unit.models))
        for unit in units
    )
    return Army("hh2", name, entries, weapons, allegiance=allegiance)


RHINO = {"M": 14, "BS": 4, "Front": 11, "Side": 11, "Rear": 10, "HP": 3}


def vehicle(*arms, count=1, kind="Vehicle", rules=(), role="Heavy Support", name="Tank", **profile):
    """Hulls 4" long, 3" wide and 2" tall. An arm is a weapon, or a pair of a weapon and its mount as printed."""
    mounted = [arm if isinstance(arm, tuple) else (arm, "Turret") for arm in arms]
    carried = tuple(Carried(arm.name, mount) for arm, mount in mounted)
    entry = ModelEntry("Tank", RHINO | profile, count, kind, carried, tuple(rules), "hull 4x3in, 2in tall")
    return Troops((entry,), tuple(arm for arm, _ in mounted), role, name)
