import pytest

from tests.rulesets.wh40k8.shooting.gallery import RIFLE, area, array, refusal, shoot, tank, wall
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.events import Rolled
from wartable.rulesets.wh40k8.cover import footing, is_in_cover, survey_the_terrain
from wartable.rulesets.wh40k8.prepared_positions import PreparedPositions
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Solid, Terrain

WAIST_HIGH, KNEE_HIGH = 0.9, 0.4
HILL_TOP = rectangle(26, 10, 36, 30)
HILL = Terrain(Kind.HILL, HILL_TOP, solids=(Solid(HILL_TOP, 2),), floors=(Floor(HILL_TOP, 2),))


def is_covered(scene, target, *terrain):
    """Against a model 10 inches to the west. The target's bases reach from x = 30.5 to 31.5."""
    ours, theirs = scene.face_off(squad(1, RIFLE), target, inches=10, terrain=terrain)
    return is_in_cover(scene.battle, ours.models[0], theirs.unit)


def case(rule, *values):
    return pytest.param(*values, marks=pytest.mark.rule(f"wh40k8.{rule}"))


@pytest.mark.rule("wh40k8.shooting.cover")
@pytest.mark.parametrize(("north", "survivors"), [(30, 2), (21.1, 2), (20.9, 1)])
def test_cover_adds_one_to_saves_if_every_model_is_in_the_terrain(scene, north, survivors):
    _, theirs = scene.face_off(squad(1, RIFLE), squad(2), inches=10, terrain=[area(Kind.RUBBLE, north=north)])
    scene.dice(hit=[3], wound=[4], save=[2])

    shoot(scene, face=None)

    assert len(theirs) == survivors


@pytest.mark.parametrize(
    ("kind", "infantry", "others"),
    [
        case("shooting.cover", Kind.RUBBLE, True, True),
        case("shooting.cover", Kind.ROUGH, False, False),
        case("terrain.woods", Kind.WOODS, True, False),
        case("terrain.battlescape", Kind.BATTLESCAPE, True, False),
        case("terrain.ruins", Kind.RUINS, True, False),
        case("terrain.craters", Kind.CRATER, True, False),
        case("terrain.obstacles", Kind.TANK_TRAPS, False, False),
        case("terrain.obstacles", Kind.TANGLEWIRE, False, False),
    ],
)
def test_who_has_cover_in_plain_sight_in_each_kind_of_terrain(scene, kind, infantry, others):
    ground = area(kind, west=30)

    assert is_covered(scene, squad(2), ground) == infantry
    assert is_covered(scene, tank(), ground) == others
    assert (footing(scene.battle, scene.battle.units[1])[0].shelter > 0) == others


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        case("terrain.ruins", [area(Kind.RUINS), wall(30, height=WAIST_HIGH)], True),
        case("terrain.ruins", [area(Kind.RUINS), wall(30, height=KNEE_HIGH)], False),
        case("terrain.ruins", [wall(30, height=WAIST_HIGH, kind=Kind.RUINS)], False),
        case("terrain.craters", [area(Kind.CRATER), wall(30, height=WAIST_HIGH)], False),
        case("terrain.woods", [area(Kind.WOODS, west=28)], True),
        case("terrain.battlescape", [area(Kind.BATTLESCAPE, west=28)], True),
    ],
)
def test_other_units_must_be_in_ruins_or_woods_and_half_hidden(scene, terrain, expected):
    assert is_covered(scene, tank(), *terrain) == expected


@pytest.mark.parametrize(
    ("kind", "reach"),
    [
        case("terrain.barricades", Kind.BARRICADE, 1),
        case("terrain.fuel-pipes", Kind.FUEL_PIPES, 1),
        case("terrain.imperial-statuary", Kind.STATUARY, 3),
    ],
)
def test_infantry_have_cover_close_behind_a_barricade_or_a_statue(scene, kind, reach):
    def piece(x, **changes):
        return wall(x, **{"height": WAIST_HIGH, "kind": kind} | changes)

    assert is_covered(scene, squad(2), piece(30.4 - reach))
    assert not is_covered(scene, squad(2), piece(30.3 - reach))
    assert not is_covered(scene, tank(), piece(30))
    assert not is_covered(scene, squad(5), piece(30, north=21))
    assert not is_covered(scene, squad(2), piece(30, height=0.05))
    assert not is_covered(scene, squad(2), piece(32), wall(29, height=WAIST_HIGH))


@pytest.mark.rule("wh40k8.terrain.barricades")
def test_cover_is_judged_for_each_firing_model(scene):
    ours, theirs = scene.muster(
        [squad(2, RIFLE)], [squad()], terrain=[wall(30, 18, 22, height=0.9, kind=Kind.BARRICADE)]
    )
    scene.place(ours, (25, 20), (36, 20))
    scene.place(theirs, (31, 20))

    assert [is_in_cover(scene.battle, model, theirs.unit) for model in ours.models] == [True, False]


@pytest.mark.rule("wh40k8.terrain.hills")
def test_a_hill_hides_those_behind_it_and_gives_no_cover_to_those_on_it(scene):
    enemies = [(squad(), (38, 20)), (squad(), None)]
    ours, behind, on_top = array(scene, [(squad(1, RIFLE), (20, 20))], enemies, terrain=[HILL])
    scene.place(on_top, (27, 22, 2))

    assert "visible" in refusal(scene, ours, behind)
    assert not refusal(scene, ours, on_top)
    assert not is_in_cover(scene.battle, ours.models[0], on_top.unit)


@pytest.mark.rule("wh40k8.terrain.imperial-statuary")
@pytest.mark.parametrize(("keyword", "x", "leadership"), [("IMPERIUM", 16.4, 8), ("IMPERIUM", 16.3, 7), ("ORK", 17, 7)])
def test_statuary_steadies_imperial_units_within_three_inches(scene, keyword, x, leadership):
    statue = wall(x, 19, 20, kind=Kind.STATUARY)
    ours, _ = scene.face_off(squad(3, keywords=[keyword]), squad(), inches=10, terrain=[statue])
    survey_the_terrain(scene.battle)

    assert scene.battle.stat(ours.models[-1], Stat.LD) == leadership


@pytest.mark.rule("wh40k8.terrain.fuel-pipes")
@pytest.mark.parametrize(
    ("ap", "save", "rupture", "survivors"), [(0, 6, [1], 1), (0, 6, [2], 2), (0, 5, [], 2), (-1, 6, [], 2)]
)
def test_a_save_of_seven_beside_a_fuel_pipe_may_rupture_it(scene, ap, save, rupture, survivors):
    pipe = wall(30, height=WAIST_HIGH, kind=Kind.FUEL_PIPES)
    _, theirs = scene.face_off(squad(1, gun("Assault 1", ap=ap)), squad(2), inches=10, terrain=[pipe])
    scene.dice(hit=[3], wound=[4], save=[save], rupture=rupture)

    shoot(scene, face=None)

    assert len(theirs) == survivors


@pytest.mark.rule("wh40k8.terrain.fuel-pipes")
def test_a_pipe_that_is_over_an_inch_away_is_not_ruptured(scene):
    terrain = [area(Kind.RUBBLE, west=30), wall(29.3, height=WAIST_HIGH, kind=Kind.FUEL_PIPES)]
    scene.face_off(squad(1, RIFLE), squad(2), inches=10, terrain=terrain)

    shoot(scene, face=6)

    assert [roll.purpose for roll in scene.events(Rolled)] == ["hit", "wound", "save"]


@pytest.mark.parametrize(("inches", "survivors"), [(12, 0), (13, 1)])
def test_an_ability_may_give_cover_in_the_open(scene, inches, survivors):
    _, theirs = scene.face_off(squad(1, RIFLE), squad(rules=['Always in cover, beyond 12"']), inches=inches)
    scene.dice(hit=[3], wound=[4], save=[2])

    shoot(scene, face=None)

    assert (len(theirs), len(scene.events(Rolled, purpose="save"))) == (survivors, 1)


def test_a_behemoth_has_cover_only_if_half_of_it_is_hidden(scene):
    behemoth = tank(rules=["Cover only if half obscured"])

    assert not is_covered(scene, behemoth, area(Kind.RUBBLE))
    assert is_covered(scene, behemoth, area(Kind.RUBBLE), wall(30, height=WAIST_HIGH))


@pytest.mark.rule("wh40k8.stratagem.prepared-positions")
def test_prepared_positions_cover_the_second_players_zone_for_the_first_turn(scene):
    enemies = [
        (tank(), (60, 10)),
        (squad(), (48.2, 20)),
        (tank(keywords=["TITANIC"]), (60, 30)),
        (tank(role="Flyer"), (60, 40)),
    ]
    ours, *theirs = array(scene, [(squad(), (10, 20))], enemies, command_points=(3, 3))
    battle = scene.battle
    scene.answer("Prepared Positions", "2 CP").run(PreparedPositions().before_round(battle))

    assert [is_in_cover(battle, ours.models[0], each.unit) for each in theirs] == [True, False, False, False]
    assert not is_in_cover(battle, theirs[0].models[0], ours.unit)
    assert (command_points(battle, 0), command_points(battle, 1)) == (3, 1)
    scene.next_turn()
    assert not is_in_cover(battle, ours.models[0], theirs[0].unit)


@pytest.mark.rule("wh40k8.stratagem.prepared-positions")
def test_prepared_positions_are_not_offered_after_the_first_round(scene):
    scene.muster([squad()], [squad()], command_points=(3, 3))
    scene.next_turn()
    scene.next_turn()

    scene.run(PreparedPositions().before_round(scene.battle))

    assert not scene.offered("Prepared Positions")


@pytest.mark.rule("wh40k8.shooting.cover")
@pytest.mark.parametrize(("abilities", "survivors"), [([], 2), (["Ignores cover"], 0)])
def test_a_unit_gains_cover_as_soon_as_its_last_model_in_the_open_is_slain(scene, abilities, survivors):
    firer, terrain = squad(1, gun("Assault 3", *abilities)), [area(Kind.RUBBLE, south=21.2)]
    _, theirs = scene.face_off(firer, squad(3), inches=10, terrain=terrain)
    scene.dice(hit=[3] * 3, wound=[4] * 3, save=[2] * 3)

    shoot(scene, face=None)

    assert len(theirs) == survivors
