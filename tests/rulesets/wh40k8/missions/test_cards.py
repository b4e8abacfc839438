"""Each Tactical Objective. Player 0's zone is x <= 24, and player 1's is x >= 48."""

import pytest

from tests.rulesets.wh40k8.missions.staging import MARKERS, deal, destroy, end_turn, hand, hero, join, scored
from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8.missions.cards.dealing import DealUpTo
from wartable.rulesets.wh40k8.missions.cards.deck import CARDS, NUMBERS
from wartable.rulesets.wh40k8.missions.cards.hand import Hand
from wartable.rulesets.wh40k8.terms import FAILED_MORALE, POWERS_WIELDED

HOME, AWAY = [(4, 20 + 2 * file) for file in range(7)], [(68, 16 + 2 * file) for file in range(7)]


def rule(name):
    return pytest.mark.rule(f"wh40k8.tactical-objective.{name}")


def holding(scene, *cards, ours=HOME[:1], theirs=AWAY[:1], enemy=None):
    """Single models at some points. Of the enemy's, all but the Warlord may be of another kind."""
    foes = [(enemy if enemy and at else squad(), point) for at, point in enumerate(theirs)]
    pieces = join(scene, "cleanse-and-capture", [(hero(), point) for point in ours], foes)
    deal(scene, *cards)
    begin(scene)
    return pieces[: len(ours)], pieces[len(ours) :]


def begin(scene):
    scene.run(DealUpTo(0).before_turn(scene.battle))


def earns(scene, number, *, d3=False):
    """What player 0 scores for a card as this turn ends, if any D3 is a 3."""
    before = scored(scene, CARDS[number].name)[0]
    scene.dice(points=[6] * d3)
    end_turn(scene)
    begin(scene)
    return scored(scene, CARDS[number].name)[0] - before


def test_the_deck_is_the_thirty_six_rolls_of_a_d66():
    assert sorted(NUMBERS) == [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


@rule("secure-objective")
@pytest.mark.parametrize(("number", "marker"), [(11, 0), (16, 5), (23, 2)])
def test_secure_objective_pays_for_its_own_marker_in_ones_own_turn(scene, number, marker):
    (ours,), _ = holding(scene, number, ours=[MARKERS[1]])
    assert earns(scene, number) == 0

    scene.place(ours, MARKERS[marker])

    assert [earns(scene, number), earns(scene, number)] == [0, 1]
    assert hand(scene) == []


@rule("defend-objective")
def test_defend_objective_needs_two_turns_of_either_player_while_it_is_active(scene):
    holding(scene, 33, ours=[MARKERS[2]])

    assert [earns(scene, 33), earns(scene, 33)] == [0, 2]


@rule("defend-objective")
def test_defend_objective_starts_again_if_the_marker_is_lost(scene):
    _, (theirs,) = holding(scene, 33, ours=[MARKERS[2]])
    earns(scene, 33)
    scene.place(theirs, (32, 10))
    assert earns(scene, 33) == 0

    scene.place(theirs, AWAY[0])

    assert [earns(scene, 33), earns(scene, 33)] == [0, 2]


@rule("advance")
@pytest.mark.parametrize(("x", "points"), [(24.4, 0), (24.6, 1)])
def test_advance_needs_every_part_of_the_army_out_of_its_zone(scene, x, points):
    holding(scene, 41, ours=[(x, 24), (40, 24)])

    assert earns(scene, 41) == points


@rule("behind-enemy-lines")
@pytest.mark.parametrize(("xs", "points"), [([48.4], 0), ([48.5], 1), ([48.4, 51, 54], 1), ([48.6, 51, 54], 3)])
def test_behind_enemy_lines_counts_units_wholly_inside(scene, xs, points):
    holding(scene, 42, ours=[(x, 24) for x in xs])

    assert earns(scene, 42, d3=points == 3) == points


@rule("hold-the-line")
@pytest.mark.parametrize(
    ("ours", "enemy_x", "points"), [(HOME[:3], 24.6, 1), (HOME[:3], 24.4, 0), ([*HOME[:2], (23.6, 5)], 60, 0)]
)
def test_hold_the_line_needs_three_guards_no_intruder_and_a_later_turn(scene, ours, enemy_x, points):
    holding(scene, 43, ours=ours, theirs=[(enemy_x, 24)])

    assert [earns(scene, 43) for _ in range(3)] == [0, 0, points]


@rule("mission-critical-objective")
@pytest.mark.parametrize(("enemy_at", "points"), [(MARKERS[0], 1), (MARKERS[3], 3)])
def test_a_mission_critical_marker_is_rolled_for_and_pays_more_if_taken(scene, enemy_at, points):
    scene.dice(marker=[4])
    (ours,), (theirs,) = holding(scene, 44, theirs=[enemy_at])
    scene.place(theirs, AWAY[0])
    scene.place(ours, MARKERS[3])

    assert earns(scene, 44, d3=points == 3) == points


@pytest.mark.rule("wh40k8.tactical-objective.supremacy", "wh40k8.tactical-objective.domination")
@pytest.mark.parametrize(("number", "held", "points"), [(45, 2, 0), (45, 3, 3), (46, 5, 0), (46, 6, 6)])
def test_supremacy_needs_three_markers_and_domination_all(scene, number, held, points):
    holding(scene, number, ours=MARKERS[:held])

    assert earns(scene, number, d3=bool(points)) == points


@pytest.mark.rule("wh40k8.tactical-objective.overwhelming-firepower", "wh40k8.tactical-objective.blood-and-guts")
@pytest.mark.parametrize(
    ("number", "phase", "turn", "units", "points"),
    [
        (51, "shooting", 0, 2, 1),
        (51, "shooting", 0, 3, 3),
        (51, "psychic", 0, 1, 0),
        (51, "shooting", 1, 1, 0),
        (52, "fight", 1, 1, 1),
        (52, "fight", 0, 3, 3),
        (52, "morale", 0, 1, 0),
    ],
)
def test_some_kills_count_only_in_one_phase(scene, number, phase, turn, units, points):
    _, theirs = holding(scene, number, theirs=AWAY)
    for _ in range(turn):
        earns(scene, number)
    destroy(scene, *theirs[:units], phase=phase)

    assert earns(scene, number, d3=points == 3) == points


@rule("no-prisoners")
@pytest.mark.parametrize(("turn", "units", "points"), [(0, 2, 1), (0, 3, 3), (0, 5, 3), (0, 6, 6), (1, 1, 0)])
def test_no_prisoners_counts_the_kills_of_ones_own_turn(scene, turn, units, points):
    _, theirs = holding(scene, 53, theirs=AWAY)
    for _ in range(turn):
        earns(scene, 53)
    destroy(scene, *theirs[:units], phase="morale")

    assert [earns(scene, 53, d3=points > 1), earns(scene, 53)] == [points, 0]


@rule("area-denial")
@pytest.mark.parametrize(("x", "points"), [(42.5, 0), (42.6, 1), (48.5, 1), (48.6, 3)])
def test_area_denial_pays_for_six_clear_inches_and_more_for_twelve(scene, x, points):
    holding(scene, 54, theirs=[(x, 24)])

    assert earns(scene, 54, d3=points == 3) == points


@rule("psychological-warfare")
@pytest.mark.parametrize(("failed", "points"), [(0, 0), (2, 1), (3, 3)])
def test_psychological_warfare_counts_the_enemys_failed_tests(scene, failed, points):
    ours, theirs = holding(scene, 55, theirs=AWAY)
    for piece in *ours, *theirs[:failed]:
        scene.battle.note(piece.unit, FAILED_MORALE)

    assert earns(scene, 55, d3=points == 3) == points


@rule("master-the-warp")
@pytest.mark.parametrize(("powers", "points"), [(0, 0), (2, 1), (3, 3)])
def test_master_the_warp_counts_ones_own_powers_and_denials(scene, powers, points):
    (ours,), (theirs,) = holding(scene, 56)
    scene.battle.note(ours.unit, POWERS_WIELDED, powers)
    scene.battle.note(theirs.unit, POWERS_WIELDED, 3)

    assert earns(scene, 56, d3=points == 3) == points


@rule("kingslayer")
def test_kingslayer_pays_for_a_warlord_slain_before_it_was_generated(scene):
    _, (warlord, other, _) = holding(scene, theirs=AWAY[:3])
    destroy(scene, other)
    deal(scene, 61, player=1)
    destroy(scene, warlord)
    end_turn(scene)
    deal(scene, 61)

    assert earns(scene, 61, d3=True) == 3
    assert hand(scene, 1) == [61]


@pytest.mark.parametrize(
    ("number", "enemy", "units", "points"),
    [
        pytest.param(62, squad(keywords=["PSYKER"]), 3, 1, marks=rule("witch-hunter")),
        pytest.param(63, squad(keywords=["FLY"]), 1, 1, marks=rule("scour-the-skies")),
        pytest.param(64, hero(), 2, 1, marks=rule("assassinate")),
        pytest.param(64, hero(), 3, 3, marks=rule("assassinate")),
        pytest.param(65, squad(2, W=9), 1, 0, marks=rule("big-game-hunter")),
        pytest.param(65, squad(W=10), 3, 1, marks=rule("big-game-hunter")),
        pytest.param(65, squad(W=20), 1, 3, marks=rule("big-game-hunter")),
    ],
)
def test_some_kills_count_only_for_one_kind_of_unit_in_either_turn(scene, number, enemy, units, points):
    _, (plain, *theirs) = holding(scene, number, theirs=[(50 + 3 * at, 24) for at in range(5)], enemy=enemy)
    destroy(scene, plain)
    assert earns(scene, number) == 0

    destroy(scene, *theirs[:units])

    assert earns(scene, number, d3=points == 3) == points


@rule("priority-orders-received")
def test_priority_orders_pay_three_more_for_a_marker_that_the_warlord_holds_alone(scene):
    _, (theirs,) = holding(scene, 66, 13, ours=[(30, 12), MARKERS[2]], theirs=[(32.5, 10)])
    assert len(Hand(scene.battle, 0)) == 1
    assert [earns(scene, 13), earns(scene, 13)] == [0, 0]

    scene.place(theirs, AWAY[0])

    assert earns(scene, 13) == 1
    assert scored(scene, "Priority Orders Received") == [3, 0]
    assert hand(scene) == []


@rule("priority-orders-received")
@pytest.mark.parametrize(("killer", "points"), [(0, 1), (1, 0)])
def test_priority_orders_count_only_the_warlords_kills(scene, killer, points):
    ours, theirs = holding(scene, 66, 53, ours=HOME[:2], theirs=AWAY[:2])
    destroy(scene, theirs[1], by=ours[killer])

    assert earns(scene, 53) == points


@rule("priority-orders-received")
def test_discarding_priority_orders_discards_the_bonus_card(scene):
    holding(scene, 66, 13)

    end_turn(scene, discard="Priority Orders Received")

    assert hand(scene) == []
