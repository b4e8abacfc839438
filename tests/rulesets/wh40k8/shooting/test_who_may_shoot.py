import pytest

from tests.rulesets.wh40k8.shooting.gallery import BY_WEAPON, FRAG, RIFLE, array, refusal, shoot, tank
from tests.rulesets.wh40k8.troops import BOLT_PISTOL, BOLTGUN, gun, squad
from wartable.engine.answers import IllegalAnswerError, Picked
from wartable.engine.events import Rolled
from wartable.rulesets.wh40k8.shooting.declaring import CHOOSE_WEAPON, FIRERS
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_TARGETS, CHOOSE_UNIT
from wartable.rulesets.wh40k8.terms import ADVANCED, FELL_BACK

HEAVY = gun("Heavy 1", name="Cannon")


def hits(scene):
    return sum(roll.passed for roll in scene.events(Rolled, purpose="hit"))


@pytest.mark.rule("wh40k8.shooting.eligibility")
def test_each_unit_shoots_once_with_every_weapon_that_it_has(scene):
    first, *_ = array(
        scene, [(squad(2, RIFLE, HEAVY, HEAVY), (20, 20)), (squad(1, RIFLE), (20, 10))], [(squad(5), (30, 20))]
    )

    assert shoot(scene) == {("Rifle", "Squad"): 3, ("Cannon", "Squad"): 4}
    second_choice = [each for each in scene.asked if each.rule == CHOOSE_UNIT][1]
    assert second_choice.barred(first.id, None).reason == "it has shot in this phase"


@pytest.mark.rule("wh40k8.shooting.eligibility")
@pytest.mark.parametrize(
    ("firer", "status", "reason"),
    [
        (squad(1, BOLTGUN, BOLT_PISTOL), ADVANCED, "it Advanced"),
        (squad(1, RIFLE), FELL_BACK, "it Fell Back"),
        (squad(1, RIFLE, BS="-"), None, "no Ballistic Skill"),
        (squad(1), None, "no ranged weapon"),
    ],
)
def test_some_units_may_not_shoot_and_the_player_is_told_why(scene, firer, status, reason):
    ours, _ = scene.face_off(firer, squad(), inches=10)
    if status:
        scene.battle.give(ours.unit, status)

    assert not shoot(scene)
    assert reason in refusal(scene, ours)


@pytest.mark.rule("wh40k8.shooting.eligibility")
@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"keywords": ["FLY"]}, FELL_BACK),
        ({"rules": ["Shoots after Falling Back"]}, FELL_BACK),
        ({"rules": ["Shoots after Advancing"]}, ADVANCED),
    ],
)
def test_flying_or_an_ability_lets_a_unit_shoot_all_the_same(scene, changes, status):
    ours, _ = scene.face_off(squad(1, BOLTGUN, **changes), squad(), inches=20)
    scene.battle.give(ours.unit, status)

    assert shoot(scene) == {("Boltgun", "Squad"): 1}


@pytest.mark.rule("wh40k8.weapon-type.assault")
@pytest.mark.parametrize(("face", "expected"), [(3, 0), (4, 1)])
def test_after_advancing_only_assault_weapons_fire_and_at_minus_one(scene, face, expected):
    ours, _ = scene.face_off(squad(1, RIFLE, BOLTGUN), squad(), inches=10)
    scene.battle.give(ours.unit, ADVANCED)

    assert shoot(scene, face=face) == {("Rifle", "Squad"): 1}
    assert hits(scene) == expected


@pytest.mark.rule("wh40k8.weapon-type.heavy")
def test_only_the_heavy_weapon_that_moved_is_at_minus_one(scene):
    ours, _ = scene.face_off(squad(2, HEAVY), squad(), inches=10)
    scene.battle.count_as_moved(ours.models[:1])

    assert shoot(scene, face=3) == {("Cannon", "Squad"): 2}
    assert hits(scene) == 1


@pytest.mark.rule("wh40k8.weapon-type.rapid-fire")
def test_rapid_fire_doubles_for_each_model_that_is_within_half_range(scene):
    scene.face_off(squad(2, BOLTGUN), squad(), inches=12)

    assert shoot(scene) == {("Boltgun", "Squad"): 3}


@pytest.mark.rule("wh40k8.weapon-type.pistol")
def test_an_engaged_unit_fires_only_pistols_and_only_at_the_closest_enemy(scene):
    friends = [(squad(1, BOLTGUN, BOLT_PISTOL, FRAG), (20, 20)), (squad(), (23, 20))]
    ours, _, _, far = array(scene, friends, [(squad(name="Near"), (21.5, 20)), (squad(name="Far"), (20, 25))])

    assert refusal(scene, ours, far).startswith("Pistol: ")
    assert shoot(scene) == {("Bolt pistol", "Near"): 1}


@pytest.mark.rule("wh40k8.shooting.eligibility")
def test_an_engaged_unit_with_no_pistol_does_not_shoot(scene):
    ours, *_ = array(scene, [(squad(1, RIFLE), (20, 20))], [(squad(), (22, 20)), (squad(), (20, 30))])

    assert not shoot(scene)
    assert "only Pistols" in refusal(scene, ours)


@pytest.mark.parametrize(
    ("rule", "may_target_the_shared"), [("Shoots while engaged", False), ("Fires into combat", True)]
)
def test_some_models_shoot_out_of_a_combat_and_fewer_into_a_friends(scene, rule, may_target_the_shared):
    friends = [(tank(RIFLE, rules=[rule]), (20, 20)), (squad(), (21.5, 30))]
    ours, _, own, shared = array(scene, friends, [(squad(), (21.5, 20)), (squad(), (20, 30))])

    assert not refusal(scene, ours, own)
    assert (not refusal(scene, ours, shared)) == may_target_the_shared


@pytest.mark.rule("wh40k8.weapon-type.pistol")
def test_each_model_fires_its_pistols_or_its_other_weapons(scene):
    scene.face_off(squad(3, BOLTGUN, BOLT_PISTOL, BOLT_PISTOL), squad(), inches=6)
    scene.answer(CHOOSE_WEAPON, "Bolt pistol").answer(FIRERS, Picked((0,)))

    assert shoot(scene, BY_WEAPON) == {("Bolt pistol", "Squad"): 2, ("Boltgun", "Squad"): 4}


@pytest.mark.rule("wh40k8.weapon-type.grenade")
def test_one_model_throws_a_grenade_and_fires_nothing_else(scene):
    scene.face_off(squad(3, RIFLE, FRAG, gun("Grenade 2", inches=6)), squad(5), inches=5)

    assert shoot(scene) == {("Frag", "Squad"): 3, ("Rifle", "Squad"): 2}


@pytest.mark.rule("wh40k8.weapon-type.grenade")
def test_two_models_may_not_both_throw(scene):
    scene.face_off(squad(2, RIFLE, FRAG), squad(2), inches=5)
    scene.answer(CHOOSE_WEAPON, "Frag").answer(FIRERS, Picked((0, 1)))

    with pytest.raises(IllegalAnswerError, match="pick 1, not 2"):
        shoot(scene, BY_WEAPON)


@pytest.mark.rule("wh40k8.weapon-type.grenade")
def test_a_grenade_need_not_be_thrown(scene):
    scene.face_off(squad(2, RIFLE, FRAG), squad(2), inches=5)
    scene.answer(CHOOSE_WEAPON, "Rifle").answer(FIRERS, Picked((0, 1)))

    assert shoot(scene, BY_WEAPON) == {("Rifle", "Squad"): 2}


@pytest.mark.parametrize(
    ("rules", "status", "expected"),
    [([], None, None), (["Open-topped"], FELL_BACK, None), (["Open-topped"], None, 1), (["Open-topped"], "moved", 0)],
)
def test_passengers_shoot_only_from_an_open_transport_and_are_as_hampered_as_it_is(scene, rules, status, expected):
    truck, riders, _ = array(scene, [(tank(rules=rules), (20, 20)), (squad(1, HEAVY), None)], [(squad(), (30, 20))])
    scene.battle.withdraw(riders.unit, rule="Embark", inside=truck.models[0])
    if status == "moved":
        scene.battle.count_as_moved(truck.models)
    elif status:
        scene.battle.give(truck.unit, status)

    assert (hits(scene) if shoot(scene, face=3) else None) == expected


def test_a_weapon_that_is_fired_alone_takes_the_place_of_the_others(scene):
    scene.face_off(squad(2, RIFLE, gun("Heavy 1", "Fired alone", name="Marker")), squad(2), inches=10)
    scene.answer(CHOOSE_WEAPON, "Marker").answer(FIRERS, Picked((0,)))

    assert shoot(scene, BY_WEAPON) == {("Marker", "Squad"): 1, ("Rifle", "Squad"): 1}


def test_a_unit_may_hold_its_fire(scene):
    scene.face_off(squad(1, RIFLE), squad(), inches=10)

    assert not shoot(scene, "Hold fire")
    assert scene.offered(CHOOSE_TARGETS) == ["Shoot at Squad", "Hold fire"]


@pytest.mark.parametrize("status", [ADVANCED, FELL_BACK])
def test_an_open_transport_does_not_excuse_what_its_passengers_did_before_they_got_in(scene, status):
    ours = [(tank(rules=["Open-topped"]), (20, 20)), (squad(1, HEAVY), None)]
    truck, riders, _ = array(scene, ours, [(squad(), (30, 20))])
    scene.battle.give(riders.unit, status)
    scene.battle.withdraw(riders.unit, rule="Embark", inside=truck.models[0])

    assert f"it {status.name}" in refusal(scene, riders)
