import pytest

from tests.rulesets.hh2.manoeuvres import PASS, leaderships, melee
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.terms import NIGHT, Act, Fact

LEGION = "Legiones Astartes (Salamanders)"


def leadership_of(scene, troops, *friends, inches=5, test=Fact.MORALE_CHECK, enemy=None):
    """What a unit tests against, with each of some friends so many inches away and an enemy three."""
    unit, *others, foe = scene.muster([troops, *friends], [enemy or squad()])
    scene.line_up(unit, 20)
    scene.line_up(foe, 16)
    for rank, other in enumerate(others):
        scene.line_up(other, 21 + inches, 20 - 1.5 * rank)
    scene.dice(leadership=PASS).run(leadership_test(scene.battle, unit.unit, test))
    return leaderships(scene)[0]


@pytest.mark.parametrize(
    ("rules", "inches", "test", "against"),
    [
        ([LEGION], 6, Fact.MORALE_CHECK, 10),
        ([LEGION], 6, Fact.PINNING_TEST, 10),
        ([LEGION], 6, Fact.REGROUP_TEST, 7),
        ([LEGION], 6.1, Fact.MORALE_CHECK, 7),
        ([], 6, Fact.MORALE_CHECK, 7),
    ],
)
def test_a_legion_standard_steadies_legionaries_within_six_inches(scene, rules, inches, test, against):
    assert (
        leadership_of(scene, squad(rules=rules), squad(rules=["Legion Standard"]), inches=inches, test=test) == against
    )


def test_fear_still_tells_beside_a_standard(scene):
    terror = squad(rules=["Trophies of Judgement"])

    assert leadership_of(scene, squad(rules=[LEGION]), squad(rules=["Legion Standard"]), enemy=terror) == 9


def test_a_cohorts_vexilla_gives_leadership_nine(scene):
    assert leadership_of(scene, squad(Ld=6), squad(rules=["Cohorts Vexilla"])) == 9


@pytest.mark.parametrize("standard", ["Legion Standard", "Cohorts Vexilla"])
def test_a_standard_makes_its_unit_score_while_its_bearer_lives(scene, standard):
    guard, _ = scene.face_off(squad(2) + squad(rules=[standard]), squad(), inches=20)
    assert scene.battle.allows(guard.models[0], Act.SCORE)

    scene.battle.slay(scene.battle.models[guard.models[-1]], rule="Test")

    assert not scene.battle.allows(guard.unit, Act.SCORE)


@pytest.mark.parametrize(
    ("own", "theirs", "against"),
    [
        ("Vox Interlock", "Command Vox", 9),
        ("Command Vox", "Command Vox", 9),
        ("Vox Interlock", "Vox Interlock", 6),
        ("Void Armour", "Command Vox", 6),
    ],
)
def test_a_vox_borrows_the_leadership_of_a_command_unit_however_far(scene, own, theirs, against):
    section, command = squad(2, Ld=6) + squad(Ld=5, rules=[own]), squad(Ld=9) + squad(Ld=7, rules=[theirs])

    assert leadership_of(scene, section, command, inches=40) == against


def test_a_vox_and_a_vexilla_do_not_add_up(scene):
    command = squad(Ld=10, rules=["Command Vox", "Cohorts Vexilla"])

    assert leadership_of(scene, squad(Ld=6, rules=["Vox Interlock"]), command) == 10


@pytest.mark.parametrize("vexilla", ["Legion Vexilla", "Auxilia Vexilla", "Militia Vexilla"])
def test_a_vexilla_wins_a_combat_that_would_be_drawn(scene, vexilla):
    _, loser = melee(scene, squad(rules=[vexilla]), squad())

    scene.dice(hit=[1, 1], leadership=PASS).fight()

    assert [(test.unit, test.against) for test in scene.events(events.Tested)] == [(loser.id, 6)]


@pytest.mark.parametrize(("rules", "against"), [([], 6), (["Nuncio-Vox"], 7)])
def test_a_nuncio_vox_keeps_up_its_units_leadership_at_night(scene, rules, against):
    unit, _ = scene.face_off(squad() + squad(Ld=6, rules=rules), squad(), inches=30)
    scene.battle.give(scene.battle.state, NIGHT)

    scene.dice(leadership=PASS).run(leadership_test(scene.battle, unit.unit, Fact.MORALE_CHECK))

    assert leaderships(scene) == [against]
