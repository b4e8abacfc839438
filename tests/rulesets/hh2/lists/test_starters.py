from collections import Counter

import pytest

from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.starters import starters


@pytest.mark.parametrize(
    ("name", "allegiance"), [("imperial-fists-2000", "Loyalist"), ("sons-of-horus-2000", "Traitor")]
)
def test_a_starter_is_a_full_army_that_fits_the_crusade_chart(name, allegiance):
    army = starters()[name]
    units = datasheets(army)

    models = [model for unit in units for model in unit.models]
    roles = Counter(unit.role for unit in units)
    assert army.allegiance == allegiance
    assert 1950 <= army.points <= 2000
    assert len(models) >= 70
    assert sum("Warlord" in model.rules for model in models) == 1
    assert sum("Line" in unit.models[0].sub_types for unit in units) >= 4
    assert roles["HQ"] == 1
    assert roles <= Counter({"HQ": 3, "Troops": 6, "Elites": 4, "Fast Attack": 3, "Heavy Support": 3})
    assert len({unit.name for unit in units}) == len(units)


@pytest.mark.parametrize("legion", ["imperial-fists", "sons-of-horus"])
@pytest.mark.parametrize("points", [1000, 3000])
def test_the_other_starters_have_tanks_and_transports(legion, points):
    army = starters()[f"{legion}-{points}"]

    assert points - 50 <= army.points <= points
    assert {"Heavy Support", "Dedicated Transport"} <= {
        unit.role for unit in datasheets(army) if unit.models[0].unit_type == "Vehicle"
    }
