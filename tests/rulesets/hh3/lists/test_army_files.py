"""Units that an army file writes out."""

import pytest

from tests.manual.pages import fenced
from tests.rulesets.hh3.lists.papers import SAMPLE, army_of, read, unit
from wartable.armies.army_writer import army_as_toml
from wartable.dice import Dice
from wartable.errors import BadInputError
from wartable.rulesets.armies import check_army, rule_uses
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.lists.weapons import weapon_profile
from wartable.rulesets.hh3.profiles import ADVANCED, Modifier, Mount, Stat
from wartable.rulesets.hh3.titan_profiles import Crew, Part, TitanClass, TitanProfile
from wartable.table.templates import Teardrop


def test_a_version_1_file_is_read():
    squad, titan, cohort = datasheets(read(SAMPLE))
    (warhound,) = titan.models

    assert [(each.points, len(each.models)) for each in (squad, titan, cohort)] == [(100, 10), (750, 1), (195, 12)]
    assert (squad.models[0].traits, squad.models[0].armour_save) == (("Traitor", "Legiones Astartes"), 3)
    assert (titan.faction, warhound.titan_class, warhound.crew) == ("Legio Titanicus", TitanClass.SCOUT, Crew.MINORIS)
    assert warhound.parts[2:] == ((Part.ARMS, TitanProfile(12, 10, 8, 0, 3)), (Part.LEGS, TitanProfile(14, 12, 10, 20)))
    assert [warhound.characteristics[stat] for stat in (Stat.M, Stat.BS, Stat.HP)] == [20, 3, 36]
    assert [(each.mount, each.part) for each in warhound.weapons] == [
        (Mount.ARM_LEFT, Part.ARMS),
        (Mount.ARM_RIGHT, Part.ARMS),
        (Mount.REAR, Part.LEGS),
    ]


def test_a_written_army_reads_back_the_same_and_picks_nothing():
    written = army_as_toml(read(SAMPLE))

    assert read(written) == read(SAMPLE)
    assert "pick" not in written
    assert '"Galvanic caster" = {' in written


def test_a_weapon_with_no_mount_takes_the_free_arm():
    text = SAMPLE.replace('"Titan inferno cannon"', '{ name = "Titan inferno cannon", mount = "Arm (Left)" }')

    assert [each.mount for each in datasheets(read(text))[1].models[0].weapons[:2]] == [Mount.ARM_RIGHT, Mount.ARM_LEFT]


def test_the_manuals_army_files_are_legal():
    files = fenced("armies-hh3.md", "toml")

    assert [check_army(read(text), 3000).problems for text in files] == [(), ()]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("profiles.Head", "profiles.Haed", "no profile 'Haed'. Did you mean 'Head'"),
        ("profiles.Head", "# ", "'profiles' lacks Head"),
        ("profiles.Head = {", "profiles.Head = 3 #", "profile 'Head': it must be a table"),
        ("HP = 8 }", "HP = 0 }", "profile 'Head': HP must be 1 or more"),
        ("Vehicle (Titan)", "Vehicle", "must have the type"),
        ('mount = "Rear"', 'mount = "Turret"', "no mount 'Turret'.*Boresight"),
        ('part = "Legs"', 'part = "Gun"', "no profile 'Gun'"),
        ("SAV =", "Sv =", "no column 'Sv'"),
        ('AM = "A"', 'AM = "S"', "weapon 'Power fist': AM: 'S'"),
        ("R = 24", 'R = "-"', "A melee weapon has the columns IM"),
        ("prime =", "power = 3\nprime =", "hh3 has no use for 'power'"),
        ('"hh3"', '"hh2"', "no built-in units to pick"),
    ],
)
def test_a_slip_is_named_with_its_place(old, new, cause):
    with pytest.raises(BadInputError, match=cause):
        read(SAMPLE.replace(old, new, 1))


@pytest.mark.parametrize(
    ("written", "modifier"),
    [
        ("A", Modifier()),
        ("+1", Modifier(add=1)),
        (-1, Modifier(add=-1)),
        ("A x2", Modifier(times=2)),
        (1, Modifier(fixed=Dice(plus=1))),
        ("6+D3", Modifier(fixed=Dice.parse("D3+6"))),
    ],
)
def test_a_melee_modifier_adds_multiplies_or_replaces(written, modifier):
    assert weapon_profile("Maul", {"IM": "I", "AM": written, "SM": "S", "AP": "-", "D": 1}).attacks == modifier


@pytest.mark.parametrize(
    ("reach", "rules", "template"),
    [
        ("Template", "Template", Teardrop.TEMPLATE),
        ("Template", "Template (Hellstorm)", Teardrop.HELLSTORM),
        ("Hellstorm", "-", Teardrop.HELLSTORM),
    ],
)
def test_a_template_is_named_in_the_range_or_the_rules(reach, rules, template):
    line = weapon_profile("Flamer", {"R": reach, "FP": 1, "RS": 4, "AP": 5, "D": 1, "Rules": rules})

    assert (line.template, line.max_range, line.special_rules) == (template, template.length, ("Template",))


def test_an_unclear_weapon_is_left_out_and_reported_and_a_bare_trait_is_no_rule():
    army = read(SAMPLE.replace('SM = "+4"', 'SM = "*", Unclear = "see its rule"'))
    uses = {use.name: use for use in rule_uses(army)}

    assert [each.name for each in datasheets(army)[0].models[0].weapons] == ["Bolter"]
    assert not uses["Power fist"].applied
    assert uses["Combat Veterans"].applied
    assert "Traitor Trait" not in uses


def test_an_armys_own_rule_takes_effect_on_its_own_faction_only(scene):
    own = 'rules = ["Zeal"]\n[special_rules]\nZeal = [{ effect = "Modify", quantity = "WS", add = 2 }]\n[weapons]'
    squad, _, cohort = datasheets(read(SAMPLE.replace("[weapons]", own)))

    pieces = scene.muster([squad], [cohort])

    assert [scene.battle.stat(each.models[0], Stat.WS) for each in pieces] == [6, 4]


@pytest.mark.rule("hh3.army.detachments-and-prime-slots")
def test_combat_veterans_are_steadier_up_to_ten():
    (sheet,) = datasheets(army_of(unit("Troops", prime="Combat Veterans", stats={"CL": 10, "WP": 9}, count=2)))

    assert [[model.characteristics[stat] for stat in ADVANCED] for model in sheet.models] == [[8, 10, 10, 8]] * 2


@pytest.mark.rule("hh3.army.detachments-and-prime-slots")
@pytest.mark.parametrize(
    ("prime", "kind", "values", "is_champion"),
    [
        ("Master Sergeant", "Infantry (Sergeant)", [2, 5, 4, 8], True),
        ("Master Sergeant", "Infantry (Sergeant, Champion)", [2, 5, 4, 9], True),
        ("Paragon of Battle", "Infantry (Command)", [2, 5, 5, 7], False),
    ],
)
def test_an_advantage_betters_one_model(prime, kind, values, is_champion):
    (sheet,) = datasheets(army_of(unit("Troops", kind=kind, prime=prime, count=2)))
    stats = [[model.characteristics[stat] for stat in (Stat.A, Stat.WS, Stat.BS, Stat.LD)] for model in sheet.models]

    assert stats == [values, [1, 4, 4, 7]]
    assert ("Champion" in sheet.models[0].sub_types) is is_champion
