import pytest

from tests.rulesets.wh40k8.psychic.coven import in_a_row
from tests.rulesets.wh40k8.shooting.gallery import RIFLE, shoot
from tests.rulesets.wh40k8.troops import squad
from wartable.engine import events
from wartable.engine.marks import shown_statuses
from wartable.rulesets.wh40k8.casualties import slay
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.routines import own_actions, run_for_every_unit, run_for_unit
from wartable.rulesets.wh40k8.terms import Phase, Timing

EXPLODES = 'Explodes (6+, 6", D3)'
REPAIR = 'Repair = May (end of its Movement phase: a friendly [VEHICLE] model within 1": regains D3 wounds)'


def tank(*rules, count=1, **profile):
    return squad(count, keywords=["VEHICLE"], rules=rules, **{"W": 10, "name": "Tank"} | profile)


def at(scene, timing):
    scene.run(run_for_every_unit(scene.battle, timing))


def hurt(scene, model, wounds):
    scene.battle.wound(scene.battle.models[model], wounds, rule="test")


def test_a_model_regains_wounds_in_its_own_turn_and_rolls_only_if_it_has_lost_some(scene):
    mending = "Mending = At (start of its turn: itself: regains 1 wound on 6+)"
    ours, theirs = scene.face_off(tank(mending, count=3), tank(mending), inches=12)
    for model in (1, 2, 3):
        hurt(scene, model, 2)
    scene.dice(ability=[5, 6])

    at(scene, Timing.START_OF_TURN)

    assert (ours.wounds, theirs.wounds) == ([10, 8, 9], [8])


def test_a_model_is_repaired_once_in_a_turn(scene):
    menders = [squad(rules=[REPAIR]), squad(rules=[REPAIR])]
    damaged, *_ = in_a_row(scene, [tank(), *menders], [squad()], [0, 2, -2, 20])
    hurt(scene, 0, 8)
    scene.enter(Phase.MOVEMENT)
    scene.dice(healing=[5]).end_phase()

    assert damaged.wounds == [5]


def test_a_choice_of_results_is_offered_by_their_names_and_may_be_declined(scene):
    rite = (
        'Rite = May (start of its turn: each friendly unit within 6": '
        "gains (Rage = Characteristic (+1 A)) this turn | gains (Might = Characteristic (+1 S)) this turn)"
    )
    in_a_row(scene, [squad(rules=[rite]), squad(), squad()], [squad()], [0, 7, -8, 20])
    scene.answer("Rite", "Might")

    at(scene, Timing.START_OF_TURN)

    assert scene.offered("Rite") == ["Rage", "Might", "Do not use Rite"]
    assert [scene.battle.stat(model, Stat.S) for model in range(3)] == [5, 5, 4]


def test_a_charge_may_wound_once_for_each_model_that_reaches_the_enemy(scene):
    impact = 'Impact = At (after charging: an enemy unit within 1": 1 mortal wound on 4+ for each of our models)'
    chargers, enemy = scene.face_off(squad(4, rules=[impact]), tank(), inches=0.5)
    scene.place(chargers, (20, 19.5), (20, 20.6), (18, 20), (16, 20))
    scene.dice(ability=[4, 3])

    scene.run(run_for_unit(scene.battle, chargers.unit, Timing.AFTER_CHARGING))

    assert enemy.wounds == [9]


def test_smoke_is_used_once_instead_of_shooting_and_lasts_until_the_next_shooting_phase(scene):
    rhino, _ = scene.face_off(tank("Smoke launchers"), squad(1, RIFLE), inches=12)
    shoot(scene, "Smoke launchers")
    scene.next_turn()
    shoot(scene, face=3)
    scene.next_turn()
    scene.enter(Phase.PSYCHIC)
    assert list(shown_statuses(rhino.unit).values()) == ["Smoke"]

    scene.enter(Phase.SHOOTING)

    assert [(each.modifier, each.passed) for each in scene.events(events.Rolled, purpose="hit")] == [(-1, 0)]
    assert not rhino.unit.statuses
    assert not own_actions(scene.battle, rhino.unit, Timing.INSTEAD_OF_SHOOTING)


@pytest.mark.parametrize(("die", "dice", "wounds"), [(5, [], [[10], [10], [10]]), (6, [1, 6], [[9], [7], [10]])])
def test_an_explosion_wounds_each_unit_in_range_by_its_own_roll(scene, die, dice, wounds):
    _, *others = in_a_row(scene, [tank(EXPLODES), tank()], [tank(), tank()], [0, -3, 7, (20, 27.1)])
    scene.dice(explosion=[die], mortal_wounds=dice)

    scene.run(slay(scene.battle, 0, rule="test"))

    assert [each.wounds for each in others] == wounds


def test_one_explosion_sets_off_another_which_spares_the_first_wreck(scene):
    pieces = in_a_row(scene, [tank(EXPLODES)], [tank('Explodes (4+, 2D6", 2)', W=1), tank()], [0, 6, 16])
    scene.dice(explosion=[6, 4], mortal_wounds=[1], range=[4, 5])

    scene.run(slay(scene.battle, 0, rule="test"))

    assert [each.wounds for each in pieces] == [[0], [0], [8]]


@pytest.mark.rule("wh40k8.core.sequencing")
@pytest.mark.parametrize(("first", "left"), [("Bite", 0), ("Mend", 1)])
def test_the_player_whose_turn_it_is_orders_what_happens_at_once(scene, first, left):
    bite = tank('Bite = At (start of each turn: an enemy unit within 6": 1 mortal wound)')
    _, victim = scene.face_off(bite, tank("Mend = At (start of each turn: itself: regains 1 wound)", W=2), inches=3)
    hurt(scene, 1, 1)
    scene.next_turn()
    scene.answer("Sequencing", first)

    at(scene, Timing.START_OF_TURN)

    assert (scene.asked[0].player, victim.wounds) == (1, [left])


@pytest.mark.rule("wh40k8.core.sequencing")
def test_outside_a_turn_the_order_is_for_the_winner_of_a_roll_off(scene):
    omen = "Omen = At (start of each round: itself: gains (Fights first) this turn)"
    scene.face_off(tank(omen), tank(omen), inches=12)
    scene.dice(roll_off=[2, 5])

    at(scene, Timing.START_OF_ROUND)

    assert [(each.rule, each.player) for each in scene.asked] == [("Sequencing", 1)]
