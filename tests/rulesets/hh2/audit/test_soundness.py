"""Honest battles pass the audit, and no damage to a record makes it crash."""

import math
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.engine.sample_record import SAMPLES
from tests.rulesets.forgery import changed, damaged
from tests.rulesets.hh2.audit.forgery import honest, tamper
from tests.rulesets.hh2.audit.legions import LEGIONS, giants_battle, legion_battle, siege_battle
from tests.rulesets.hh2.firing_range import wall
from tests.rulesets.hh2.manoeuvres import PASS
from tests.rulesets.hh2.motor_pool import SPEED, activate, parked
from tests.rulesets.hh2.scene import Scene
from tests.rulesets.hh2.troops import BOLTER, squad, vehicle
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.engine import events
from wartable.engine.record import read_record, write_record
from wartable.errors import BadInputError
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.allowances import Allowances
from wartable.rulesets.hh2.audit.earned_moves import EarnedMoves
from wartable.rulesets.hh2.audit.formation import Formation
from wartable.rulesets.hh2.audit.reactions import Reactions
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import FALLING_BACK, Phase
from wartable.rulesets.registry import new_game, set_up
from wartable.table.battlefield import Battlefield
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain


@pytest.mark.parametrize("bots", [("greedy", "greedy"), ("random", "greedy"), ("random", "random")])
def test_a_battle_between_the_starter_armies_passes(bots):
    setup = set_up(list(starter_armies("hh2").values())[:2], seed=1, played_by=bots)
    game = new_game(setup)

    play_out(game, bots_for(setup))

    assert audit_record(game.record()) == []


@pytest.mark.parametrize("seed", range(len(LEGIONS)))
def test_a_battle_with_transports_characters_and_reserves_passes(seed):
    assert audit_record(legion_battle(seed)) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_with_flyers_and_giants_passes(seed):
    assert audit_record(giants_battle(seed)) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_with_fortifications_and_bombers_passes(seed):
    assert audit_record(siege_battle(seed)) == []


def test_the_audit_does_without_the_referees_table(monkeypatch):
    monkeypatch.delattr(Battlefield, "__init__")

    assert audit_record(read_record(SAMPLES / "version-1.record")) == []


@pytest.mark.parametrize(
    ("kind", "forge", "cause"),
    [
        (events.Wounded, changed(model=999), "speaks of model 999"),
        (events.Moved, changed(unit=-1), "speaks of unit -1"),
        (events.Moved, changed(allowance=math.nan), "a number that no battle has"),
        (events.ZonesDrawn, changed(zones=lambda it: (replace(it.zones[0], outline=()),)), "three corners"),
    ],
)
def test_a_record_that_cannot_be_measured_is_refused(kind, forge, cause):
    with pytest.raises(BadInputError, match=cause):
        tamper(kind, forge)


@pytest.mark.parametrize(("field", "cause"), [("ruleset", "no ruleset 'chess'"), ("mission", "no mission 'chess'")])
def test_a_record_of_an_unknown_game_is_refused(field, cause):
    record = honest("crucible-of-war", 0)

    with pytest.raises(BadInputError, match=cause):
        audit_record(replace(record, setup=replace(record.setup, **{field: "chess"})))


@pytest.mark.parametrize("mission", ["sudden-strike", "strike-and-fade", "with transports"])
def test_random_damage_gives_findings_or_a_refusal(mission, tmp_path):
    path, chance, caught = tmp_path / "battle", random.Random(mission), 0
    write_record(legion_battle(0) if mission == "with transports" else honest(mission, 2), path)
    lines = path.read_text().splitlines()

    for _ in range(200):
        path.write_text(damaged(lines, chance))
        with suppress(BadInputError):
            caught += bool(audit_record(read_record(path)))

    assert caught > 20


def audited(scene, kind):
    """One check that has followed all of a scene, and what it found."""
    witness = HeresyWitness(scene.battle.setup, scene.battle.events[0])
    check, faults = kind(witness), []
    for event in scene.battle.events:
        faults += check.faults(event)
        witness.follow(event)
    return check, faults


def test_a_charger_in_coherency_is_not_to_blame_for_one_that_could_not_keep_up():
    scene = Scene()
    ours, theirs = scene.muster([squad(3)], [squad(1)])
    scene.place(ours, (20, 20), (17.2, 20), (14.4, 20))
    scene.place(theirs, (27, 20))
    scene.battle.tell(events.Declared("charge", ours.id, (theirs.id,), 6))
    into_contact, short_of_it, the_long_way_round = [(26, 20)], [(23.2, 20)], [(14.4, 24.2), (17.4, 20)]
    steps = scene.steps(ours, [into_contact, short_of_it, the_long_way_round]).steps
    check, _ = audited(scene, Formation)

    def faults(steps):
        return [fault.rule for fault in check.faults(events.Moved(ours.id, steps, 10, theirs.id, rule="Charge Move"))]

    assert faults(steps) == []
    assert faults(steps[:2]) == ["Unit Coherency"]


@pytest.mark.parametrize(("bystander", "found"), [((17, 27.9), []), ((14, 30), ["Unit Coherency"])])
def test_a_charger_is_not_to_blame_if_its_way_to_its_own_unit_is_blocked(bystander, found):
    scene = Scene()
    ours, friend, theirs = scene.muster([squad(2), squad(1)], [squad(2)])
    scene.place(ours, (14, 22), (14, 24.5))
    scene.place(friend, bystander)
    scene.place(theirs, (20, 22), (22, 30))
    scene.battle.tell(events.Declared("charge", ours.id, (theirs.id,), 5))
    steps = scene.steps(ours, [[(19, 22)], [(16.5, 29.5)]]).steps
    check, _ = audited(scene, Formation)

    faults = check.faults(events.Moved(ours.id, steps, 10, theirs.id, rule="Charge Move"))

    assert [fault.rule for fault in faults] == found


@pytest.mark.parametrize(("rule", "inches"), [(names.WALK, 10), (names.RAM, 10), (names.FLAT_OUT, 20)])
@pytest.mark.parametrize("excess", [0, 0.1])
def test_a_vehicle_is_held_to_what_debris_leaves_of_its_movement(rule, inches, excess):
    scene, heap = Scene(), Terrain(Kind.DEBRIS, rectangle(19, 10, 21, 20))
    tank = parked(scene, vehicle(kind="Vehicle (Fast)", M=12), terrain=[heap], mission="sector-control")
    scene.enter(Phase.MOVEMENT)
    check, _ = audited(scene, Allowances)

    move = events.Moved(tank.id, scene.steps(tank, [[(20 + inches + excess, 20)]]).steps, 12, rule=rule)

    assert len(list(check.faults(move))) == bool(excess)


@pytest.mark.parametrize(("barricade_at", "found"), [(22, []), (40, ["Unit Coherency"])])
def test_a_charger_that_spends_its_move_on_a_barricade_has_gone_as_far_as_it_may(barricade_at, found):
    scene, barricade = Scene(), wall(barricade_at, height=1, kind=Kind.BARRICADE)
    ours, theirs = scene.muster([squad(2)], [squad()], terrain=[barricade], mission="sector-control")
    scene.place(ours, (24, 20), (21, 20))
    scene.place(theirs, (31, 20))
    scene.battle.tell(events.Declared("charge", ours.id, (theirs.id,), 6))
    steps = scene.steps(ours, [[(30, 20)], [(25, 20)]]).steps
    check, _ = audited(scene, Formation)

    faults = check.faults(events.Moved(ours.id, steps, 6, theirs.id, rule="Charge Move"))

    assert [fault.rule for fault in faults] == found


@pytest.mark.parametrize(("why", "is_sound"), [("Blind Panic", True), ("25% casualties", False)])
def test_blind_panic_does_not_come_between_a_fall_back_move_and_the_reaction_to_it(why, is_sound):
    scene = Scene()
    fleeing, jostled, enemy = scene.muster([squad(), squad()], [squad(1, BOLTER)], mission="sector-control")
    for piece, x in ((fleeing, 20), (jostled, 18), (enemy, 25)):
        scene.place(piece, (x, 20))
    scene.enter(Phase.MOVEMENT)
    scene.battle.tell(events.Moved(fleeing.id, scene.steps(fleeing, [[(19, 22)]]).steps, 6, rule="Fall Back"))
    scene.battle.tell(events.Tested(jostled.id, False, (6, 6), 7, because=(why,), rule="Morale check"))
    scene.battle.tell(events.Moved(jostled.id, scene.steps(jostled, [[(14, 20)]]).steps, 4, rule="Fall Back"))
    scene.battle.tell(events.Reacted(enemy.id, fleeing.id, rule="Suppress"))

    assert (audited(scene, Reactions)[1] == []) == is_sound


def test_death_or_glory_leaves_another_unit_free_to_react_to_the_same_ram():
    scene = Scene()
    tank, rammed, bystanders = scene.muster([vehicle()], [squad(2, BOLTER, rules=["Ever-vigilant"]), squad()])
    scene.place(tank, (20, 20))
    scene.line_up(rammed, 30)
    scene.place(bystanders, (28, 28))
    scene.dice(ram=[1], wound=[1], leadership=PASS).answer(SPEED, "Ram")

    activate(scene.answer("Reactions", "Death or Glory", "Withdraw"), tank)

    assert [reaction.rule for reaction in scene.events(events.Reacted)] == ["Death or Glory", "Withdraw"]
    assert audited(scene, Reactions)[1] == []


@pytest.mark.parametrize(("second", "due"), [([(15, 23), (10.5, 23)], 9), ([(11.1, 20.3), (11.1, 21.5)], 10)])
def test_a_flight_from_combat_may_be_longer_only_if_its_models_would_stop_on_each_other(second, due):
    scene = Scene()
    ours, theirs = scene.muster([squad(2)], [squad()])
    scene.place(ours, (20, 20), (20, 21.5))
    scene.place(theirs, (21, 20))
    scene.battle.tell(events.CombatBegan((ours.id, theirs.id)))
    scene.battle.give(ours.unit, FALLING_BACK)
    scene.battle.tell(events.Rolled("fall back", 0, (5, 4), ours.id, rule="Fall Back"))
    steps = scene.steps(ours, [[(10.5, 20)], second]).steps

    check, _ = audited(scene, EarnedMoves)

    assert check.take(events.Moved(ours.id, steps, 9.5, rule="Fall Back")).inches == due
