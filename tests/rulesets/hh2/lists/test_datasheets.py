import pytest

from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry, WeaponMode
from wartable.dice import D6, Dice
from wartable.effects.rulebook import Rulebook
from wartable.errors import BadInputError
from wartable.rulesets.hh2.lists import coverage
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.profiles import Stat, Strength, WeaponType
from wartable.table.footprints import MM, Shape
from wartable.table.templates import Teardrop

COLUMNS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
LEGIONARY = dict(zip(COLUMNS, (7, 4, 4, 4, 4, 1, 4, 1, 7, "3+"), strict=True))
TANK = {"M": '14"', "BS": 4, "Front": 13, "Side": 12, "Rear": 10, "HP": 3}


def line(*printed, name="", **further):
    return WeaponMode(dict(zip(("Range", "S", "AP", "Type"), printed, strict=True)) | further, name)


def army_of(*modes, profile=LEGIONARY, name="Legionary", units=1, unit_rules=(), army_rules=(), **model):
    entry = ModelEntry(name, profile, weapons=(Carried("Gun"),) if modes else (), **{"type": "Infantry"} | model)
    return Army("hh2", "Test", (UnitEntry("Squad", (entry,), rules=unit_rules),) * units, {"Gun": modes}, army_rules)


def model_of(*modes, **model):
    return datasheets(army_of(*modes, **model))[0].models[0]


@pytest.mark.rule("hh2.core.characteristics-profiles", "hh2.profile.example-models")
@pytest.mark.parametrize(
    ("numbers", "save"),
    [((7, 4, 4, 4, 4, 1, 4, 1, 7), 3), ((6, 3, 3, 3, 3, 1, 3, 1, 7), 4)],
    ids=["Legionary", "Tech-Priest"],
)
def test_a_model_has_the_characteristics_of_its_profile(numbers, save):
    model = model_of(profile=dict(zip(COLUMNS, (*numbers, f"{save}+"), strict=True)))

    assert tuple(model.characteristics[Stat(column)] for column in COLUMNS[:-1]) == numbers
    assert (model.armour_save, model.invulnerable_save) == (save, None)


@pytest.mark.rule("hh2.core.characteristics-profiles")
def test_a_dash_is_no_ability_and_no_save():
    model = model_of(profile=LEGIONARY | {"BS": "-", "Sv": "-", "inv": "4+"})

    assert (model.characteristics[Stat.BS], model.armour_save, model.invulnerable_save) == (0, None, 4)


def test_a_vehicle_has_armour_and_a_hull():
    tank = model_of(profile=TANK, type="Vehicle (Transport)")

    assert [tank.characteristics[stat] for stat in (Stat.M, Stat.FRONT, Stat.HP, Stat.T)] == [14, 13, 3, 0]
    assert tank.footprint.shape is Shape.HULL


EXAMPLE_WEAPONS = {
    "Bolter": (('24"', 4, 5, "Rapid Fire"), (0, 24, Strength(4), 5, 1), ["Rapid Fire"]),
    "Chainaxe": (("-", "+1", "-", "Melee, Shred"), (0, 0, Strength(add=1), None, 1), ["Melee", "Shred"]),
    "Close combat weapon": (("-", "User", "-", "Melee"), (0, 0, Strength(), None, 1), ["Melee"]),
    "Plasma blaster": (
        ('18"', 7, 4, "Assault 2, Rending (4+), Gets Hot"),
        (0, 18, Strength(7), 4, 2),
        ["Assault", "Rending (4+)", "Gets Hot"],
    ),
    "Reaper autocannon": (
        ('36"', 7, 4, "Heavy 2, Rending (6+), Twin-linked"),
        (0, 36, Strength(7), 4, 2),
        ["Heavy", "Rending (6+)", "Twin-linked"],
    ),
    "Earthshaker cannon": (
        ('36"-240"', 9, 4, 'Ordnance 1, Barrage, Large Blast (5"), Pinning'),
        (36, 240, Strength(9), 4, 1),
        ["Ordnance", "Barrage", 'Blast (5")', "Pinning"],
    ),
    "Volkite serpenta": (('10"', 5, 5, "Pistol 2, Deflagrate"), (0, 10, Strength(5), 5, 2), ["Pistol", "Deflagrate"]),
    "Macro-bomb cluster": (
        ("-", 8, 4, "Bomb 1, Apocalyptic Barrage (6), One Shot"),
        (0, 0, Strength(8), 4, 1),
        ["Bomb", "Apocalyptic Barrage (6)", "One Shot"],
    ),
    "Volcano cannon": (
        ('120"', 10, 1, 'Destroyer 1, Large Blast (5")'),
        (0, 120, Strength(10), 1, 1),
        ["Destroyer", 'Blast (5")'],
    ),
}


@pytest.mark.rule("hh2.profile.example-weapons", "hh2.weapon-type.weapon-profiles")
@pytest.mark.parametrize(("printed", "numbers", "rules"), EXAMPLE_WEAPONS.values(), ids=EXAMPLE_WEAPONS)
def test_the_example_weapons_are_understood(printed, numbers, rules):
    [mode] = model_of(line(*printed)).weapons[0].modes

    assert (mode.min_range, mode.max_range, mode.strength, mode.ap, mode.shots.mean) == numbers
    assert list(mode.rules) == rules


@pytest.mark.rule("hh2.weapon-type.weapon-profiles")
def test_a_weapon_has_a_mode_for_each_line():
    lines = line("Template", 4, 5, "Assault D6", name="Flame"), line("Melee", "x2", 2, "Melee", name="Butt")

    [weapon] = model_of(*lines).weapons

    flame, butt = weapon.modes
    assert (flame.name, flame.template, flame.max_range, flame.shots) == ("Gun (Flame)", Teardrop.TEMPLATE, 8, D6)
    assert (butt.name, butt.type, butt.strength) == ("Gun (Butt)", WeaponType.MELEE, Strength(times=2))


@pytest.mark.parametrize(
    ("column", "shots"),
    [
        ("Heavy2D6", Dice(2)),
        ("Pistol (1)", Dice(plus=1)),
        ("Rapid-fire", Dice(plus=1)),
        ("Heavy D3+1", Dice(1, 3, 1, 1)),
    ],
)
def test_shots_as_catalogues_write_them(column, shots):
    assert model_of(line(24, 4, 5, column)).weapons[0].modes[0].shots == shots


def test_all_who_carry_a_weapon_share_its_profile():
    first, second = datasheets(army_of(line(24, 4, 5, "Rapid Fire"), count=3, units=2))

    assert len(first.models) == 3
    assert first.models[0].weapons[0].modes[0] is second.models[2].weapons[0].modes[0]


def test_a_model_has_its_units_rules_and_sub_types_are_not_repeated():
    model = model_of(type="Infantry (Line)", unit_rules=("Line Sub-type", "Heavy Sub-type", "Scout"), rules=("scout",))

    assert model.rules == ("Infantry", "Line Sub-type", "Heavy Sub-type", "Scout")


@pytest.mark.parametrize(
    ("army", "message"),
    [
        (army_of(line(24, "four", 5, "Heavy 1")), "weapon 'Gun': S: 'four'"),
        (army_of(line(24, 4, 5, "Haevy 1")), "weapon 'Gun': Type: .*Did you mean 'Heavy'"),
        (army_of(line(24, 4, 5, "Heavy 999999D6")), "more than 100 dice"),
        (army_of(line(24, 4, 5, "Heavy 0")), "from 1 to 100 shots"),
        (army_of(line("-", 4, 5, "Heavy 1")), "does not suit the Heavy type"),
        (army_of(profile=LEGIONARY | {"T": ""}), r"unit 1 \(Squad\): model 'Legionary': T: ''"),
        (army_of(profile=LEGIONARY | {"W": 0}), "W must be 1 or more"),
        (army_of(profile=LEGIONARY | {"Invul": "4+"}), "Did you mean 'Inv'"),
        (army_of(profile={"M": 7}), "lacks WS, BS"),
        (army_of(type="Infantery"), "Did you mean 'Infantry'"),
        (army_of(type=""), "'type' is missing"),
        (army_of(base="32"), "base '32' is not of the form"),
        (army_of(base="3200mm"), "must measure from"),
    ],
)
def test_a_slip_is_refused_with_its_place(army, message):
    with pytest.raises(BadInputError, match=message):
        datasheets(army)


@pytest.mark.parametrize(
    ("model", "shape", "millimetres", "height"),
    [
        ({}, Shape.ROUND, (32, 32), 1.5),
        ({"rules": ("Cataphractii Terminator Armour",)}, Shape.ROUND, (40, 40), 1.8),
        ({"type": "Dreadnought"}, Shape.ROUND, (60, 60), 3.2),
        ({"type": "Dreadnought", "name": "Leviathan"}, Shape.ROUND, (80, 80), 4),
        ({"base": "25 MM"}, Shape.ROUND, (25, 25), 1.5),
        ({"base": "75x42mm"}, Shape.OVAL, (75, 42), 1.5),
        ({"base": 'hull 5x2.5", 2in tall'}, Shape.HULL, (127, 63.5), 2),
    ],
)
def test_footprints(model, shape, millimetres, height):
    footprint = model_of(**model).footprint

    assert (footprint.shape, footprint.height) == (shape, height)
    assert (footprint.length / MM, footprint.width / MM) == pytest.approx(millimetres)


@pytest.mark.parametrize(
    ("unclear", "reason"),
    [
        (line(18, 4, "†", "Heavy 1, Haywire", name="Pulse"), "AP †"),
        (line(18, "10/8/6", 4, "Heavy 1, Haywire", name="Pulse"), "S 10/8/6"),
        (line("far", 4, 4, "Heavy 1, Haywire", name="Pulse", Unclear="yes"), "'far' is not a range"),
    ],
)
def test_a_line_that_cannot_be_worked_out_is_left_out_and_reported(unclear, reason):
    army = army_of(unclear, line("-", 8, 2, "Melee", name="Ram"))

    uses = {use.name: use for use in coverage.rule_uses(army)}

    assert [mode.name for mode in datasheets(army)[0].models[0].weapons[0].modes] == ["Gun (Ram)"]
    assert not uses["Gun (Pulse)"].applied
    assert reason in uses["Gun (Pulse)"].lacks
    assert "Haywire" in uses


@pytest.mark.parametrize(("mark", "rule"), [("†", "†Graviton Pulse"), ("*", "Graviton Pulse*"), ("*", "Haywire")])
def test_a_graviton_weapon_has_no_strength_and_is_used(mark, rule):
    [profile] = model_of(line(18, mark, 4, f"Heavy 1, {rule}")).weapons[0].modes

    assert (profile.strength, profile.special_rules) == (Strength(fixed=0), (rule.strip("†*"),))


def test_rules_are_listed_once_army_wide_first_and_applied_as_the_rulebook_says(monkeypatch):
    rulebook = Rulebook()
    rulebook.special_rule("Shred")(list)
    rulebook.special_rule("Scout", lacks="outflanking")(list)
    monkeypatch.setattr(coverage, "RULEBOOK", rulebook)
    army = army_of(line("-", 4, "-", "Melee, Shred"), count=5, units=2, rules=("Scout", "SHRED"), army_rules=("Zeal",))

    uses = [(use.name, use.units, use.applied, use.army_wide, use.lacks) for use in coverage.rule_uses(army)]

    assert uses == [
        ("Zeal", 2, False, True, ""),
        ("Infantry", 2, False, False, ""),
        ("Melee", 2, False, False, ""),
        ("Scout", 2, False, False, "outflanking"),
        ("SHRED", 2, True, False, ""),
    ]
