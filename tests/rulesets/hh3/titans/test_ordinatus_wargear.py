import pytest

from tests.rulesets.hh3.titans.engines import (
    CANNON,
    CARRIAGE,
    GUN,
    cripple,
    explode,
    ground,
    hull_points,
    stage,
    strike,
)
from tests.rulesets.hh3.troops import gun, ordinatus, squad, together
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.rulesets.hh3.routines import run_for_unit
from wartable.rulesets.hh3.shooting.attack_sub_phase import shoot
from wartable.rulesets.hh3.terms import STUNNED, Phase, Timing
from wartable.rulesets.hh3.titans.emerging import BAY, RULE, marker_of, ways_out
from wartable.rulesets.hh3.titans.stride import may_rush
from wartable.rulesets.hh3.titans.tables import Strike
from wartable.rulesets.hh3.transports.disembarking import disembark, why_not_disembarked
from wartable.rulesets.hh3.transports.holds import embark, may_carry
from wartable.table.terrain import Kind

DRILL = gun('Blast (5")', "Seismic Macro-drill", inches=36, s=0, traits=["Strategic"], name="Drill")
AKTAEUS = ordinatus(DRILL, rules=[BAY], capacity=42)


def loaded(scene, *enemies, **options):
    aktaeus, riders, *others = stage(scene, AKTAEUS, *enemies, friends=[(squad(2), None)], **options)
    embark(scene.battle, riders.unit, 0)
    return aktaeus, riders, *others


def guide(scene, aktaeus, *answers):
    scene.answer(RULE, *answers).end_phase()
    scene.enter(Phase.SHOOTING)
    scene.run(run_for_unit(scene.battle, aktaeus.unit, Timing.START_OF_PHASE))


@pytest.mark.rule("hh3.special.seismic-macro-drill")
def test_a_drill_that_emerges_wounds_those_above_shakes_those_beside_and_clears_its_ground(scene):
    aktaeus, riders, enemy = loaded(scene, (squad(5, W=2), (50, 24)))
    scene.battle.wound(scene.battle.models[enemy.models[0]], 1, rule="Test")
    scene.dice(hit=[3], wound=[2, 1], save=[2], cool=[4, 4]).answer(BAY, "Stay aboard")

    guide(scene, aktaeus, "Fire", Pointed((50, 24)), "Emerge")

    assert (enemy.wounds, enemy.has(STUNNED)) == ([0, 1, 1, 2, 2], True)
    assert scene.battle.field.under_blast((50, 24), 4.9) == []
    assert [option.label for option, _ in ways_out(scene.battle, riders.unit)] == ["Disembark by the macro-drill"]


@pytest.mark.rule("hh3.special.seismic-macro-drill")
def test_a_drill_tunnels_on_in_later_turns_and_its_passengers_come_up_with_it(scene):
    aktaeus, riders, _ = loaded(scene, (squad(), (70, 2)))

    guide(scene.dice(hit=[1], scatter=[1], direction=[90], distance=[4]), aktaeus, "Fire", Pointed((30, 10)), "Tunnel")
    assert marker_of(aktaeus.unit) == (30, 14)
    assert "may not set passengers down" in why_not_disembarked(scene.battle, riders.unit)
    guide(scene, aktaeus, "Tunnel", Pointed((60, 30)))
    guide(scene, aktaeus, "Emerge")

    assert scene.battle.field.gaps_to(((60, 30),), riders.models).max() < 5
    assert not scene.battle.overlays(0)


@pytest.mark.rule("hh3.special.seismic-macro-drill")
def test_a_drill_cannot_emerge_against_impassable_terrain_nor_tunnel_more_than_36_inches(scene):
    aktaeus, *_ = loaded(scene, terrain=[ground(Kind.IMPASSABLE, 32, 8, 36, 12)])
    guide(scene.dice(hit=[3]), aktaeus, "Fire", Pointed((30, 10)))
    assert [each.label for each in scene.battle.overlays(0)] == ["Macro-drill"]

    with pytest.raises(IllegalAnswerError, match='not within 36"'):
        guide(scene, aktaeus, Pointed((67, 10)))


@pytest.mark.parametrize(
    ("troops", "may"),
    [
        (together(squad(3), squad(4, kind="Automata")), True),
        (squad(5, kind="Walker"), False),
        (squad(rules=["Bulky (7)"]), False),
        (squad(kind="Paragon", W=10), False),
    ],
)
def test_who_may_ride_in_the_drill(scene, troops, may):
    _, riders, _ = stage(scene, AKTAEUS, friends=[(troops, None)])

    assert may_carry(scene.battle, 0, riders.unit) is may


def test_passengers_are_hit_and_thrown_out_of_a_drill_that_is_disabled(scene):
    aktaeus, riders, _ = loaded(scene)
    cripple(scene, aktaeus, GUN)

    explode(scene.dice(cool=[1, 1], wound=[1, 2]), aktaeus, GUN)

    assert (len(riders), scene.battle.on_table(riders.unit)) == (1, True)
    assert not scene.battle.passengers(0)


def test_passengers_come_up_where_the_drill_is_if_their_ordinatus_is_lost(scene):
    aktaeus, riders, _ = loaded(scene)
    guide(scene.dice(hit=[3]), aktaeus, "Fire", Pointed((50, 10)), "Tunnel")
    cripple(scene, aktaeus, CARRIAGE)

    strike(scene.dice(critical_damage=[6], cool=[1, 1]), aktaeus, CARRIAGE, Strike(10, 14))

    assert (len(aktaeus), len(riders)) == (0, 2)
    assert scene.battle.field.gaps_to(((50, 10),), riders.models).max() < 5


def test_dispersal_cuts_the_damage_of_the_one_fire_group_that_is_picked(scene):
    lesser = gun(inches=60, s=10, d=2, name="Lesser")
    engine, firers = stage(
        scene, ordinatus(rules=["Dispersal Field"]), (together(squad(1, CANNON), squad(1, lesser)), (50, 24))
    )
    scene.next_turn()
    scene.enter(Phase.SHOOTING)
    scene.answer("Reactions", "Dispersal").dice(hit=[3, 3], penetration=[6, 6])

    scene.run(shoot(scene.battle, firers.unit))

    assert sum(hull_points(engine)) == 26 - 2 - 1


def test_once_the_drill_has_emerged_it_is_the_only_way_out_and_its_marker_goes_with_its_ordinatus(scene):
    aktaeus, riders, _ = loaded(scene)
    guide(scene.dice(hit=[3]).answer(BAY, "Stay aboard"), aktaeus, "Fire", Pointed((50, 10)), "Emerge")
    scene.enter(Phase.MOVEMENT)

    scene.answer("Disembarking", "Stay aboard").run(disembark(scene.battle, riders.unit))
    assert scene.offered("Disembarking") == ["Disembark by the macro-drill", "Stay aboard"]

    cripple(scene, aktaeus, CARRIAGE)
    strike(scene.dice(critical_damage=[6], cool=[1, 1]), aktaeus, CARRIAGE, Strike(10, 14))
    assert not scene.battle.overlays(0)


def test_an_ordinatus_whose_carriage_is_crippled_may_not_rush(scene):
    engine, _ = stage(scene, ordinatus())
    assert may_rush(scene.battle, engine.unit)

    cripple(scene, engine, CARRIAGE)

    assert not may_rush(scene.battle, engine.unit)
