import msgspec
import pytest
from msgspec.structs import replace

from tests.engine.battles import TABLE, play, small_game
from tests.rulesets.hh2.troops import BOLTER, gun, squad, tactical_squad
from tests.web.staging import on_to, option, staged
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, Option, ThrowDice
from wartable.engine.interventions import Agreement, SetWounds
from wartable.errors import BadInputError
from wartable.odds.answer import mean
from wartable.rulesets.armies import load_army
from wartable.rulesets.registry import new_game, set_up
from wartable.web.asking import hints, queries
from wartable.web.asking.queries import reply
from wartable.web.asking.questions import DiceQuestion, MoveQuestion, Question, question_for


def ask(game, query, player=0):
    return reply(game.view(player), query)


def suggested(game):
    return game.decision.suggest()


def near_and_far():
    """Bolters, with one enemy unit in range and one beyond it."""
    theirs = [(tactical_squad(3), (27, 15)), (tactical_squad(1), (39, 2))]
    return on_to(staged(theirs=theirs), "shooting")


def test_every_question_of_a_battle_survives_json_and_is_only_for_its_player():
    game, kinds = small_game(), set()

    def check(game):
        question = question_for(game.view(game.decision.player))
        kinds.add(type(question).__name__)
        assert msgspec.json.decode(msgspec.json.encode(question), type=Question) == question
        assert question_for(game.view(1 - game.decision.player)) is question_for(game.view(None)) is None

    play(game, until=check)

    assert kinds >= {"PickQuestion", "MoveQuestion", "PointQuestion"}


def test_a_question_about_dice_does_not_hold_the_throw_on_offer():
    game = play(near_and_far(), until=lambda game: isinstance(game.decision, ThrowDice), answer=suggested)

    question = question_for(game.view(0))

    assert question == DiceQuestion(3, 6, player=0, rule="Dice", prompt="Throw 3D6: hit")
    with pytest.raises(BadInputError, match="nothing to suggest"):
        ask(game, queries.Suggest())


def test_picks_are_looked_past_without_changing_the_game():
    game = staged()
    before = game.record()

    walk, run = (ask(game, queries.Foresee(after=(0, gait))).question for gait in (0, 1))

    assert isinstance(walk, MoveQuestion)
    assert (walk.allowance, run.allowance, game.record()) == (7, 11, before)


def test_nothing_is_foreseen_past_the_opponents_choice():
    game = near_and_far()

    assert ask(game, queries.Foresee(after=(0, 0))) == queries.Foreseen(None, idle=False)
    with pytest.raises(BadInputError, match="cannot be known"):
        ask(game, queries.Weigh(0, after=(0, 0)))


def test_a_unit_with_no_target_is_idle():
    game = on_to(
        staged(ours=[(squad(1, gun("Assault 1", inches=3)), (12, 15)), (tactical_squad(), (12, 25))]), "shooting"
    )

    assert [ask(game, queries.Foresee(after=(unit,))).idle for unit in (0, 1)] == [True, False]


def test_a_target_has_its_exact_odds():
    weighed = ask(near_and_far(), queries.Weigh(0, after=(0,)))

    assert mean(weighed.odds.slain) == pytest.approx(3 * (2 / 3) * (1 / 2) * (1 / 3))
    assert weighed.inflicted > 0


def test_an_attack_whose_odds_are_beyond_reach_says_so():
    def too_great():
        raise BadInputError("There are too many dice.")

    weighed = hints.weighed(Option("Fire", Intent.SHOOT, odds=too_great))

    assert (weighed.odds, weighed.lacking) == (None, "There are too many dice.")


def test_a_unit_that_is_no_target_has_the_rule_that_bars_it():
    game = near_and_far()

    near, far = (ask(game, queries.WhyNot(0, target, after=(0,))).fault for target in (1, 2))

    assert (near, far.rule) == (None, "Check Range")


def test_a_marker_that_is_tried_shows_what_it_covers_or_why_it_may_not_go_there():
    game = on_to(staged(ours=[(squad(1, gun("Assault 1, Blast")), (12, 15))]), "shooting")
    play(game, until=lambda game: game.decision.rule == "Blast", answer=suggested)

    on_them, wide = (ask(game, queries.TryPoint(point)) for point in ((27, 16.5), (20, 30)))

    assert (on_them.faults, on_them.beneath, len(on_them.outline) > 8) == ((), (1, 2, 3), True)
    assert ([fault.rule for fault in wide.faults], wide.beneath) == (["Blast"], ())


def test_a_suggestion_goes_past_the_picks_that_only_lead_up_to_a_deed():
    game = near_and_far()

    hint = ask(game, queries.Suggest())

    game.answer(Picked(hint.picks))
    assert hint.answer == Picked((option(game.decision, "Shoot at"),))


def test_anyone_may_ask_what_a_unit_sees():
    behind_the_rock, in_the_open = (tactical_squad(), (9, 6)), (tactical_squad(), (3, 20))
    game = staged([(tactical_squad(), (3, 6))], [behind_the_rock, in_the_open])

    assert ask(game, queries.Look(0), player=None).seen == (hints.Glimpse(2, viewer=0, obscured=0, inches=13),)


def test_a_sheet_has_the_profiles_of_the_unit_that_is_asked_about():
    game = staged(theirs=[(squad(), (27, 5)), (squad(2, BOLTER, T=5), (27, 15))])

    sheet = ask(game, queries.ReadSheet(2))

    assert [(model.count, model.profile["T"]) for model in sheet.models] == [(2, 5)]
    assert [(name, profile["Range"]) for name, profile in sheet.weapons] == [("Bolter", 24)]


@pytest.mark.parametrize(("wounds", "row"), [(6, 0), (5, 1), (1, 2)])
def test_a_sheet_marks_the_row_of_a_damage_track_and_says_how_abilities_were_read(wounds, row):
    marines = load_army("space-marines-1000")
    (tank,) = (
        replace(unit, rules=("Hull = Ignore wounds (6+)", "Odd")) for unit in marines.units if unit.name == "Predator"
    )
    setup = set_up([replace(marines, units=(tank,), rules=())] * 2, seed=1, mission="only-war", table=TABLE)
    game = play(new_game(setup), lambda game: game.battle.state.phase == "movement", suggested)
    game.intervene(Agreement(SetWounds(0, wounds), 0, "to set the scene"))

    sheet = ask(game, queries.ReadSheet(0))

    assert sheet.track_rows == (row,)
    assert {(use.name, use.applied, use.readings) for use in sheet.abilities} >= {
        ("Hull", True, ("Ignore wounds (6+)",)),
        ("Odd", False, ()),
    }


@pytest.mark.parametrize(
    ("query", "player", "message"),
    [
        (queries.Foresee(after=(9,)), 0, "no option 9"),
        (queries.Foresee(after=(-1,)), 0, "no option -1"),
        (queries.Weigh(9), 0, "no option 9"),
        (queries.Weigh(1), 0, "has no odds"),
        (queries.Look(-1), 0, "no unit -1"),
        (queries.WhyNot(0, 9), 0, "no unit 9"),
        (queries.PlanUnit((1, 1)), 0, "not being asked"),
        (queries.Weigh(0), 1, "not being asked"),
        (queries.PlanUnit((1, 1), after=(0, 0)), 1, "cannot be known"),
        (queries.Suggest(), None, "nothing to suggest"),
    ],
)
def test_a_query_that_does_not_fit_is_refused(query, player, message):
    with pytest.raises(BadInputError, match=message):
        ask(staged(), query, player)
