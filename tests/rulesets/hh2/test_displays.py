import pytest
import shapely

from tests.rulesets.hh2.missions.companies import enrol, play
from tests.rulesets.hh2.missions.reserves import declare
from tests.rulesets.hh2.troops import BOLTER, gun, squad, tactical_squad, vehicle
from wartable.engine.answers import Pointed
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.table.measure import centre_of

FLANKING = "Flanking Assault"


def drawn(scene, piece, kind):
    return [(each.label, shapely.Polygon(each.outline)) for each in scene.battle.arcs(piece.unit) if each.kind == kind]


def labels_at(shapes, x, y):
    return [label for label, shape in shapes if shape.contains(shapely.Point(x, y))]


def rows(scene):
    return [dict(panel.rows) for panel in scene.battle.panels(None)]


def test_the_panels_count_the_reactions_of_the_player_whose_turn_it_is_not(scene):
    firers, targets = scene.face_off(tactical_squad(), tactical_squad(), inches=18)
    scene.enter("shooting")
    assert [panel["Reactions"] for panel in rows(scene)] == ["\N{EN DASH}", "1 of 1"]

    scene.dice(hit=[1, 1]).shoot(firers, targets, reaction="Return Fire")

    assert rows(scene)[1]["Reactions"] == "0 of 1"


def test_the_panels_count_the_units_in_reserve(scene):
    deployed, *_ = scene.muster([squad(), squad(), squad()], [squad()])
    scene.line_up(deployed, 5)

    assert [panel["In Reserve"] for panel in rows(scene)] == ["2", "1"]


def test_a_hull_shows_each_facing_with_its_armour(scene):
    tank, _ = scene.muster([vehicle(Front=13, Side=12, Rear=10)], [squad()])
    scene.place(tank, (20, 20, 0, 90))

    facings = drawn(scene, tank, "facing")

    assert [labels_at(facings, *point) for point in ((20, 24), (23, 20), (17, 20), (20, 16), (20, 20))] == [
        ["Front 13"],
        ["Side 12"],
        ["Side 12"],
        ["Rear 10"],
        [],
    ]


def test_a_weapons_reach_is_from_the_edge_of_its_bearers_base(scene):
    firer, _ = scene.face_off(squad(1, BOLTER), squad(), inches=30)

    [(label, reach)] = drawn(scene, firer, "reach")

    assert (label, reach.bounds[2], drawn(scene, firer, "facing")) == ("Bolter", pytest.approx(44.5, abs=0.05), [])


def test_a_mounted_weapon_reaches_only_into_its_arc(scene):
    tank, _ = scene.muster([vehicle((gun("Heavy 1", name="Cannon"), "Hull (Front)"))], [squad()])
    scene.place(tank, (30, 20))

    reaches = drawn(scene, tank, "reach")

    assert (labels_at(reaches, 50, 20), labels_at(reaches, 10, 20)) == (["Cannon"], [])


def test_a_unit_off_the_table_has_no_arcs(scene):
    tank, _ = scene.muster([vehicle(BOLTER)], [squad()])

    assert scene.battle.arcs(tank.unit) == []


def test_a_flanking_marker_is_drawn_until_its_units_have_come_on(scene):
    unit, *_ = enrol(scene, [squad(rules=["Outflank"]), squad()], [squad()])
    declare(scene, {FLANKING: [0]})
    assert scene.battle.overlays(None) == []

    play(scene.answer(FLANKING, Pointed((50, 48))), place_flanking_markers)
    [marker] = scene.battle.overlays(None)
    scene.place(unit, (50, 45))

    assert (marker.player, centre_of(marker.outline)) == (0, pytest.approx((50, 48)))
    assert scene.battle.overlays(None) == []
