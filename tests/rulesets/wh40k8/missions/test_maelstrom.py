import pytest

from tests.rulesets.wh40k8.missions.staging import (
    MARKERS,
    deal,
    end_battle,
    end_turn,
    hand,
    hero,
    join,
    scored,
    script_cards,
    start_turn,
)
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.events import Rolled
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.cards.deck import CARDS, NUMBERS
from wartable.rulesets.wh40k8.missions.cards.hand import Hand
from wartable.rulesets.wh40k8.missions.deployment import ChooseFirstTurn
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.panels import panels
from wartable.rulesets.wh40k8.stratagems import command_points

DISCARDING = "Discarding Tactical Objectives"
KEEP = "Keep the Command Points"


def maelstrom(scene, mission, ours=((4, 24),), theirs=((68, 24),), sheet=None, **options):
    """With the mission's own steps, which follow the choice of first turn."""
    pieces = join(scene, mission, [(sheet or hero(), at) for at in ours], [(squad(), at) for at in theirs], **options)
    steps = scene.battle.mission.set_up
    for step in steps[[type(each) for each in steps].index(ChooseFirstTurn) + 1 :]:
        scene.run(step(scene.battle))
    return pieces


def next_own_turn(scene, *numbers):
    end_turn(scene)
    end_turn(scene)
    start_turn(scene, *numbers)


@pytest.mark.rule("wh40k8.tactical-objective.generating", "wh40k8.mission.cleanse-and-capture")
def test_a_hand_is_filled_to_three_and_no_number_comes_twice(scene):
    maelstrom(scene, "cleanse-and-capture", ours=[MARKERS[0]])
    start_turn(scene, 11, 11, 62, 35)
    assert (hand(scene), hand(scene, 1)) == ([11, 62, 35], [])

    next_own_turn(scene, 11, 62, 21)

    assert hand(scene) == [62, 35, 21]
    assert panels(scene.battle, 1)[2].rows[2] == ("Secure Objective 1", "1 VP: hold Objective 1 as your turn ends.")


def test_an_empty_deck_deals_nothing(scene):
    maelstrom(scene, "cleanse-and-capture")
    scene.dice(marker=[1])
    deal(scene, *CARDS)

    scene.run(Hand(scene.battle, 0).generate())

    assert len(hand(scene)) == len(NUMBERS) - 1


@pytest.mark.rule("wh40k8.tactical-objective.achieving-and-discarding")
def test_every_card_that_can_be_is_scored_and_then_the_active_player_may_discard_one(scene):
    maelstrom(scene, "cleanse-and-capture", ours=[MARKERS[0]])
    deal(scene, 11, 21, 62, 63)
    deal(scene, 62, player=1)

    end_turn(scene, discard="Witch Hunter")

    assert [decision.player for decision in scene.asked] == [0]
    assert scene.offered(DISCARDING) == ["Discard Witch Hunter", "Discard Scour the Skies", "Keep them all"]
    assert (hand(scene), scene.battle.state.players[0].vp) == ([63], 2)


@pytest.mark.parametrize(("cards", "kept"), [((11, 62, 15), [11, 15]), ((11, 12, 15), [11, 12]), ((11, 12), [11, 12])])
def test_the_suggestion_is_to_discard_the_most_hopeless_card_and_keep_those_in_reach(scene, cards, kept):
    maelstrom(scene, "cleanse-and-capture", ours=[(10, 18), (10, 30)])
    deal(scene, *cards)

    scene.perform(turn.end_of_turn())

    assert hand(scene) == kept


@pytest.mark.rule("wh40k8.stratagem.new-orders")
def test_new_orders_swaps_a_card_for_two_command_points(scene):
    maelstrom(scene, "cleanse-and-capture", command_points=(3, 0))
    scene.answer("New Orders", "Witch Hunter")

    start_turn(scene, 11, 62, 12, 62, 53)

    assert (hand(scene), command_points(scene.battle, 0)) == ([11, 12, 53], 1)


@pytest.mark.rule("wh40k8.mission.contact-lost")
def test_contact_lost_deals_one_and_then_one_a_marker_up_to_six(scene):
    maelstrom(scene, "contact-lost", ours=MARKERS[:3])
    start_turn(scene, 62)
    next_own_turn(scene, 63, 64, 65)
    next_own_turn(scene, 14, 15)

    assert hand(scene) == [62, 63, 64, 65, 14, 15]


@pytest.mark.rule("wh40k8.stratagem.contact-lost-temporary-comms-uplink")
def test_an_uplink_buys_another_card_while_there_are_fewer_than_six(scene):
    maelstrom(scene, "contact-lost", command_points=(7, 0))
    deal(scene, 14, 15, 16, 62)
    scene.answer("New Orders", KEEP, KEEP).answer("Temporary Comms Uplink", "Uplink")
    start_turn(scene, 63, 64)
    next_own_turn(scene)

    assert (len(hand(scene)), command_points(scene.battle, 0)) == (6, 4)
    assert sum(decision.rule == "Temporary Comms Uplink" for decision in scene.asked) == 1


@pytest.mark.rule("wh40k8.mission.tactical-escalation")
def test_escalation_deals_by_the_round_and_a_priority_pays_or_costs_a_point(scene):
    scene.answer("Tactical Priority", "Capture and Control", "Purge")
    maelstrom(scene, "tactical-escalation", ours=[MARKERS[0]])
    start_turn(scene, 21)
    next_own_turn(scene, 11, 12)
    assert scored(scene, "Tactical Priority") == [0, 0]
    next_own_turn(scene, 13, 62)
    assert scored(scene, "Tactical Priority") == [1, 0]

    end_turn(scene, discard="Secure Objective 2")
    end_battle(scene)

    assert scored(scene, "Tactical Priority") == [0, 0]
    assert scored(scene, "Mission Priorities") == [1, 0]


@pytest.mark.rule("wh40k8.mission.spoils-of-war")
def test_secure_cards_are_spoils_for_either_player_and_cannot_be_discarded(scene):
    maelstrom(scene, "spoils-of-war", theirs=[MARKERS[4]])
    start_turn(scene, 15, 35, 12)
    end_turn(scene)
    assert scene.offered(DISCARDING) == ["Discard Defend Objective 5", "Keep them all"]

    end_turn(scene)
    outcome = end_battle(scene)

    assert hand(scene) == [35, 12]
    assert (scored(scene, "Secure Objective 5"), scored(scene, "Steal the Loot"), outcome.vp) == (
        [0, 1],
        [0, 1],
        (0, 2),
    )


@pytest.mark.rule("wh40k8.mission.deadlock")
def test_deadlock_shrinks_the_hand_and_doubles_costs_from_the_third_round(scene):
    maelstrom(scene, "deadlock", command_points=(5, 0))
    scene.answer("New Orders", KEEP, KEEP, "Objective 4")
    start_turn(scene, 14, 15, 16, 62, 63, 64)
    for size, cost in (5, 2), (4, 4):
        end_turn(scene)
        end_turn(scene)
        scene.run(mission_of(scene.battle).before_round(scene.battle))
        script_cards(scene, *[65] * (cost == 4))
        start_turn(scene)
        assert len(hand(scene)) == size
        assert f"({cost} CP)" in scene.offered("New Orders")[-1]

    assert command_points(scene.battle, 0) == 1


@pytest.mark.rule("wh40k8.mission.cloak-and-shadows", "wh40k8.stratagem.cloak-and-shadows-flares")
@pytest.mark.parametrize(("x", "flares", "hits"), [(23, KEEP, 1), (23.1, KEEP, 0), (23.1, "Light up", 1)])
def test_darkness_spoils_shots_beyond_eighteen_inches_unless_flares_go_up(scene, x, flares, hits):
    shooter = squad(1, gun("Assault 1", inches=36))
    maelstrom(scene, "cloak-and-shadows", theirs=[(x, 24)], sheet=shooter, command_points=(1, 0))
    scene.answer("Flares", flares).dice(hit=[3], wound=[1] * hits)
    scene.enter("psychic")

    scene.play("shooting")

    assert command_points(scene.battle, 0) == (flares == KEEP)
    assert [event.passed for event in scene.events(Rolled, purpose="hit")] == [hits]
