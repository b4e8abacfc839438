import pytest

from tests.rulesets.hh2.firing_range import (
    house_rule,
    needed,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.effects.vocabulary import Modify
from wartable.rulesets.hh2.profiles import Stat

pytestmark = pytest.mark.rule("hh2.core.characteristic-modifiers")


@pytest.mark.parametrize(
    ("modifiers", "strength"),
    [
        ((Modify(Stat.S, add=1), Modify(Stat.S, times=2)), 9),
        ((Modify(Stat.S, to=8), Modify(Stat.S, add=1)), 8),
        ((Modify(Stat.S, add=2), Modify(Stat.S, add=-1)), 5),
        ((Modify(Stat.S, add=-9),), 0),
    ],
)
def test_multiples_come_first_a_set_value_beats_all_and_nothing_goes_below_zero(
    scene, monkeypatch, modifiers, strength
):
    rules = [house_rule(monkeypatch, f"Sinew {strength} {n} ways", each) for n, each in enumerate(modifiers)]
    warrior, _ = scene.face_off(squad(rules=rules), squad(), inches=10)

    assert scene.battle.stat(warrior.models[0], Stat.S) == strength


def test_initiative_is_never_modified_below_one(scene, monkeypatch):
    sluggish = house_rule(monkeypatch, "Sluggish", Modify(Stat.I, add=-9))
    warrior, _ = scene.face_off(squad(rules=[sluggish]), squad(), inches=10)

    assert scene.battle.stat(warrior.models[0], Stat.I) == 1


@pytest.mark.parametrize(("of_weapon", "of_wielder"), [("x2", Modify(Stat.S, add=1)), ("+1", Modify(Stat.S, times=2))])
def test_doubling_comes_before_adding_whether_it_is_the_weapons_or_the_wielders(
    scene, monkeypatch, of_weapon, of_wielder
):
    mighty = house_rule(monkeypatch, f"Mighty with {of_weapon} weapons", of_wielder)
    thrower, target = scene.face_off(squad(1, gun("Assault 1", s=of_weapon), rules=[mighty]), squad(T=9), inches=10)
    scene.dice(hit=[6], wound=[1])

    scene.shoot(thrower, target)

    assert needed(scene, "wound") == [4]
