import pytest

from tests.rulesets.hh2.firing_range import RIFLE, fired, house_rule, may_charge, may_target, needed, unarmoured
from tests.rulesets.hh2.tank_range import Ones, fired_at
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad, vehicle
from wartable.effects.vocabulary import Trigger
from wartable.engine.decisions import Option
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.reactions.allotment import offer_reaction
from wartable.rulesets.hh2.reactions.shot_at import shooting_reaction
from wartable.rulesets.hh2.routines import action
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.shooting.terms import FiringTiming
from wartable.rulesets.hh2.terms import Act, Phase, Timing

PRIMARY = gun("Rapid Fire", name="Bolter (Primary)")
SECONDARY = gun("Assault 1, One Shot", s=8, name="Meltagun (Secondary)")
PRAYED = Note("has prayed", Lasts.TURN)


@action("pray")
def pray(battle, unit):
    return [(Option("Pray"), lambda: battle.note(unit, PRAYED))]


@before_firing("jam")
def jam(_battle, _model, _weapon):
    yield from ()
    return False


def volley(scene, firers, inches=10):
    firer, target = scene.face_off(firers, unarmoured(), inches=inches)
    scene.battle.script = Ones()
    scene.shoot(firer, target)
    return firer, target


@pytest.mark.rule("hh2.special.one-use")
@pytest.mark.parametrize(
    ("kind", "again"), [("Assault 1", True), ("Assault 1, One Shot", False), ("Assault 1, One Use", False)]
)
def test_a_one_shot_weapon_fires_once_in_a_battle(scene, kind, again):
    firer, target = volley(scene, squad(1, gun(kind)))
    scene.next_turn()
    scene.next_turn()

    assert may_target(scene, firer, target) == again


@pytest.mark.parametrize(("rules", "count"), [([], 1), (["Combi-weapon"], 2)])
def test_both_parts_of_a_combi_weapon_fire_as_one_weapon(scene, rules, count):
    volley(scene, squad(1, PRIMARY, SECONDARY, BOLT_PISTOL, rules=rules))

    assert len(fired(scene)) == count
    assert "Bolt pistol" not in dict(fired(scene))


@pytest.mark.rule("hh2.special.split-fire")
def test_one_model_splits_its_fire_and_goes_first(scene):
    firers, first, second = scene.muster([squad(2, RIFLE) + squad(1, RIFLE, rules=["Split Fire"])], [unarmoured()] * 2)
    scene.line_up(firers, 20)
    scene.place(first, (30, 20))
    scene.place(second, (30, 30))
    scene.dice(hit=[1] * 3).answer("Split Fire", "fires at")

    scene.shoot(firers, first)

    assert fired_at(scene) == [("Rifle", second.id), ("Rifle", first.id)]
    assert fired(scene) == [("Rifle", 1), ("Rifle", 2)]


@pytest.mark.rule("hh2.special.slow-and-purposeful")
def test_the_slow_and_purposeful_fire_on_the_move_and_hold_their_unit_back(scene):
    heavy = gun("Heavy 1")
    firers, target = scene.face_off(squad(1, heavy, rules=["Slow and Purposeful"]) + squad(), unarmoured(), inches=10)
    scene.move(firers, by=(-1, 0), reaction="Do not")
    scene.dice(hit=[1]).shoot(firers, target)

    assert (needed(scene, "hit"), may_charge(scene, firers, target)) == ([3], True)
    assert {scene.battle.forbids(firers.models[1], act) for act in (Act.RUN, Act.SWEEP, Act.REACT)} == {
        "Slow and Purposeful"
    }


def test_a_weapon_that_its_preparation_bars_leaves_the_hand_free(scene, monkeypatch):
    rule = house_rule(monkeypatch, "Jams", Trigger(FiringTiming.BEFORE_FIRING, "jam"))

    volley(scene, squad(1, gun(f"Assault 9, {rule}"), RIFLE))

    assert fired(scene) == [("Rifle", 1)]


@pytest.mark.parametrize("embarked", [False, True])
def test_an_unarmed_unit_may_act_instead_of_shooting(scene, monkeypatch, embarked):
    rule = house_rule(
        monkeypatch, f"Devout {'rider' if embarked else 'walker'}", Trigger(Timing.INSTEAD_OF_SHOOTING, "pray")
    )
    priest, tank, _ = scene.muster([squad(rules=[rule]), vehicle()], [squad()])
    scene.place(priest, (10, 10))
    scene.place(tank, (20, 20))
    if embarked:
        scene.battle.withdraw(priest.unit, rule="Embarking", inside=tank.models[0])
    scene.enter(Phase.SHOOTING)

    scene.perform(shoot_with_a_unit())

    assert (scene.offered("Choose a Target"), PRAYED.on(priest.unit)) == (["Pray", "Hold fire"], True)


def test_an_advanced_reaction_can_be_a_shooting_attack(scene):
    mover, sentry = scene.face_off(unarmoured(), squad(1, RIFLE), inches=10)
    scene.enter(Phase.MOVEMENT)
    scene.dice(hit=[3], wound=[6]).answer("Reactions", "Ambush")

    scene.run(
        offer_reaction(
            scene.battle,
            mover.unit,
            [sentry.unit],
            lambda unit: shooting_reaction(scene.battle, unit, mover.unit, "Ambush"),
        )
    )

    assert not len(mover)
