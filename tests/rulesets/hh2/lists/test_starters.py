import pytest

from wartable.rulesets.armies import rule_uses, starter_armies
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.special_rules.legions.command_terms import Rite

LEGIONS = ["imperial-fists", "sons-of-horus"]


@pytest.mark.parametrize("legion", LEGIONS)
@pytest.mark.parametrize("points", [1000, 2000, 3000])
def test_a_starter_has_tanks_transports_a_rite_and_only_rules_that_are_applied(legion, points):
    army = starter_armies("hh2")[f"{legion}-{points}"]
    units = datasheets(army)

    assert points - 10 <= army.points <= points
    assert {"Heavy Support", "Dedicated Transport"} <= {
        unit.role for unit in units if unit.models[0].unit_type == "Vehicle"
    }
    assert sum(rite in army.rules for rite in Rite) == 1
    assert [use.name for use in rule_uses(army) if not use.applied] == []
    assert len({unit.name for unit in units}) == len(units)


@pytest.mark.parametrize("legion", LEGIONS)
def test_the_default_starters_are_full_armies(legion):
    units = datasheets(starter_armies("hh2")[f"{legion}-2000"])

    assert sum(len(unit.models) for unit in units) >= 70
    assert sum("Line" in unit.models[0].sub_types for unit in units) >= 4
