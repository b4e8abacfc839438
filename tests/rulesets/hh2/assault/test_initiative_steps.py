import pytest

from tests.rulesets.hh2.manoeuvres import (
    blows,
    crater,
    lock,
    melee,
    refused,
    was_asked,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.engine.answers import Arranged
from wartable.rulesets.hh2.terms import LOCKED


def with_a_straggler(scene, troops, x, enemy):
    """A unit whose first model is locked with an enemy to its east, and whose second stands further west."""
    unit, foe = scene.muster([troops], [enemy])
    scene.place(unit, (20, 20), (x, 21.5))
    scene.line_up(foe, 21)
    lock(scene, unit, foe)
    return unit, foe


@pytest.mark.rule("hh2.assault.initiative-steps")
def test_a_model_slain_before_its_step_does_not_strike(scene):
    slow, quick = melee(scene, squad(I=4), squad(I=5))

    scene.dice(hit=[4], wound=[4], save=[1]).fight()

    assert (blows(scene), len(slow)) == ([(quick.id, 5, 1)], 0)


@pytest.mark.rule("hh2.assault.initiative-steps")
def test_equal_initiatives_strike_simultaneously(scene):
    first, second = melee(scene, squad(), squad())

    scene.dice(hit=[4, 4], wound=[4, 4], save=[1, 1]).fight()

    assert (len(first), len(second)) == (0, 0)
    told = [type(each) for each in scene.events((events.WeaponUsed, events.Slain))]
    assert told == [events.WeaponUsed] * 2 + [events.Slain] * 2


@pytest.mark.rule("hh2.assault.initiative-steps")
def test_each_model_of_a_unit_strikes_at_its_own_step(scene):
    unit, enemy = melee(scene, squad(I=2) + squad(I=10), squad(2))

    scene.dice(hit=[1] * 4).fight()

    assert blows(scene) == [(unit.id, 10, 1), (enemy.id, 4, 2), (unit.id, 2, 1)]


@pytest.mark.rule("hh2.assault.pile-in-moves")
def test_a_model_piles_in_three_inches_at_its_own_step_unslowed_by_terrain(scene):
    unit, enemy = scene.muster([squad(I=5) + squad(I=3)], [squad(2)], terrain=[crater(10, 10, 30, 30)])
    scene.place(unit, (20, 20), (17, 21.5))
    scene.place(enemy, (21, 20), (21, 21.5))
    lock(scene, unit, enemy)
    scene.answer("Pile-in", Arranged(()))

    scene.dice(hit=[1] * 4).fight()

    told = [(type(each), each.unit) for each in scene.events((events.Moved, events.WeaponUsed))]
    assert told[-3:] == [(events.WeaponUsed, enemy.id), (events.Moved, unit.id), (events.WeaponUsed, unit.id)]
    assert xs(unit) == [20, 20]


@pytest.mark.rule("hh2.assault.pile-in-moves")
def test_a_pile_in_is_no_longer_than_three_inches(scene):
    unit, _ = with_a_straggler(scene, squad(2), 16.9, squad(2))
    scene.answer("Pile-in", scene.steps(unit, [None, [(20, 21.5)]]))

    with refused("Pile-in"):
        scene.fight()


@pytest.mark.rule("hh2.assault.pile-in-moves")
def test_a_model_that_piles_in_gets_as_near_as_it_can(scene):
    unit, _ = with_a_straggler(scene, squad(2), 18, squad(2))
    scene.answer("Pile-in", scene.steps(unit, [None, [(19, 21.5)]]))

    with refused("Pile-in"):
        scene.fight()


@pytest.mark.rule("hh2.assault.pile-in-moves")
def test_a_model_in_base_contact_may_not_pile_in(scene):
    unit, _ = with_a_straggler(scene, squad(2), 18, squad(2))
    scene.answer("Pile-in", scene.steps(unit, [[(19, 20)], None]))

    with refused("Pile-in"):
        scene.fight()


@pytest.mark.rule("hh2.assault.pile-in-moves")
def test_the_active_player_piles_in_first(scene):
    unit, enemy = with_a_straggler(scene, squad(2), 18, squad(2))
    scene.next_turn()

    scene.dice(hit=[1] * 4).fight()

    assert [moved.unit for moved in scene.events(events.Moved)] == [enemy.id, unit.id]


@pytest.mark.rule("hh2.assault.pile-in-moves")
def test_a_pile_in_touches_no_unit_outside_the_combat(scene):
    unit, enemy, onlooker = scene.muster([squad(2)], [squad(), squad()])
    scene.place(unit, (20, 20), (19, 22))
    scene.place(enemy, (21, 20))
    scene.place(onlooker, (21, 22))
    lock(scene, unit, enemy)
    scene.answer("Pile-in", scene.steps(unit, [None, [(20, 21.1), (21, 21)]]))

    with refused("Models in the Way"):
        scene.fight()


@pytest.mark.rule("hh2.assault.determine-who-can-fight", "hh2.assault.pile-in-moves")
def test_only_models_in_contact_or_in_coherency_with_one_that_is_may_fight(scene):
    unit, enemy = scene.muster([squad(3)], [squad(A=0)])
    scene.place(unit, (20, 20), (17, 20), (15.5, 20))
    scene.place(enemy, (21, 20))
    lock(scene, unit, enemy)

    scene.answer("Pile-in", Arranged(())).dice(hit=[1, 1]).fight()

    assert [each.models for each in scene.events(events.WeaponUsed)] == [tuple(unit.models[:2])]


@pytest.mark.rule("hh2.assault.end-of-combat-pile-in")
def test_at_the_end_of_a_combat_a_model_that_hung_back_must_pile_in(scene):
    with_a_straggler(scene, squad(2), 18, squad())
    scene.answer("Pile-in", Arranged(()), Arranged(())).dice(hit=[1] * 3)

    with refused("Pile-in"):
        scene.fight()


@pytest.mark.rule("hh2.assault.end-of-combat-pile-in", "hh2.assault.consolidation")
@pytest.mark.parametrize(("apart", "locked"), [(5.5, True), (6.5, False)])
def test_both_sides_close_the_gap_left_by_casualties_if_together_they_can(scene, apart, locked):
    unit, enemy = scene.muster([squad(I=3)], [squad(2, A=0, Sv="-", rules=["Fearless"])])
    scene.place(unit, (20, 20))
    scene.place(enemy, (21, 20), (21 + apart, 20))
    lock(scene, unit, enemy)

    scene.answer("Pile-in", Arranged(())).dice(hit=[6], wound=[6]).fight()

    assert [moved.unit for moved in scene.events(events.Moved)] == [unit.id, enemy.id] * locked
    assert (unit.has(LOCKED), enemy.has(LOCKED), was_asked(scene, "Consolidation")) == (locked, locked, not locked)
