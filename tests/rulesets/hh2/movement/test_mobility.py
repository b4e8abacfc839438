import pytest

from tests.rulesets.hh2.manoeuvres import alone, charge_distances, chasm, crater, gap, minefield, refused, why_not, xs
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.terms import Phase

JUMP_TROOPS = squad(rules=["Jump Pack"])
WARHAWKS = squad(rules=["Jump Pack", "Warhawk Jump Pack"])
JET_TROOPS = squad(rules=["Jet Pack"])


def fly(scene, piece, inches):
    scene.answer("Running", "packs, and move").move(piece, by=(inches, 0))


@pytest.mark.rule("hh2.wargear.jump-pack", "hh2.wargear.legion-warhawk-jump-pack", "hh2.wargear.jet-pack")
@pytest.mark.parametrize(("troops", "inches"), [(JUMP_TROOPS, 12), (WARHAWKS, 12), (JET_TROOPS, 13)])
def test_packs_carry_a_unit_over_terrain_and_enemies(scene, troops, inches):
    fliers, _ = scene.face_off(troops, squad(), inches=6, terrain=[chasm(22, 10, 23, 30), minefield(24, 10, 25, 30)])
    fly(scene, fliers, inches)
    assert xs(fliers) == [20 + inches]


@pytest.mark.rule("hh2.wargear.jump-pack")
def test_packs_that_are_not_used_clear_nothing(scene):
    with refused("Impassable Terrain"):
        scene.move(alone(scene, JUMP_TROOPS, terrain=[chasm(22, 10, 23, 30)]), by=(6, 0))


@pytest.mark.rule("hh2.wargear.jump-pack")
def test_landing_in_difficult_terrain_is_dangerous(scene):
    fliers = alone(scene, JUMP_TROOPS, terrain=[crater(30, 10, 35, 30)])
    fly(scene.dice(dangerous=[1]), fliers, 12)
    assert len(fliers) == 0


@pytest.mark.rule("hh2.wargear.jump-pack", "hh2.wargear.legion-warhawk-jump-pack")
@pytest.mark.parametrize(
    ("troops", "offered"),
    [
        (JUMP_TROOPS, ['Move up to 7"', 'Use jump packs, and move up to 12"']),
        (
            WARHAWKS,
            [
                'Move up to 7"',
                'Run up to 11"',
                'Use jump packs, and move up to 12"',
                'Use jump packs, and Run up to 16"',
            ],
        ),
        (WARHAWKS + squad(), ['Move up to 7"', 'Run up to 11"']),
    ],
)
def test_only_warhawks_may_run_and_only_a_whole_unit_jumps(scene, troops, offered):
    scene.move(alone(scene, troops))
    assert scene.offered("Running") == offered


@pytest.mark.rule("hh2.wargear.jump-pack")
def test_a_unit_that_has_jumped_charges_further_and_over_obstacles(scene):
    fliers, enemy = scene.face_off(JUMP_TROOPS, squad(), inches=9, terrain=[chasm(24, 0, 26, 48)])
    fly(scene, fliers, 1)
    scene.dice(charge=[3, 3]).charge(fliers, enemy)
    assert charge_distances(scene) == [8]
    assert gap(scene, fliers, enemy) == pytest.approx(0, abs=0.01)


@pytest.mark.rule("hh2.wargear.legion-warhawk-jump-pack")
def test_warhawks_land_an_inch_from_other_units(scene):
    fliers, friends, enemy = scene.muster([WARHAWKS, squad()], [squad()])
    for piece, x in ((fliers, 20), (friends, 30), (enemy, 70)):
        scene.line_up(piece, x)
    with refused("Models in the Way"):
        fly(scene, fliers, 11.5)


@pytest.mark.rule("hh2.wargear.jet-pack")
def test_jet_packs_move_again_after_shooting(scene):
    fliers = alone(scene, JET_TROOPS, terrain=[chasm(22, 10, 23, 30)])
    scene.enter(Phase.SHOOTING)
    scene.answer("Jet Pack", lambda asked: asked.toward((40, 20))).end_phase()
    assert xs(fliers) == [26]


@pytest.mark.rule("hh2.wargear.jet-pack", "hh2.wargear.jump-pack", "hh2.special.fleet")
@pytest.mark.parametrize(
    ("troops", "terrain", "inches"),
    [(JET_TROOPS, [chasm(32, 0, 33, 48)], 10), (JUMP_TROOPS, [], 4), (squad(rules=["Fleet (2)"]), [], 6)],
)
def test_how_far_a_reaction_goes(scene, troops, terrain, inches):
    enemy, reacting = scene.face_off(squad(), troops, inches=9, terrain=terrain)
    scene.move(enemy, by=(1, 0), reaction="Withdraw")
    assert xs(reacting) == [30 + inches]


@pytest.mark.rule("hh2.special.fleet")
@pytest.mark.parametrize(("other", "bonus"), [(["Fleet (4)"], 2), ([], 0)])
def test_the_lowest_fleet_in_a_unit_adds_to_runs_and_charges(scene, other, bonus):
    runners, enemy = scene.face_off(squad(rules=["Fleet (2)"]) + squad(rules=other), squad(2), inches=3)
    scene.move(runners)
    assert scene.offered("Running")[1] == f'Run up to {11 + bonus}"'
    scene.dice(charge=[2, 2]).charge(runners, enemy)
    assert charge_distances(scene) == [4 + bonus]


@pytest.mark.rule("hh2.special.move-through-cover")
def test_move_through_cover_lifts_the_penalties_of_difficult_terrain(scene):
    troops, enemy = scene.face_off(
        squad(rules=["Move Through Cover"]), squad(), inches=12, terrain=[crater(22, 0, 30, 48)]
    )
    scene.move(troops, by=(7, 0))
    scene.dice(charge=[3, 3]).charge(troops, enemy)
    assert charge_distances(scene) == [6]


@pytest.mark.rule("hh2.special.move-through-cover")
def test_move_through_cover_needs_every_model(scene):
    troops = alone(scene, squad(rules=["Move Through Cover"]) + squad(), terrain=[crater(22, 0, 30, 48)])
    with refused("Difficult Terrain"):
        scene.move(troops, by=(7, 0))


@pytest.mark.rule("hh2.special.pathfinder")
def test_one_pathfinder_spares_a_unit_its_dangerous_terrain_tests(scene):
    troops = alone(scene, squad(rules=["Pathfinder"]) + squad(), terrain=[minefield(22, 0, 30, 48)])
    scene.move(troops, by=(4, 0))
    assert len(troops) == 2
    assert "Pathfinder" in why_not(scene, "Dangerous Terrain")
