import pytest

from tests.rulesets.wh40k8.psychic.coven import in_a_row, psychic_phase, psyker
from tests.rulesets.wh40k8.scene import MATCHED_PLAY, OPEN_PLAY
from tests.rulesets.wh40k8.troops import squad, together
from wartable.rulesets.wh40k8.psychic.denial import RULE as DENY
from wartable.rulesets.wh40k8.psychic.phase import CHOOSE_POWER
from wartable.rulesets.wh40k8.terms import POWERS_WIELDED
from wartable.table.footprints import Footprint

BOLT = 'Bolt = Power (6: an enemy unit within 18": 1 mortal wound)'
TANK = squad(W=20, name="Tank")


@pytest.mark.rule("wh40k8.psychic.psychic-test", "wh40k8.psychic.smite")
@pytest.mark.parametrize(
    ("test", "die", "lost"), [([1, 3], [], 0), ([2, 3], [5], 3), ([4, 6], [5], 3), ([5, 6], [5], 5)]
)
def test_smite_needs_five_and_does_d6_on_more_than_ten(scene, test, die, lost):
    caster, tank = scene.face_off(psyker(), TANK, inches=18)
    scene.dice(psychic=test, mortal_wounds=die)

    psychic_phase(scene)

    assert tank.wounds == [20 - lost]
    assert POWERS_WIELDED.of(caster.unit) == (1 if lost else None)


@pytest.mark.rule("wh40k8.psychic.smite")
def test_smite_strikes_the_closest_enemy_that_can_be_seen(scene):
    wall = squad(base=Footprint.round(4.0, 6.0))
    *_, hidden, seen, further = in_a_row(scene, [psyker(), wall], [TANK] * 3, [0, 3, 6, -8, (20, 30)])
    scene.dice(psychic=[3, 3], mortal_wounds=[1])

    psychic_phase(scene)

    assert (hidden.wounds, seen.wounds, further.wounds) == ([20], [19], [20])


@pytest.mark.rule("wh40k8.psychic.smite")
def test_the_player_chooses_between_enemies_that_are_equally_close(scene):
    _, east, west = in_a_row(scene, [psyker()], [TANK, squad(W=9, name="Walker")], [0, 8, -8])
    scene.dice(psychic=[3, 3], mortal_wounds=[1]).answer("Choose a Target", "Walker")

    psychic_phase(scene)

    assert (east.wounds, west.wounds) == ([20], [8])


@pytest.mark.rule("wh40k8.psychic.smite")
def test_smite_is_not_suggested_with_nobody_in_range(scene):
    scene.face_off(psyker(), TANK, inches=18.1)

    psychic_phase(scene)

    assert scene.offered(CHOOSE_POWER)[1:] == ["Smite (warp charge 5), with no target"]
    assert scene.asked[-1].options[1].forecast().gain < 0


def test_a_lesser_smite_and_a_longer_reach_replace_the_usual(scene):
    _, tank = scene.face_off(psyker('Rites = Smite (12": 1, D3)', "Brotherhood of Sorcerers"), TANK, inches=18)
    scene.dice(psychic=[4, 4])

    psychic_phase(scene)

    assert tank.wounds == [19]


@pytest.mark.rule("wh40k8.psychic.psychic-test")
@pytest.mark.parametrize(("manifest", "lost"), [(1, 1), (3, 2)])
def test_a_psyker_attempts_each_power_once_and_no_more_than_its_limit(scene, manifest, lost):
    _, tank = scene.face_off(psyker(BOLT, manifest=manifest), TANK, inches=12)
    scene.dice(psychic=[3, 3] * lost, mortal_wounds=[1])

    psychic_phase(scene)

    assert tank.wounds == [20 - lost]


def test_the_forecast_is_the_mean_harm_less_the_risk_of_perils(scene):
    scene.face_off(psyker(W=10), squad(W=10), inches=12)
    scene.answer(CHOOSE_POWER, "no more")

    psychic_phase(scene)

    assert scene.asked[-1].options[0].forecast().gain == pytest.approx((27 * 2 + 3 * 3.5 - 2 * 2) / 36)


@pytest.mark.rule("wh40k8.psychic.perils-of-the-warp")
@pytest.mark.parametrize(("test", "dice", "lost"), [([1, 1], [3], 0), ([6, 6], [3, 4], 4)])
def test_a_psyker_that_survives_perils_goes_on_with_its_power(scene, test, dice, lost):
    caster, tank = scene.face_off(psyker(), TANK, inches=3)
    scene.dice(psychic=test, mortal_wounds=dice)

    psychic_phase(scene)

    assert (caster.wounds, tank.wounds) == ([2], [20 - lost])


@pytest.mark.rule("wh40k8.psychic.perils-of-the-warp")
def test_a_psyker_slain_by_perils_fails_and_wounds_each_unit_within_six_inches(scene):
    caster, *others = in_a_row(scene, [psyker(W=3), TANK], [TANK, TANK], [0, -3, 7, (20, 27.1)])
    scene.dice(psychic=[6, 6], mortal_wounds=[5, 1, 3])

    psychic_phase(scene)

    assert (len(caster), [each.wounds for each in others]) == (0, [[19], [18], [20]])


@pytest.mark.rule("wh40k8.psychic.perils-of-the-warp")
def test_perils_slay_a_squads_sorcerer_first_and_then_burst_over_the_squad(scene):
    ours, _ = scene.face_off(together(psyker(W=1), squad(4)), TANK, inches=12)
    scene.dice(psychic=[1, 1], mortal_wounds=[3, 1])

    psychic_phase(scene)

    assert len(ours) == 2
    assert ours.models[0] not in ours.unit.models


@pytest.mark.rule("wh40k8.psychic.deny-the-witch")
@pytest.mark.parametrize(("deny", "die", "is_denied"), [([3, 4], [1], False), ([4, 4], [], True)])
def test_one_psyker_may_deny_a_power_by_beating_its_test(scene, deny, die, is_denied):
    caster, denier, _ = in_a_row(scene, [psyker()], [psyker(), psyker()], [0, 10, 12])
    scene.dice(psychic=[3, 4], deny=deny, mortal_wounds=die)

    psychic_phase(scene)

    assert denier.wounds == [4 if is_denied else 3]
    assert (POWERS_WIELDED.on(caster.unit), POWERS_WIELDED.on(denier.unit)) == (not is_denied, is_denied)


@pytest.mark.rule("wh40k8.psychic.deny-the-witch")
@pytest.mark.parametrize(
    ("inches", "test", "abilities", "is_offered"),
    [
        (24, [3, 3], [], True),
        (24.1, [3, 3], [], False),
        (12, [6, 6], [], False),
        (12, [6, 6], ['Hood = Deny modifier (+1), within 12"'], True),
        (12.1, [6, 6], ['Hood = Deny modifier (+1), within 12"'], False),
    ],
)
def test_a_denial_is_offered_within_range_if_it_could_succeed(scene, inches, test, abilities, is_offered):
    ward = "Ward = Power (5: itself: gains (Fights first) this turn)"
    scene.face_off(psyker(ward, "Ignores Perils"), psyker(*abilities), inches=inches)
    scene.dice(psychic=test, deny=[1, 2] * is_offered).answer(CHOOSE_POWER, "Ward")

    psychic_phase(scene)

    assert bool(scene.offered(DENY)) == is_offered


@pytest.mark.rule("wh40k8.psychic.deny-the-witch")
def test_a_psyker_denies_no_more_than_its_limit(scene):
    _, denier = scene.face_off(psyker(BOLT, manifest=2), psyker(), inches=12)
    scene.dice(psychic=[3, 3, 3, 3], deny=[6, 6])

    psychic_phase(scene)

    assert denier.wounds == [3]


@pytest.mark.rule("wh40k8.matched-play.psychic-focus")
@pytest.mark.parametrize(("mission", "attempts"), [(OPEN_PLAY, 2), (MATCHED_PLAY, 1)])
def test_in_matched_play_an_army_attempts_each_power_once(scene, mission, attempts):
    seers = [squad(rules=["Psyker (manifest 1, deny 0)", written]) for written in (BOLT, f"2) {BOLT}")]
    *_, tank = in_a_row(scene, seers, [TANK], [0, 3, 12], mission=mission)
    scene.dice(psychic=[3, 3] * attempts)

    psychic_phase(scene)

    assert tank.wounds == [20 - attempts]


@pytest.mark.rule("wh40k8.matched-play.psychic-focus")
@pytest.mark.parametrize(
    ("mission", "charges"), [(OPEN_PLAY, [5] * 9), (MATCHED_PLAY, [5, 6, 5, 8, 9, 10, 11, 11, 11])]
)
def test_smite_grows_harder_with_each_attempt_but_for_a_brotherhood(scene, mission, charges):
    seers = [psyker(*["Brotherhood of Psykers"] * (number == 2)) for number in range(9)]
    in_a_row(scene, seers, [TANK], [*((20, 10 + 2 * number) for number in range(9)), 8], mission=mission)
    scene.dice(psychic=[1, 2] * 9)

    psychic_phase(scene)

    labels = [each.options[0].label for each in scene.asked if each.rule == CHOOSE_POWER]
    assert labels == [f"Smite (warp charge {charge}) at Tank" for charge in charges]
