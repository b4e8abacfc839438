import pytest

from tests.rulesets.wh40k8.missions.sentries.raids import SPY, is_raised, join, play_turn, walk
from tests.rulesets.wh40k8.missions.staging import destroy, end_battle
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.events import Ended, Noted, PhaseEnded
from wartable.rulesets.wh40k8.fight.reach import targets
from wartable.rulesets.wh40k8.shooting.refusals import why_not_shoot
from wartable.table.footprints import Footprint

SABOTAGE, RESCUE = pytest.mark.rule("wh40k8.mission.sabotage"), pytest.mark.rule("wh40k8.mission.rescue")
FAR = [(squad(), (70, 40))]
PLACES = (30, 24), (50, 24), (60, 10)
CORDON = (-0.8, 0), (2.2, 0), (-2, 2.4), (-2, -2.4), (1, 2.6), (1, -2.6)


def attempts(scene):
    return [event.unit for event in scene.events(Noted, rule="Sabotage Attempt")]


@SABOTAGE
def test_each_unit_within_three_inches_but_vehicles_and_monsters_makes_one_attempt_which_raises_the_alarm(scene):
    tank, beast = squad(keywords=("VEHICLE",)), squad(keywords=("MONSTER",))
    raiders = [(squad(), (32.5, 24)), (squad(), (39.6, 24)), (tank, (36, 22)), (beast, (36, 26))]
    join(scene, "sabotage", raiders, FAR)

    play_turn(scene, 1)
    assert (attempts(scene), is_raised(scene)) == ([], False)
    play_turn(scene, 0)
    play_turn(scene, 0)
    assert (attempts(scene), is_raised(scene)) == ([0], True)


@SABOTAGE
@pytest.mark.parametrize(("roll", "winner"), [(4, 1), (5, 0)])
def test_the_objective_explodes_if_a_die_and_the_attempts_make_seven(scene, roll, winner):
    join(scene, "sabotage", [(squad(), (34, 24)), (squad(), (38, 24))], FAR)
    play_turn(scene, 0)

    outcome = end_battle(scene.dice(sabotage=[roll]))

    assert (outcome.winners, outcome.verdict) == ((winner,), "major victory")


@pytest.mark.rule("wh40k8.stratagem.sabotage-extra-explosives")
def test_extra_explosives_give_one_more_attempt_in_a_later_turn(scene):
    join(scene, "sabotage", [(squad(), (34, 24))], FAR, command_points=(1, 0))
    scene.answer("Extra Explosives", "1 CP")

    assert [play_turn(scene, 0) and len(attempts(scene)) for _ in range(3)] == [1, 2, 2]


@pytest.mark.rule("wh40k8.stratagem.sabotage-cut-the-wires")
@pytest.mark.parametrize(("x", "roll", "winner"), [(39.5, 5, 1), (39.5, 6, 0), (39.6, 5, 0)])
def test_a_defender_at_the_objective_can_undo_one_attempt(scene, x, roll, winner):
    join(scene, "sabotage", [(squad(), (34, 24)), (squad(), (34, 22.5))], [(squad(), (x, 24))], command_points=(0, 1))
    play_turn(scene, 0)
    scene.answer("Cut the Wires", *["1 CP"] * (x < 39.6))

    assert end_battle(scene.dice(sabotage=[roll])).winners == (winner,)


def searching(scene, places=PLACES, defenders=FAR, **options):
    seeker, spy, *_ = join(scene, "rescue", [(squad(), (22, 24)), (SPY, None)], defenders, places, **options)
    return seeker, spy


@RESCUE
@pytest.mark.parametrize(("x", "rolls", "left"), [(26.4, [], 3), (26.5, [5], 2)])
def test_a_place_is_searched_once_from_three_inches_and_nothing_is_settled_before(scene, x, rolls, left):
    seeker, _ = searching(scene)
    walk(scene.dice(search=rolls), seeker, x, 24)
    play_turn(scene, 0)
    walk(scene, seeker, x, 23.9)
    play_turn(scene, 0)

    assert (len(scene.battle.state.markers), scene.battle.state.secrets, is_raised(scene)) == (left, {}, False)
    assert end_battle(scene).winners == (1,)


@RESCUE
@pytest.mark.parametrize(("places", "rolls"), [(PLACES, [6]), (PLACES[:1], [])])
@pytest.mark.parametrize("lives", [True, False])
def test_the_spy_is_found_on_a_six_or_in_the_last_place_and_must_live(scene, places, rolls, lives):
    seeker, spy = searching(scene, places)
    walk(scene.dice(search=rolls), seeker, 27, 24)

    assert len(play_turn(scene, 0)) == 6

    assert scene.battle.field.distances_to((30, 24), 0, spy.models)[0] <= 3
    assert "Move Spy" not in scene.offered("The Movement Phase")
    assert is_raised(scene)
    if not lives:
        destroy(scene, spy)
    assert end_battle(scene).winners == (0 if lives else 1,)


@RESCUE
@pytest.mark.parametrize("scans", [True, False])
def test_the_attacker_loses_at_once_if_the_spy_cannot_be_set_up(scene, scans):
    giant = squad(base=Footprint.round(8.0 if scans else 2.0, 2.0))
    guards = [(giant, (30, 24))] if scans else [(giant, (30 + x, 24 + y)) for x, y in CORDON]
    seeker, _ = searching(scene, PLACES[:1], guards, command_points=(scans, 0))
    if scans:
        scene.answer("Scan for Distress Beacons", "Scan").dice(search=[6])
    else:
        walk(scene, seeker, 26.6, 24)

    play_turn(scene, 0)

    assert scene.battle.state.outcome.winners == (1,)
    assert [type(event) for event in scene.battle.events[-2:]] == [PhaseEnded, Ended]


@RESCUE
@pytest.mark.parametrize("is_closest", [True, False])
def test_the_spy_is_attacked_only_as_the_closest_target_even_by_a_sniper(scene, is_closest):
    sniper = squad(1, gun("Pistol 1", "Sniper", "Shoots while engaged"))
    ours = [(SPY, (21.5, 24)), (squad(), (18.2 if is_closest else 18.8, 24))]
    spy, _, hunter = join(scene, "rescue", ours, [(sniper, (20, 24))])

    assert (spy.unit in targets(scene.battle, hunter.unit)) == is_closest
    assert (why_not_shoot(scene.battle, hunter.id, spy.id) is None) == is_closest


@pytest.mark.rule("wh40k8.stratagem.rescue-scan-for-distress-beacons")
@pytest.mark.parametrize("roll", [5, 6])
def test_a_scan_tries_a_place_within_twelve_inches_and_a_failure_rules_nothing_out(scene, roll):
    _, spy = searching(scene, [(34.5, 24), (22, 36.6), (60, 10)], command_points=(1, 0))

    play_turn(scene.answer("Scan for Distress Beacons", "Scan").dice(search=[roll]), 0)

    assert scene.offered("Scan for Distress Beacons")[1:] == ["Scan Objective 1 (1 CP)"]
    assert (scene.battle.on_table(spy.unit), len(scene.battle.state.markers)) == (
        (True, 0) if roll == 6 else (False, 3)
    )
