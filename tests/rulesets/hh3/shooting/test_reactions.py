import pytest

from tests.rulesets.hh3.shooting.gunnery import REACTIONS, fire, fire_and_check_morale, fired, needs
from tests.rulesets.hh3.troops import BOLT_PISTOL, gun, mounted, squad, together, vehicle
from wartable.engine import events
from wartable.engine.events import AreaCovered, WeaponUsed
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.profiles import Mount, Stat
from wartable.rulesets.hh3.reactions.allotment import allotment, reactions_left
from wartable.rulesets.hh3.reactions.intercept import intercept
from wartable.rulesets.hh3.shooting import volleys
from wartable.rulesets.hh3.shooting.morale_sub_phase import check_morale
from wartable.rulesets.hh3.terms import DISORDERED, MOVED, PINNED, STUNNED, Phase
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

RIFLE = gun(name="Rifle")
KILLER = gun(s=8, ap=2, name="Killer")
FLYER = vehicle(kind="Vehicle (Flyer)")


def charge(scene, ours, theirs, reaction=None):
    scene.enter(Phase.ASSAULT)
    scene.answer(REACTIONS, *filter(None, [reaction])).run(
        volleys.exchange_volleys(scene.battle, ours.unit, theirs.unit)
    )


@pytest.mark.rule("hh3.core.reaction-points")
@pytest.mark.parametrize(("limit", "points"), [(1500, 1), (1501, 2), (3500, 2), (3501, 3), (5000, 3), (5001, 4)])
def test_reaction_points_follow_the_points_limit(scene, limit, points):
    scene.muster([squad()], [squad()], points_limit=limit)

    assert (allotment(scene.battle, 1), reactions_left(scene.battle, 0)) == (points, 0)


@pytest.mark.rule("hh3.core.reaction-points")
def test_a_unit_reacts_once_a_turn_and_points_run_out_until_the_next(scene):
    ours, *theirs = scene.muster([squad(1, RIFLE)], [squad(1, RIFLE, name=name) for name in "XYZ"])
    for index, piece in enumerate((ours, *theirs)):
        scene.place(piece, (20 + 3 * index, 20))
    scene.dice(hit=[1] * 6)
    for name, reaction in (("X", "Return Fire"), ("X", None), ("Y", "Return Fire"), ("Z", None)):
        fire(scene, ours, f"at {name}", reaction=reaction)

    assert sum(each.rule == REACTIONS for each in scene.asked) == 2
    scene.next_turn()
    scene.next_turn()
    assert reactions_left(scene.battle, 1) == 2


@pytest.mark.rule("hh3.reaction.return-fire")
def test_the_dead_return_fire_as_if_stationary_and_cause_no_checks(scene):
    ours, theirs = scene.face_off(squad(2, KILLER), squad(1, gun("Heavy (FP)", "Pinning (1)", s=8, ap=2)), inches=9)
    scene.battle.note(theirs.unit, MOVED)
    fire_and_check_morale(scene.dice(hit=[6, 1, 3, 2], wound=[6, 6]), ours, reaction="Return Fire")

    assert (len(ours), len(theirs), scene.events(events.Tested)) == (1, 0, [])


@pytest.mark.rule("hh3.reaction.return-fire", "hh3.weapon-type.defensive-and-battle")
def test_a_vehicle_returns_fire_with_its_defensive_weapons(scene):
    ours, theirs = scene.face_off(squad(1, RIFLE), vehicle(KILLER, RIFLE), inches=9)
    fire(scene.dice(hit=[1, 1]), ours, reaction="Return Fire")

    assert fired(scene, theirs) == ["Rifle"]


@pytest.mark.rule("hh3.core.stunned")
@pytest.mark.parametrize(("status", "may"), [(PINNED, True), (STUNNED, False)])
def test_a_stunned_unit_does_not_react(scene, status, may):
    ours, theirs = scene.face_off(squad(1, RIFLE), squad(1, RIFLE), inches=9)
    scene.battle.give(theirs.unit, status)
    fire(scene.dice(hit=[1]), ours)

    assert bool(scene.offered(REACTIONS)) is may


@pytest.mark.rule("hh3.unit-type.super-heavy")
@pytest.mark.parametrize(
    ("firer", "may"),
    [
        (vehicle(RIFLE), False),
        (squad(1, RIFLE, kind="Paragon"), True),
        (vehicle(RIFLE, kind="Vehicle (Super-heavy)"), True),
    ],
)
def test_a_super_heavy_reacts_only_to_its_peers(scene, firer, may):
    ours, _ = scene.face_off(firer, vehicle(RIFLE, kind="Vehicle (Super-heavy)"), inches=9)
    fire(scene.dice(hit=[1]), ours)

    assert bool(scene.offered(REACTIONS)) is may


@pytest.mark.rule("hh3.reaction.shieldwall")
def test_a_shieldwall_adds_toughness_for_the_phase(scene):
    ours, theirs = scene.face_off(squad(1, RIFLE), together(squad(2, traits=["Shield"]), squad()), inches=9)
    fire(scene.dice(hit=[6], wound=[4]), ours, reaction="Shieldwall!")
    assert scene.battle.stat(theirs.models[0], Stat.T) == 5

    scene.end_phase()
    assert scene.battle.stat(theirs.models[0], Stat.T) == 4


@pytest.mark.rule("hh3.reaction.shieldwall", "hh3.reaction.smokescreen")
@pytest.mark.parametrize(
    ("trait", "bearers", "may"), [("Shield", 2, True), ("Shield", 1, False), ("Smokescreen", 2, False)]
)
def test_only_a_unit_mostly_of_shields_braces_for_a_charge(scene, trait, bearers, may):
    charge(scene, *scene.face_off(squad(), together(squad(bearers, traits=[trait]), squad()), inches=5))

    assert bool(scene.offered(REACTIONS)) is may


@pytest.mark.rule("hh3.reaction.smokescreen")
@pytest.mark.parametrize(("face", "lost"), [(5, 0), (4, 1)])
def test_a_smokescreen_shrouds_even_a_vehicle(scene, face, lost):
    ours, theirs = scene.face_off(squad(1, KILLER), vehicle(traits=["Smokescreen"]), inches=9)
    fire(scene.dice(hit=[6], penetration=[6], mitigation=[face]), ours, reaction="Smokescreen")

    assert theirs.wounds == [5 - lost]


@pytest.mark.rule("hh3.core.volleys")
def test_volleys_are_snap_shots_with_assault_weapons_the_charger_first_and_cause_no_checks(scene):
    pistol = gun("Pinning (1)", ap=2, traits=["Assault"], name="Needler")
    ours, theirs = scene.face_off(squad(1, KILLER, pistol), squad(2, KILLER, BOLT_PISTOL), inches=5)
    charge(scene.dice(hit=[5, 1], wound=[6]), ours, theirs)
    scene.perform(check_morale())

    assert list(needs(scene).items()) == [("Needler", 5), ("Bolt pistol", 5)]
    assert (len(theirs), scene.events(events.Tested)) == (1, [])


@pytest.mark.rule("hh3.core.volleys")
@pytest.mark.parametrize(("who", "status", "firers"), [(0, DISORDERED, [1]), (1, LOCKED, [])])
def test_a_disordered_charger_has_no_volley_and_against_a_locked_unit_nobody_has(scene, who, status, firers):
    pieces = scene.face_off(squad(1, BOLT_PISTOL), squad(1, BOLT_PISTOL), inches=5)
    scene.enter(Phase.ASSAULT)
    scene.battle.give(pieces[who].unit, status)
    charge(scene.dice(hit=[1] * len(firers)), *pieces)

    assert [each.unit for each in scene.events(WeaponUsed)] == firers


def test_a_vehicle_fires_its_pintle_weapons_in_a_volley(scene):
    charge(scene.dice(hit=[1]), *scene.face_off(squad(), vehicle(RIFLE, mounted(KILLER, Mount.PINTLE)), inches=5))

    assert fired(scene) == ["Killer"]


@pytest.mark.rule("hh3.wargear.frag-grenades")
def test_one_frag_grenade_takes_the_place_of_a_whole_volley(scene):
    ours, theirs = scene.face_off(squad(3, BOLT_PISTOL, rules=["Frag Grenades"]), squad(3), inches=6)
    charge(scene.answer(volleys.RULE, "Throw a grenade").dice(hit=[5], wound=[4, 4, 4]), ours, theirs)

    assert (needs(scene), len(scene.events(AreaCovered)[0].models)) == ({"Frag grenades": 5}, 3)


def test_gunning_down_is_a_volley(scene):
    ours, theirs = scene.face_off(squad(1, KILLER, BOLT_PISTOL), squad(), inches=5)
    scene.dice(hit=[1]).run(volleys.gun_down(scene.battle, ours.unit, theirs.unit))

    assert needs(scene) == {"Bolt pistol": 5}


@pytest.mark.rule("hh3.reaction.overwatch")
def test_overwatch_replaces_the_volley_with_any_weapon_at_full_skill_and_denies_cover(scene):
    crater = Terrain(Kind.CRATER, rectangle(18, 18, 22, 24))
    ours, theirs = scene.face_off(
        squad(2, rules=["Shrouded (2+)"]), squad(1, KILLER, BOLT_PISTOL), inches=5, terrain=[crater]
    )
    charge(scene.dice(hit=[3], wound=[2]), ours, theirs, "Overwatch")

    assert (needs(scene), len(ours)) == ({"Killer": 3}, 1)


@pytest.mark.rule("hh3.reaction.intercept", "hh3.special.skyfire")
@pytest.mark.parametrize(
    ("arrival", "rules", "snap", "status", "need"),
    [
        (FLYER, [], True, None, 5),
        (FLYER, [], False, None, 3),
        (FLYER, ["Skyfire"], True, None, 3),
        (FLYER, ["Skyfire"], True, PINNED, 5),
        (squad(), ["Skyfire"], True, None, 5),
    ],
)
def test_intercept_is_snap_shots_but_for_skyfire_at_a_flyer(scene, arrival, rules, snap, status, need):
    ours, theirs = scene.face_off(arrival, squad(1, gun(*rules, s=8, name="Gun")), inches=9)
    if status:
        scene.battle.give(theirs.unit, status)
    scene.answer(REACTIONS, "Intercept").dice(hit=[1]).run(intercept(scene.battle, ours.unit, snap=snap))

    assert needs(scene) == {"Gun": need}


def test_a_reaction_that_shoots_has_exact_odds(scene):
    ours, theirs = scene.face_off(squad(), squad(1, KILLER), inches=5)
    decision = next(intercept(scene.battle, ours.unit))

    assert decision.options[1].unit == theirs.id
    assert decision.options[1].odds().destroyed == pytest.approx(2 / 6 * 5 / 6)
