import pytest

from tests.rulesets.hh2.manoeuvres import (
    melee,
    needed,
)
from tests.rulesets.hh2.troops import blade, squad
from wartable.engine import events


@pytest.mark.parametrize(
    ("wargear", "need"),
    [
        ("Iron Halo", 4),
        ("Refractor Field", 5),
        ("Atomantic Deflector", 5),
        ("Tartaros Terminator Armour", 5),
        ("Cataphractii Terminator Armour", 4),
    ],
)
def test_wargear_gives_a_save_against_what_pierces_armour(scene, wargear, need):
    _, wearer = melee(scene, squad(1, blade(ap=1)), squad(A=0, rules=[wargear]))

    scene.dice(hit=[6], wound=[6], save=[need]).fight()

    assert (len(wearer), needed(scene, "save")) == (1, [need])


@pytest.mark.parametrize(("armour", "save"), [("Power Armour", 3), ("Artificer Armour", 2)])
def test_plain_armour_is_the_save_in_the_profile_and_is_not_reported_as_unapplied(scene, armour, save):
    melee(scene, squad(), squad(A=0, Sv=f"{save}+", rules=[armour]))

    scene.dice(hit=[6], wound=[6], save=[save]).fight()

    assert needed(scene, "save") == [save]
    assert armour not in scene.events(events.Mustered)[0].unapplied
