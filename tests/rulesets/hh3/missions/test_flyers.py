"""Flyers and their Combat Assignments."""

import pytest

from tests.rulesets.hh3.missions.fields import call_reserves, in_reserves
from tests.rulesets.hh3.troops import gun, mounted, squad, vehicle
from wartable.engine.answers import Arranged
from wartable.engine.events import Reacted, Rolled, WeaponUsed
from wartable.engine.positions import frames
from wartable.rulesets.hh3.missions.reserves.declaring import hold_in_reserves
from wartable.rulesets.hh3.missions.reserves_sub_phase import target_number
from wartable.rulesets.hh3.missions.terms import CUT_OFF, IN_RESERVES
from wartable.rulesets.hh3.terms import PINNED, Phase
from wartable.rulesets.hh3.transports.holds import embark
from wartable.rulesets.hh3.transports.terms import Carriage
from wartable.table.marching import Step
from wartable.table.measure import Position

GUNS = (
    mounted(gun(inches=48, s=8, name="Nose gun"), "Centreline"),
    mounted(gun(inches=48, s=8, traits=["Guided Missile"], name="Missile"), "Hull (Front)"),
    gun(inches=48, s=5, name="Turret gun"),
)
FLAK = gun(inches=48, s=10, ap=2, d=6, name="Flak")


def flyer(*weapons, **options):
    return vehicle(*weapons, kind="Vehicle (Flyer, Transport)", name="Flyer", M=20, Front=11, Rear=11, **options)


def sortie(scene, assignment, place, *refused, battle_turn=2):
    def stop(decision):
        legal, *illegal = (Arranged((Step(decision.models[0], (Position(*at),)),)) for at in (place, *refused))
        assert all(map(decision.faults, illegal))
        return legal

    scene.dice(reserves=[6]).answer("Reserves", assignment).answer(assignment, "west", stop)
    call_reserves(scene, battle_turn)


def ready(scene, *ours, enemy=None):
    *pieces, theirs = scene.muster(list(ours), [enemy or squad()])
    in_reserves(scene, pieces[0])
    scene.line_up(theirs, 40)
    return [*pieces, theirs]


@pytest.mark.rule("hh3.core.flyers", "hh3.mission-rule.reserves")
def test_a_flyer_must_begin_in_aerial_reserves(scene):
    aircraft, troops, _ = scene.muster([flyer(), squad()], [squad()])
    scene.perform(hold_in_reserves(0))
    assert (IN_RESERVES.on(aircraft.unit), IN_RESERVES.on(troops.unit)) == (True, False)


@pytest.mark.rule("hh3.core.flyers")
def test_a_flyer_leaves_after_shooting_and_is_harder_to_call_each_time(scene):
    aircraft, _ = ready(scene, flyer())
    scene.battle.give(scene.battle.state.players[0], CUT_OFF)
    needs = []
    for _ in range(5):
        needs.append(target_number(scene.battle, aircraft.unit))
        sortie(scene, "Strike Mission", (22, 20), (22.2, 20), (10, 20, 0, 90))
        scene.play(Phase.SHOOTING)
        assert not scene.battle.on_table(aircraft.unit)
    assert needs == [3, 4, 5, 6, 6]
    aloft = [
        model for frame in frames(scene.battle.setup, scene.battle.events) for model in frame.models if not model.id
    ]
    assert [model.solid for model in aloft] == [False] * 5


@pytest.mark.parametrize(("battle_turn", "edges"), [(1, 3), (2, 4)])
def test_a_strafing_run_is_half_as_far_in_any_direction_and_at_first_from_its_own_zone(scene, battle_turn, edges):
    ready(scene, flyer())
    sortie(scene, "Strafing Run", (12, 20, 0, 90), (12.2, 20), battle_turn=battle_turn)
    assert len(scene.offered("Strafing Run")) == edges


@pytest.mark.rule("hh3.core.flyers")
@pytest.mark.parametrize(
    ("assignment", "needs"),
    [
        ("Strafing Run", {"Nose gun": 3, "Missile": 3, "Turret gun": 3}),
        ("Strike Mission", {"Nose gun": 5, "Missile": 3}),
        ("Extraction Mission", {"Turret gun": 3}),
    ],
)
def test_an_assignment_says_which_weapons_fire(scene, assignment, needs):
    ready(scene, flyer(*GUNS, capacity=5))
    sortie(scene, assignment, (10, 20))
    scene.dice(hit=[1] * len(needs)).play(Phase.SHOOTING)
    fired = zip(scene.events(WeaponUsed), scene.events(Rolled, purpose="hit"), strict=True)
    assert {used.weapon: rolled.need for used, rolled in fired} == needs


@pytest.mark.parametrize(("assignment", "need"), [("Strafing Run", 3), ("Strike Mission", 5)])
def test_only_a_strafing_run_is_intercepted_at_full_skill(scene, assignment, need):
    ready(scene, flyer(), enemy=squad(1, FLAK))
    scene.dice(hit=[1]).answer("Reactions", "Intercept")
    sortie(scene, assignment, (10, 20))
    assert scene.events(Rolled, purpose="hit")[0].need == need


@pytest.mark.parametrize(("assignment", "gets_out"), [("Drop Mission", True), ("Strike Mission", False)])
def test_passengers_get_out_only_on_a_drop(scene, assignment, gets_out):
    aircraft, troops, _ = ready(scene, flyer(capacity=5), squad(2))
    embark(scene.battle, troops.unit, aircraft.models[0])
    sortie(scene, assignment, (10, 20))
    assert "Extraction Mission" not in scene.offered("Reserves")
    assert bool(scene.battle.forbids(aircraft.unit, Carriage.SET_DOWN)) != gets_out


@pytest.mark.rule("hh3.core.flyers")
def test_passengers_who_are_shot_down_are_wounded_on_each_one(scene):
    aircraft, troops, _ = ready(scene, flyer(capacity=5), squad(3), enemy=squad(1, FLAK))
    embark(scene.battle, troops.unit, aircraft.models[0])
    scene.dice(hit=[5], penetration=[6], cool=[1, 1], crash=[1, 2, 6]).answer("Reactions", "Intercept")
    sortie(scene, "Drop Mission", (10, 20))
    assert (len(aircraft), len(troops), scene.battle.on_table(troops.unit)) == (0, 2, True)


def test_an_extraction_lifts_out_a_unit_whatever_its_statuses(scene):
    aircraft, troops, _ = ready(scene, flyer(capacity=5), squad(2))
    scene.line_up(troops, 14)
    scene.battle.give(troops.unit, PINNED)
    sortie(scene, "Extraction Mission", (10, 20))
    assert (troops.unit.inside, troops.has(PINNED)) == (aircraft.models[0], False)


@pytest.mark.rule("hh3.reaction.combat-air-patrol")
def test_an_interceptor_flies_on_shoots_with_everything_and_leaves(scene):
    fighters = [flyer(mounted(FLAK, "Centreline"), traits=traits) for traits in (["Interceptor"], [])]
    ours, interceptor, bomber = scene.muster([flyer()], fighters)
    in_reserves(scene, ours, interceptor, bomber)
    scene.dice(hit=[3], penetration=[6]).answer("Reactions", "Combat Air Patrol")
    sortie(scene, "Strike Mission", (20, 20))
    assert scene.offered("Reactions") == ["Do not react", "Combat Air Patrol: Flyer"]
    assert scene.events(Reacted, unit=interceptor.id, against=ours.id)
    assert (len(ours), scene.battle.on_table(interceptor.unit)) == (0, False)


def test_a_flyer_that_is_called_must_fly_unless_it_has_flown_before_and_retires(scene):
    ready(scene, flyer())
    sortie(scene, "Strike Mission", (10, 20))
    assert scene.offered("Reserves") == ["Strafing Run", "Strike Mission"]
    scene.play(Phase.SHOOTING)

    call_reserves(scene.dice(reserves=[6]).answer("Reserves", "Retire"))
    scene.end_phase()
    call_reserves(scene)

    assert len(scene.events(Rolled, purpose="reserves")) == 2
