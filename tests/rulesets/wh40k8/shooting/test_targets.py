from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.scene import MATCHED_PLAY, OPEN_PLAY
from tests.rulesets.wh40k8.shooting.gallery import RIFLE, array, hero, refusal, shoot, tank, wall
from tests.rulesets.wh40k8.troops import BOLTGUN, gun, squad
from wartable.engine.events import Rolled
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.profiles import Weapon
from wartable.rulesets.wh40k8.shooting.targeting import is_visible
from wartable.table.footprints import Footprint

GIANT = Footprint.round(5.0, 8.0)
MORTAR = gun("Heavy 1", "Indirect fire", name="Mortar")


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_range_is_measured_from_each_model(scene):
    scene.face_off(squad(3, RIFLE), squad(), inches=24)

    assert shoot(scene) == {("Rifle", "Squad"): 1}


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_only_the_models_that_can_see_the_target_fire(scene):
    ours, theirs = scene.face_off(squad(3, RIFLE), squad(), inches=10, terrain=[wall(21, 18, 22.2)])

    assert [is_visible(scene.battle, model, theirs.unit) for model in ours.models] == [False, False, True]
    assert shoot(scene) == {("Rifle", "Squad"): 1}


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_the_model_that_is_in_range_must_be_the_one_that_is_visible(scene):
    ours, theirs = scene.muster([squad(1, RIFLE)], [squad(2)], terrain=[wall(43, 18, 21)])
    scene.place(ours, (20, 20))
    scene.place(theirs, (44.5, 20), (46, 22.5))

    assert is_visible(scene.battle, ours.models[0], theirs.unit)
    assert "no model of the target that is in range is visible" in refusal(scene, ours, theirs)


@pytest.mark.rule("wh40k8.shooting.choose-targets")
def test_a_model_sees_through_its_own_unit_and_not_through_others(scene):
    giants, behind, enemy = scene.muster([squad(2, RIFLE, base=GIANT), squad(1, RIFLE)], [squad()])
    scene.place(giants, (20, 20), (26, 20))
    scene.place(behind, (16, 20))
    scene.place(enemy, (30, 20))

    assert [is_visible(scene.battle, model, enemy.unit) for model in giants.models + behind.models] == [
        True,
        True,
        False,
    ]


@pytest.mark.rule("wh40k8.shooting.choose-targets")
@pytest.mark.parametrize(("x", "is_barred"), [(32, True), (32.1, False)])
def test_an_enemy_within_an_inch_of_a_friend_cannot_be_targeted(scene, x, is_barred):
    ours, _, theirs = array(scene, [(squad(1, RIFLE), (20, 20)), (squad(name="Pals"), (x, 20))], [(squad(), (30, 20))])

    assert ('within 1" of Pals' in refusal(scene, ours, theirs)) == is_barred
    assert bool(shoot(scene)) != is_barred


@pytest.mark.parametrize(
    ("weapon", "inches", "terrain", "reason"),
    [
        (RIFLE, 25, [], 'the target is 25.0" away, and the Rifle reaches 24"'),
        (gun("Assault 1", "Range modifier (+6)"), 30, [], ""),
        (MORTAR, 10, [wall(25)], ""),
        (
            Weapon("Mortar", (replace(MORTAR.modes[0], min_range=12),)),
            10,
            [],
            'the Mortar cannot fire at less than 12"',
        ),
    ],
)
def test_how_far_and_over_what_a_weapon_reaches(scene, weapon, inches, terrain, reason):
    ours, theirs = scene.face_off(squad(1, weapon), squad(), inches=inches, terrain=terrain)

    assert refusal(scene, ours, theirs).removeprefix("Choose Targets: ") == reason


def test_more_range_is_more_range_for_rapid_fire(scene):
    scene.face_off(squad(1, BOLTGUN, rules=["Range modifier (+6), with rapid fire weapons"]), squad(), inches=15)

    assert shoot(scene) == {("Boltgun", "Squad"): 2}


def may_pick_out(scene, character, other, *, mission, terrain=(), weapon=RIFLE):
    """Whether a character 10 inches to the east can be targeted, with another unit 6 inches to the west."""
    enemies = [(character, (30, 20)), (other, (14, 20))]
    ours, target, _ = array(scene, [(squad(1, weapon), (20, 20))], enemies, mission=mission, terrain=terrain)
    return not refusal(scene, ours, target)


@pytest.mark.rule("wh40k8.shooting.characters")
@pytest.mark.parametrize(
    ("character", "other", "options", "expected"),
    [
        (hero(W=9), squad(), {}, False),
        (hero(W=10), squad(), {}, True),
        (hero(), hero(), {}, False),
        (hero(), squad(), {"terrain": [wall(17)]}, True),
        (hero(), squad(), {"weapon": gun("Heavy 1", "Sniper")}, True),
    ],
)
def test_a_character_must_be_the_closest_visible_enemy(scene, character, other, options, expected):
    assert may_pick_out(scene, character, other, mission=OPEN_PLAY, **options) == expected


@pytest.mark.rule("wh40k8.matched-play.targeting-characters")
@pytest.mark.parametrize(
    ("other", "options", "expected"),
    [
        (squad(), {"terrain": [wall(17)]}, False),
        (hero(), {}, True),
        (hero(W=10), {}, False),
        (hero(), {"terrain": [wall(25)], "weapon": MORTAR}, False),
    ],
)
def test_in_matched_play_hidden_units_screen_a_character_and_other_characters_do_not(scene, other, options, expected):
    assert may_pick_out(scene, hero(), other, mission=MATCHED_PLAY, **options) == expected


@pytest.mark.rule("wh40k8.shooting.characters")
def test_the_closest_enemy_is_judged_for_each_model(scene):
    array(scene, [(squad(2, RIFLE), (20, 20))], [(hero(), (25, 18)), (squad(), (25, 23.5))])

    assert shoot(scene, "Hero") == {("Rifle", "Hero"): 1, ("Rifle", "Squad"): 1}


def test_a_model_that_targets_the_closest_has_no_other_target(scene):
    drone = squad(1, RIFLE, rules=["Threat Protocols = Targets the closest"])
    ours, near, far = array(scene, [(drone, (20, 20))], [(squad(), (14, 20)), (tank(), (30, 20))])

    assert not refusal(scene, ours, near)
    assert refusal(scene, ours, far).startswith("Threat Protocols: ")


@pytest.mark.parametrize(("inches", "is_lit", "hits"), [(18, False, 1), (18.1, False, 0), (18.1, True, 1)])
def test_a_rule_may_ask_how_far_away_the_target_is_and_what_it_is_marked_with(scene, inches, is_lit, hits):
    _, theirs = scene.face_off(squad(1, RIFLE), squad(), inches=inches)
    darkness = 'Darkness = Hit modifier (-1), beyond 18", not against units marked (Flares)'
    scene.battle.give(scene.battle.state, Status(darkness, Lasts.BATTLE))
    if is_lit:
        scene.battle.give(theirs.unit, Status("Flares", Lasts.TURN))

    shoot(scene, face=3)

    assert scene.events(Rolled, purpose="hit")[0].passed == hits
