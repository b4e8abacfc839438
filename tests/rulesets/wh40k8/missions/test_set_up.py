from collections import Counter
from dataclasses import replace

import pytest
import shapely

from tests.rulesets.wh40k8.missions.staging import hero, set_up
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import Deployed, MarkerPlaced, NotApplied, Rolled, ZonesDrawn
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS, roll_for_mission
from wartable.rulesets.wh40k8.missions.panels import panels
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.zones import STANDARD_MAPS
from wartable.rulesets.wh40k8.terms import FREE_REROLLS
from wartable.table.footprints import Footprint
from wartable.table.terrain import Table

PLACING = "Placing Objective Markers"


def powered(power, count=1):
    return [replace(squad(count), power=power)]


def drops(scene):
    return [scene.battle.units[event.unit].player for event in scene.events(Deployed)]


def zones(scene):
    return [shapely.Polygon(scene.battle.zone_of(player).outline) for player in (0, 1)]


@pytest.mark.rule("wh40k8.mission-rule.choose-mission")
def test_the_roll_for_a_mission_gives_each_of_the_twelve_on_the_two_tables():
    rolled = Counter(map(roll_for_mission, range(600)))

    assert set(rolled) == {mission.id for mission in MISSIONS.values() if mission.matched_play}
    assert len(rolled) == 12
    assert min(rolled.values()) > 25
    assert sum(mission.family == "Open play" for mission in MISSIONS.values()) == 4
    assert all(mission.briefing for mission in MISSIONS.values())


@pytest.mark.rule("wh40k8.mission-rule.standard-deployment-maps")
@pytest.mark.parametrize(
    ("face", "name", "gap", "area"),
    [
        (1, "Spearhead Assault", 18, 936),
        (2, "Dawn of War", 24, 864),
        (3, "Search and Destroy", 12.74, 800),
        (4, "Hammer and Anvil", 24, 1152),
        (5, "Front-line Assault", 18, 756),
        (6, "Vanguard Strike", 24, 846),
    ],
)
def test_a_d6_picks_the_map_and_its_zones_keep_their_gap_on_any_table(scene, face, name, gap, area):
    scene.dice(roll_off=[6, 1], map=[face], seize=[1])
    set_up(scene, "no-mercy")

    ours, theirs = zones(scene)
    assert scene.events(ZonesDrawn)[0].map == name
    assert (ours.distance(theirs), ours.area) == pytest.approx((gap, area), rel=0.002)
    for table in Table(48, 48), Table(40, 30), Table(120, 60):
        zone = STANDARD_MAPS[face - 1].first_zone(table)
        apart = shapely.Polygon(zone.outline).distance(shapely.Polygon(zone.turned(table, "").outline))
        assert STANDARD_MAPS[face - 1].fits(table)
        assert apart == pytest.approx(gap, abs=0.02)


def test_a_map_that_does_not_fit_is_rolled_again_and_a_table_that_none_fits_is_refused(scene):
    scene.dice(roll_off=[6, 1], map=[2, 4], seize=[1])
    set_up(scene, "no-mercy", table=Table(48, 20))
    assert scene.events(NotApplied, rule="Dawn of War")

    scene.dice(roll_off=[6, 1])
    with pytest.raises(BadInputError, match="no room"):
        set_up(scene, "no-mercy", table=Table(12, 12))


@pytest.mark.rule("wh40k8.objective.objective-markers", "wh40k8.mission.retrieval-mission")
def test_players_alternate_with_markers_and_the_last_picks_a_zone_and_deploys_second(scene):
    scene.dice(roll_off=[2, 5], map=[2], seize=[1]).answer("Deployment", "north")
    set_up(scene, "retrieval-mission", [squad()] * 3, [squad()] * 2)

    assert [event.player for event in scene.events(MarkerPlaced)] == [1, 0, 1, 0]
    assert scene.battle.zone_of(0).name == "north"
    assert drops(scene) == [1, 0, 1, 0, 0]
    assert scene.battle.state.order == [1, 0]


@pytest.mark.rule("wh40k8.objective.objective-markers")
@pytest.mark.parametrize(("second", "why"), [((32, 20), 'more than 12"'), ((50, 6), 'more than 6"')])
def test_exactly_twelve_inches_from_a_marker_or_six_from_an_edge_is_too_near(scene, second, why):
    scene.dice(roll_off=[6, 1]).answer(PLACING, Pointed((20, 20)), Pointed(second))

    with pytest.raises(IllegalAnswerError, match=why):
        set_up(scene, "retrieval-mission")


@pytest.mark.rule("wh40k8.mission-rule.seize-the-initiative")
@pytest.mark.parametrize(("choice", "seize", "first"), [("first", [5], 1), ("first", [6], 0), ("second", [], 0)])
def test_the_first_to_finish_chooses_the_turn_and_a_six_seizes_it(scene, choice, seize, first):
    scene.dice(roll_off=[6, 1], map=[2], seize=seize).answer("First Turn", choice)
    set_up(scene, "no-mercy")

    assert scene.battle.state.order[0] == first


def test_a_unit_with_no_room_is_left_out_and_the_rest_deploy(scene):
    scene.dice(roll_off=[6, 1], map=[2], seize=[1])
    giant, small, _ = set_up(scene, "no-mercy", [squad(base=Footprint.round(14, 5)), squad()])

    assert army(scene.battle, 0) == [small.unit]
    assert scene.battle.on_table(small.unit)
    assert not scene.battle.on_table(giant.unit)


@pytest.mark.rule("wh40k8.mission.secure-and-control")
def test_each_player_places_a_marker_at_home_and_the_second_deploys_first(scene):
    scene.dice(roll_off=[6, 1], map=[2], seize=[1])
    set_up(scene, "secure-and-control")

    placed = scene.events(MarkerPlaced)
    assert [event.player for event in placed] == [0, 1]
    assert all(zones(scene)[event.player].covers(shapely.Point(event.point)) for event in placed)
    assert all(6 < event.point[1] < 42 for event in placed)
    assert drops(scene) == [1, 0]


@pytest.mark.rule("wh40k8.mission.only-war")
def test_in_only_war_the_loser_divides_the_table_and_the_winner_picks(scene):
    scene.dice(roll_off=[6, 1, 6, 1], objective=[3], marker=[3]).answer(PLACING, Pointed((0, 0)), Pointed((10, 0)))
    scene.answer("Dividing the Battlefield", "across the width").answer("Deployment", "east")
    set_up(scene, "only-war")

    asked = {decision.prompt: decision.player for decision in scene.asked}
    assert (asked["Divide the table; the other player picks a half"], asked["Choose a Deployment Zone"]) == (1, 0)
    assert 48.005 < zones(scene)[0].bounds[0] < 48.05
    assert drops(scene) == [1, 0]
    assert "Ancient Relic" in scene.battle.state.statuses
    assert [marker.id for marker in scene.battle.state.markers] == [2]


@pytest.mark.rule("wh40k8.mission-rule.underdog")
@pytest.mark.parametrize(("theirs", "underdog", "rerolls"), [(30, 0, None), (21, 1, None), (20, 1, 1), (59, 0, 2)])
def test_the_underdog_has_a_reroll_for_each_ten_power_and_chooses_the_turn(scene, theirs, underdog, rerolls):
    scene.dice(roll_off=[6, 1, 6, 1], objective=[1])
    set_up(scene, "only-war", powered(30), powered(theirs))

    assert FREE_REROLLS.of(scene.battle.state.players[underdog]) == rerolls
    assert not FREE_REROLLS.on(scene.battle.state.players[1 - underdog])
    assert scene.battle.state.order[0] == underdog
    assert ("Role", "Underdog") in panels(scene.battle, None)[underdog].rows


@pytest.mark.rule("wh40k8.mission.annihilation")
def test_in_annihilation_the_divider_deploys_first_and_nobody_seizes(scene):
    scene.dice(roll_off=[1, 6])
    set_up(scene, "annihilation", [squad()], [squad()] * 2)

    assert drops(scene) == [1, 0, 1]
    assert scene.battle.state.order == [0, 1]


@pytest.mark.rule("wh40k8.mission.hold-at-all-costs")
def test_the_weaker_army_deploys_in_the_middle_and_the_stronger_keeps_a_foot_away(scene):
    scene.dice(roll_off=[6, 1])
    attacker, defender = set_up(scene, "hold-at-all-costs", powered(9, 3), powered(5, 3))

    assert drops(scene) == [1, 0]
    assert zones(scene)[1].bounds == pytest.approx((18, 6, 54, 42))
    assert scene.battle.distance(attacker.unit, defender.unit) > 12


@pytest.mark.rule("wh40k8.mission.death-or-glory")
def test_in_death_or_glory_the_attacker_deploys_it_all_and_the_defender_chooses_the_turn(scene):
    scene.dice(roll_off=[6, 1])
    set_up(scene, "death-or-glory", [hero()], [squad()] * 2)

    assert drops(scene) == [1, 1, 0]
    assert scene.battle.state.order == [0, 1]
    assert len(scene.events(Rolled)) == 2
