import pytest

from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry, WeaponMode
from wartable.errors import BadInputError
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.profiles import Mount, Stat

HULL = {"M": 14, "BS": 4, "Front": 13, "Side": 12, "Rear": 10, "HP": 3}
GUN = (WeaponMode({"Range": 48, "S": 9, "AP": 2, "Type": "Heavy 1"}),)
SPONSONS = [Mount.SPONSON_LEFT, Mount.SPONSON_RIGHT]


def vehicle(*weapons, name="Tank", kind="Vehicle", **columns):
    carried = tuple(Carried(each) if isinstance(each, str) else each for each in weapons)
    unit = UnitEntry(name, (ModelEntry(name, HULL | columns, type=kind, weapons=carried),))
    return datasheets(Army("hh2", "Test", (unit,), {each.name: GUN for each in carried}))[0].models[0]


@pytest.mark.parametrize(
    ("name", "kind", "weapons", "mounts"),
    [
        ("Predator", "Vehicle", ["Predator Cannon", *["Heavy Bolter"] * 3], [Mount.TURRET, *SPONSONS, Mount.PINTLE]),
        ("Rhino", "Vehicle", ["Twin-linked Bolter"] * 2, [Mount.PINTLE] * 2),
        ("Spartan", "Vehicle", ["Array", "Array", "Twin-linked Lascannon"], [*SPONSONS, Mount.HULL_FRONT]),
        ("Questoris", "Vehicle (Knight)", ["Thermal Cannon", "Icarus Autocannon"], [Mount.ARM, Mount.CARAPACE]),
        ("Unheard of", "Vehicle", ["Cannon"], [Mount.HULL_FRONT]),
        ("Predator", "Vehicle", [Carried("Predator Cannon", "hull (rear)")], [Mount.HULL_REAR]),
    ],
)
def test_a_weapon_has_its_own_mount_or_the_usual_one(name, kind, weapons, mounts):
    assert [weapon.mount for weapon in vehicle(*weapons, name=name, kind=kind).weapons] == mounts


def test_a_misspelt_mount_is_refused():
    with pytest.raises(BadInputError, match="Did you mean 'Turret'"):
        vehicle(Carried("Cannon", "Turet"))


@pytest.mark.parametrize(
    ("columns", "capacity", "access"),
    [
        ({}, 0, (Stat.SIDE, Stat.REAR)),
        ({"Capacity": 26, "Access": "One on each side and one at the front."}, 26, (Stat.FRONT, Stat.SIDE)),
        ({"Capacity": 10, "Access": "The entire hull"}, 10, (Stat.FRONT, Stat.SIDE, Stat.REAR)),
        ({"Capacity": "30, One Access Point at the Rear"}, 30, (Stat.REAR,)),
    ],
)
def test_a_transport_has_room_and_ways_in(columns, capacity, access):
    transport = vehicle(**columns)

    assert (transport.capacity, transport.access) == (capacity, access)


def test_a_capacity_that_is_no_number_is_refused():
    with pytest.raises(BadInputError, match="Capacity: 'twelve'"):
        vehicle(Capacity="twelve")


@pytest.mark.parametrize(
    ("written", "models"),
    [(3, 3), ("Fire Point (Front, 4) Fire Point (Front 4)", 8), ("Fire Point (One per hull arc, 2)", 2), ("-", 0)],
)
def test_fire_points_count_the_models_that_can_fire(written, models):
    assert vehicle(kind="Building", **{"Fire Points": written}).fire_points == models


def test_a_knight_has_what_it_needs_to_fight():
    knight = vehicle(kind="Vehicle (Knight)", WS=4, S=8, I=3, A=2)

    assert [knight.characteristics[stat] for stat in (Stat.WS, Stat.S, Stat.I, Stat.A)] == [4, 8, 3, 2]
