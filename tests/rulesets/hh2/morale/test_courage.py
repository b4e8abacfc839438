import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    alone,
    leaderships,
    lock,
    may_charge,
    melee,
    statue,
)
from tests.rulesets.hh2.troops import BOLTER, squad
from wartable.engine.answers import Arranged
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.terms import NIGHT, PINNED, Fact

TESTS = [Fact.MORALE_CHECK, Fact.PINNING_TEST, Fact.REGROUP_TEST]


def take(scene, piece, test):
    return scene.run(leadership_test(scene.battle, piece.unit, test))


def lose_by_two(scene, loser, winner=()):
    melee(scene, squad(A=2, rules=winner), loser)
    scene.dice(hit=[6, 6], wound=[6, 6], leadership=PASS).fight()


def sturdy(*rules):
    return squad(W=3, Sv="-", A=0, rules=rules)


@pytest.mark.rule("hh2.special.fearless")
@pytest.mark.parametrize("test", TESTS)
def test_one_fearless_model_passes_every_test_for_its_unit(scene, test):
    unit = alone(scene, squad(3) + squad(rules=["Fearless"]))

    assert take(scene, unit, test)


@pytest.mark.rule("hh2.special.fearless")
def test_a_fearless_unit_may_return_fire_but_not_evade(scene):
    firer, target = scene.face_off(squad(1, BOLTER), squad(1, BOLTER) + squad(rules=["Fearless"]), inches=18)

    scene.dice(hit=[1]).shoot(firer, target)

    assert scene.offered("Reactions") == ["Do not react", "Return Fire"]


@pytest.mark.rule("hh2.special.fearless", "hh2.terrain.imposing-statuary")
def test_a_pinned_unit_that_becomes_fearless_is_free_to_act(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=6, terrain=[statue(14, 19, 16, 21, allegiance="Loyalist")])
    scene.battle.give(unit.unit, PINNED)
    assert not may_charge(scene, unit, enemy)

    scene.place(unit, (18, 20))

    assert may_charge(scene, unit, enemy)


@pytest.mark.rule("hh2.terrain.imposing-statuary")
@pytest.mark.parametrize(
    ("allegiance", "inches", "fearless"), [("Loyalist", 2, True), ("Loyalist", 2.1, False), ("Traitor", 1, False)]
)
def test_a_statue_makes_models_of_its_own_cause_fearless_within_two_inches(scene, allegiance, inches, fearless):
    unit = alone(scene, squad(2), terrain=[statue(15, 19, 19.5 - inches, 20, allegiance=allegiance)])

    assert take(scene.dice(leadership=[] if fearless else FAIL), unit, Fact.MORALE_CHECK) is fearless


@pytest.mark.rule("hh2.special.fear")
@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize(("inches", "value"), [(12, 5), (12.1, 7)])
def test_fear_lowers_leadership_within_twelve_inches_even_of_those_who_cause_it(scene, test, inches, value):
    unit, _ = scene.face_off(squad(rules=["Fear (1)"]), squad(rules=["Fear (2)"]), inches=inches)

    take(scene.dice(leadership=PASS), unit, test)

    assert leaderships(scene) == [value]


@pytest.mark.rule("hh2.special.fear")
def test_only_the_greatest_fear_counts(scene):
    unit, _ = scene.face_off(squad(), squad(rules=["Fear (1)"]) + squad(rules=["Fear (2)"]), inches=5)

    take(scene.dice(leadership=PASS), unit, Fact.MORALE_CHECK)

    assert leaderships(scene) == [5]


@pytest.mark.rule("hh2.special.fear")
def test_a_locked_unit_does_not_fear_an_onlooker(scene):
    unit, enemy, onlooker = scene.muster([squad(rules=["Fear (1)"])], [sturdy(), squad(rules=["Fear (3)"])])
    for piece, x in ((unit, 20), (enemy, 21), (onlooker, 25)):
        scene.line_up(piece, x)
    lock(scene, unit, enemy)

    take(scene.dice(leadership=PASS), unit, Fact.MORALE_CHECK)

    assert leaderships(scene) == [7]


@pytest.mark.rule("hh2.special.fear")
def test_a_beaten_unit_fears_its_enemy_though_casualties_have_broken_base_contact(scene):
    unit, enemy = scene.muster([squad(I=3, rules=["Fear (2)"])], [squad(2, Sv="-", A=0)])
    scene.place(unit, (20, 20))
    scene.place(enemy, (21, 20), (25, 20))
    lock(scene, unit, enemy)

    scene.answer("Pile-in", Arranged(())).dice(hit=[6], wound=[6], leadership=PASS).fight()

    assert leaderships(scene) == [4]


@pytest.mark.rule("hh2.special.stubborn")
def test_one_stubborn_model_lets_its_unit_ignore_defeat_and_fear(scene):
    lose_by_two(scene, sturdy() + sturdy("Stubborn"), winner=["Fear (1)"])

    assert leaderships(scene) == [7]


@pytest.mark.rule("hh2.special.stubborn")
@pytest.mark.parametrize(("test", "value"), [(Fact.PINNING_TEST, 7), (Fact.REGROUP_TEST, 6)])
def test_stubbornness_helps_against_pinning_but_not_in_regrouping(scene, test, value):
    unit, _ = scene.face_off(squad(rules=["Stubborn"]), squad(rules=["Fear (1)"]), inches=5)

    take(scene.dice(leadership=PASS), unit, test)

    assert leaderships(scene) == [value]


@pytest.mark.rule("hh2.special.inexorable")
@pytest.mark.parametrize(("second", "value"), [(["Inexorable"], 6), ([], 4)], ids=["all", "some"])
def test_a_wholly_inexorable_unit_ignores_defeat_but_not_fear(scene, second, value):
    lose_by_two(scene, sturdy("Inexorable") + sturdy(*second), winner=["Fear (1)"])

    assert leaderships(scene) == [value]


@pytest.mark.rule("hh2.special.inexorable")
@pytest.mark.parametrize(("test", "value"), [(Fact.PINNING_TEST, 7), (Fact.REGROUP_TEST, 6)])
def test_an_inexorable_unit_ignores_the_night_except_in_regrouping(scene, test, value):
    unit = alone(scene, squad(rules=["Inexorable"]))
    scene.battle.give(scene.battle.state, NIGHT)

    take(scene.dice(leadership=PASS), unit, test)

    assert leaderships(scene) == [value]
