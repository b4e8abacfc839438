import pytest
import shapely

from tests.rulesets.hh2.buildings.works import fortification
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.engine.answers import Pointed
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh2.missions.deployment import deploy_in_zone
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import Phase
from wartable.table.measure import centre_of
from wartable.table.terrain import Kind


def dig_in(scene, attackers, *options):
    """A line that runs north and south through (10, 24)."""
    line, ours, theirs = scene.muster([fortification("Defence Line", *options), squad(1, BOLTER)], [attackers])
    scene.answer("Defence Line", Pointed((10, 24))).run(deploy_in_zone(scene.battle, line.unit))
    scene.place(theirs, (30, 25))
    return line, ours, theirs


@pytest.mark.rule("hh2.profile.defence-line")
def test_its_eight_sections_are_barricades_that_touch(scene):
    line, _, _ = dig_in(scene, squad(1))
    sections = scene.battle.table.terrain
    assert [piece.kind for piece in sections] == [Kind.BARRICADE] * 8
    assert shapely.union_all([shapely.Polygon(piece.outline).buffer(0.01) for piece in sections]).geom_type == "Polygon"
    assert not scene.battle.on_table(line.unit)


@pytest.mark.rule("hh2.profile.defence-line", "hh2.fortification.emplacement-mounted")
@pytest.mark.parametrize(("inches", "weapons"), [(1.6, ["Skyreaper battery", "Bolter"]), (4, ["Bolter"])])
def test_a_model_at_the_skyreaper_fires_it(scene, inches, weapons):
    _, ours, _ = dig_in(scene, squad(1), "Skyreaper battery")
    x, y = centre_of(scene.battle.table.terrain[-1].outline)
    scene.place(ours, (x, y + inches))
    scene.dice(hit=[1] * (11 if len(weapons) > 1 else 1)).enter(Phase.SHOOTING)
    scene.answer("Choose a Target", *["with the gun"] * (len(weapons) - 1)).perform(shoot_with_a_unit())
    assert [used.weapon for used in scene.events(WeaponUsed)] == weapons


@pytest.mark.rule("hh2.special.blast-shield")
@pytest.mark.parametrize(("x", "left"), [(9, 1), (15, 0)])
def test_a_blast_rerolls_its_wounds_on_a_model_behind_a_blast_shield(scene, x, left):
    _, ours, theirs = dig_in(scene, squad(1, gun('Heavy 1, Blast (3")', s=8, ap=2), BS=10))
    scene.place(ours, (x, 25))
    scene.next_turn()
    scene.dice(scatter=[1], direction=[1], distance=[1, 1], wound=[6, 1] if left else [6]).shoot(theirs, ours)
    assert len(ours) == left


@pytest.mark.rule("hh2.special.blast-shield")
def test_a_blast_shield_gives_a_cover_save_of_five(scene):
    _, ours, theirs = dig_in(scene, squad(1, gun("Heavy 1", s=8, ap=2)))
    scene.place(ours, (9, 25))
    scene.next_turn()
    scene.dice(hit=[6], wound=[6], save=[5]).shoot(theirs, ours)
    scene.assert_all_used()
    assert len(ours) == 1
