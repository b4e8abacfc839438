"""Two teams, each of which is one player to the rules."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from wartable import GreedyBot, Picked, PlannerBot, load_army, new_game, play_out, resume_game, set_up
from wartable.armies.army import WeaponMode
from wartable.engine import events
from wartable.engine.teams import teams_in
from wartable.errors import BadInputError
from wartable.rulesets.audit import audit_record
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.missions.terms import Command
from wartable.rulesets.wh40k8.missions.warlord import warlord_of
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.table.terrain import Table

pytestmark = pytest.mark.rule("wh40k8.mission-rule.team-games")

PATROL = load_army(str(Path(__file__).parent.parent / "patrol.toml"))
RED, BLUE, GREEN = (replace(PATROL, name=name, units=PATROL.units[:2]) for name in ("Red", "Blue", "Green"))


def two_against_one(red=RED, green=GREEN, mission="no-mercy"):
    return new_game(set_up([red, BLUE, green], teams="aba", seed=1, mission=mission, table=Table(60, 44)))


def labels(game):
    return [option.label for option in game.decision.options]


def pick(game, words):
    game.answer(Picked((next(at for at, label in enumerate(labels(game)) if words in label),)))


def test_a_team_chooses_one_warlord_and_the_other_loses_his_trait():
    inspiring = replace(RED.units[0], rules=("Inspiring Leader",))
    game = two_against_one(*(replace(army, units=(inspiring, army.units[1])) for army in (RED, GREEN)))
    battle = game.battle

    pick(game, "Seer 2")

    seers = [battle.units[unit].models[0] for unit in (0, 2)]
    assert warlord_of(battle, 0) == seers[1]
    assert [bool(battle.allows(seer, Command.INSPIRE)) for seer in seers] == [False, True]
    assert [command_points(battle, team) for team in (0, 1)] == [3, 3]


def test_allies_share_a_phase_in_which_each_moves_only_their_own_units():
    game = two_against_one()
    while (game.decision.rule, game.decision.player) != ("The Movement Phase", 0):
        game.answer(game.decision.suggest())

    assert (game.decision.seat, labels(game)) == (0, ["Move Seer 1", "Move Line Squad 1", "Over to Green"])
    assert game.decision.barred(2, None).reason == "it is commanded by Green"
    pick(game, "Over to Green")
    game = resume_game(game.record())
    assert (game.decision.seat, labels(game)) == (2, ["Move Seer 2", "Move Line Squad 2", "End the Movement phase"])
    pick(game, "Seer 2")
    assert (game.decision.seat, game.decision.unit) == (2, 2)


def test_bots_play_as_allies_for_one_score_in_one_turn_a_round():
    game = two_against_one()

    outcome = play_out(game, [GreedyBot(), GreedyBot(), PlannerBot()])

    turns = [event.player for event in game.events if isinstance(event, events.PhaseBegan) and event.round == 1]
    assert (sorted(turns), len(outcome.vp)) == ([0] * 6 + [1] * 6, 2)
    assert {event.unit for event in game.events if isinstance(event, events.WeaponUsed)} >= {1, 3}
    assert audit_record(game.record()) == []


def test_each_ally_keeps_its_own_weapons_and_army_rules():
    longer = WeaponMode(GREEN.weapons["Boltgun"][0].profile | {"Range": 30})
    green = replace(GREEN, weapons=GREEN.weapons | {"Boltgun": (longer,)}, rules=("Objective Secured",))

    sheets = datasheets(two_against_one(green=green).battle.setup.armies[0])

    wardens = [sheets[unit].models[0] for unit in (1, 3)]
    assert [warden.weapons[0].modes[0].max_range for warden in wardens] == [24, 30]
    assert ["Objective Secured" in warden.rules for warden in wardens] == [False, True]


def test_teams_are_given_by_size_or_by_name():
    assert (teams_in("1v2"), teams_in("Us, them,US")) == ((0, 1, 1), (0, 1, 0))


@pytest.mark.parametrize(
    ("teams", "mission", "refusal"),
    [
        ("a,b", None, "named for 2 armies, and there are 3"),
        ("a,b,c", None, "Give two teams"),
        ("3v0", None, "Give two teams"),
        ("2v1", "carnage", "cannot be played by teams"),
    ],
)
def test_teams_that_cannot_play_are_refused(teams, mission, refusal):
    with pytest.raises(BadInputError, match=refusal):
        set_up([RED, BLUE, GREEN], teams=teams_in(teams), seed=1, mission=mission)
