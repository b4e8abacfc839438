from dataclasses import replace

import pytest

from tests.rulesets.hh3.troops import squad, vehicle
from wartable.engine.attachments import attached_to
from wartable.engine.events import Destroyed
from wartable.rulesets.hh3.casualties import remove
from wartable.rulesets.hh3.checks import nerve
from wartable.rulesets.hh3.movement.company import RULE, enlist, may_join, why_not_joined
from wartable.rulesets.hh3.movement.move_sub_phase import HOW
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import PINNED, STUNNED, SUPPRESSED, Phase
from wartable.rulesets.hh3.transports.terms import ALIGHTED

HERO = squad(kind="Infantry (Command)", name="Hero")


def side_by_side(scene, hero=HERO, host=None, inches=2):
    host, hero, _ = scene.muster([host or squad(2), hero], [squad()])
    scene.line_up(host, 20)
    scene.place(hero, (21 + inches, 20))
    return host, hero


@pytest.mark.rule("hh3.core.joining-and-leaving", "hh3.unit-type.specialist", "hh3.unit-type.paragon")
@pytest.mark.parametrize(
    ("kind", "host", "joins"),
    [
        ("Infantry (Specialist)", squad(), True),
        ("Infantry (Command)", squad(), True),
        ("Paragon", squad(), True),
        ("Infantry (Specialist)", squad(kind="Paragon"), True),
        ("Infantry (Champion)", squad(), False),
        ("Cavalry (Command)", squad(), False),
        ("Infantry (Command)", vehicle(), False),
    ],
)
def test_who_may_join_whom(scene, kind, host, joins):
    hero, host, _ = scene.muster([squad(kind=kind), host], [squad()])
    assert may_join(scene.battle, hero.unit, host.unit) is joins


def test_loyalists_and_traitors_never_mix(scene):
    host, hero = side_by_side(scene, squad(kind="Paragon", traits=["Traitor"]), squad(traits=["Loyalist"]))
    assert "never mix" in why_not_joined(scene.battle, hero.unit, host.unit)


@pytest.mark.rule("hh3.core.joining-and-leaving")
@pytest.mark.parametrize(("inches", "size"), [(2, 3), (2.1, 2)])
def test_a_model_joins_a_unit_that_it_ends_the_sub_phase_in_coherency_with(scene, inches, size):
    host, _ = side_by_side(scene, inches=inches)
    scene.play(Phase.MOVEMENT)
    assert len(host) == size


def test_it_need_not(scene):
    host, _ = side_by_side(scene)
    scene.answer(RULE, "Stay alone").play(Phase.MOVEMENT)
    assert len(host) == 2


@pytest.mark.rule("hh3.core.joining-and-leaving")
def test_nobody_joins_a_unit_that_cannot_move_or_has_just_disembarked(scene):
    host, _ = side_by_side(scene)
    scene.battle.give(host.unit, PINNED)
    scene.play(Phase.MOVEMENT)
    scene.battle.lift(host.unit, PINNED)
    scene.battle.note(host.unit, ALIGHTED)
    scene.play(Phase.MOVEMENT)
    assert len(host) == 2


@pytest.mark.rule("hh3.core.joining-and-leaving")
def test_statuses_spread_both_ways_and_mixed_factions_lose_nerve(scene):
    host, hero = side_by_side(scene, replace(HERO, faction="Mechanicum"), replace(squad(2), faction="Iron Hands"))
    scene.battle.give(hero.unit, STUNNED)
    scene.battle.give(host.unit, SUPPRESSED)
    enlist(scene.battle, hero.unit, host.unit)
    assert host.has(STUNNED)
    assert host.has(SUPPRESSED)
    assert [nerve(scene.battle, host.unit, stat).value for stat in (Stat.LD, Stat.CL, Stat.WP)] == [6, 6, 7]
    remove(scene.battle, host.unit, hero.models, rule="")
    assert nerve(scene.battle, host.unit, Stat.LD).value == 7


@pytest.mark.rule("hh3.core.joining-and-leaving")
@pytest.mark.parametrize(("x", "stays_out"), [(28, True), (22, False)])
def test_a_leaver_moves_first_keeps_its_statuses_and_must_get_clear(scene, x, stays_out):
    host, hero = side_by_side(scene)
    enlist(scene.battle, hero.unit, host.unit)
    scene.battle.give(host.unit, STUNNED)
    scene.answer(HOW, "Hero leaves").answer("Movement", lambda _: scene.steps(hero, [[(x, 20)]]))
    scene.play(Phase.MOVEMENT)
    assert [each.unit for each in scene.asked if each.rule == "Movement"] == [hero.id, host.id]
    assert (not attached_to(scene.battle, host.unit)) is stays_out is hero.has(STUNNED)


@pytest.mark.rule("hh3.core.joining-and-leaving")
def test_a_unit_is_dead_when_its_own_models_are(scene):
    host, hero = side_by_side(scene)
    enlist(scene.battle, hero.unit, host.unit)
    remove(scene.battle, host.unit, host.models, rule="")
    scene.end_phase()
    assert [event.unit for event in scene.events(Destroyed)] == [host.id]
    assert len(hero) == 1
