import pytest

from tests.rulesets.wh40k8.attacks.firing import attack
from tests.rulesets.wh40k8.psychic.coven import in_a_row
from tests.rulesets.wh40k8.shooting.gallery import RIFLE, shoot
from tests.rulesets.wh40k8.troops import blade, gun, squad
from wartable.engine import events
from wartable.rulesets.wh40k8.terms import Fact, Phase

TAU = "T'AU EMPIRE"


@pytest.mark.parametrize(
    ("hits", "keyword", "target", "expected"),
    [(1, TAU, "Lit", (0, 1)), (5, TAU, "Lit", (1, 1)), (5, TAU, "Dark", (0, 0)), (5, "ORK", "Lit", (0, 0))],
)
def test_markerlight_hits_do_no_harm_and_help_the_tau_to_shoot_at_that_unit(scene, hits, keyword, target, expected):
    ours = [squad(1, gun("Heavy 5", "Markerlight")), squad(1, RIFLE, keywords=[keyword])]
    spotter, _, lit, _ = in_a_row(scene, ours, [squad(name="Lit"), squad(name="Dark")], [-12, 0, 20, (30, 30)])
    scene.enter(Phase.SHOOTING)
    scene.dice(hit=[6] * hits + [2] * (5 - hits))
    attack(scene, spotter, lit, Fact.SHOOTING)
    scene.battle.withdraw(spotter.unit, rule="test")

    shoot(scene, target, face=1)
    scene.end_phase()

    shot = scene.events(events.Rolled, purpose="hit")[-1]
    assert (shot.modifier, len(shot.rerolls)) == expected
    assert (len(lit), lit.unit.statuses) == (1, {})


@pytest.mark.parametrize(("keyword", "modifier"), [("INFANTRY", -1), ("VEHICLE", 0)])
def test_infantry_that_are_dazzled_hit_worse(scene, keyword, modifier):
    thrower = squad(1, gun("Grenade 1", "Dazzles"))
    ours, theirs = scene.face_off(thrower, squad(1, blade(), keywords=[keyword]), inches=3)
    scene.dice(hit=[6, 1])

    attack(scene, ours, theirs, Fact.SHOOTING)
    attack(scene, theirs, ours, Fact.MELEE)

    assert scene.events(events.Rolled, purpose="hit")[-1].modifier == modifier


@pytest.mark.parametrize(("written", "modifier"), [("Markerlight", -1), ("Markerlight (4)", 0)])
def test_three_counters_steady_a_heavy_weapon_only_by_the_older_table(scene, written, modifier):
    ours = [squad(1, gun("Heavy 3", written)), squad(1, gun("Heavy 1"), keywords=[TAU])]
    spotter, gunner, lit = in_a_row(scene, ours, [squad(name="Lit")], [-12, 0, 20])
    scene.enter(Phase.SHOOTING)
    scene.dice(hit=[6] * 3)
    attack(scene, spotter, lit, Fact.SHOOTING)
    scene.battle.withdraw(spotter.unit, rule="test")
    scene.battle.count_as_moved(gunner.unit.models)

    shoot(scene, "Lit", face=1)

    assert scene.events(events.Rolled, purpose="hit")[-1].modifier == modifier
