"""Bots know no mission by name, and go where its parts say that the points are."""

import math

import pytest

from tests.rulesets.wh40k8.missions.staging import MARKERS, deal, hero, join
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.bots.registry import BOTS
from wartable.engine.events import Declared
from wartable.engine.game import Game
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.control import holder
from wartable.rulesets.wh40k8.missions.terms import RELIC_BEARER
from wartable.rulesets.wh40k8.movement.phase import move_a_unit
from wartable.rulesets.wh40k8.shooting.phase import shoot_with_a_unit

pytestmark = pytest.mark.parametrize("bot", ["greedy", "planner"])
FAR_OFF = [(squad(), (70, 24))]


def let_loose(scene, bot, phase, task):
    scene.enter(phase)
    scene.battle.script = None
    scene.battle.schedule(task, turn.end_of_phase())
    game = Game(scene.battle)
    while decision := game.decision:
        game.answer(BOTS[bot](1).decide(game.view(decision.player), decision))


@pytest.mark.parametrize("card", [11, 13])
def test_a_unit_between_two_markers_takes_the_one_that_its_card_names(scene, bot, card):
    join(scene, "cleanse-and-capture", [(squad(M=8), (20, 10))], FAR_OFF)
    deal(scene, card)

    let_loose(scene, bot, "movement", move_a_unit())

    assert holder(scene.battle, scene.battle.state.markers[card - 11]) == 0


def test_priority_orders_send_the_warlord_although_another_unit_is_nearer(scene, bot):
    warlord, *_ = join(scene, "cleanse-and-capture", [(hero(), (22, 10)), (squad(), (30, 13))], FAR_OFF)
    deal(scene, 66, 13)

    let_loose(scene, bot, "movement", move_a_unit())

    assert math.dist(warlord.positions[0].point, MARKERS[2]) <= 3.5


@pytest.mark.parametrize(("card", "target"), [(62, 2), (63, 3)])
def test_it_shoots_the_kind_of_unit_that_its_card_names(scene, bot, card, target):
    quarry = [(squad(keywords=["PSYKER"]), (40, 20)), (squad(keywords=["FLY"]), (40, 28))]
    join(scene, "cleanse-and-capture", [(squad(1, gun("Assault 1", s=8, ap=-4)), (26, 24))], [*FAR_OFF, *quarry])
    deal(scene, card)

    let_loose(scene, bot, "shooting", shoot_with_a_unit())

    assert [event.targets for event in scene.events(Declared)] == [(target,)]


def test_in_the_last_round_it_contests_the_marker_at_which_it_has_the_numbers(scene, bot):
    garrisons = [(squad(4), (25, 22)), (squad(), (47, 24))]
    join(scene, "retrieval-mission", [(squad(2, M=10), (35.5, 23))], garrisons, [(26, 24), (46, 24)])
    scene.battle.state.round = 5

    let_loose(scene, bot, "movement", move_a_unit())

    assert holder(scene.battle, scene.battle.state.markers[1]) == 0


def test_infantry_pick_up_the_relic(scene, bot):
    join(scene, "relic", [(squad(3), (31, 22))], FAR_OFF, [(36, 24)])

    let_loose(scene, bot, "movement", move_a_unit())

    assert RELIC_BEARER.on(scene.battle.state)
