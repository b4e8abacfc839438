from tests.rulesets.hh3.lists.papers import read
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.engine.events import ShieldsChanged
from wartable.rulesets.armies import check_army, load_army
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import new_game, set_up

TWO_REAVERS = """
ruleset = "hh3"
allegiance = "Loyalist"
units = [{ pick = "Reaver" }, { pick = "Reaver", options = { left_arm = "volcano", right_arm = "power fist" } }]
"""


def test_a_warlord_against_two_reavers_is_legal_and_plays_to_its_end():
    armies = load_army("titans-warlord"), read(TWO_REAVERS)
    setup = set_up(armies, seed=3, mission="war-of-gods", played_by=("greedy", "greedy"))
    game = new_game(setup)

    outcome = play_out(game, bots_for(setup))

    assert [check_army(army, 3000, "war-of-gods").problems for army in armies] == [(), ()]
    assert any(isinstance(event, ShieldsChanged) for event in game.events)
    assert all(outcome.vp)
    assert audit_record(game.record()) == []
