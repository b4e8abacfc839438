import math

import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.mortalis.gallery import ARROW, BYSTANDER, HIT, MISSILE, block, bulkhead, stand
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.engine import events
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.audit.witness import examine
from wartable.rulesets.hh2.audit.lines_of_fire import LinesOfFire
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.mortalis import underworld
from wartable.rulesets.hh2.mortalis.fire_terms import TREMORS
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.bulkheads import opened, wall
from wartable.table.measure import rectangle
from wartable.table.ranges import round_walls
from wartable.table.terrain import Kind, Terrain

SCREEN = wall((30, 14), (30, 26), 0.5)
FLAMER = gun("Assault 1", inches="Template", name="Flamer")
DEBRIS = Terrain(Kind.DEBRIS, rectangle(18, 18, 22, 22))


def rule(*names):
    return pytest.mark.rule(*(f"hh2.zone-mortalis.{name}" for name in names))


def cover(scene, firer, target):
    found = FieldOfFire(scene.battle, firer.unit, target.unit).cover(firer.models)[target.models[0]]
    return found and found.save


@pytest.mark.parametrize(
    ("kind", "save"),
    [
        pytest.param(Kind.MACHINERY, 6, marks=rule("terrain-pieces")),
        pytest.param(Kind.WALL, 5, marks=rule("walls")),
        pytest.param(Kind.DOOR, 5, marks=rule("doors")),
        pytest.param(Kind.BARRICADE, 6, marks=rule("barricades")),
        pytest.param(Kind.DEBRIS, 6, marks=rule("debris")),
        pytest.param(Kind.PROMETHIUM_TANK, 5, marks=rule("promethium-condenser-tanks")),
    ],
)
def test_a_model_that_a_piece_half_hides_has_its_cover_save(scene, kind, save):
    firer, target = stand(scene, squad(), (20, 20), squad(), (31, 20), terrain=[block(kind, 29, 20, 30, 23)])

    assert cover(scene, firer, target) == save


@rule("debris", "hazardous-debris")
@pytest.mark.parametrize("hazardous", [False, True])
def test_a_model_in_debris_has_a_cover_save(scene, hazardous):
    firer, target = stand(scene, squad(), (30, 20), squad(), (20, 20), terrain=[replace(DEBRIS, dangerous=hazardous)])

    assert (cover(scene, firer, target), cover(scene, target, firer)) == (6, None)


@rule("hardened-barricades")
def test_a_short_barricade_in_the_defenders_zone_may_be_hardened_to_give_a_better_save(scene):
    short, long, far = (block(Kind.BARRICADE, x, 17, x + 0.4, y, height=0.8) for x, y in ((9, 23), (3, 24), (40, 23)))
    firer, target = stand(scene, squad(), (20, 20), squad(), (8.4, 20), terrain=[short, long, far])
    sites = underworld.barricade_sites(scene.battle, scene.battle.zone_of(0))

    underworld.harden(scene.battle, 0)

    assert (sites, cover(scene, firer, target)) == ([0], 5)


@rule("hazardous-debris")
@pytest.mark.parametrize(
    ("hazardous", "changes", "hits"),
    [(True, {}, 1), (False, {}, 2), (True, {"rules": ["Night Vision"]}, 2), (True, {"kind": "Primarch"}, 2)],
)
def test_hazardous_debris_spoils_the_aim_of_those_in_it(scene, hazardous, changes, hits):
    terrain = [replace(DEBRIS, dangerous=hazardous)]
    firer, target = stand(scene, squad(1, BOLTER, **changes), (20, 20), BYSTANDER, (28, 20), terrain=terrain)
    scene.dice(hit=[3, 4], wound=[1] * hits)

    scene.shoot(firer, target)

    assert scene.events(events.Rolled, purpose="hit")[0].passed == hits


@rule("walls", "ceilings")
@pytest.mark.parametrize("ceiling", [True, False])
def test_a_low_wall_can_be_seen_over_only_where_there_is_no_ceiling(scene, ceiling):
    scene.ceiling, low = ceiling, block(Kind.WALL, 29, 10, 30, 30, height=0.5)
    firer, _ = stand(scene, squad(1, BOLTER), (24, 20), BYSTANDER, (35, 20), terrain=[low])

    assert bool(targets(scene.battle, firer.unit)) != ceiling


@rule("measuring-ranges")
@pytest.mark.parametrize(("inches", "ceiling", "fires"), [(12, True, False), (13, True, True), (5, False, True)])
def test_under_a_ceiling_a_range_goes_round_a_wall(scene, inches, ceiling, fires):
    scene.ceiling, seeker = ceiling, gun("Heavy 1, Guided Fire", inches=inches)
    firer, target = stand(scene, squad(1, seeker), (27, 20), BYSTANDER, (33, 20), terrain=[SCREEN])

    expected = 2 * math.hypot(2.75, 6) + 0.5 - 1 if ceiling else 5
    assert round_walls(scene.battle.field, firer.models, target.models)[0, 0] == pytest.approx(expected, abs=0.02)
    assert bool(targets(scene.battle, firer.unit)) == fires


@rule("measuring-ranges")
def test_no_unseen_shot_reaches_a_sealed_room(scene):
    seeker = squad(1, gun("Heavy 1, Guided Fire", inches=72))
    firer, _ = stand(scene, seeker, (27, 30), BYSTANDER, (33, 30), terrain=bulkhead())

    assert not targets(scene.battle, firer.unit)


@rule("walls", "doors", "measuring-ranges")
@pytest.mark.parametrize(("is_open", "y", "leadership"), [(True, 20, 6), (False, 20, 7), (True, 23, 7)])
@pytest.mark.parametrize("ceiling", [True, False])
def test_an_aura_needs_a_straight_line_that_passes_no_wall_or_closed_door(scene, ceiling, is_open, y, leadership):
    scene.ceiling, (door, *walls) = ceiling, bulkhead()
    terrain = (opened(door) if is_open else door, *walls)
    _, other = stand(scene, squad(rules=["Fear (1)"]), (28, y), squad(), (32, y), terrain=terrain)

    assert scene.battle.stat(other.models[0], Stat.LD, frozenset({"Morale check"})) == leadership


@rule("barrage")
@pytest.mark.parametrize(("y", "fires"), [(20, False), (40, True)])
def test_a_barrage_fires_only_at_what_it_sees(scene, y, fires):
    mortar = squad(1, gun("Heavy 1, Blast, Barrage", inches=48))
    firer, _ = stand(scene, mortar, (24, y), BYSTANDER, (36, y), terrain=[SCREEN])

    assert bool(targets(scene.battle, firer.unit)) == fires


@rule("barrage")
def test_a_further_shell_of_a_barrage_is_not_put_across_a_wall(scene):
    mortars = squad(2, gun("Heavy 1, Blast, Barrage", inches=48))
    firer, target = scene.muster([mortars], [BYSTANDER], terrain=[SCREEN])
    scene.place(firer, (10, 20), (10, 22))
    scene.place(target, (29, 20))
    scene.dice(scatter=[HIT, HIT]).answer("Multiple Barrages", Pointed((31.5, 20)))

    with pytest.raises(IllegalAnswerError, match="across a wall"):
        scene.shoot(firer, target)


@rule("firestorm-and-shrapnel")
@pytest.mark.parametrize(
    ("arm", "dice", "left"),
    [(MISSILE, {"scatter": [HIT], "save": [1]}, 0), (FLAMER, {"save": [1]}, 0), (gun("Heavy 1"), {"hit": [3]}, 1)],
)
def test_blasts_and_templates_add_one_to_wound(scene, arm, dice, left):
    firer, target = stand(scene, squad(1, arm), (20, 20), BYSTANDER, (26, 20), terrain=())
    scene.dice(wound=[3], **dice)

    scene.shoot(firer, target)

    assert len(target) == left


@rule("firestorm-and-shrapnel")
@pytest.mark.parametrize(("ceiling", "x"), [(True, 29.74), (False, 34)])
def test_a_marker_scatters_over_a_wall_only_where_there_is_no_ceiling(scene, ceiling, x):
    scene.ceiling = ceiling
    firer, target = stand(scene, squad(1, MISSILE), (15, 20), BYSTANDER, (26, 20), terrain=[SCREEN])
    scene.dice(scatter=[ARROW], direction=[360], distance=[6, 6])
    scene.answer("Blast", lambda decision: decision.near((26, 20)))

    scene.shoot(firer, target)

    assert scene.events(events.AreaCovered)[0].centre[0] == pytest.approx(x, abs=0.02)


@rule("firestorm-and-shrapnel")
def test_a_template_does_not_hit_a_model_behind_a_wall(scene):
    firer, target = stand(scene, squad(1, FLAMER), (25, 20), squad(2), (29, 20), (31, 20), terrain=[SCREEN])
    scene.dice(wound=[1])

    scene.shoot(firer, target)

    assert scene.events(events.AreaCovered)[0].models == (target.models[0],)


def test_the_audit_finds_a_shot_and_a_blast_through_a_wall(scene):
    firer, target = stand(scene, squad(1, MISSILE), (25, 20), BYSTANDER, (31, 20), terrain=[SCREEN])
    volley = events.WeaponUsed(firer.id, target.id, MISSILE.name, tuple(firer.models), 1)
    blast = events.AreaCovered(firer.models[0], tuple(target.models), (29, 20), 5)

    witness = HeresyWitness(scene.battle.setup, scene.battle.events[0])

    findings = examine([*scene.battle.events, volley, blast], witness, [LinesOfFire(witness)])

    assert [finding.rule for finding in findings] == ["Line of Sight", "Firestorm & Shrapnel"]


def shell(scene, s=6, **dice):
    cannon = squad(1, gun("Heavy 1, Blast", s=s))
    firer, target = stand(scene, cannon, (20, 20), squad(2, BOLTER, W=3), (30, 20), (30, 22.9), terrain=())
    underworld.unsettle(scene.battle)
    scene.dice(scatter=[HIT], wound=[1], **dice).shoot(firer, target)
    return firer, target


@rule("unstable-environment")
@pytest.mark.parametrize(("s", "dice"), [(6, {"unstable_environment": [2], "leadership": [6, 6]}), (5, {})])
def test_a_blast_of_strength_6_may_bring_the_ceiling_down_and_pin_those_beneath(scene, s, dice):
    _, target = shell(scene, s, **dice)

    assert target.has(PINNED) == bool(dice)


@rule("unstable-environment")
def test_tremors_spoil_the_aim_of_the_models_beneath_until_the_end_of_their_next_turn(scene):
    firer, target = shell(scene, unstable_environment=[3])
    scene.next_turn()
    scene.dice(hit=[3] * 4, wound=[1, 1]).shoot(target, firer)
    scene.next_turn()

    assert sorted(roll.passed for roll in scene.events(events.Rolled, purpose="hit")) == [0, 2]
    assert not TREMORS.on(scene.battle.models[target.models[0]])


@rule("unstable-environment")
@pytest.mark.parametrize(("face", "left"), [(1, 1), (2, 2)])
def test_a_model_that_moves_in_a_maw_pit_is_lost_on_a_one(scene, face, left):
    _, target = shell(scene, unstable_environment=[5])
    scene.next_turn()

    scene.dice(maw_pit=[face]).move(target, by=(3, 0))

    assert len(target) == left
