import tomllib

import pytest

from tests.rulesets.hh2.lists.roster_parts import imported, model, pick, unit
from wartable.armies.army_file import army_from_toml
from wartable.armies.roster import Force
from wartable.errors import BadInputError
from wartable.rulesets.hh2.lists.datasheets import datasheets

FISTS, WOLVES = "Legiones Astartes (Imperial Fists)", "Legiones Astartes (Space Wolves)"
RHINO = unit("Rhino", model("Rhino", unit_type="Vehicle (Transport)"))
MODEL = """
[[units.models]]
name = "Legionary"
type = "Infantry"
profile = { M = 7, WS = 4, BS = 4, S = 4, T = 4, W = 1, I = 4, A = 1, Ld = 7, Sv = "3+" }
"""


def from_file(*units):
    text = 'ruleset = "hh2"\n' + "".join(f"[[units]]\n{keys}{MODEL}" for keys in units)
    return datasheets(army_from_toml(tomllib.loads(text)))


def test_a_retinue_and_a_transport_know_whom_they_were_bought_with():
    guard = unit("Guard", model("Chosen"), RHINO, rules=["Retinue"])
    army = imported(unit("Squad", model("Legionary"), RHINO), unit("Praetor", model("Praetor"), guard, role="HQ"))

    parents = [(sheet.name, sheet.parent) for sheet in datasheets(army)]

    assert parents == [("Squad", None), ("Rhino", 0), ("Praetor", None), ("Guard", 2), ("Rhino", 3)]


def test_units_split_from_one_choice_share_a_slot():
    talon = unit("Dreadnought Talon", model("Contemptor", number=2), role="Elites")

    slots = [sheet.slot for sheet in datasheets(imported(talon, unit("Squad", model("Legionary"), RHINO), talon))]

    assert slots == ["Dreadnought Talon"] * 2 + ["", ""] + ["Dreadnought Talon 2"] * 2


def test_each_detachment_has_its_own_legion_and_rite():
    def rite(name):
        return pick("Rite of War", pick(name))

    squad = unit("Squad", model("Legionary"))
    allies = Force("3. Allied Detachment", selections=(pick("VI: Space Wolves"), rite("Recon Company"), squad))
    knight = unit("Knight", model("Pilot"), role="Lords of War")

    army = imported(pick("VII: Imperial Fists"), rite("Angel's Wrath"), squad, knight, others=[allies])

    assert [(sheet.detachment, sheet.models[0].special_rules) for sheet in datasheets(army)] == [
        ("Primary", (FISTS, "Angel's Wrath")),
        ("Lords of War", ()),
        ("Allied", (WOLVES, "Recon Company")),
    ]


def test_automata_gain_the_armys_rules_but_not_its_legions_trait():
    army = imported(pick("VII: Imperial Fists"), pick("Drill", points=5), model("Castellax", unit_type="Automata"))

    assert datasheets(army)[0].models[0].special_rules == ("Drill",)


def test_a_parent_is_the_nearest_unit_of_that_name_and_lends_its_detachment():
    sheets = from_file('name = "Squad"', 'name = "Squad"\ndetachment = "allied"', 'name = "Rhino"\nparent = "squad"')

    assert (sheets[2].parent, sheets[2].detachment) == (1, "Allied")


@pytest.mark.parametrize(
    ("units", "message"),
    [
        (['name = "Squad"', 'name = "Rhino"\nparent = "Sqad"'], "Did you mean 'Squad'"),
        (['name = "A"\nparent = "B"', 'name = "B"\nparent = "A"'], "each bought with the other"),
        (['name = "A"\ndetachment = "Alied"'], "Did you mean 'Allied'"),
    ],
)
def test_a_parent_or_a_detachment_that_cannot_be_is_refused(units, message):
    with pytest.raises(BadInputError, match=message):
        from_file(*units)
