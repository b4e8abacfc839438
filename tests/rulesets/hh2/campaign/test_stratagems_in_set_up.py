"""The core Stratagems that change the table, the zones and the order of play."""

import pytest
import shapely
from msgspec.structs import replace

from tests.engine.battles import BOARD, TABLE
from tests.rulesets.hh2.campaign.stratagems import answer, asked, begun, declare, deployed, told
from tests.rulesets.hh2.troops import army, gun, squad
from wartable.engine.added_terrain import CLEARED
from wartable.engine.answers import Pointed
from wartable.engine.events import Deployed, NotApplied, Noted, PhaseBegan, Rolled, ZoneExtended
from wartable.engine.missions import maps
from wartable.engine.retelling import Retelling
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.campaign.forced_march import make_forced_marches
from wartable.rulesets.hh2.terms import STATUARY
from wartable.rulesets.registry import resume_game
from wartable.table.measure import centre_of, rectangle
from wartable.table.terrain import Kind, Table

MARCH, CUT, GROUND = "Forced March", "The First Cut", "The Perfect Ground"


def retold(game):
    telling = Retelling(game.battle.setup, game.events[0])
    for event in game.events:
        telling.follow(event)
    return telling


def roll_off_winner(game, prize):
    return next(event.player for event in told(game, Noted, rule="Roll off") if prize in event.text)


def march(scene, *answers, seats=(0,), plan=maps.HAMMER_AND_ANVIL, zones=()):
    declare(scene, "forced-march", *seats).muster([squad()], [squad()])
    plan.draw(scene.battle)
    state = scene.battle.state
    state.zones = tuple(replace(it, outline=new) for it, new in zip(state.zones, zones, strict=False)) or state.zones
    scene.answer(MARCH, *answers).run(make_forced_marches(scene.battle))
    return [shapely.Polygon(zone.outline) for zone in state.zones]


@pytest.mark.rule("hh2.stratagem.forced-march")
@pytest.mark.parametrize(("answers", "front"), [([], 30), (["Push", '1"'], 25), (["Leave"], 24)])
def test_forced_march_pushes_out_an_edge_by_up_to_six_inches(scene, answers, front):
    ours, theirs = march(scene, *answers)

    assert ours.equals(shapely.box(0, 0, front, 48))
    assert theirs.equals(shapely.box(48, 0, 72, 48))


@pytest.mark.rule("hh2.stratagem.forced-march")
def test_forced_march_moves_only_the_one_edge_that_is_chosen(scene):
    ours, _ = march(scene, "'s east edge", plan=maps.SEARCH_AND_DESTROY)

    assert [option.label.split()[5] for option in scene.asked[0].options[:-1]] == ["north-east", "north", "east"]
    assert scene.asked[0].prompt.startswith(MARCH)
    assert scene.asked[0].options[1].label == "Push out the south-west zone's north edge"
    assert ours.bounds == (0, 0, 42, 24)


def test_a_slanting_edge_still_runs_from_rim_to_rim_after_a_forced_march(scene):
    ours, _ = march(scene, plan=maps.VANGUARD_STRIKE)

    assert ours.distance(shapely.Point(36, 24)) == pytest.approx(6, abs=0.01)
    assert ours.convex_hull.area == pytest.approx(ours.area)


@pytest.mark.rule("hh2.stratagem.forced-march")
@pytest.mark.parametrize(
    ("gap", "roll_off", "fronts"), [(8, [6, 1], (36, 36)), (8, [1, 6], (32, 32)), (5, [6, 1], (35, 35))]
)
def test_the_first_of_two_forced_marches_may_limit_or_stop_the_second(scene, gap, roll_off, fronts):
    zones = rectangle(0, 0, 30, 48), rectangle(30 + gap, 0, 72, 48)

    ours, theirs = march(scene.dice(roll_off=roll_off), seats=(0, 1), zones=zones)

    assert (ours.bounds[2], theirs.bounds[0]) == fronts
    assert bool(scene.events(NotApplied, rule=MARCH)) == (gap < 6)


@pytest.mark.rule("hh2.stratagem.forced-march")
@pytest.mark.parametrize(
    ("mission", "marches"), [("heart-of-battle", 2), ("pyre-of-ambition", 1), ("sector-control", 2)]
)
def test_armies_deploy_after_their_forced_marches_and_the_record_shows_the_new_zones(mission, marches):
    game = deployed(begun("forced-march", 0, 1, mission=mission))
    kinds = [type(event) for event in game.events if isinstance(event, ZoneExtended | Deployed)]

    assert kinds.index(Deployed) == kinds.count(ZoneExtended) == marches
    assert retold(game).zones == game.battle.state.zones
    assert audit_record(game.record()) == []


@pytest.mark.rule("hh2.stratagem.first-cut")
@pytest.mark.parametrize("mission", ["heart-of-battle", "pyre-of-ambition", "strategium-assault"])
@pytest.mark.parametrize(
    ("answers", "deploys", "goes"), [(["enemy deploys", "Take the"], 1, 0), (["Deploy first", "enemy takes"], 0, 1)]
)
def test_the_first_cut_says_who_deploys_first_and_who_goes_first_with_no_dice(mission, answers, deploys, goes):
    game = deployed(answer(begun("first-cut", mission=mission), CUT, *answers))

    assert game.battle.units[told(game, Deployed)[0].unit].player == deploys
    assert told(game, PhaseBegan, round=1)[0].player == goes
    assert [event.why for event in told(game, NotApplied)] == ["The First Cut has settled who goes first"]
    assert not [event for event in told(game, Rolled) if event.purpose in ("seize", "first strike")]
    assert audit_record(game.record()) == []


@pytest.mark.rule("hh2.stratagem.first-cut", "hh2.stratagem.perfect-ground")
@pytest.mark.parametrize(("stratagem", "rule"), [("first-cut", CUT), ("perfect-ground", GROUND)])
def test_of_two_players_with_a_stratagem_for_one_only_the_winner_of_a_roll_off_uses_it(stratagem, rule):
    winners = set()
    for seed in range(8):
        game = begun(stratagem, 0, 1, seed=seed)
        assert asked(game, rule).player == roll_off_winner(game, rule)
        assert told(game, Noted, rule=rule)[-1].player != game.decision.player
        winners.add(game.decision.player)
    assert winners == {0, 1}


def pieces(game):
    return [piece for piece in game.view(1).table.terrain if piece != CLEARED]


@pytest.mark.rule("hh2.stratagem.perfect-ground")
def test_the_perfect_ground_moves_turns_removes_and_adds_pieces():
    game = answer(begun("perfect-ground", 1), GROUND, "as it was", "Move", "Impassable", "45° anti", Pointed((20, 8)))
    game = resume_game(answer(game, GROUND, "Take a piece", "Ruins", "Add").record())
    answer(game, GROUND, "Crater", "Keep", Pointed((8, 28)), "Add", "Loyalist", "Keep", Pointed((30, 30)))
    assert game.decision.player == 1
    deployed(game)

    assert [piece.kind for piece in pieces(game)] == [Kind.IMPASSABLE, Kind.CRATER, Kind.STATUARY]
    assert shapely.Polygon(pieces(game)[0].solids[0].outline).bounds == (18.586, 6.586, 21.414, 9.414)
    assert centre_of(pieces(game)[1].outline) == pytest.approx((8, 28), abs=0.01)
    assert STATUARY.on(game.battle.state)
    assert TABLE.changed(retold(game).altered_terrain, retold(game).added_terrain.values()) == game.battle.table
    assert audit_record(game.record()) == []


@pytest.mark.rule("hh2.stratagem.perfect-ground")
@pytest.mark.parametrize(
    ("point", "fault"), [((1, 1), ""), ((0.9, 1), "wholly on the table"), ((27, 25), ""), ((27.1, 25), "overlap")]
)
def test_a_piece_must_be_on_the_table_and_clear_of_the_others(point, fault):
    game = answer(begun("perfect-ground"), GROUND, "as it was", "Move", "Impassable", "Keep")

    assert [fault in each.reason for each in game.decision.faults(Pointed(point))] == [True] * bool(fault)


@pytest.mark.rule("hh2.stratagem.perfect-ground")
def test_the_perfect_ground_may_try_one_layout_after_another():
    game = answer(begun("perfect-ground", table=Table(terrain=TABLE.terrain)), GROUND, "Open ground")
    counts = [len(pieces(game))]
    for layout in ("Close ground", "city", "bare", "as it was"):
        counts.append(len(pieces(answer(game, GROUND, "another layout", layout))))

    assert counts[0] == 6
    assert min(counts[1:3]) > 16
    assert (counts[3], pieces(game)) == (0, list(TABLE.terrain))


@pytest.mark.parametrize(("seat", "layout"), [(0, "Open ground"), (1, "Close ground")])
def test_the_army_with_the_better_guns_is_offered_open_ground_and_the_other_cover(seat, layout):
    armies = army([squad(3, gun("Heavy 2", inches=36))], "Guns"), army([squad(3)], "Blades")

    decision = begun("perfect-ground", seat, armies=armies).decision

    assert decision.options[decision.default[0]].label.startswith(layout)


@pytest.mark.rule("hh2.stratagem.perfect-ground")
def test_in_a_zone_mortalis_walls_and_doors_can_go_but_nothing_may_block_a_corridor():
    game = answer(begun("perfect-ground", mission="sector-control"), GROUND, "as it was", "Move")
    assert [option.piece for option in game.decision.options] == [0, 2]
    answer(game, GROUND, "(17, 18)", "Keep")
    assert "must leave 2" in game.decision.faults(Pointed((18.9, 18)))[0].reason
    answer(game, GROUND, Pointed((19, 18)), "Take a piece", "(14, 18)", "Take a piece", "(8, 18)")
    assert "Take a piece away" not in [option.label for option in game.decision.options]
    deployed(game)

    assert [(piece.kind, centre_of(piece.outline)) for piece in pieces(game)] == [(BOARD.terrain[2].kind, (19, 18))]
    assert audit_record(game.record()) == []
