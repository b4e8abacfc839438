import pytest

from tests.rulesets.wh40k8.shooting.gallery import RIFLE, Loaded, array, fired, hero, tank, wall, with_modes
from tests.rulesets.wh40k8.troops import BOLT_PISTOL, BOLTGUN, gun, squad
from wartable.engine.events import Declared, NotApplied, Rolled
from wartable.rulesets.wh40k8.shooting.overwatch import RULE, fire_overwatch, overwatch_harm
from wartable.rulesets.wh40k8.terms import Phase


def charge(scene, target, charger, face=5):
    scene.enter(Phase.CHARGE)
    scene.battle.script = Loaded(face)
    scene.run(fire_overwatch(scene.battle, target.unit, charger.unit))
    return fired(scene)


@pytest.mark.rule("wh40k8.charge.overwatch")
@pytest.mark.parametrize(("face", "hits"), [(5, 0), (6, 4)])
def test_overwatch_is_ordinary_shooting_that_hits_only_on_a_six(scene, face, hits):
    charger, target = scene.face_off(squad(2), squad(2, BOLTGUN, BS=2, rules=["Hit modifier (+1)"]), inches=8)

    assert charge(scene, target, charger, face) == {("Boltgun", "Squad"): 4}
    assert scene.events(Rolled, purpose="hit")[0].passed == hits
    assert scene.events(Declared, action="overwatch", unit=target.id, targets=(charger.id,))


@pytest.mark.rule("wh40k8.charge.overwatch")
def test_a_unit_fires_at_each_charger_even_a_character_behind_others(scene):
    first, second, target = array(scene, [(squad(), (25, 20)), (hero(), (38, 20))], [(squad(1, RIFLE), (30, 20))])

    charge(scene, target, second)

    assert charge(scene, target, first) == {("Rifle", "Hero"): 1, ("Rifle", "Squad"): 1}


@pytest.mark.rule("wh40k8.charge.overwatch")
def test_an_engaged_unit_fires_no_overwatch_even_with_pistols(scene):
    ours = [(squad(), (25, 20)), (squad(), (32, 20))]
    charger, _, target = array(scene, ours, [(squad(1, BOLT_PISTOL), (30, 20))])

    assert not charge(scene, target, charger)
    assert [each.why for each in scene.events(NotApplied, rule=RULE)] == ['it is within 1" of an enemy']


@pytest.mark.rule("wh40k8.charge.overwatch")
@pytest.mark.parametrize(
    ("attacker", "weapon", "terrain"),
    [
        (squad(), gun("Assault 1", inches=8), []),
        (squad(), RIFLE, [wall(25)]),
        (squad(rules=["No Overwatch against it"]), RIFLE, []),
        (squad(), gun("Heavy 1", "Cannot fire Overwatch"), []),
    ],
)
def test_there_is_none_out_of_range_out_of_sight_or_where_an_ability_forbids_it(scene, attacker, weapon, terrain):
    charger, target = scene.face_off(attacker, squad(1, weapon), inches=9, terrain=terrain)

    assert overwatch_harm(scene.battle, target.unit, charger.unit) == 0
    assert not charge(scene, target, charger)


def test_the_player_may_hold_fire(scene):
    charger, target = scene.face_off(squad(), squad(1, RIFLE), inches=9)
    scene.answer(RULE, "Hold fire")

    assert not charge(scene, target, charger)


def test_the_suggestion_neither_supercharges_nor_spends_a_one_use_weapon(scene):
    hot = gun("Assault 1", "Overheats (slain)", s=9, ap=-3, d=3, name="Hot")
    weapons = with_modes("Plasma", gun("Assault 1", name="Cool"), hot), gun("Heavy 1", "One use", s=9)
    charger, target = scene.face_off(tank(), squad(1, *weapons), inches=9)

    assert charge(scene, target, charger) == {("Cool", "Tank"): 1}
    assert "Choose weapons" in scene.offered(RULE)


def test_the_harm_expected_is_that_of_sixes(scene):
    charger, target = scene.face_off(squad(5), squad(3, BOLTGUN), inches=9)

    assert overwatch_harm(scene.battle, target.unit, charger.unit) == pytest.approx(6 / 6 / 2 / 3 * 10, rel=0.01)


def test_a_friend_within_reach_gives_supporting_fire_and_then_fires_no_more_that_turn(scene):
    def friend(name):
        return squad(1, gun("Assault 1", name=name), rules=['Supporting Overwatch (6")'])

    enemies = [(squad(), (30, 20)), (friend("Near"), (30, 27)), (friend("Far"), (30, 12.9))]
    first, second, target, near, _ = array(scene, [(squad(), (22, 20)), (hero(), (22, 27))], enemies)

    charge(scene, target, first)

    assert charge(scene, near, second) == {("Near", "Squad"): 1}
