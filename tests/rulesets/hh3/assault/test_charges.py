import pytest

from tests.rulesets.hh3.assault.melees import charges
from tests.rulesets.hh3.troops import BOLT_PISTOL, gun, mounted, squad, titan, together, vehicle
from wartable.engine import events
from wartable.engine.answers import IllegalAnswerError
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.charge_range import charge_chances, may_charge, set_up_move
from wartable.rulesets.hh3.terms import CHARGED, DISORDERED, PINNED, ROUTED, RUSHED, STUNNED, SUPPRESSED

SHIELDED = {"rules": ["Mag-inverter Shield"]}


def charge(scene, **dice):
    charges(scene.dice(**dice).answer("Declare Charge", "Charge "))


@pytest.mark.rule("hh3.core.charge-and-set-up-move")
@pytest.mark.parametrize(("total", "inches"), [(6, 1), (7, 2), (9, 2), (10, 3), (12, 4), (13, 4), (14, 5), (20, 6)])
def test_the_set_up_move_goes_by_initiative_and_movement(scene, total, inches):
    ours, _ = scene.muster([squad(M=total - 4)], [squad()])
    assert set_up_move(scene.battle, ours.models[0]) == inches


@pytest.mark.rule("hh3.unit-type.heavy")
def test_one_heavy_model_leaves_initiative_out_for_all(scene):
    ours, _ = scene.muster([together(squad(), squad(kind="Infantry (Heavy)"))], [squad()])
    assert [set_up_move(scene.battle, model) for model in ours.models] == [2, 2]


@pytest.mark.rule("hh3.core.charge-and-set-up-move", "hh3.core.engaged-and-locked-in-combat")
def test_a_set_up_move_that_reaches_needs_no_roll_and_draws_no_fire(scene):
    ours, theirs = scene.face_off(squad(2, BOLT_PISTOL), squad(2, BOLT_PISTOL), inches=3)
    charge(scene)
    assert [ours.has(LOCKED), theirs.has(LOCKED), ours.has(CHARGED)] == [True] * 3
    assert not scene.events(events.Rolled)


@pytest.mark.rule("hh3.core.charge-and-set-up-move")
def test_the_charge_roll_is_the_higher_die_after_the_set_up_move(scene):
    ours, theirs = scene.face_off(squad(2), squad(2), inches=8)
    charge(scene, charge=[1, 5])
    assert scene.battle.in_contact(ours.unit, theirs.unit)
    assert [move.rule for move in scene.events(events.Moved)] == ["Set-up Move", "Charge Move"]


@pytest.mark.rule("hh3.core.charge-and-set-up-move")
@pytest.mark.parametrize(("cool", "is_stunned"), [([3, 4], False), ([4, 4], True)])
def test_a_failed_charge_stays_where_it_set_up_and_checks_its_cool(scene, cool, is_stunned):
    ours, theirs = scene.face_off(squad(2), squad(2), inches=8)
    charge(scene, charge=[4, 4], cool=cool)
    assert scene.battle.distance(ours.unit, theirs.unit) == pytest.approx(5, abs=0.01)
    assert (ours.has(STUNNED), ours.has(LOCKED)) == (is_stunned, False)


def test_a_set_up_move_is_made_in_full_or_not_at_all(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=8)
    scene.answer("Set-up Move", "Move 3", scene.steps(ours, [[(22.5, 20)]]))
    with pytest.raises(IllegalAnswerError, match="as near the enemy as it can"):
        charge(scene)


@pytest.mark.rule("hh3.core.charge-and-set-up-move")
@pytest.mark.parametrize("status", [DISORDERED, SUPPRESSED, STUNNED])
def test_a_disordered_charge_has_no_set_up_move_no_volley_and_no_bonus(scene, status):
    ours, _ = scene.face_off(squad(1, BOLT_PISTOL), squad(), inches=3)
    scene.battle.give(ours.unit, status)
    charge(scene, charge=[3, 1])
    assert (ours.has(LOCKED), ours.has(CHARGED)) == (True, False)
    assert not scene.events(events.WeaponUsed)


def test_a_volley_that_wipes_out_the_target_ends_the_charge(scene):
    ours, theirs = scene.face_off(squad(1, BOLT_PISTOL), squad(sav=None), inches=6)
    charge(scene, hit=[5], wound=[4])
    assert (len(theirs), ours.has(STUNNED)) == (0, False)


def test_a_target_that_evades_beyond_any_roll_fails_the_charge(scene):
    ours, theirs = scene.face_off(squad(), squad(kind="Cavalry"), inches=7)
    scene.answer("Reactions", "Evade").answer("Evade", lambda move: move.toward((60, 20)))
    charge(scene, cool=[6, 6])
    assert (ours.has(STUNNED), theirs.has(LOCKED)) == (True, False)


@pytest.mark.parametrize("status", [RUSHED, PINNED, ROUTED, LOCKED])
def test_some_statuses_forbid_a_charge(scene, status):
    ours, theirs = scene.face_off(squad(), squad(), inches=12)
    assert may_charge(scene.battle, ours.unit, theirs.unit)
    scene.battle.give(ours.unit, status)
    assert not may_charge(scene.battle, ours.unit, theirs.unit)


@pytest.mark.rule("hh3.titan.assault")
def test_a_player_is_told_why_a_charge_is_not_offered(scene):
    ours, engine, near, far = scene.muster([squad(), titan()], [squad(), squad()])
    for piece, at in ((ours, (20, 20)), (engine, (20, 30)), (near, (26, 25)), (far, (33.5, 20))):
        scene.place(piece, at)
    charges(scene)
    barred = scene.asked[-1].barred
    assert barred(ours.id, near.id) is None
    assert '12.5" away' in barred(ours.id, far.id).reason
    assert barred(engine.id, None).rule == "Vehicle"


@pytest.mark.rule("hh3.special.fast")
@pytest.mark.parametrize(("slowest", "reaches"), [("Fast (2)", True), ("Fast (1)", False)])
def test_fast_adds_its_lowest_value_to_the_charge_roll(scene, slowest, reaches):
    ours, _ = scene.face_off(together(squad(rules=["Fast (3)"]), squad(rules=[slowest])), squad(2), inches=9)
    charge(scene, charge=[4, 1], **({} if reaches else {"cool": [1, 1]}))
    assert ours.has(LOCKED) is reaches


@pytest.mark.rule("hh3.wargear.mag-inverter-shield")
@pytest.mark.parametrize(("shields", "rolled", "inches"), [(3, 4, 3), (2, 4, 4), (3, 1, 1)])
def test_a_majority_of_mag_inverter_shields_shortens_a_charge(scene, shields, rolled, inches):
    scene.face_off(squad(), together(squad(shields, **SHIELDED), squad(4 - shields)), inches=4)
    charge(scene, charge=[rolled, 1])
    assert scene.events(events.Rolled, purpose="charge")[0].total == inches


def test_a_vehicle_is_charged_and_locks_no_one(scene):
    ours, tank = scene.face_off(squad(), vehicle(), inches=1)
    charge(scene)
    assert scene.battle.in_contact(ours.unit, tank.unit)
    assert (ours.has(CHARGED), ours.has(LOCKED), tank.has(LOCKED)) == (True, False, False)


def test_a_unit_that_touches_a_vehicle_may_charge_another(scene):
    ours, tank, theirs = scene.muster([squad()], [vehicle(), squad()])
    for piece, at in ((ours, (20, 20)), (tank, (22.5, 20)), (theirs, (17, 20))):
        scene.place(piece, at)
    charge(scene)
    assert theirs.has(LOCKED)


def test_the_forecast_of_a_charge_falls_with_its_chance(scene):
    ours, near, far = scene.muster([squad(2, A=4)], [squad(2), squad(2)])
    for piece, x in ((ours, 20), (near, 23), (far, 10)):
        scene.line_up(piece, x)
    charges(scene)
    _, sure, long_shot = (option.forecast and option.forecast() for option in scene.asked[-1].options)
    chances = charge_chances(scene.battle, ours.unit)
    assert (chances[4], chances[9], chances[10]) == (1, pytest.approx(11 / 36), 0)
    assert long_shot.inflicted == pytest.approx(sure.inflicted * chances[9])
    assert sure.gain > 0


@pytest.mark.rule("hh3.titan.assault")
def test_a_charged_titan_volleys_with_defensive_weapons_at_its_full_skill(scene):
    guns = gun(traits=["Tactical"], name="Defensor"), gun(s=12, traits=["Strategic"])
    ours, theirs = scene.muster([titan(*(mounted(each, "Front") for each in guns))], [squad()])[::-1]
    scene.place(theirs, (20, 20))
    scene.place(ours, (27.5, 20))
    scene.next_turn()
    charge(scene, hit=[3], wound=[1], charge=[1, 1])
    assert [event.weapon.partition(",")[0] for event in scene.events(events.WeaponUsed)] == ["Defensor"]
    assert scene.events(events.Rolled, purpose="hit")[0].need == 3
