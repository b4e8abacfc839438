import pytest

from tests.rulesets.wh40k8.movement.stagecraft import jet, move, refusals, to
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.events import Slain
from wartable.rulesets.wh40k8.movement.phase import RULE, move_a_unit
from wartable.rulesets.wh40k8.movement.terms import HOVERING
from wartable.rulesets.wh40k8.terms import FELL_BACK, Act, Phase


def in_the_air(scene, place, *rules):
    ours, theirs = scene.muster([jet(*rules)], [squad()])
    scene.place(ours, place)
    scene.place(theirs, (65, 5))
    return ours


def judged(scene, piece, *paths):
    """The refusals of some paths, as they would be before the unit makes its suggested flight."""
    found = []

    def judge(decision):
        found.extend(refusals(decision, scene.steps(piece, [path])) for path in paths)
        return decision.suggest()

    move(scene.answer("Movement", judge), piece)
    return found


@pytest.mark.rule("wh40k8.movement.minimum-move")
def test_a_model_ends_at_least_its_minimum_move_from_where_it_began(scene):
    ours = in_the_air(scene, (10, 20))

    still, short, looped, least, too_far = judged(
        scene, ours, [], [(29.9, 20)], [(30, 20), (20, 20)], [(30, 20)], [(61, 20)]
    )

    assert all("Minimum Move" in each for each in (still, short, looped))
    assert (least, 'may move 50"' in too_far) == ("", True)


@pytest.mark.rule("wh40k8.movement.minimum-move")
def test_the_phase_cannot_end_while_an_aircraft_has_yet_to_move(scene):
    ours, troops = scene.muster([jet(), squad()], [])
    scene.place(ours, (10, 20))
    scene.place(troops, (10, 5))
    scene.enter(Phase.MOVEMENT)

    scene.answer(RULE, "Jet", "End").perform(move_a_unit())

    assert [option.label for option in scene.asked[0].options] == ["Move Jet", "Move Squad"]


@pytest.mark.rule("wh40k8.movement.minimum-move")
def test_an_aircraft_that_must_fly_off_the_table_is_destroyed(scene):
    ours = in_the_air(scene, (68, 44, 0, 45), "Supersonic")

    move(scene, ours)

    assert [event.rule for event in scene.events(Slain)] == ["Minimum Move"]


def test_a_supersonic_aircraft_pivots_once_and_flies_straight(scene):
    ours = in_the_air(scene, (30, 10), "Supersonic")
    north, back, crabwise, turning = [(30, 35, 0, 90)], [(5, 10, 0, 180)], [(30, 35)], [(55, 10), (55, 10, 0, 45)]

    refused = judged(scene, ours, north, back, crabwise, turning)

    assert ["Supersonic" in each for each in refused] == [False, True, True, True]


def test_a_supersonic_aircraft_advances_twenty_inches_without_a_roll(scene):
    ours = in_the_air(scene, (5, 20), "Supersonic")

    assert move(scene, ours, "Advance").allowance == 70


@pytest.mark.parametrize("goal", [(72, 48), (0, 0), (36, 48)])
def test_a_planned_flight_always_leaves_room_for_the_next(scene, goal):
    ours = in_the_air(scene, (20, 20), "Supersonic")

    for _ in range(7):
        move(scene.answer("Movement", to(*goal)), ours)

    assert len(ours) == 1


def test_a_hover_jet_gives_up_being_airborne_until_its_next_movement_phase(scene):
    ours = in_the_air(scene, (68, 44, 0, 45), "Supersonic", "Airborne", 'Hover jet (20")')

    assert move(scene, ours).allowance == 20
    assert ours.has(HOVERING)
    assert not scene.battle.forbids(ours.unit, Act.CHARGE)

    scene.next_turn()
    scene.next_turn()
    scene.enter(Phase.MOVEMENT)
    scene.perform(move_a_unit())
    assert scene.asked[-3].options[0].label.startswith("Hover")


@pytest.mark.rule("wh40k8.movement.aircraft")
def test_a_unit_that_is_near_only_aircraft_moves_without_falling_back(scene):
    ours, _ = scene.face_off(squad(), jet(), inches=0.5)

    move(scene.answer("Movement", to(10, 20)), ours, "Move up to")

    assert (ours.positions[0].x, ours.has(FELL_BACK)) == (14, False)


@pytest.mark.rule("wh40k8.movement.aircraft", "wh40k8.movement.falling-back")
def test_an_aircraft_in_combat_falls_back_to_make_its_minimum_move(scene):
    ours, _ = scene.face_off(jet("Supersonic"), squad(), inches=0.5)

    move(scene, ours)

    assert ours.has(FELL_BACK)


@pytest.mark.rule("wh40k8.movement.minimum-move")
def test_a_damaged_aircraft_can_fly_when_its_least_and_greatest_moves_are_the_same(scene):
    ours, _ = scene.face_off(jet("Supersonic", M=(20, 20)), squad(), inches=30)

    move(scene, ours)

    assert len(ours) == 1


@pytest.mark.rule("wh40k8.movement.minimum-move")
def test_an_aircraft_that_may_not_move_stalls(scene):
    ours = in_the_air(scene, (20, 20), "Immobile")

    move(scene, ours)

    assert (len(ours), scene.asked) == (0, [])
