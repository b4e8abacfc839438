import pytest

from tests.rulesets.wh40k8.scene import MATCHED_PLAY, OPEN_PLAY
from tests.rulesets.wh40k8.troops import squad
from wartable.dice import D3, D6, Dice
from wartable.effects.attack import Check
from wartable.engine import events
from wartable.engine.rolling import roll_off
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.rulesets.wh40k8.terms import FREE_REROLLS, DiceTest, Phase

CHARGES = "Command Re-roll: charges"
ON_FOURS = Check("hit", "Hit Roll", 4, (None, None, None, True, True, True))


def charge_roll(scene, piece, need=9):
    scene.enter(Phase.CHARGE)
    reaches = {
        "passes": lambda total: total >= need,
        "worth": lambda total: 100.0 * (total >= need),
        "trouble": lambda roll: f"needs {need}" * (roll.total < need),
    }
    return scene.run(
        rolls.take_test(scene.battle, piece.unit, DiceTest.CHARGE, Dice(2), rule="Charge", **reaches)
    ).total


@pytest.mark.rule("wh40k8.core.measuring-dice-and-roll-offs")
def test_a_d3_is_half_a_die_rounded_up_and_a_tied_roll_off_is_rolled_again(scene):
    scene.face_off(squad(), squad(), inches=12)
    scene.dice(damage=[1, 2, 3, 4, 5, 6], roll_off=[3, 3, 2, 5])

    halves = [scene.run(rolls.roll(scene.battle, 0, D3, "damage", rule="test")) for _ in range(6)]

    assert (halves, scene.run(roll_off(scene.battle, "a test"))) == ([1, 1, 2, 2, 3, 3], 1)


@pytest.mark.rule("wh40k8.core.measuring-dice-and-roll-offs")
@pytest.mark.parametrize(("inches", "is_engaged"), [(1.0, True), (1.02, False)])
def test_distances_are_between_the_closest_points_of_bases(scene, inches, is_engaged):
    ours, _ = scene.face_off(squad(), squad(), inches=inches)

    assert scene.battle.is_engaged(ours.unit) is is_engaged


@pytest.mark.rule("wh40k8.core.re-rolls")
@pytest.mark.parametrize(
    ("rule", "dice", "total"),
    [
        ("Re-roll Charge", [6, 1, 4, 4], 8),
        ("Re-roll Charge (any dice)", [6, 1, 4], 10),
        ("Re-roll Charge (failed)", [6, 3], 9),
        ("Re-roll Charge; Charge modifier (+1)", [1, 1, 4, 4], 9),
    ],
)
def test_dice_that_are_added_are_all_re_rolled_unless_a_rule_says_otherwise(scene, rule, dice, total):
    ours, _ = scene.face_off(squad(rules=[rule]), squad(), inches=10)
    scene.dice(charge=dice)

    assert charge_roll(scene, ours) == total


@pytest.mark.rule("wh40k8.core.re-rolls", "wh40k8.stratagem.command-re-roll")
def test_a_command_re_roll_is_not_offered_for_a_die_that_has_been_re_rolled(scene):
    ours, _ = scene.face_off(squad(rules=["Re-roll Charge"]), squad(), inches=10, command_points=(3, 0))
    scene.dice(charge=[1, 1, 2, 2])

    assert (charge_roll(scene, ours), scene.offered(CHARGES)) == (4, [])


@pytest.mark.rule("wh40k8.stratagem.command-re-roll", "wh40k8.army.command-points")
def test_a_command_re_roll_picks_up_one_die_for_one_command_point(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=10, command_points=(1, 0))
    scene.dice(charge=[6, 1, 4, 1, 1]).answer(CHARGES, "Re-roll the 1")

    assert (charge_roll(scene, ours), charge_roll(scene, ours)) == (10, 2)
    assert command_points(scene.battle, 0) == 0


def test_the_offer_of_a_re_roll_says_what_is_needed_and_the_chance_of_it(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=10, command_points=(1, 0))
    scene.dice(charge=[5, 2])

    charge_roll(scene, ours)

    assert scene.asked[0].prompt == "The charge roll is 7 (5 and 2 on the dice), and needs 9"
    assert scene.offered(CHARGES)[1:] == ["Re-roll the 5 (1 CP): 0% to succeed", "Re-roll the 2 (1 CP): 50% to succeed"]


@pytest.mark.parametrize("dice", [[6, 3], [2, 2]], ids=["a success", "beyond rescue"])
def test_a_roll_that_one_die_cannot_mend_is_a_routine_matter(scene, dice):
    ours, _ = scene.face_off(squad(), squad(), inches=10, command_points=(1, 0))
    scene.dice(charge=dice)

    charge_roll(scene, ours)

    assert [(each.rule, each.routine) for each in scene.asked] == [("Command Re-roll: settled rolls", True)]


@pytest.mark.rule("wh40k8.stratagem.command-re-roll")
def test_a_command_re_roll_gives_a_failed_hit_roll_another_chance(scene):
    ours, _ = scene.face_off(squad(2), squad(), inches=10, command_points=(1, 0))
    scene.dice(hit=[5, 2, 6]).answer("Command Re-roll: hit rolls", "Re-roll the 2")

    scene.run(rolls.roll_check(scene.battle, ours.unit, ON_FOURS, ours.models))

    (rolled,) = scene.events(events.Rolled)
    assert (rolled.passed, rolled.rerolls, rolled.reroll_rule) == (2, ((1, 6),), "Command Re-roll")


@pytest.mark.rule("wh40k8.matched-play.strategic-discipline")
@pytest.mark.parametrize(("mission", "offers"), [(OPEN_PLAY, 4), (MATCHED_PLAY, 2)])
def test_in_matched_play_a_stratagem_is_used_once_in_each_phase(scene, mission, offers):
    ours, _ = scene.face_off(squad(), squad(), inches=10, mission=mission, command_points=(9, 0))
    scene.dice(damage=[1] * (4 + offers)).answer("Command Re-roll: damage", *["Re-roll"] * offers)

    for phase in (Phase.SHOOTING, Phase.SHOOTING, Phase.FIGHT, Phase.FIGHT):
        scene.enter(phase)
        scene.run(rolls.roll(scene.battle, ours.unit, D6, "damage", rule="test"))

    assert command_points(scene.battle, 0) == 9 - offers


@pytest.mark.rule("wh40k8.matched-play.limits-of-command")
@pytest.mark.parametrize(("mission", "is_offered"), [(OPEN_PLAY, True), (MATCHED_PLAY, False)])
def test_in_matched_play_a_mission_roll_cannot_be_re_rolled(scene, mission, is_offered):
    scene.face_off(squad(), squad(), inches=10, mission=mission, command_points=(3, 0))
    scene.dice(length=[1])

    scene.run(rolls.roll_for_the_mission(scene.battle, 0, D6, "length", rule="Battle Length"))

    assert bool(scene.asked) is is_offered


@pytest.mark.rule("wh40k8.mission-rule.underdog")
def test_the_underdogs_re_rolls_cost_no_command_points(scene):
    ours, _ = scene.face_off(squad(), squad(), inches=10, command_points=(1, 0))
    scene.battle.note(scene.battle.state.players[0], FREE_REROLLS, 1)
    scene.dice(charge=[6, 1, 4]).answer(CHARGES, "Re-roll the 1")

    assert charge_roll(scene, ours) == 10
    assert (FREE_REROLLS.of(scene.battle.state.players[0]), command_points(scene.battle, 0)) == (0, 1)
