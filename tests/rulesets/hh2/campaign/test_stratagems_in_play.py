"""The core Stratagems that act once the battle has begun."""

import pytest

from tests.rulesets.hh2.campaign.stratagems import declare
from tests.rulesets.hh2.missions import reserves
from tests.rulesets.hh2.missions.stage import array, end_game_turn, scores, skip_to, warlord, wipe_out
from tests.rulesets.hh2.troops import squad, tactical_squad
from wartable.dice import Dice
from wartable.engine.answers import Pointed
from wartable.engine.events import Ended, Moved, NotApplied, Rolled
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction
from wartable.rulesets.hh2.missions.reserves.declaring import hold_back
from wartable.rulesets.hh2.missions.sides import name_the_attacker
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.morale import morale_check
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.routines import run_routines
from wartable.rulesets.hh2.scattering import scatter_model
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Routine
from wartable.rulesets.hh2.turn import end_of_turn
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Solid, Terrain

DEEP_STRIKE = "Deep Strike Assault"


def in_reserve(scene, seat):
    waiting, ours, theirs = declare(scene, "lightning-strike", seat).muster([squad(), squad()], [squad()])
    scene.place(ours, (2, 2))
    scene.place(theirs, (70, 2))
    hold_back(scene.battle, [waiting.unit])
    return waiting


@pytest.mark.rule("hh2.stratagem.lightning-strike")
@pytest.mark.parametrize(("seat", "face", "arrives"), [(0, 2, True), (0, 1, False), (1, 2, False)])
def test_lightning_strike_passes_its_own_reserves_rolls_on_a_2(scene, seat, face, arrives):
    waiting = in_reserve(scene, seat)

    reserves.reinforce(scene.dice(reserves=[face]), game_turn=2)

    assert scene.battle.on_table(waiting.unit) == arrives
    assert scene.events(Rolled, purpose="reserves")[0].because == ("Lightning Strike",) * (seat == 0)


@pytest.mark.rule("hh2.stratagem.lightning-strike")
@pytest.mark.parametrize(("choice", "dice"), [("Arrive now", []), ("Roll as usual", [1])])
def test_lightning_strike_may_spare_the_roll_in_the_third_turn(scene, choice, dice):
    waiting = in_reserve(scene, 0)

    reserves.reinforce(scene.answer("Lightning Strike", choice).dice(reserves=dice), game_turn=3)

    assert scene.battle.on_table(waiting.unit) == (not dice)


@pytest.mark.parametrize(
    ("stratagem", "mission"),
    [
        ("lightning-strike", "sector-control"),
        ("into-hels-heart", "sector-control"),
        ("into-hels-heart", "ashes-of-victory"),
    ],
)
def test_a_stratagem_for_reserves_says_so_where_the_mission_has_none_of_that_sort(scene, stratagem, mission):
    declare(scene, stratagem).muster([squad()], [squad()], mission=mission)

    assert [event.rule.endswith("(First)") for event in scene.events(NotApplied)] == [True]


def committed(scene, action, seat=0):
    striker = squad(rules=["Deep Strike"])
    striker, ours, theirs = declare(scene, "into-hels-heart", seat).muster([striker, squad()], [squad()])
    scene.battle.note(striker.unit, HELD_BACK)
    action.commit(scene.battle, striker.unit)
    scene.battle.mission.rules[-1].steady_the_assault(scene.battle)
    scene.place(ours, (2, 2))
    scene.place(theirs, (70, 2))
    return striker, ours


@pytest.mark.rule("hh2.stratagem.into-hels-heart")
def test_into_hels_heart_lands_where_it_is_aimed_and_is_never_scattered_afterwards(scene):
    striker, on_foot = committed(scene, ReservesAction.DEEP_STRIKE)

    reserves.reinforce(scene.answer(DEEP_STRIKE, Pointed((40, 24))))
    scene.dice(scatter=[1], direction=[360], distance=[3])
    ends = [scene.run(scatter_model(scene.battle, it.models[0], (10, 10), Dice(1))) for it in (striker, on_foot)]

    assert striker.positions[0].point == (40, 24)
    assert ends == [(10, 10), (13, 10)]


@pytest.mark.rule("hh2.stratagem.into-hels-heart")
@pytest.mark.parametrize(("action", "seat"), [(ReservesAction.DEEP_STRIKE, 1), (ReservesAction.DROP_POD, 0)])
def test_into_hels_heart_does_nothing_for_the_enemy_or_for_another_assault(scene, action, seat):
    striker, _ = committed(scene, action, seat)

    scene.answer(action.value, Pointed((40, 24))).dice(scatter=[1], direction=[360], distance=[1, 2])
    reserves.reinforce(scene)

    assert striker.positions[0].point == (43, 24)
    assert scene.events(NotApplied, rule="Into Hel's Heart")


def fails_a_pinning_test(scene, piece):
    scene.dice(leadership=[6, 6]).run(run_routines(scene.battle, piece.unit, [Routine.PINNING_TEST]))


def screen(*corners):
    return Terrain(Kind.IMPASSABLE, rectangle(*corners), solids=(Solid(rectangle(*corners), 9),))


@pytest.mark.rule("hh2.stratagem.renewed-zeal")
@pytest.mark.parametrize(("face", "x"), [(1, 22), (6, 27)])
def test_renewed_zeal_moves_towards_the_nearest_enemy_in_sight_instead_of_being_pinned(scene, face, x):
    pieces = declare(scene, "renewed-zeal").muster([squad()], [squad()] * 3, terrain=[screen(15, 15, 16, 25)])
    for piece, at in zip(pieces, [(20, 20), (12, 20), (40, 20), (20, 45)], strict=True):
        scene.place(piece, at)

    fails_a_pinning_test(scene.dice(zeal=[face]), pieces[0])

    assert pieces[0].positions[0].point == pytest.approx((x, 20), abs=0.01)
    assert not pieces[0].has(PINNED)


@pytest.mark.rule("hh2.stratagem.renewed-zeal")
def test_renewed_zeal_stands_still_if_it_sees_no_enemy_and_does_nothing_for_the_enemy(scene):
    declare(scene, "renewed-zeal")
    ours, theirs = scene.face_off(squad(), squad(), inches=10, terrain=[screen(24, 10, 25, 30)])

    fails_a_pinning_test(scene, ours)
    fails_a_pinning_test(scene, theirs)

    assert (ours.positions[0].x, ours.has(PINNED), theirs.has(PINNED)) == (20, False, True)


@pytest.mark.rule("hh2.stratagem.renewed-zeal")
def test_renewed_zeal_does_not_go_to_ground_in_an_evacuation_zone(scene):
    ours, _ = array(declare(scene, "renewed-zeal"), [squad()], [squad()], mission="pyre-of-ambition", markers=[(4, 2)])
    name_the_attacker(scene.battle, 1)

    scene.dice(fall_back=[3, 3], zeal=[1]).run(fall_back(scene.battle, ours.unit))

    assert (ours.has(PINNED), ours.has(FALLING_BACK)) == (False, False)
    assert scene.events(Moved, rule="Renewed Zeal")


@pytest.mark.rule("hh2.stratagem.renewed-zeal")
def test_renewed_zeal_chooses_between_enemies_that_are_equally_near(scene):
    pieces = declare(scene, "renewed-zeal").muster([squad()], [squad(name="East"), squad(name="West")])
    for piece, x in zip(pieces, [20, 30, 10], strict=True):
        scene.place(piece, (x, 20))

    fails_a_pinning_test(scene.answer("Renewed Zeal", "West").dice(zeal=[2]), pieces[0])

    assert pieces[0].positions[0].x == pytest.approx(17, abs=0.01)


@pytest.mark.rule("hh2.stratagem.remembrancer-corps")
@pytest.mark.parametrize(
    ("seats", "dice", "more"), [([0], [3, 4, 6], [(0, 2)]), ([1], [], []), ([0, 1], [1, 2, 3], [])]
)
def test_remembrancers_roll_once_for_each_point_and_add_one_for_each_4(scene, seats, dice, more):
    declare(scene, "remembrancer-corps", *seats)
    array(scene, [tactical_squad()], [squad()], mission="heart-of-battle", markers=[(4, 2)])

    scene.dice(remembrance=dice).perform(end_of_turn())

    assert scores(scene, "Remembrancer Corps") == more
    assert scene.battle.state.players[0].vp == 3 + sum(points for _, points in more)


@pytest.mark.rule("hh2.stratagem.remembrancer-corps")
def test_remembrancers_also_roll_for_what_is_scored_as_the_battle_ends(scene):
    _, theirs = array(declare(scene, "remembrancer-corps"), [warlord()], [warlord()])
    wipe_out(scene, theirs)

    end_game_turn(scene.dice(remembrance=[4, 4, 4, 1]))

    assert scene.events(Ended)[0].outcome.vp == (7, 0)


def last_turn(scene, *seats, mission="heart-of-battle"):
    pieces = array(declare(scene, "no-surrender", *seats), [squad()] * 2, [squad()] * 2, mission=mission)[:4]
    for piece, status in zip(pieces, [PINNED, FALLING_BACK] * 2, strict=True):
        scene.battle.give(piece.unit, status)
    skip_to(scene, 4)
    return pieces


def next_game_turn(scene):
    scene.battle.state.round += 1
    for rule in scene.battle.mission.rules:
        scene.run(rule.before_game_turn(scene.battle))


@pytest.mark.rule("hh2.stratagem.no-surrender")
@pytest.mark.parametrize(("seats", "choice"), [([0], ["Play one more"]), ([0, 1], [])])
def test_no_surrender_adds_one_game_turn_in_which_its_armies_rally_and_are_fearless(scene, seats, choice):
    pieces = last_turn(scene, *seats)

    end_game_turn(scene.answer("No Surrender", *choice))
    next_game_turn(scene)

    assert (len(scene.asked), scene.events(Ended)) == (len(choice), [])
    for piece in pieces:
        gains = piece.unit.player in seats
        assert (piece.has(PINNED) or piece.has(FALLING_BACK)) != gains
        assert not gains or scene.run(morale_check(scene.battle, piece.unit, why="Test"))
    end_game_turn(scene)
    assert scene.events(Ended)


@pytest.mark.rule("hh2.stratagem.no-surrender")
@pytest.mark.parametrize(("vp", "ends"), [(0, False), (1, True)])
def test_no_surrender_may_be_declined_as_is_suggested_to_a_player_who_would_win(scene, vp, ends):
    last_turn(scene, 0)
    scene.battle.state.players[0].vp = vp

    end_game_turn(scene)

    assert bool(scene.events(Ended)) == ends


@pytest.mark.rule("hh2.stratagem.no-surrender")
def test_no_surrender_waits_for_the_missions_own_last_turn_and_is_followed_by_no_roll(scene):
    pinned, *_ = last_turn(scene, 0, 1, mission="ashes-of-victory")
    name_the_attacker(scene.battle, 0)

    end_game_turn(scene.dice(game_length=[1]))
    next_game_turn(scene)
    assert pinned.has(PINNED)
    end_game_turn(scene.dice(game_length=[6]))
    next_game_turn(scene)
    assert not pinned.has(PINNED)
    end_game_turn(scene)

    assert scene.events(Ended)


@pytest.mark.rule("hh2.stratagem.no-surrender")
def test_no_surrender_does_not_undo_sudden_death(scene):
    for piece in last_turn(scene, 0)[:2]:
        wipe_out(scene, piece)

    end_game_turn(scene)

    assert scene.events(Ended)
    assert scene.events(NotApplied, rule="No Surrender")
