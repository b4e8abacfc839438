import pytest

from tests.rulesets.wh40k8.psychic.coven import in_a_row
from tests.rulesets.wh40k8.shooting.gallery import Loaded, fired
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.answers import Picked
from wartable.engine.marks import shown_statuses
from wartable.rulesets.wh40k8.routines import run_for_every_unit
from wartable.rulesets.wh40k8.terms import ADVANCED, Act, Phase, Timing
from wartable.rulesets.wh40k8.transports.terms import Carriage

LASGUN = gun("Rapid Fire 1", s=3, name="Lasgun")
GUARD = "INFANTRY", "ASTRA MILITARUM"
OFFICER = squad(rules=["Voice of Command = Orders (2)"])


def platoon(scene, weapon=LASGUN, inches=10):
    """An officer with one squad within his range and one beyond it. Every die shows 1."""
    troops = squad(2, weapon, keywords=GUARD)
    _, ours, _, enemy = in_a_row(scene, [OFFICER, troops, squad(keywords=GUARD)], [squad()], [-7, 0, -14.1, 1 + inches])
    scene.battle.script = Loaded(1)
    return ours, enemy


def best(decision):
    gains = [option.forecast().gain if option.forecast else 0 for option in decision.options]
    return Picked((gains.index(max(gains)),))


def test_ranks_fire_twice_the_shots_and_a_unit_takes_only_one_order(scene):
    platoon(scene)

    scene.answer("Voice of Command", "First Rank").play(Phase.SHOOTING)

    assert fired(scene) == {("Lasgun", "Squad"): 8}
    assert [each.rule for each in scene.asked].count("Voice of Command") == 1


def test_a_unit_that_is_told_to_move_advances_and_neither_shoots_nor_charges(scene):
    ours, _ = platoon(scene)
    scene.answer("Voice of Command", "Move!", lambda move: move.toward((20, 40)))

    scene.play(Phase.SHOOTING)

    assert ours.positions[1].y == pytest.approx(21.5 + 6 + 1, abs=0.1)
    assert not fired(scene)
    assert scene.battle.forbids(ours.unit, Act.CHARGE)


def test_only_an_engaged_unit_fixes_bayonets_and_it_fights_at_once(scene):
    platoon(scene, inches=0.5)

    scene.answer("Voice of Command", "Fix Bayonets").play(Phase.SHOOTING)

    assert fired(scene) == {("Close combat weapon", "Squad"): 2}
    assert "Move! Move! Move!" not in scene.offered("Voice of Command")


@pytest.mark.parametrize(
    ("weapon", "inches", "has_advanced", "order"),
    [
        (LASGUN, 10, False, "First Rank"),
        (LASGUN, 10, True, "Forwards"),
        (LASGUN, 30, False, "Move!"),
        (gun("Heavy 1", inches=48), 30, False, "Take Aim"),
    ],
)
def test_the_forecasts_favour_the_order_that_suits_the_unit(scene, weapon, inches, has_advanced, order):
    ours, _ = platoon(scene, weapon, inches)
    if has_advanced:
        scene.battle.give(ours.unit, ADVANCED)
    scene.enter(Phase.SHOOTING)

    scene.answer("Voice of Command", best).run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))

    assert any(status.startswith(order) for status in shown_statuses(ours.unit).values())


def test_the_master_of_war_declares_once_for_the_whole_army(scene):
    commander = squad(keywords=["T'AU EMPIRE"], rules=["Master of War"])
    first, second, _ = in_a_row(scene, [commander, commander], [squad()], [0, 10, 30])

    scene.answer("Master of War", "Kauyon").run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))

    assert (scene.battle.forbids(first.unit, Act.MOVE), second.unit.statuses) == ("Kauyon", {})


def test_kauyon_binds_only_the_units_of_the_sept_that_are_picked(scene):
    kin, stranger = squad(keywords=["FEN"]), squad()
    commander = squad(keywords=["FEN"], rules=["Master of War = Master of War ([FEN])"])
    pieces = in_a_row(scene, [commander, kin, stranger], [squad()], [0, 3, -3, 30])
    scene.answer("Master of War", "Kauyon").answer("Choose a Target", lambda pick: Picked((len(pick.options) - 1,)))

    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))

    assert [bool(scene.battle.forbids(each.unit, Act.MOVE)) for each in pieces] == [False, True, False, False]
    assert not scene.battle.forbids(pieces[1].unit, Carriage.TAKE_ON)


def give_orders(scene):
    scene.enter(Phase.SHOOTING)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))


@pytest.mark.parametrize(
    ("relay", "far", "rules", "is_ordered"),
    [
        (-4, 19, ["Vox-caster"], True),
        (-4.1, 19, ["Vox-caster"], False),
        (-4, 19.1, ["Vox-caster"], False),
        (-4, 19, [], False),
    ],
)
def test_an_order_goes_by_vox_from_one_caster_to_another(scene, relay, far, rules, is_ordered):
    ours = [OFFICER, squad(rules=["Vox-caster"]), squad(keywords=GUARD, rules=rules)]
    *_, troops, _ = in_a_row(scene, ours, [squad()], [0, relay, far, 40])

    give_orders(scene)

    assert bool(troops.unit.statuses) == is_ordered


@pytest.mark.parametrize(("face", "orders"), [(3, 0), (4, 1)])
def test_raw_recruits_may_waste_an_order_and_take_no_other_from_any_ability(scene, face, orders):
    officer = squad(rules=["Voice of Command", "Senior Officer = Orders (1)"])
    _, recruits, _ = in_a_row(
        scene, [officer, squad(keywords=GUARD, rules=["Obeys orders on (4+)"])], [squad()], [0, 3, 30]
    )
    scene.dice(ability=[face])

    give_orders(scene)

    assert len(recruits.unit.statuses) == orders
