import pytest

from tests.rulesets.hh2.troops import tactical_squad
from tests.web.staging import AGAINST_THE_BOT, maelstrom, on_to, option, sitting_of, staged
from wartable.engine import events
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked, Thrown
from wartable.engine.decisions import Pick, ThrowDice
from wartable.engine.interventions import ChangeScore, RemoveModel, SetWounds
from wartable.errors import BadInputError
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.web.asking.foresight import view_after
from wartable.web.sitting import orders
from wartable.web.sitting.autopilot import answers_in, run_errand
from wartable.web.sitting.commentary import Commentary
from wartable.web.sitting.sitting import NotAllowedError, Sitting

ANN, BEN, BOTH = [0], [1], [0, 1]
FIRST, WALKING = Picked((0,)), (0, 0)
STEADY = [(tactical_squad(3, W=5, Ld=10), (27, 15))]


def walk(sitting, goal=(16, 16.5)):
    sitting.answer(ANN, view_after(sitting.game.view(0), WALKING).decision.toward(goal), after=WALKING)


def shot_at(**options):
    """Ann has declared her target, and Ben may react."""
    sitting = sitting_of(on_to(staged(theirs=STEADY, **options), "shooting"))
    sitting.answer(ANN, FIRST, after=(0,))
    return sitting


def let_bots_play(sitting):
    while sitting.is_for_a_bot():
        sitting.play(answers_in(run_errand(sitting.errand())))


def where(sitting):
    return sitting.game.battle.models[0].position.point


def told(sitting, kind):
    return [event for event in sitting.game.events if isinstance(event, kind)]


# Answering


def test_an_answer_is_given_with_the_picks_that_lead_to_it_and_undone_with_them():
    sitting = sitting_of(staged())
    sitting.set_order(BEN, 1, "Reactions", on=True)
    before = sitting.game.record()

    walk(sitting)
    assert where(sitting) == (16, 15)

    sitting.undo(ANN)
    assert (sitting.game.record(), sitting.undoable(ANN)) == (before, None)


@pytest.mark.parametrize(
    ("answer", "after", "error"),
    [
        (Arranged((Step(0, (Position(12, 15), Position(22, 15))),)), WALKING, IllegalAnswerError),
        (FIRST, WALKING, IllegalAnswerError),
        (FIRST, (0, 7), BadInputError),
        (Picked((7,)), (), IllegalAnswerError),
    ],
)
def test_a_refused_answer_leaves_its_picks_unmade(answer, after, error):
    sitting = sitting_of(staged())
    before = sitting.saved()

    with pytest.raises(error):
        sitting.answer(ANN, answer, after)

    assert sitting.saved() == before


def test_a_seat_cannot_answer_for_another():
    sitting = shot_at()

    with pytest.raises(NotAllowedError):
        sitting.answer(ANN, FIRST)
    with pytest.raises(NotAllowedError):
        sitting.finish_phase(ANN)
    with pytest.raises(NotAllowedError):
        sitting.concede(ANN, 1)
    assert (sitting.asked_of(ANN), sitting.asked_of(BEN).rule) == (None, "Reactions")


def test_a_concession_ends_the_battle_for_good():
    sitting = shot_at()

    sitting.concede(ANN, 0)

    assert (sitting.game.outcome.winners, sitting.undoable(BOTH)) == ((1,), None)
    with pytest.raises(NotAllowedError, match="over"):
        sitting.answer(BEN, FIRST)


# Undo


def test_undo_stops_at_the_other_persons_answer():
    sitting = shot_at()
    assert sitting.undoable(ANN).prompt == "Nominate a unit to shoot"

    sitting.answer(BEN, FIRST)

    with pytest.raises(NotAllowedError, match="nothing to undo"):
        sitting.undo(ANN)
    sitting.undo(BEN)
    assert sitting.asked_of(BEN).rule == "Reactions"


def test_undo_stops_at_a_die():
    sitting = shot_at()
    sitting.answer(BEN, FIRST)

    sitting.answer(ANN, Picked((option(sitting.game.decision, "Fire Bolter"),)))

    assert not isinstance(sitting.game.decision, ThrowDice)
    assert sitting.undoable(BOTH) is None


def test_a_resumed_sitting_can_still_be_undone():
    sitting = shot_at()

    resumed = Sitting.resume(sitting.saved())

    assert resumed.revision == sitting.revision
    resumed.undo(ANN)
    assert resumed.asked_of(ANN).prompt == "Nominate a unit to shoot"


def test_the_log_loses_only_the_scenes_that_are_undone():
    sitting = sitting_of(staged())
    commentary = Commentary(sitting.game.battle.setup, sitting.game.view(0).events)
    before = list(commentary.scenes)
    walk(sitting)
    commentary.follow(sitting.game.view(0).events)
    assert len(commentary.scenes) > len(before)

    sitting.undo(ANN)
    commentary.follow(sitting.game.view(0).events)

    assert commentary.scenes == before


# Standing orders, dice and bots


def test_an_order_that_is_turned_on_answers_the_open_decision():
    sitting = shot_at()

    sitting.set_order(BEN, 1, "Reactions", on=True)

    assert (sitting.asked_of(ANN).rule, told(sitting, events.Reacted)) == ("Select a Weapon", [])


@pytest.mark.parametrize("on", [True, False])
def test_wounds_are_allocated_unless_that_order_is_off(on):
    sitting = shot_at()
    sitting.set_order(BEN, 1, "Allocate Wounds", on=on)
    sitting.set_own_dice(ANN, 0, on=True)
    sitting.answer(BEN, FIRST)
    sitting.answer(ANN, FIRST)

    for _ in ("to hit", "to wound"):
        sitting.answer(ANN, Thrown((6, 6, 6)))

    assert (sitting.game.decision.rule == "Allocate Wounds") is not on


@pytest.mark.parametrize(
    ("rule", "routine", "is_answered"),
    [("Embark", True, True), ("Embark", False, False), ("Command Re-roll: important saves", False, True)],
)
def test_an_order_for_routine_cases_leaves_the_others_to_the_player(rule, routine, is_answered):
    sitting = sitting_of(maelstrom({}))
    decision = Pick(player=0, rule=rule, prompt="", routine=routine, options=())

    assert orders.is_suggestion_enough(sitting.game, sitting.arrangements, decision) is is_answered


def test_an_unknown_order_is_refused():
    with pytest.raises(BadInputError, match="Reactions"):
        shot_at().set_order(BEN, 1, "Reaction", on=True)


def test_a_player_with_their_own_dice_may_have_one_throw_made_for_them():
    sitting = shot_at()
    sitting.set_own_dice(ANN, 0, on=True)
    sitting.answer(BEN, FIRST)
    sitting.answer(ANN, FIRST)
    offered, thrown = sitting.asked_of(ANN).offered, len(told(sitting, events.Rolled))

    sitting.answer(ANN, None)

    assert told(sitting, events.Rolled)[thrown].faces == offered


def test_the_bot_finishes_one_phase_and_no_more():
    sitting = sitting_of(staged(players=AGAINST_THE_BOT))
    phase = orders.phase_of(sitting.game)

    sitting.finish_phase(ANN)
    assert sitting.asked_of(ANN) is None
    let_bots_play(sitting)

    assert (orders.phase_of(sitting.game), sitting.asked_of(ANN).player) == ((phase[0], "shooting"), 0)


def test_undo_takes_the_phase_back_from_the_bot():
    sitting = sitting_of(staged())
    sitting.finish_phase(ANN)

    sitting.undo(ANN)

    assert sitting.asked_of(ANN).prompt == "Choose a unit to move"


# Umpire actions


def test_an_umpire_action_waits_for_the_opponents_consent():
    sitting = sitting_of(staged(theirs=STEADY))

    sitting.propose(ANN, 0, SetWounds(3, 2), "a house rule")

    proposal = sitting.arrangements.proposal
    assert proposal.text.endswith("with 2 Wounds")
    with pytest.raises(NotAllowedError, match="not for this seat"):
        sitting.consent(ANN, proposal.number, agreed=True)
    with pytest.raises(NotAllowedError, match="still waiting"):
        sitting.propose(BEN, 1, ChangeScore(1, 1), "")
    assert sitting.game.battle.models[3].wounds == 5

    sitting.consent(BEN, proposal.number, agreed=True)

    assert (sitting.game.battle.models[3].wounds, told(sitting, events.Intervened)[-1].why) == (2, "a house rule")
    with pytest.raises(NotAllowedError, match="already been settled"):
        sitting.consent(BEN, proposal.number, agreed=True)


@pytest.mark.parametrize("seat", [ANN, BEN])
def test_a_proposal_that_is_withdrawn_or_refused_changes_nothing(seat):
    sitting = sitting_of(staged())
    before = sitting.game.record()
    sitting.propose(ANN, 0, RemoveModel(3), "")

    sitting.consent(seat, sitting.arrangements.proposal.number, agreed=False)

    assert (sitting.arrangements.proposal, sitting.game.record()) == (None, before)


def test_a_bot_always_consents():
    sitting = sitting_of(staged(players=AGAINST_THE_BOT))

    sitting.propose(ANN, 0, ChangeScore(0, 2), "")

    assert sitting.progress().vp == (2, 0)


def test_an_impossible_action_is_not_put_to_the_opponent():
    sitting = sitting_of(staged())

    with pytest.raises(IllegalAnswerError):
        sitting.propose(ANN, 0, RemoveModel(99), "")

    assert sitting.arrangements.proposal is None
