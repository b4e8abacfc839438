import pytest

from tests.rulesets.hh3.troops import squad, together
from wartable.rulesets.hh3.checks import chance_to_pass, check, nerve
from wartable.rulesets.hh3.profiles import ADVANCED, Stat


def passes(scene, piece, stat=Stat.LD, **options):
    return scene.run(check(scene.battle, piece.unit, stat, why="a test", **options)).passed


@pytest.mark.rule("hh3.core.characteristic-checks")
@pytest.mark.parametrize(
    ("value", "faces", "passed"), [(7, [3, 4], True), (7, [4, 4], False), (1, [1, 1], True), (12, [6, 6], False)]
)
def test_a_check_passes_at_or_under_the_value_and_doubles_are_fixed(scene, value, faces, passed):
    ours, _ = scene.face_off(squad(CL=value), squad(), inches=20)

    assert passes(scene.dice(cool=faces), ours, Stat.CL) is passed


@pytest.mark.rule("hh3.core.zero-characteristics")
def test_a_check_against_zero_fails_without_dice(scene):
    ours, _ = scene.face_off(squad(LD=1), squad(rules=["Fear (1)"]), inches=3)

    assert not passes(scene, ours)


@pytest.mark.rule("hh3.core.characteristic-checks", "hh3.unit-type.sergeant", "hh3.unit-type.command")
@pytest.mark.parametrize(
    ("kind", "value"), [("Infantry", 6), ("Infantry (Sergeant)", 9), ("Infantry (Command)", 9), ("Paragon", 9)]
)
def test_a_unit_checks_on_its_lowest_value_unless_it_has_a_leader(scene, kind, value):
    ours, _ = scene.face_off(together(squad(3), squad(LD=6), squad(kind=kind, LD=9)), squad(), inches=20)

    assert nerve(scene.battle, ours.unit, Stat.LD).value == value


def test_of_extra_dice_the_lowest_two_count(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=20)

    assert passes(scene.dice(leadership=[6, 3, 4]), ours, extra_dice=1)
    assert chance_to_pass(7) == pytest.approx(21 / 36)
    assert chance_to_pass(7, extra_dice=1) == pytest.approx(174 / 216)


@pytest.mark.rule("hh3.special.fear")
@pytest.mark.parametrize(("inches", "value"), [(12, 5), (12.1, 7)])
def test_only_the_greatest_fear_counts_and_only_against_enemies(scene, inches, value):
    dreadful = together(squad(rules=["Fear (2)"]), squad(rules=["Fear (1)"]))
    ours, theirs = scene.face_off(squad(2), dreadful, inches=inches)

    assert [nerve(scene.battle, ours.unit, stat).value for stat in ADVANCED] == [value] * 4
    assert nerve(scene.battle, theirs.unit, Stat.LD).value == 7


@pytest.mark.rule("hh3.wargear.cyber-familiar")
def test_a_cyber_familiar_takes_two_off_an_intelligence_check_only(scene):
    ours, _ = scene.face_off(squad(rules=["Cyber-familiar"]), squad(), inches=20)
    scene.dice(intelligence=[4, 5, 5, 5], leadership=[4, 5])

    assert [passes(scene, ours, stat) for stat in (Stat.IN, Stat.IN, Stat.LD)] == [True, False, False]
