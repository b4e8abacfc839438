import pytest

from tests.rulesets.hh2.mortalis.airlock import DOOR, OPEN, WALLS, changes, stand
from tests.rulesets.hh2.troops import squad
from wartable.engine.answers import IllegalAnswerError, Picked
from wartable.engine.attachments import join
from wartable.engine.events import Moved, TerrainAltered
from wartable.rulesets.hh2.missions.sides import name_the_attacker
from wartable.rulesets.hh2.mortalis.doors import has_access, may_operate
from wartable.rulesets.hh2.mortalis.override import offer_system_override
from wartable.rulesets.hh2.mortalis.points import gain_points, reinforcement_points
from wartable.rulesets.hh2.movement.normal_move import normal_move
from wartable.rulesets.hh2.terms import Phase
from wartable.table.bulkheads import door, opened, wall

doors = pytest.mark.rule("hh2.zone-mortalis.doors")
control = pytest.mark.rule("hh2.zone-mortalis.door-control")
crushed = pytest.mark.rule("hh2.zone-mortalis.crushed")
override = pytest.mark.rule("hh2.zone-mortalis.system-override")

LOCKED = door((20, 19), (20, 21), "locked")
WIDE = opened(door((20, 18), (20, 22))), wall((20, 0), (20, 18)), wall((20, 22), (20, 48))
BIG = [{"rules": ["Bulky (4)"]}, {"kind": "Dreadnought", "W": 4}, {"kind": "Automata", "W": 4}]


@control
def test_a_path_through_a_closed_door_opens_it_in_the_middle_of_the_move(scene):
    ours, _ = stand(scene)

    scene.move(ours, by=(7, 0))

    up_to_it, opening, onward = (each for each in scene.battle.events if isinstance(each, Moved | TerrainAltered))
    assert [(model, path[-1].x) for model, path in up_to_it.steps] == [(0, pytest.approx(19.3, abs=0.005))]
    assert (up_to_it.pauses, opening.change, opening.unit, onward.pauses) == (True, "door opens", 0, False)
    assert [at.x for at in ours.positions] == [24, 22]


@pytest.mark.parametrize(("goal", "expected"), [((24, 20), ["door opens"]), ((18, 20), [])])
def test_a_suggested_move_opens_a_door_only_for_a_point_beyond_it(scene, goal, expected):
    ours, _ = stand(scene, at=[(17, 21.5), (17, 19), (15.5, 20)])
    walk = normal_move(scene.battle, ours.unit)

    scene.run(walk.take(walk.toward(goal, 0.0)))

    assert changes(scene) == expected
    assert {at.x > 20 for at in ours.positions} == {goal[0] > 20}


@control
def test_a_model_that_is_sent_to_a_door_goes_on_with_what_is_left_of_its_move(scene):
    ours, _ = stand(scene, at=[(17, 20), (17, 21.5)])
    scene.answer("Running", "Open the door at (20, 20)")
    scene.answer("Movement", lambda _: scene.steps(ours, [[(24.1, 20)], [(18, 20), (22, 20)]]))

    with pytest.raises(IllegalAnswerError, match=r'#0 would move 4.80", and may move 4.7'):
        scene.move(ours)

    assert changes(scene) == ["door opens"]
    assert scene.asked[-1].allowance == 7


@control
def test_the_last_model_through_an_open_door_may_shut_it(scene):
    ours, _ = stand(scene, OPEN, *WALLS)
    scene.answer("Shutting Doors", "Shut the door")

    scene.move(ours, by=(7, 0))

    through, onward = scene.events(Moved)
    assert [path[-1].x for _, path in through.steps] == [24, pytest.approx(20.7, abs=0.005)]
    assert (changes(scene), onward.steps[0].path[-1].x) == (["door shuts"], 22)


def test_a_unit_is_not_asked_to_shut_a_door_on_its_own_tail(scene):
    ours, _ = stand(scene, OPEN, *WALLS)

    scene.move(ours, paths=[[(21, 20)], [(19, 20)]])

    assert scene.offered("Shutting Doors") == []


@control
def test_a_door_is_activated_once_a_turn(scene):
    ours, _ = stand(scene)

    scene.move(ours, by=(7, 0))

    assert scene.offered("Shutting Doors") == []
    assert not may_operate(scene.battle, 0, 0)
    scene.next_turn()
    assert may_operate(scene.battle, 1, 0)


@doors
@control
@pytest.mark.parametrize(("hatch", "run"), [(DOOR, True), (LOCKED, False)])
def test_a_door_stays_closed_to_a_run_and_when_locked(scene, hatch, run):
    ours, _ = stand(scene, hatch, *WALLS)

    with pytest.raises(IllegalAnswerError, match="would run into a door"):
        scene.move(ours, by=(7, 0), run=run)


@control
def test_a_jump_goes_over_a_door_and_opens_none(scene):
    scene.ceiling = False
    ours, _ = stand(scene, rules=["Jump Pack"])
    scene.answer("Running", "Use jump packs")

    scene.move(ours, by=(10, 0))

    assert (changes(scene), ours.positions[0].x) == ([], 27)


@control
def test_a_controlled_door_is_accessible_to_one_side_alone(scene):
    stand(scene, door((20, 19), (20, 21), "defender"))

    name_the_attacker(scene.battle, 0)

    assert [has_access(scene.battle, player, 0) for player in (0, 1)] == [False, True]


@doors
@pytest.mark.parametrize("kind", BIG)
def test_a_big_model_cannot_use_a_standard_door(scene, kind):
    ours, _ = stand(scene, OPEN, *WALLS, at=[(17, 20)], **kind)

    with pytest.raises(IllegalAnswerError, match="too big for a standard door"):
        scene.move(ours, by=(6, 0))


@doors
@pytest.mark.parametrize(
    ("terrain", "kind"),
    [(WIDE, BIG[0]), ((OPEN, *WALLS), {"rules": ["Bulky (3)"]}), ((OPEN, *WALLS), {"kind": "Automata", "W": 3})],
)
def test_a_wide_door_or_a_smaller_model_is_no_such_trouble(scene, terrain, kind):
    ours, _ = stand(scene, *terrain, at=[(17, 20)], **kind)

    scene.move(ours, by=(6, 0))

    assert ours.positions[0].x == 23


@doors
def test_a_unit_with_one_big_model_is_led_round_by_a_wide_door(scene):
    bay = wall((20, 21), (20, 26)), opened(door((20, 26), (20, 30))), wall((20, 30), (20, 48))
    giant = squad(1, rules=["Bulky (4)"])
    ours, big, *_ = scene.muster([squad(2), giant], [squad(1)], terrain=(OPEN, WALLS[0], *bay))
    scene.place(ours, (18, 20), (16.5, 20))
    scene.place(big, (15, 20))
    join(scene.battle, big.unit, ours.unit, rule="Independent Character")

    steps = normal_move(scene.battle, ours.unit).toward((30, 20), 0.0)

    assert [path[-1].y > 24 for _, path in steps] == [True] * 3


@crushed
@pytest.mark.parametrize("at", [[(20, 20), (21.5, 20)], [(19, 20), (21, 20)]], ids=["on it", "cut in two"])
def test_a_door_that_shuts_on_a_unit_wounds_it_with_no_save_and_is_destroyed(scene, at):
    ours, _ = stand(scene, OPEN, *WALLS, at=at, W=2, rules=["Refractor Field"])
    scene.answer("Running", "which crushes Squad")

    scene.move(ours)

    assert changes(scene) == ["door shuts", "door is destroyed"]
    assert sorted(ours.wounds) == [0, 2], "Strength 8 is Instant Death"


def attempt(scene, face):
    gain_points(scene.battle, 0, 2)
    scene.dice(override=[face])
    scene.enter(Phase.MOVEMENT)
    scene.perform(offer_system_override())


@override
@pytest.mark.parametrize(("face", "rules"), [(3, []), (2, ["Auspectre"]), (2, ["Cortex Controller"])])
def test_a_system_override_takes_control_of_every_door_and_may_change_them(scene, face, rules):
    stand(scene, LOCKED, door((30, 19), (30, 21)), rules=rules)
    scene.answer("System Override", "Spend 1 RP", Picked((0,)))

    attempt(scene, face)

    assert scene.battle.table.terrain[:2] == (OPEN, door((30, 19), (30, 21)))
    assert [dict(panel.rows)["Doors"] for panel in scene.battle.panels(None)] == ["Controlled", "Locked"]
    assert [has_access(scene.battle, player, door) for player in (0, 1) for door in (0, 1)] == [1, 1, 0, 0]
    assert reinforcement_points(scene.battle, 0) == 1


@override
def test_each_door_shows_whose_override_has_taken_it(scene):
    stand(scene, LOCKED, door((30, 19), (30, 21)))
    name_the_attacker(scene.battle, 0)
    scene.answer("System Override", "Spend 1 RP")

    attempt(scene, 6)

    assert [piece.control for piece in scene.battle.table.terrain] == ["attacker"] * 2


@override
def test_a_failed_override_is_paid_for_and_changes_nothing(scene):
    stand(scene)
    scene.answer("System Override", "Spend 1 RP")

    attempt(scene, 2)

    assert (reinforcement_points(scene.battle, 0), has_access(scene.battle, 1, 0)) == (1, True)


@override
def test_no_override_is_offered_to_a_player_with_no_points(scene):
    stand(scene)

    scene.perform(offer_system_override())

    assert scene.asked == []
