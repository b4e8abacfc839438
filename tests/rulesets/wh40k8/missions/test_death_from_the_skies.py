from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.missions.staging import destroy, end_battle, join
from tests.rulesets.wh40k8.troops import gun, squad
from wartable import load_army, new_game, set_up
from wartable.engine.answers import Pointed
from wartable.engine.decisions import PlacePoint
from wartable.engine.events import Declared, PhaseBegan, WeaponUsed
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.sides import name_the_attacker
from wartable.rulesets.wh40k8.missions.skies.airspace import RETURN
from wartable.rulesets.wh40k8.missions.skies.ground_objectives import IS_A_TARGET
from wartable.rulesets.wh40k8.movement.phase import move_unit
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.phase import shoot
from wartable.rulesets.wh40k8.shooting.refusals import why_not_shoot
from wartable.table.terrain import Table
from wartable.table.zones import Edge

CANNON = gun("Assault 1", name="Cannon")


def flyer(*weapons, **changes):
    traits = {"keywords": ("VEHICLE", "FLY"), "role": "Flyer", "M": (20, 30), "W": 6, "BS": 5, "rules": ("Supersonic",)}
    return squad(1, *weapons, **traits | changes)


def sky(scene, first, second, **options):
    """Each side is its units, each with (x, y, z, facing)."""
    pieces = join(
        scene, "tactical-strike", *([(it, None) for it, _ in side] for side in (first, second)), (), **options
    )
    for piece, (_, at) in zip(pieces, [*first, *second], strict=True):
        scene.place(piece, at)
    name_the_attacker(scene.battle, 0)
    return pieces


def end_movement(scene, **dice):
    scene.dice(**dice)
    scene.enter("movement")
    scene.end_phase()


@pytest.mark.rule("wh40k8.death-from-the-skies.dogfight-phase")
@pytest.mark.parametrize(("facing", "least"), [(0, 3), (180, 4), (90, 5), (44, 3), (46, 5), (134, 5), (136, 4)])
def test_the_targets_arc_adds_to_hit_rolls(scene, facing, least):
    _, theirs = sky(scene, [(flyer(gun("Assault 2")), (20, 20, 0, 0))], [(flyer(), (30, 20, 0, facing))])
    end_movement(scene, hit=[least, least - 1], wound=[6], save=[1])
    assert theirs.wounds == [5]
    assert [event.phase for event in scene.events(PhaseBegan)][-2:] == ["movement", "dogfight"]


@pytest.mark.rule("wh40k8.death-from-the-skies.dogfight-phase")
@pytest.mark.parametrize(
    ("facing", "fired"), [(0, {"Cannon", "Dorsal"}), (90, {"Dorsal"}), (180, {"Dorsal", "Tail gun"})]
)
def test_only_weapons_in_arc_fire_and_never_bombs(scene, facing, fired):
    guns = [gun("Assault 1", name=name) for name in ("Cannon", "Tail gun", "Void bomb")]
    ours = flyer(*guns, gun("Assault 1", "Turret-mounted", name="Dorsal"))
    sky(scene, [(ours, (20, 20, 0, facing))], [(flyer(), (30, 20))])
    end_movement(scene, hit=[1] * len(fired))
    assert {event.weapon for event in scene.events(WeaponUsed)} == fired


@pytest.mark.rule("wh40k8.death-from-the-skies.dogfight-phase")
def test_players_alternate_and_flyers_then_shoot_only_at_the_ground(scene):
    first = [(flyer(CANNON), (20, 20, 0, 0)), (flyer(CANNON), (20, 23, 0, 0)), (squad(1, CANNON), (20, 26))]
    one, two, troops, theirs, below = sky(scene, first, [(flyer(CANNON), (30, 20, 0, 180)), (squad(), (30, 26))])
    end_movement(scene, hit=[1, 1, 1])
    assert [event.unit for event in scene.events(Declared)] == [one.id, theirs.id, two.id]
    scene.enter("shooting")
    assert why_not_shoot(scene.battle, one.id, theirs.id).rule == "Dogfight"
    assert not why_not_shoot(scene.battle, one.id, below.id)
    assert not why_not_shoot(scene.battle, troops.id, theirs.id)


@pytest.mark.rule("wh40k8.stratagem.death-from-the-skies-evasive-manoeuvres")
def test_evading_rerolls_saves_and_spoils_the_aim(scene):
    sides = [(flyer(CANNON), (20, 20, 0, 0))], [(flyer(CANNON), (30, 20, 0, 180))]
    ours, theirs = sky(scene, *sides, command_points=(0, 1))
    scene.answer("Evasive Manoeuvres", "1 CP")
    end_movement(scene, hit=[6, 4], wound=[6], save=[1, 6])
    assert ours.wounds == theirs.wounds == [6]


@pytest.mark.rule("wh40k8.stratagem.death-from-the-skies-evasive-manoeuvres")
def test_evading_costs_only_one_from_the_hit_roll(scene):
    sides = [(flyer(CANNON), (20, 20, 0, 0))], [(flyer(CANNON), (30, 20, 0, 180))]
    ours, _ = sky(scene, *sides, command_points=(0, 1))
    scene.answer("Evasive Manoeuvres", "1 CP")
    end_movement(scene, hit=[1, 5], wound=[6], save=[1])
    assert ours.wounds == [5]


def fly_off(scene, ours=None, **options):
    ours, _ = sky(scene, [(ours or flyer(), (66, 8, 0, 315))], [(squad(), (40, 20))], **options)
    scene.enter("movement")
    return ours


def leave(scene, ours):
    """It has no room to fly, and so no choice."""
    scene.run(move_unit(scene.battle, ours.unit))
    scene.end_phase()


@pytest.mark.rule("wh40k8.death-from-the-skies.leaving-combat-airspace")
def test_a_flyer_leaves_and_returns_by_an_edge_on_a_three(scene):
    ours = fly_off(scene)
    leave(scene, ours)
    end_movement(scene, **{"return": [2]})
    assert not scene.battle.on_table(ours.unit)
    end_movement(scene, **{"return": [3]})
    (at,) = ours.positions
    assert min(edge.distance(scene.battle.table, at.point) for edge in Edge) <= 6.51
    assert scene.battle.has_moved(ours.models[0])


@pytest.mark.rule("wh40k8.death-from-the-skies.leaving-combat-airspace")
def test_one_that_is_away_at_the_end_is_destroyed(scene):
    ours = fly_off(scene)
    leave(scene, ours)
    end_battle(scene)
    assert not len(ours)


@pytest.mark.rule("wh40k8.stratagem.death-from-the-skies-refuel-rearm-repair")
@pytest.mark.parametrize(("paid", "guns", "wounds"), [(1, 0, 2), (2, 1, 2), (3, 1, 4)])
def test_each_command_point_buys_another_service(scene, paid, guns, wounds):
    ours = fly_off(scene, flyer(gun("Assault 1", "One use")), command_points=(paid, 0))
    armoury = Armoury(scene.battle, ours.unit)
    armoury.spend(next(armoury.guns()))
    scene.battle.wound(scene.battle.models[0], 4, rule="Scene")
    scene.answer("Refuel, Rearm, Repair", f"{paid} CP").dice(repair=[4] * (paid == 3))
    leave(scene, ours)
    end_movement(scene)
    assert scene.battle.on_table(ours.unit)
    assert not scene.offered(RETURN)
    assert (len(list(armoury.guns())), ours.wounds) == (guns, [wounds])


@pytest.mark.rule("wh40k8.death-from-the-skies.leaving-combat-airspace")
@pytest.mark.parametrize(
    ("role", "move", "may"), [("Flyer", 25, True), ("Flyer", 21, False), ("Fast Attack", 25, False)]
)
def test_only_a_flyer_that_can_reach_an_edge_may_choose_to_leave(scene, role, move, may):
    ours, _ = sky(scene, [(flyer(role=role, M=(10, move)), (20, 24, 0, 0))], [(squad(), (40, 20))])
    scene.enter("movement")
    scene.run(move_unit(scene.battle, ours.unit))
    assert ("Leave combat airspace" in scene.offered("Moving")) == may


def raid(scene, ours, keyword="GROUND OBJECTIVE"):
    targets = [(squad(keywords=(keyword,), W=3), (30, 10 + 6 * nth)) for nth in range(5)]
    ours, _, *targets = sky(scene, [(ours, (20, 10))], [(squad(), (70, 46)), *targets])
    for target in targets:
        scene.battle.note(target.unit, IS_A_TARGET)
    scene.run(mission_of(scene.battle).before_round(scene.battle))
    return ours, targets


@pytest.mark.rule("wh40k8.mission.tactical-strike")
@pytest.mark.parametrize("keyword", ["GROUND OBJECTIVE", "BUILDING"])
def test_the_attackers_flyers_add_one_to_hit_and_wound_an_objective(scene, keyword):
    ours, targets = raid(scene, flyer(CANNON), keyword)
    scene.enter("shooting")
    scene.dice(hit=[4], wound=[3], save=[1])
    scene.run(shoot(scene.battle, ours.unit))
    assert targets[0].wounds == [2]


@pytest.mark.rule("wh40k8.mission.tactical-strike")
@pytest.mark.parametrize(
    ("count", "power", "result"),
    [
        (4, 16, ((0,), "major victory")),
        (3, 15, ((), "draw")),
        (3, 16, ((1,), "minor victory")),
        (2, 15, ((1,), "major victory")),
    ],
)
def test_the_result_goes_by_the_objectives_destroyed(scene, count, power, result):
    _, targets = raid(scene, replace(flyer(), power=power))
    destroy(scene, *targets[:count])
    outcome = end_battle(scene)
    assert (outcome.winners, outcome.verdict) == result


@pytest.mark.rule("wh40k8.mission.tactical-strike")
def test_a_marker_on_a_fortification_takes_the_place_of_an_underground_objective():
    armies = [load_army(name) for name in ("space-marines-air-wing", "death-guard-air-wing")]
    game = new_game(set_up(armies, mission="tactical-strike", seed=1))
    while game.decision.player == 1:
        game.answer(game.decision.suggest())

    battle = game.battle
    marked = [battle.name(unit).rstrip(" 12345") for unit in battle.units if IS_A_TARGET.on(unit)]
    buried = [unit for unit in battle.units_of(1) if battle.has(unit, "GROUND OBJECTIVE")]
    assert (marked, len(buried)) == (["Bunker"] * 3 + ["Ground Objective"] * 2, 2)


@pytest.mark.rule("wh40k8.mission.tactical-strike")
def test_ground_objectives_are_at_least_six_inches_apart():
    armies = [load_army(name) for name in ("space-marines-2000", "death-guard-1000")]
    game = new_game(set_up(armies, mission="tactical-strike", seed=1, table=Table()))
    while not isinstance(game.decision, PlacePoint):
        game.answer(game.decision.suggest())
    game.answer(Pointed((70, 20)))

    assert not game.decision.faults(Pointed((70, 26)))
    assert game.decision.faults(Pointed((70, 25.9)))
