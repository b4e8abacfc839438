"""The pieces of a roster's tree, for tests."""

import tomllib

from wartable.armies.army_file import army_from_toml
from wartable.armies.army_writer import army_as_toml
from wartable.armies.roster import Force, Profile, Roster, Rule, Selection
from wartable.rulesets.hh3.lists.army_lists import ARMY_LISTS


def row(headings, values):
    return dict(zip(headings.split(","), values.split(","), strict=True))


WARRIOR = row("M,WS,BS,S,T,W,I,A,LD,CL,WP,IN,SAV,INV", "7,4,4,4,4,1,4,1,7,7,7,7,3+,")
HULL = row("M,BS,Front Armour,Side Armour,Rear Armour,HP,Transport Capacity,Access Points", "12,4,12,11,10,5,-,")
GUN = row("R,FP,RS,AP,D,Special Rules,Traits", "24,2,4,5,1,-,Bolt")
BLADE = row("IM,AM,SM,AP,D,Special Rules,Traits", "I,A,+1,3,1,,")


def pick(name, *inside, kind="upgrade", number=1, points=0, **more):
    """A selection holding the given selections, profiles and rules."""
    profiles, rules, selections = (tuple(it for it in inside if type(it) is of) for of in (Profile, Rule, Selection))
    return Selection(name, kind, number, {"Point(s)": points}, profiles, rules, selections=selections, **more)


def line(name, values=GUN, **changes):
    return Profile(name, "Weapon", values | changes)


def weapon(name, *inside, called=None, **more):
    return pick(called or name, line(name), *inside, **more)


def wargear(name, *inside, text="", **more):
    return pick(name, Profile(name, "Wargear", {"Description": text}), *inside, **more)


def trait(name):
    return Profile(name, "Traits", {"Description": ""})


def model(name, *inside, type="Infantry", stats=None, **more):  # noqa: A002
    values = {"Type": type, **(HULL if "Vehicle" in type else WARRIOR), **(stats or {})}
    return pick(name, Profile(name, "Profile", values), *inside, kind="model", **more)


def unit(name, *inside, role="Troops", **more):
    return pick(name, *inside, kind="unit", primary_category=role, **more)


def force(name, *inside, catalogue="I - Dark Angels"):
    selections, forces = (tuple(each for each in inside if type(each) is of) for of in (Selection, Force))
    return Force(name, catalogue, selections, forces=forces)


def army_of(*forces):
    """The army, which must be valid and survive being converted to an army file."""
    army = ARMY_LISTS.army_from_roster(Roster("Test", "", "", forces))
    ARMY_LISTS.validate(army)
    assert army_from_toml(tomllib.loads(army_as_toml(army))) == army
    return army


def imported(*units):
    return army_of(force("Crusade Primary Detachment", *units))
