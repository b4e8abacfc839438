import pytest

from tests.rulesets.hh2.missions.stage import scores, wipe_out
from tests.rulesets.hh2.mortalis.missions.operations import (
    BELOW,
    CORRUPTION,
    commander,
    end_battle,
    end_game_turn,
    purses,
    shooting_phase,
    stage,
    take_turn,
    troops,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.engine.answers import Pointed
from wartable.engine.events import Noted, Wounded
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.hh2.mortalis.missions.ground import HoldObjectives
from wartable.rulesets.hh2.mortalis.missions.markers import place_objectives, zone_controller
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED
from wartable.table.bulkheads import wall
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Solid, Terrain

CONTROL = "hh2.zone-mortalis.controlling-objective-markers"


def field(scene, first, second, *, markers=(), **options):
    """Each army is a list of units, each with where its models stand."""
    pieces = stage(scene, [unit for unit, *_ in first], [unit for unit, *_ in second], **options)
    for piece, (_, *positions) in zip(pieces, [*first, *second], strict=True):
        scene.place(piece, *positions)
    for number, point in enumerate(markers):
        put_marker(scene.battle, number, point, rule="Test")
    return pieces


@pytest.mark.rule(CONTROL)
@pytest.mark.parametrize(
    ("ours", "x", "enemy_x", "terrain", "holder"),
    [
        (troops(), 22.5, 40, [], 0),
        (troops(), 22.3, 40, [], None),
        (squad(), 22.5, 40, [], None),
        (troops(), 22.5, 27.4, [], None),
        (troops(), 22.5, 27.6, [], 0),
        (troops(), 22.5, 27.4, [wall((25.5, 18), (25.5, 30), 1)], 0),
    ],
)
def test_control_needs_base_contact_and_no_enemy_within_three(scene, ours, x, enemy_x, terrain, holder):
    field(scene, [(ours, (x, 24))], [(squad(), (enemy_x, 24))], markers=[(24, 24)], terrain=terrain)

    assert scene.battle.holder(scene.battle.state.markers[0]) == holder


@pytest.mark.rule(CONTROL)
@pytest.mark.parametrize(
    ("second_x", "enemy", "enemy_x", "holder"),
    [(12, squad(), 15, 0), (19.8, squad(), 40, None), (12, troops(), 15, None), (12, troops(), 19.8, 0)],
)
def test_only_scoring_units_wholly_inside_hold_or_contest_a_zone(scene, second_x, enemy, enemy_x, holder):
    field(scene, [(troops(count=2), (5, 5), (second_x, 5))], [(enemy, (enemy_x, 8))])

    assert zone_controller(scene.battle, rectangle(0, 0, 20, 20)) == holder


@pytest.mark.rule("hh2.mission.sector-control", CONTROL)
def test_both_players_score_a_point_a_marker_as_the_game_turn_ends_and_a_unit_holds_one(scene):
    first = [(troops(count=2), (10, 10), (22, 10)), (troops(), (34, 10))]
    field(scene, first, [(troops(), (10, 34))], markers=[(10, 10), (22, 10), (34, 10), (10, 34)])

    scene.next_turn()
    assert not scores(scene, "Sector Control")
    end_game_turn(scene)

    assert scores(scene, "Sector Control") == [(0, 2), (1, 1)]


@pytest.mark.rule("hh2.zone-mortalis.critical-objective")
@pytest.mark.parametrize(("roll", "points"), [(1, [4, 2]), (2, [2, 4]), (3, [2, 2])])
def test_the_critical_objective_earns_two_more_reinforcement_points(scene, roll, points):
    field(scene, [(troops(), (10, 10))], [(troops(), (10, 34))], markers=[(10, 10), (10, 34), (34, 34)])
    scene.dice(critical_objective=[roll])
    scene.run(HoldObjectives().before_game_turn(scene.battle))

    end_game_turn(scene)

    assert purses(scene) == points
    assert [overlay.label for overlay in scene.battle.overlays(None)] == ["Critical"]


@pytest.mark.rule("hh2.zone-mortalis.terrain-as-objectives")
@pytest.mark.parametrize(("x", "enemy_x", "holder"), [(7.5, 40, 0), (7.2, 40, None), (7.5, 13.4, None), (7.5, 14, 0)])
def test_machinery_under_a_marker_is_the_objective_and_is_denied_from_its_centre(scene, x, enemy_x, holder):
    outline = rectangle(8, 8, 12, 12)
    console = Terrain(Kind.MACHINERY, outline, "Console", (Solid(outline, 2),))
    field(scene, [(troops(), (x, 10))], [(troops(), (enemy_x, 10))], terrain=[console])
    scene.answer("Placing Objective Markers", Pointed((10, 10)))

    scene.run(place_objectives(scene.battle))

    assert scene.battle.holder(scene.battle.state.markers[1]) == holder
    assert scene.events(Noted, text="Objective 2 is the console itself")


@pytest.mark.rule("hh2.mission.sweep-and-clear")
@pytest.mark.parametrize(("named", "scored"), [("south-west", [(0, 1), (1, 1)]), ("south-east", [(0, 2), (1, 1)])])
def test_a_quarter_goes_to_more_scoring_units_and_a_unit_counts_for_one(scene, named, scored):
    first = [(troops(), (5, 5)), (troops(count=2), (23, 10), (25, 10)), (troops(), (5, 40)), (squad(), (40, 40))]
    field(scene, first, [(troops(), (10, 40)), (troops(), (44, 44)), (squad(), (44, 5))], mission="sweep-and-clear")
    scene.answer("Sweep and Clear", named)

    end_game_turn(scene)

    assert scores(scene, "Sweep and Clear") == scored


@pytest.mark.rule("hh2.mission.strategium-assault")
@pytest.mark.parametrize(
    ("attacker_y", "defender_y", "vp", "winners"),
    [
        (35.7, 30, (0, 3), (0,)),
        (30, 40, (3, 0), (1,)),
        (40, 40, (1, 0), (0,)),
        (30, 30, (0, 1), (1,)),
        (40, 40, (0, 0), ()),
    ],
)
def test_the_strategium_goes_to_the_only_side_in_it_or_else_on_points(scene, attacker_y, defender_y, vp, winners):
    field(scene, [(squad(), (10, attacker_y))], [(squad(), (30, defender_y))], mission="strategium-assault")
    for player, points in zip(scene.battle.state.players, vp, strict=True):
        player.vp = points

    assert end_battle(scene).winners == winners


@pytest.mark.rule("hh2.objective.counter-strike")
@pytest.mark.parametrize(
    ("blows", "scored"), [([[0], [2]], [(1, 1)]), ([[2], [0]], []), ([[0, 2]], []), ([[0], [1]], [(1, 1)])]
)
def test_counter_strike_is_for_the_first_unit_lost_if_it_is_the_advantaged_players_alone(scene, blows, scored):
    pieces = field(scene, [(troops(), (5, y)) for y in (5, 10)], [(troops(), (30, y)) for y in (5, 10)])
    for phase, victims in zip(("Movement", "Shooting"), blows, strict=False):
        scene.enter(phase)
        for victim in victims:
            wipe_out(scene, pieces[victim])

    scene.next_turn()
    scene.next_turn()

    assert scores(scene, "Counter Strike") == scored


@pytest.mark.rule("hh2.objective.champions-of-renown")
@pytest.mark.parametrize(("answer", "scored"), [("Challenge with", [(0, 1)]), ("no challenge", [])])
def test_a_character_slain_in_a_challenge_scores(scene, answer, scored):
    champion, victim = (squad(1, kind="Infantry (Character)", I=initiative) for initiative in (5, 4))
    ours, theirs = field(scene, [(champion, (20, 20))], [(victim, (21, 20))])
    for piece in (ours, theirs):
        scene.battle.give(piece.unit, LOCKED)
    scene.dice(hit=[6], wound=[6], save=[1]).answer("Issuing a Challenge", answer)
    if not scored:
        scene.answer("Issuing a Challenge", answer)

    scene.fight()
    scene.next_turn()
    scene.next_turn()

    assert (len(theirs), scores(scene, "Champions of Renown")) == (0, scored)


@pytest.mark.rule("hh2.objective.blood-toll")
def test_blood_toll_is_for_each_hq_and_elites_unit(scene):
    roles = "HQ", "Elites", "Troops", "Heavy Support", "Elites", "Elites"
    second = [(troops(role=role), (30, 5 + 4 * at)) for at, role in enumerate(roles)]
    _, *victims, routed, _ = field(scene, [(troops(), (5, 5))], second)
    for victim in victims:
        wipe_out(scene, victim)
    scene.battle.give(routed.unit, FALLING_BACK)

    end_battle(scene)

    assert scores(scene, "Blood Toll") == [(0, 2), (0, 1)]


def at_the_access_point(scene, unit=None, enemy_at=(40, 5), count=1):
    second = [(unit or squad(), (2, 24 + 1.5 * each)) for each in range(count)]
    pieces = field(scene, [(squad(), enemy_at)], second, mission=BELOW)
    take_turn(scene, 1)
    return pieces[1]


@pytest.mark.rule("hh2.mission.that-which-waits-below")
@pytest.mark.parametrize(
    ("rules", "dice", "is_sealed"), [([], [3, 4], True), ([], [4, 4], False), (["Battlesmith (5+)"], [], True)]
)
def test_a_point_is_tried_once_a_turn_and_scores_two_at_the_end_if_sealed(scene, rules, dice, is_sealed):
    at_the_access_point(scene, squad(rules=rules), count=2)
    scene.dice(leadership=dice, reinforcement_points=[1] * (3 - is_sealed))

    offered = shooting_phase(scene, "Seal Access Point 2, house rule")
    end_battle(scene)

    assert offered
    assert ("Access Point 2" not in scene.battle.state.tokens) == is_sealed
    assert scores(scene, "Sealed Access Points") == [(1, 2)] * is_sealed


@pytest.mark.parametrize(("status", "enemy_at"), [(PINNED, (40, 5)), (FALLING_BACK, (40, 5)), (None, (1, 21))])
def test_no_point_is_sealed_by_the_shaken_or_with_an_enemy_by_it(scene, status, enemy_at):
    sealer = at_the_access_point(scene, enemy_at=enemy_at)
    if status:
        scene.battle.give(sealer.unit, status)

    assert not shooting_phase(scene)


@pytest.mark.rule("hh2.mission.that-which-waits-below")
def test_the_attacker_scores_each_kill_and_the_zone_goes_to_the_side_with_more_units(scene):
    first = [(squad(), (x, 40)) for x in (5, 10, 15)]
    pieces = field(scene, first, [(squad(), (x, 40)) for x in (30, 35, 40)], mission=BELOW)
    for victim in (4, 5, 0):
        wipe_out(scene, pieces[victim])
    scene.dice(reinforcement_points=[1, 1, 1])

    assert end_battle(scene).vp == (2 + 2, 0)


def at_the_nexus(scene, unit, primary="Nexus 1"):
    scene.answer("Primary Nexus", primary)
    return field(scene, [(unit, (24, 19.2))], [(squad(), (40, 44))], mission=CORRUPTION)[0]


@pytest.mark.rule("hh2.mission.rewards-of-corruption")
@pytest.mark.parametrize(
    ("primary", "passes", "status", "winner"),
    [("Nexus 1", 3, None, 0), ("Nexus 1", 2, None, 1), ("Nexus 2", 3, None, 1), ("Nexus 1", 3, PINNED, 1)],
)
def test_the_attacker_must_unbind_the_primary_and_have_a_steady_unit(scene, primary, passes, status, winner):
    ours = at_the_nexus(scene, squad(), primary)
    for game_turn in range(1, passes + 1):
        take_turn(scene, 0, game_turn)
        scene.dice(leadership=[2, 3])
        shooting_phase(scene, "Unbind Warp Nexus 1")
    if status:
        scene.battle.give(ours.unit, status)

    assert end_battle(scene).winners == (winner,)


@pytest.mark.parametrize(("kind", "against", "wounds"), [("Infantry (Psyker)", 7, 0), ("Infantry", 5, 2)])
def test_unbinding_is_harder_without_a_psyker_and_a_failure_brings_perils(scene, kind, against, wounds):
    at_the_nexus(scene, squad(kind=kind, W=5))
    scene.dice(leadership=[3, 3], perils=[3] * bool(wounds))

    shooting_phase(scene, "Unbind")

    assert scene.events(events.Tested)[0].against == against
    assert sum(event.lost for event in scene.events(Wounded)) == wounds


@pytest.mark.rule("hh2.mission.rewards-of-corruption")
def test_each_nexus_is_three_inches_across(scene):
    at_the_nexus(scene, squad())

    assert [token.diameter for token in scene.battle.state.tokens.values()] == [3, 3, 3]


@pytest.mark.rule("hh2.mission.rewards-of-corruption")
def test_two_nexuses_are_in_the_attackers_half_and_only_they_know_the_primary(scene):
    field(scene, [(commander(), (5, 2))], [(squad(), (40, 44))], mission=CORRUPTION)
    battle, placing = scene.battle, next(each for each in scene.asked if each.prompt == "Place Warp Nexus 2")

    assert [bool(placing.faults(Pointed(at))) for at in ((8, 20), (8, 28), (24, 14), (4, 10))] == [
        False,
        True,
        True,
        True,
    ]
    assert [max(y for _, y in battle.zone_of(0).outline), min(y for _, y in battle.zone_of(1).outline)] == [6, 36]
    assert [len(battle.overlays(viewer)) for viewer in (0, 1, None)] == [1, 0, 0]
    assert [len(battle.mission.scoring[0].prizes(battle, player)) for player in (0, 1)] == [1, 3]
    assert [each.seen_by for each in (*battle.state.secrets.values(), *scene.events(Noted, rule="Primary Nexus"))] == [
        (0,)
    ] * 2
