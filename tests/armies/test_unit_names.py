import pytest

from tests.rulesets.hh2.troops import army, squad
from wartable.armies.unit_names import find_units, labels
from wartable.errors import BadInputError

NAMES = "Legion Praetor", "Tactical Squad", "Tactical Support Squad", "Tactical Squad", "Khârn's Chosen"
ARMY = army([squad(name=name) for name in NAMES])


def test_units_of_one_name_are_numbered():
    assert labels(ARMY)[1:4] == ["Tactical Squad #1", "Tactical Support Squad", "Tactical Squad #2"]


@pytest.mark.parametrize(
    ("typed", "units"),
    [
        ("PRAETOR", (0,)),
        ("tac sup", (2,)),
        ("Tactical Squad #2", (3,)),
        ("tactical 1", (1,)),
        ("kharns", (4,)),
        ("#3", (2,)),
        ("praetor + tactical #2", (0, 3)),
    ],
)
def test_a_name_matches_loosely(typed, units):
    assert find_units(ARMY, typed) == units


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Tactical Squad", r"(?s)could be any.*Tactical Squad #1 \(1 model, 10 points\)\s+Tactical Squad #2"),
        ("Legion Preator", "Did you mean 'Legion Praetor'"),
        ("", "has no unit"),
        ("#6", "has no unit"),
        ("praetor + praetor", "cannot join itself"),
    ],
)
def test_a_name_that_fits_no_one_unit_is_refused_with_the_candidates(typed, message):
    with pytest.raises(BadInputError, match=message):
        find_units(ARMY, typed)
