import json

import pytest

from tests.rulesets.hh2.lists.manual import EXTENSION
from tests.rulesets.hh2.lists.roster_parts import HEAVY, line, model, pick, sergeant, unit
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army, rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.profiles import Mount, Stat
from wartable.table.footprints import MM

SQUAD = unit("Tactical Squad", sergeant(), model("Legionary", number=4))
PREDATOR = model("Predator", pick("3x Lascannon", line("Lascannon", HEAVY)), unit_type="Vehicle")


def exported(selection):
    profiles = [
        {"name": each.name, "characteristics": [{"name": key, "$text": text} for key, text in each.values.items()]}
        for each in selection.profiles
    ]
    inside = list(map(exported, selection.selections))
    heading = {"name": selection.name, "type": selection.type, "number": selection.number}
    return heading | {"profiles": profiles, "selections": inside}


@pytest.fixture
def extend(tmp_path):
    """Export a roster, and load an army file that lies beside it."""

    def load(text, selections=(SQUAD, SQUAD, PREDATOR)):
        roster = {"gameSystemName": "Horus Heresy (2022)", "forces": [{"selections": list(map(exported, selections))}]}
        (tmp_path / "my-legion.rosz").write_text(json.dumps({"roster": roster}))
        (tmp_path / "mine.toml").write_text(text)
        return load_army(tmp_path / "mine.toml")

    return load


@pytest.mark.parametrize("added", [(), (model("Praetor"),)], ids=["as it was", "exported again with another unit"])
def test_the_manuals_example_adds_to_a_roster(extend, added):
    army = extend(EXTENSION, (*added, SQUAD, SQUAD, PREDATOR))

    *_, first, second, tank = datasheets(army)
    assert ["Stubborn" in squad.models[1].rules for squad in (first, second)] == [False, True]
    assert [round(each.footprint.length / MM) for each in (first.models[0], *second.models[:2])] == [32, 40, 32]
    assert second.models[0].characteristics[Stat.LD] == 9
    assert [each.mount for each in tank.models[0].weapons] == [Mount.SPONSON_LEFT, Mount.SPONSON_RIGHT, Mount.TURRET]
    assert (rule_uses(army)[0].name, rule_uses(army)[0].applied) == ("Oath of Moment", True)


def test_a_weapon_is_replaced(extend):
    army = extend('extends = "my-legion.rosz"\n[weapons]\nlascannon = { Range = 60, S = 9, AP = 2, Type = "Heavy 1" }')

    assert datasheets(army)[-1].models[0].weapons[0].modes[0].max_range == 60


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Tactical Squad", "Tactical Sqad", "Did you mean 'Tactical Squad'"),
        ("number = 2", "number = 3", "the roster has 2"),
        ('"Sergeant"', '"Sargeant"', "Did you mean 'Sergeant'"),
        ("Lascannon", "Lascanon", "Did you mean 'Lascannon'"),
        ('"Turret"', '"Turet"', "Did you mean 'Turret'"),
        ('"Turret"', "3", "must be a name in quotes"),
        ("base", "bas", "Did you mean 'base'"),
        ("Ld = 9", "Lead = 9", "no column 'Lead'"),
        ("extends", 'ruleset = "hh3"\nextends', "the roster is for hh2"),
        ("my-legion.rosz", "gone.rosz", "no such file"),
        ("my-legion.rosz", "mine.toml", "must name a roster"),
    ],
)
def test_an_addition_that_finds_nothing_is_refused(extend, right, wrong, message):
    with pytest.raises(BadInputError, match=rf"mine\.toml: .*{message}"):
        extend(EXTENSION.replace(right, wrong))
