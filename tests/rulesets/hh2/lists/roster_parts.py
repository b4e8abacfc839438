"""The pieces of a roster's tree, for tests."""

import tomllib

from wartable.armies.army_file import army_from_toml
from wartable.armies.army_writer import army_as_toml
from wartable.armies.roster import Force, Profile, Roster, Rule, Selection
from wartable.rulesets.hh2.lists.from_roster import army_from_roster

WARRIOR = {
    "Move": '7"',
    "WS": "4",
    "BS": "4",
    "S": "4",
    "T": "4",
    "W": "1",
    "I": "4",
    "A": "1",
    "Ld": "7",
    "Save": "3+",
}
HULL = {"Move": "14", "BS": "4", "Front": "11", "Side": "11", "Rear": "10", "HP": "3", "Transport Capacity": "12"}
GUN, HEAVY, PISTOL = ('24"', "4", "5", "Rapid Fire"), ('48"', "9", "2", "Heavy 1"), ('12"', "4", "5", "Pistol 1")
BLADE = ("-", "User", "-", "Melee, Shred")


def pick(name, *inside, kind="upgrade", number=1, points=0, rules=(), **more):
    """A selection holding the given selections and profiles."""
    return Selection(
        name,
        kind,
        number,
        {"Pts": points},
        profiles=tuple(each for each in inside if isinstance(each, Profile)),
        rules=tuple(map(Rule, rules)),
        selections=tuple(each for each in inside if isinstance(each, Selection)),
        **more,
    )


def stats(name, unit_type="Infantry", **changes):
    return Profile(name, "Unit", {"Unit Type": unit_type, **(HULL if "Vehicle" in unit_type else WARRIOR), **changes})


def line(name, values=GUN):
    return Profile(name, "Weapon", dict(zip(("Range", "Strength", "AP", "Type"), values, strict=True)))


def weapon(name, values=GUN, **more):
    return pick(name, line(name, values), **more)


def wargear(name, **more):
    return pick(name, Profile(name, "Wargear Item"), **more)


def model(name, *inside, unit_type="Infantry", **more):
    return pick(name, stats(name, unit_type), *inside, **{"kind": "model"} | more)


def sergeant(*inside):
    return model("Sergeant", *inside, unit_type="Infantry (Character)")


def unit(name, *inside, role="Troops", **more):
    return pick(name, *inside, kind="unit", primary_category=role, **more)


def imported(*selections, others=(), chart="Crusade"):
    """The army, which must also survive being converted to an army file."""
    army = army_from_roster(Roster("Test", "", "", (*others, Force(chart, selections=selections))))
    assert army_from_toml(tomllib.loads(army_as_toml(army))) == army
    return army
