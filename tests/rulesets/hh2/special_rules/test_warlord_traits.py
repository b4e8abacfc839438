import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    alone,
    leaderships,
    lock,
    melee,
)
from tests.rulesets.hh2.troops import BOLTER, squad
from wartable.rulesets.hh2.missions.secondary_objectives import WARLORD
from wartable.rulesets.hh2.reactions.allotment import allotment
from wartable.rulesets.hh2.terms import PINNED, Phase

TRAITS = {"Ever-vigilant": Phase.MOVEMENT, "Stoic Defender": Phase.SHOOTING, "Bloody-handed": Phase.ASSAULT}


def test_the_model_named_as_warlord_leads_the_army_whatever_its_rank(scene):
    _, humble, _ = scene.muster([squad(role="HQ", Ld=10), squad(rules=["Warlord"])], [squad()])

    assert WARLORD.of(scene.battle.state.players[0]) == humble.models[0]


@pytest.mark.rule(
    "hh2.warlord-trait.ever-vigilant", "hh2.warlord-trait.stoic-defender", "hh2.warlord-trait.bloody-handed"
)
@pytest.mark.parametrize("trait", TRAITS)
def test_each_trait_adds_a_reaction_in_one_phase_while_the_warlord_lives(scene, trait):
    _, retinue = scene.face_off(squad(), squad(rules=[trait]) + squad(), inches=20)
    for phase in TRAITS.values():
        scene.enter(phase)
        assert (allotment(scene.battle, 0), allotment(scene.battle, 1)) == (1, 2 if phase == TRAITS[trait] else 1)

    scene.enter(TRAITS[trait])
    scene.battle.slay(scene.battle.models[retinue.models[0]], rule="an assassin")

    assert allotment(scene.battle, 1) == 1


@pytest.mark.rule("hh2.warlord-trait.ever-vigilant")
def test_an_ever_vigilant_warlords_unit_runs_by_its_initiative_plus_one(scene):
    unit = alone(scene, squad(2, I=2) + squad(I=5, rules=["Ever-vigilant"]))

    scene.move(unit)

    assert scene.offered("Running")[1] == 'Run up to 13"'


@pytest.mark.rule("hh2.warlord-trait.stoic-defender")
@pytest.mark.parametrize(("save", "pinned"), [(1, True), (6, False)])
def test_an_unsaved_wound_from_a_stoic_defenders_unit_calls_for_a_pinning_test(scene, save, pinned):
    firers, target = scene.face_off(squad(1, BOLTER) + squad(rules=["Stoic Defender"]), squad(W=2), inches=18)

    scene.dice(hit=[6], wound=[6], save=[save], leadership=FAIL * pinned).shoot(firers, target)

    assert target.has(PINNED) is pinned


@pytest.mark.rule("hh2.warlord-trait.bloody-handed")
@pytest.mark.parametrize(("inches", "checks"), [(12, [6]), (12.1, [])])
def test_a_bloody_handed_warlord_within_twelve_inches_adds_one_to_the_result(scene, inches, checks):
    unit, warlord, enemy = scene.muster([squad(), squad(rules=["Bloody-handed"])], [squad()])
    for piece, x in ((unit, 20), (enemy, 21), (warlord, 19 - inches)):
        scene.line_up(piece, x)
    lock(scene, unit, enemy)

    scene.dice(hit=[1, 1], leadership=PASS * len(checks)).fight()

    assert leaderships(scene) == checks


@pytest.mark.rule("hh2.warlord-trait.bloody-handed")
def test_a_bloody_handed_warlord_adds_one_to_its_own_combat(scene):
    melee(scene, squad(rules=["Bloody-handed"]) + squad(A=0), squad())

    scene.dice(hit=[1, 1], leadership=PASS).fight()

    assert leaderships(scene) == [6]
