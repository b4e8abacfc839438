import pytest

from tests.rulesets.wh40k8.melee.brawl import charges, ground, last_asked, refused
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import Arranged
from wartable.engine.events import Moved
from wartable.rulesets.wh40k8.battle import COHERENCY
from wartable.rulesets.wh40k8.fight.reach import strikers
from wartable.rulesets.wh40k8.terms import CHARGED, WAS_CHARGED
from wartable.table.footprints import Footprint, Shape
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Terrain

TANK = Footprint(Shape.HULL, 4.5, 3.0, 2.0)


@pytest.mark.rule("wh40k8.charge.charge-move")
@pytest.mark.parametrize(("inches", "succeeds"), [(8, True), (8.02, False)])
@pytest.mark.parametrize("charger", [squad(3), squad(keywords=["VEHICLE"], base=TANK)])
def test_the_roll_need_only_bring_a_model_within_an_inch(scene, charger, inches, succeeds):
    ours, theirs = scene.muster([charger], [squad(3)])
    scene.line_up(ours, 20)
    scene.line_up(theirs, 20.5 + charger.models[0].footprint.length / 2 + inches)

    charges(scene, "Charge", roll=[3, 4])

    assert (ours.has(CHARGED), theirs.has(WAS_CHARGED), scene.battle.is_engaged(ours.unit)) == (succeeds,) * 3


@pytest.mark.rule("wh40k8.charge.charge-move")
@pytest.mark.parametrize(
    ("paths", "words"),
    [
        ([[(23.5, 20)], [(24.5, 21.5)]], "moves first, and would not end within 1"),
        ([[(24.5, 20)], []], "Unit Coherency"),
        ([[(24.5, 20)], [(27.5, 23)]], "may move 7"),
        ([[(24.5, 20)], [(23, 23.2)]], "too near"),
    ],
)
def test_a_charge_move_that_breaks_a_rule_is_refused(scene, paths, words):
    ours, target, bystander = scene.muster([squad(2)], [squad(name="Target"), squad()])
    scene.line_up(ours, 20)
    scene.place(target, (26, 20))
    scene.place(bystander, (22.5, 25))
    scene.answer("Charge Move", scene.steps(ours, paths))

    with refused(words):
        charges(scene, "Target", roll=[3, 4])


@pytest.mark.parametrize("answer", ["Stay", Arranged(())])
def test_a_player_may_decline_the_move_and_the_unit_has_then_not_charged(scene, answer):
    ours, _ = scene.face_off(squad(), squad(), inches=4)
    scene.answer("Charge Move", answer)

    charges(scene, "Charge", roll=[6, 6])

    assert (scene.events(Moved), ours.has(CHARGED)) == ([], False)


@pytest.mark.rule("wh40k8.charge.charge-move")
@pytest.mark.parametrize(("keywords", "succeeds"), [(["INFANTRY"], False), (["INFANTRY", "FLY"], True)])
def test_only_a_unit_that_can_fly_charges_over_a_screen(scene, keywords, succeeds):
    ours, target, screen = scene.muster([squad(keywords=keywords)], [squad(name="Target"), squad(7)])
    scene.place(ours, (20, 20))
    scene.line_up(screen, 23, 15.5)
    scene.place(target, (28, 20))

    charges(scene, "Target", roll=[3, 4])

    assert scene.battle.engaged_with(ours.unit) == [target.unit] * succeeds


@pytest.mark.rule("wh40k8.terrain.woods", "wh40k8.terrain.craters")
@pytest.mark.parametrize("kind", [Kind.WOODS, Kind.CRATER])
@pytest.mark.parametrize(("roll", "succeeds"), [([3, 4], False), ([4, 4], True)])
def test_woods_and_craters_take_two_inches_from_a_charge(scene, kind, roll, succeeds):
    ours, _ = scene.face_off(squad(2), squad(2), inches=7, terrain=[ground(kind, 22, 5, 25, 35)])

    charges(scene, "Charge", roll=roll)

    assert ours.has(CHARGED) == succeeds


@pytest.mark.rule("wh40k8.terrain.craters")
def test_a_unit_that_goes_round_a_crater_is_not_slowed(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=7, terrain=[ground(Kind.CRATER, 22, 19.9, 25, 25)])

    charges(scene, "Charge", roll=[3, 4])

    assert ours.has(CHARGED)


@pytest.mark.parametrize(("roll", "level"), [([2, 3], 0), ([3, 3], 3)])
def test_the_climb_to_a_target_upstairs_is_part_of_the_charge(scene, roll, level):
    outline = rectangle(22, 15, 30, 25)
    ours, theirs = scene.muster(
        [squad()], [squad()], terrain=[Terrain(Kind.RUINS, outline, floors=(Floor(outline, 3),))]
    )
    scene.place(ours, (20, 20))
    scene.place(theirs, (25, 20, 3))

    charges(scene, "Charge", roll=roll)

    assert ours.positions[0].z == level


@pytest.mark.parametrize(("roll", "succeeds"), [([3, 4], False), ([4, 4], True)])
def test_a_target_may_take_from_the_roll(scene, roll, succeeds):
    ours, _ = scene.face_off(squad(), squad(rules=["Charges against it (-2)"]), inches=7)

    charges(scene, "Charge", roll=roll)

    assert ours.has(CHARGED) == succeeds


def test_a_re_roll_is_suggested_for_a_charge_that_a_detour_leaves_short(scene):
    rock = ground(Kind.IMPASSABLE, 22, 17, 24, 23, height=5)
    ours, _ = scene.face_off(squad(rules=["Re-roll Charge (failed)"]), squad(), inches=6, terrain=[rock])

    charges(scene, "Charge", roll=[3, 3, 6, 5])

    assert ours.has(CHARGED)


def test_the_suggestion_brings_most_of_a_mob_to_bear(scene):
    mob, theirs = scene.muster([squad(30)], [squad(5)])
    scene.place(mob, *((20 - 1.3 * (model // 10), 17 + 1.3 * (model % 10)) for model in range(30)))
    scene.line_up(theirs, 25)

    charges(scene, "Charge", roll=[5, 5])

    assert len(strikers(scene.battle, mob.unit, theirs.unit)) >= 27
    assert len(COHERENCY.groups(scene.battle.field, mob.models)) == 1


def test_a_unit_that_is_sent_to_a_flank_charges_there(scene):
    ours, _ = scene.face_off(squad(), squad(3), inches=4)
    scene.answer("Charge Move", "Make", lambda asked: asked.toward((25, 26)))

    charges(scene, "Charge", roll=[6, 6])

    assert (ours.has(CHARGED), ours.positions[0].y > 23.5) == (True, True)


def straggling(scene, north):
    ours, theirs = scene.muster([squad(3)], [squad()])
    scene.place(ours, (20, 22), (22.8, 22.4), (19.9, north))
    scene.place(theirs, (26.5, 23.8))
    charges(scene, "Charge", roll=[1, 1])
    return ours


def test_a_unit_strings_out_to_keep_a_straggler_in_coherency(scene):
    ours = straggling(scene, 27.1)

    assert ours.has(CHARGED)
    assert len(COHERENCY.groups(scene.battle.field, ours.models)) == 1


def test_a_player_is_asked_before_a_charge_is_lost_for_want_of_coherency(scene):
    ours = straggling(scene, 35)

    assert (ours.has(CHARGED), last_asked(scene, "Charging in Coherency").routine) == (False, False)
