import pytest

from tests.rulesets.wh40k8.movement.stagecraft import HILL, RUIN, move, refusals, strip, tank, to
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.decisions import Intent
from wartable.engine.events import Moved
from wartable.rulesets.wh40k8.movement.phase import RULE, move_a_unit
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import ADVANCED, FELL_BACK, Phase
from wartable.table.terrain import Kind

JUMP = ["INFANTRY", "FLY"]


@pytest.mark.rule("wh40k8.movement.moving")
@pytest.mark.parametrize(
    ("path", "refusal"),
    [
        ([(20, 26)], ""),
        ([(20, 26.1)], 'may move 6"'),
        ([(21.9, 20)], ""),
        ([(22, 20)], "too near the enemy"),
        ([(22.5, 20), (22.5, 23)], "too near the enemy"),
        ([(20, 18.5), (20, 15)], "would run into"),
    ],
)
def test_a_model_goes_its_move_round_friends_and_over_an_inch_from_enemies(scene, path, refusal):
    ours, friend, enemy = scene.muster([squad(), squad()], [squad()])
    for piece, place in ((ours, (20, 20)), (friend, (20, 17)), (enemy, (24, 20))):
        scene.place(piece, place)

    refused = refusals(move(scene, ours), scene.steps(ours, [path]))

    assert refusal in refused
    assert bool(refused) == bool(refusal)


@pytest.mark.rule("wh40k8.movement.moving")
def test_no_part_of_a_base_leaves_the_table(scene):
    (ours,) = scene.muster([squad()], [])
    scene.place(ours, (3, 20))

    assert "leave the table" in refusals(move(scene, ours), scene.steps(ours, [[(0.4, 20)]]))


@pytest.mark.rule("wh40k8.movement.moving")
def test_no_corner_of_a_hull_goes_further_than_its_move(scene):
    ours, _ = scene.face_off(tank(), squad(), inches=30)
    decision = move(scene, ours)

    assert not refusals(decision, scene.steps(ours, [[(32, 20)]]))
    assert "part of Tank" in refusals(decision, scene.steps(ours, [[(32, 20), (32, 20, 0, 90)]]))
    for goal in ((20, 40), (2, 20), (50, 26)):
        (step,) = decision.toward(goal).steps
        assert 10.9 < decision.ways()[0].length(*step) < 12.005


@pytest.mark.rule("wh40k8.movement.moving")
def test_a_unit_moves_once_and_only_the_models_that_moved_count_as_moving(scene):
    ours, _ = scene.face_off(squad(2), squad(), inches=20)
    scene.answer("Movement", scene.steps(ours, [[(21, 20)], []]))
    scene.enter(Phase.MOVEMENT)

    scene.perform(move_a_unit())

    assert [scene.battle.has_moved(model) for model in ours.models] == [True, False]
    assert len(scene.events(Moved)) == 1
    assert "has had its move" in scene.asked[0].barred(ours.id, None).reason


def test_an_immobile_unit_is_not_offered_and_the_page_is_told_why(scene):
    pod, troops = scene.muster([tank("Immobile"), squad()], [])
    scene.place(pod, (10, 10))
    scene.place(troops, (20, 20))
    scene.enter(Phase.MOVEMENT)

    scene.answer(RULE, "End").perform(move_a_unit())

    assert scene.offered(RULE) == ["Move Squad", "End the Movement phase"]
    assert scene.asked[0].barred(pod.id, None).rule == "Immobile"


@pytest.mark.rule("wh40k8.core.unit-coherency")
def test_a_move_ends_in_coherency(scene):
    ours, _ = scene.face_off(squad(2), squad(), inches=20)
    decision = move(scene, ours)

    assert not refusals(decision, scene.steps(ours, [[], [(20, 23)]]))
    assert "Unit Coherency" in refusals(decision, scene.steps(ours, [[], [(20, 23.1)]]))


@pytest.mark.rule("wh40k8.core.unit-coherency")
def test_a_split_unit_must_close_ranks_if_it_moves_at_all(scene):
    (ours,) = scene.muster([squad(2)], [])
    scene.place(ours, (20, 20), (20, 27))
    stay, shuffle = scene.steps(ours, [[], []]), scene.steps(ours, [[(20, 21)], []])

    decision = move(scene, ours)

    assert scene.battle.field.distance(*([model] for model in ours.models)) <= 2
    assert not decision.faults(stay)
    assert decision.faults(shuffle)


@pytest.mark.rule("wh40k8.movement.moving")
def test_a_random_move_is_rolled_once_for_the_unit(scene):
    ours, _ = scene.face_off(squad(3, M="2D6"), squad(), inches=20)

    assert move(scene.dice(move=[4, 5]), ours).allowance == 9


@pytest.mark.rule("wh40k8.movement.fly")
@pytest.mark.parametrize(("keywords", "is_legal"), [(JUMP, True), (["INFANTRY"], False)])
def test_a_model_that_can_fly_passes_over_others_but_does_not_stop_by_them(scene, keywords, is_legal):
    ours, _ = scene.face_off(squad(keywords=keywords), squad(), inches=2)
    decision = move(scene, ours)

    assert (not refusals(decision, scene.steps(ours, [[(26, 20)]]))) == is_legal
    assert refusals(decision, scene.steps(ours, [[(24.5, 20)]]))


@pytest.mark.rule("wh40k8.movement.fly", "wh40k8.terrain.ruins")
@pytest.mark.parametrize(
    ("keywords", "path", "refusal"),
    [
        (["INFANTRY"], [(23, 20), (23, 20, 3)], ""),
        (["INFANTRY"], [(26, 20), (26, 20, 3)], 'would move 9.00"'),
        (["BIKER", "FLY"], [(26, 20), (26, 20, 3)], ""),
        (["BIKER"], [(23, 20)], "would run into a wall"),
        (["BEAST"], [(23, 20)], "would run into a wall"),
    ],
)
def test_infantry_pass_through_walls_and_climbing_is_free_only_to_flyers(scene, keywords, path, refusal):
    ours, _ = scene.face_off(squad(keywords=keywords), squad(), inches=20, terrain=[RUIN])

    refused = refusals(move(scene, ours), scene.steps(ours, [path]))

    assert refusal in refused
    assert bool(refused) == bool(refusal)


@pytest.mark.rule("wh40k8.terrain.ruins")
@pytest.mark.parametrize(("keyword", "level"), [("BEAST", 3), ("SWARM", 3), ("BIKER", 0), ("MONSTER", 0)])
def test_only_some_models_end_on_an_upper_floor(scene, keyword, level):
    (ours,) = scene.muster([squad(keywords=[keyword])], [], terrain=[RUIN])
    scene.place(ours, (25, 20))
    climb = scene.steps(ours, [[(25, 20, 3)]])

    assert ("upper floor" in refusals(move(scene, ours), climb)) == (not level)
    move(scene.answer("Movement", to(26, 20, 3)), ours)
    assert ours.positions[0].z == level


@pytest.mark.rule("wh40k8.terrain.hills")
@pytest.mark.parametrize("sheet", [tank(), squad(3, M=12)])
def test_any_model_goes_up_a_hill_and_down_again(scene, sheet):
    ours, _ = scene.face_off(sheet, squad(), inches=40, terrain=[HILL])

    move(scene.answer("Movement", to(30, 21)), ours)
    assert {at.z for at in ours.positions} == {1.5}
    move(scene.answer("Movement", to(45, 21)), ours)
    assert {(at.z, at.x > 36) for at in ours.positions} == {(0, True)}


@pytest.mark.rule("wh40k8.movement.advancing")
@pytest.mark.parametrize(
    ("rules", "faces", "inches"),
    [([], [3], 9), (["Advance modifier (+1)"], [3], 10), (["Halve Advance"], [5], 9), (['Fixed Advance (6")'], [], 12)],
)
def test_an_advance_adds_a_die_to_every_model(scene, rules, faces, inches):
    ours, _ = scene.face_off(squad(2, rules=rules), squad(), inches=30)

    move(scene.dice(advance=faces).answer("Advance", to(60, 20.75)), ours, "Advance")

    assert ours.has(ADVANCED)
    assert [at.x for at in ours.positions] == pytest.approx([20 + inches] * 2, abs=0.01)


@pytest.mark.parametrize(
    ("kind", "forgone"), [("Assault 2", (Intent.CHARGE,)), ("Heavy 1", (Intent.SHOOT, Intent.CHARGE))]
)
def test_the_option_to_advance_says_what_it_gives_up(scene, kind, forgone):
    ours, _ = scene.face_off(squad(1, gun(kind)), squad(), inches=30)

    move(scene, ours)

    assert scene.asked[0].options[1].forgoes == forgone


@pytest.mark.rule("wh40k8.terrain.obstacles")
@pytest.mark.parametrize(
    ("keywords", "kind", "inches"),
    [
        (["INFANTRY"], Kind.TANGLEWIRE, 9),
        (["INFANTRY"], Kind.TANK_TRAPS, 11),
        (["MONSTER"], Kind.TANK_TRAPS, 9),
        (["VEHICLE"], Kind.TANGLEWIRE, 11),
        (["VEHICLE", "TITANIC"], Kind.TANK_TRAPS, 11),
        (["INFANTRY"], Kind.WOODS, 11),
    ],
)
def test_an_obstacle_halves_the_advance_of_those_that_it_is_for(scene, keywords, kind, inches):
    ours, _ = scene.face_off(squad(keywords=keywords), squad(), inches=30, terrain=[strip(kind)])

    move(scene.dice(advance=[5]).answer("Advance", to(60, 20)), ours, "Advance")

    assert ours.positions[0].x == pytest.approx(20 + inches, abs=0.01)


@pytest.mark.rule("wh40k8.terrain.battlescape")
@pytest.mark.parametrize(
    ("keywords", "gait", "mines", "left"),
    [(["INFANTRY"], "Advance", [1, 2, 6], 2), (JUMP, "Advance", [], 3), (["INFANTRY"], "Move", [], 3)],
)
def test_models_that_advance_on_foot_over_a_battlescape_may_trigger_mines(scene, keywords, gait, mines, left):
    ours, _ = scene.face_off(squad(3, keywords=keywords), squad(), inches=30, terrain=[strip(Kind.BATTLESCAPE)])
    scene.dice(advance=[1] * (gait == "Advance"), mines=mines)

    move(scene.answer(gait if gait == "Advance" else "Movement", to(60, 21.5)), ours, gait)

    assert len(ours) == left


@pytest.mark.rule("wh40k8.movement.falling-back")
def test_a_unit_in_combat_stays_or_falls_back_clear_of_the_enemy(scene):
    ours, _ = scene.face_off(squad(2), squad(2), inches=0.5)
    half_way = scene.steps(ours, [[(19, 20)], []])

    decision = move(
        scene.answer("Fall Back", lambda it: it.suggest() if it.faults(half_way) else half_way), ours, "Fall"
    )

    assert scene.offered("Moving") == ["Remain stationary", 'Fall Back up to 6"']
    assert 'within 1" of the enemy' in refusals(decision, half_way)
    assert ours.has(FELL_BACK)
    assert not scene.battle.is_engaged(ours.unit)


@pytest.mark.rule("wh40k8.movement.falling-back", "wh40k8.movement.fly")
@pytest.mark.parametrize(
    ("sheet", "escapes"),
    [(squad(), False), (squad(keywords=JUMP), True), (squad(rules=["Falls Back over ([INFANTRY])"]), True)],
)
def test_a_surrounded_model_gets_away_only_over_the_enemy(scene, sheet, escapes):
    ours, theirs = scene.muster([sheet], [squad(3)])
    scene.place(ours, (20, 20))
    scene.place(theirs, (21.05, 20), (19.47, 20.91), (19.47, 19.09))

    move(scene, ours, "Fall Back")

    assert (ours.has(FELL_BACK), scene.battle.is_engaged(ours.unit)) == (escapes, not escapes)


@pytest.mark.parametrize(("faces", "escapes"), [([4, 3], True), ([3, 4], False)])
def test_no_escape_holds_infantry_that_lose_a_roll_off(scene, faces, escapes):
    ours, _ = scene.face_off(squad(), squad(rules=["No escape"]), inches=0.5)

    move(scene.dice(roll_off=faces), ours, "Fall Back")

    assert ours.has(FELL_BACK) == escapes


@pytest.mark.parametrize(("x", "attacks"), [(20, 2), (25.9, 2), (26, 1)])
def test_an_ability_may_depend_on_moving_under_half_speed(scene, x, attacks):
    ours, _ = scene.face_off(tank("Characteristic (+1 A), if it moved under half speed"), squad(), inches=30)

    move(scene.answer("Movement", scene.steps(ours, [[(x, 20)]])), ours)

    assert scene.battle.stat(ours.models[0], Stat.A) == attacks


@pytest.mark.rule("wh40k8.terrain.hills")
def test_a_path_across_a_hill_keeps_clear_of_the_enemy_on_it(scene):
    ours, theirs = scene.muster([squad(M=20)], [squad()], terrain=[HILL])
    scene.place(ours, (20, 20))
    scene.place(theirs, (30, 20, 1.5))

    assert "would run into" in refusals(move(scene, ours), scene.steps(ours, [[(38, 20)]]))
