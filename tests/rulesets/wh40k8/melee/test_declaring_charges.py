import pytest

from tests.rulesets.wh40k8.melee.brawl import charges, dummy, ground, last_asked
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.engine.answers import Picked
from wartable.engine.events import Declared, Moved
from wartable.rulesets.wh40k8.charge.prospects import assault, charge_chances, may_charge
from wartable.rulesets.wh40k8.terms import ADVANCED, CHARGED, FELL_BACK, WAS_CHARGED
from wartable.table.terrain import Kind

FLIES = ("VEHICLE", "FLY")


@pytest.mark.rule("wh40k8.charge.declare")
@pytest.mark.parametrize(("inches", "may"), [(12, True), (12.1, False), (1.1, True), (1, False)])
def test_a_target_is_within_twelve_inches_and_the_charger_not_within_one(scene, inches, may):
    ours, theirs = scene.face_off(squad(), squad(), inches=inches)

    charges(scene)

    assert bool(scene.offered("Declare Charge")) == may_charge(scene.battle, ours.unit, theirs.unit) == may


@pytest.mark.rule("wh40k8.charge.declare")
@pytest.mark.parametrize(
    ("status", "rules", "reason"),
    [
        (ADVANCED, [], "it Advanced"),
        (ADVANCED, ["Charges after Falling Back"], "it Advanced"),
        (ADVANCED, ["Charges after Advancing"], None),
        (FELL_BACK, [], "it Fell Back"),
        (FELL_BACK, ["Charges after Falling Back"], None),
        (None, ["Cannot charge"], "it may not charge"),
        (None, ["Airborne"], "it may not charge"),
    ],
)
def test_a_unit_that_may_not_charge_is_left_out_with_the_reason(scene, status, rules, reason):
    unit, other, enemy = scene.muster([squad(rules=rules), squad()], [squad()])
    for piece, x in ((unit, 20), (enemy, 26), (other, 32)):
        scene.line_up(piece, x)
    if status:
        scene.battle.give(unit.unit, status)

    charges(scene)

    decision = last_asked(scene, "Declare Charge")
    fault = decision.barred(unit.id, None)
    assert (fault and fault.reason) == reason
    assert any(option.unit == unit.id for option in decision.options) == (reason is None)


@pytest.mark.parametrize(("keywords", "may"), [(("INFANTRY",), False), (FLIES, True)])
def test_only_a_unit_that_can_fly_may_charge_one_that_is_airborne(scene, keywords, may):
    ours, theirs = scene.face_off(squad(keywords=keywords), squad(keywords=FLIES, rules=["Airborne"]), inches=6)

    assert may_charge(scene.battle, ours.unit, theirs.unit) == may


@pytest.mark.rule("wh40k8.charge.declare")
def test_a_unit_that_fails_its_charge_stays_and_may_not_try_again(scene):
    ours, theirs = scene.face_off(squad(), squad(), inches=9)

    charges(scene, "Charge", roll=[3, 4])

    assert (scene.events(Moved), ours.has(CHARGED), theirs.has(WAS_CHARGED)) == ([], False, False)
    assert [decision.rule for decision in scene.asked] == ["Declare Charge"]


@pytest.mark.rule("wh40k8.charge.declare")
def test_a_unit_that_began_the_phase_engaged_may_not_charge_once_it_is_free(scene):
    engaged, _, foe, other = pieces = scene.muster([squad(), squad()], [squad(), squad()])
    for piece, x in zip(pieces, (20, 40, 21.5, 30), strict=True):
        scene.line_up(piece, x)
    charges(scene)

    scene.battle.slay(scene.battle.models[foe.models[0]], rule="test")

    assert not may_charge(scene.battle, engaged.unit, other.unit)


@pytest.mark.rule("wh40k8.charge.declare", "wh40k8.charge.overwatch")
def test_every_target_fires_overwatch_before_the_roll(scene):
    ours, near, far = scene.muster([squad(2)], [squad(1, BOLTGUN, name="Near"), squad(1, BOLTGUN, name="Far")])
    scene.place(ours, (20, 20), (18, 20))
    scene.place(near, (25, 20))
    scene.place(far, (20, 30))
    scene.answer("Multiple Charges", "Far").dice(hit=[5, 5]).dice(hit=[6, 1], wound=[4], save=[1])

    charges(scene, "Near", roll=[6, 6])

    assert [(event.action, event.targets) for event in scene.events(Declared)] == [
        ("charge", (near.id, far.id)),
        ("overwatch", (ours.id,)),
        ("overwatch", (ours.id,)),
    ]
    assert (len(ours), scene.battle.engaged_with(ours.unit)) == (1, [near.unit])


def test_a_unit_that_overwatch_destroys_rolls_no_dice(scene):
    ours, _ = scene.face_off(squad(), squad(1, BOLTGUN), inches=6)
    scene.dice(hit=[6, 1], wound=[4], save=[1])

    charges(scene, "Charge")

    assert len(ours) == 0


def guarded_officer(scene):
    ours, officer, guards = scene.muster([squad()], [squad(name="Officer"), squad(2, name="Guards")])
    scene.place(ours, (20, 20))
    scene.place(officer, (26, 20))
    scene.place(guards, (25, 19), (25, 21))
    return ours, officer, guards


@pytest.mark.rule("wh40k8.charge.charge-move")
def test_a_charge_fails_if_it_would_have_to_come_near_a_unit_that_is_not_a_target(scene):
    ours, *_ = guarded_officer(scene)
    scene.answer("Multiple Charges", Picked(()))

    charges(scene, "Officer", roll=[3, 3])

    assert not ours.has(CHARGED)


def test_a_unit_that_bars_the_way_is_suggested_as_a_further_target(scene):
    ours, officer, guards = guarded_officer(scene)

    charges(scene, "Officer", roll=[3, 3])

    assert scene.battle.engaged_with(ours.unit) == [officer.unit, guards.unit]


@pytest.mark.parametrize(
    ("rules", "in_36"),
    [
        ([], 10),
        (["Charge modifier (+1)"], 15),
        (["Re-roll Charge (failed)"], 10 + 26 * 10 / 36),
        (["Re-roll Charge (any dice)"], 10 + (9 * 10 / 36) + (7 * 2 + 6 * 3 + 4 * 4) / 6),
    ],
)
def test_a_gap_of_ten_inches_needs_a_nine(scene, rules, in_36):
    ours, _ = scene.face_off(squad(rules=rules), squad(), inches=10)

    chances = charge_chances(scene.battle, ours.unit)

    assert (len(chances), chances[3], chances[10]) == (13, 1, pytest.approx(in_36 / 36))


def test_a_charge_is_forecast_from_its_chance_and_the_blows_on_both_sides(scene):
    ours, theirs = scene.face_off(squad(9), squad(3), inches=10)
    forecasts = []
    scene.answer("Declare Charge", lambda asked: forecasts.append(asked.options[1].forecast()) or asked.suggest())

    charges(scene)

    blows = assault(scene.battle, ours.unit, theirs.unit)
    assert blows == pytest.approx((10, 20 / 9))
    assert forecasts == [pytest.approx((blows.inflicted * 10 / 36, blows.suffered * 10 / 36))]


@pytest.mark.parametrize(("fighters", "slays"), [(squad(), 1 / 9), (dummy(), 0)])
def test_the_odds_of_a_charge_allow_for_the_terrain_on_the_way(scene, fighters, slays):
    scene.face_off(fighters, squad(), inches=8, terrain=[ground(Kind.WOODS, 22, 5, 25, 35)])

    charges(scene)

    odds = last_asked(scene, "Declare Charge").options[1].odds()
    assert (odds.charge.inches, odds.charge.chance, odds.destroyed) == pytest.approx((9, 10 / 36, slays))
