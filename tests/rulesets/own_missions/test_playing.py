import msgspec
import pytest
from msgspec.structs import replace

import wartable
from tests.rulesets.own_missions.files import EXAMPLE, begun, fought, sample, scores, squad, written
from wartable.engine.events import RoundBegan, ZonesDrawn
from wartable.engine.record import decode_record, encode_record
from wartable.lab.batch import Batch
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.terms import NIGHT


def rules_broken(game, was, now):
    """What the audit finds if the record's copy of the file is changed."""
    record = game.record()
    own = record.setup.own_mission
    assert was in own.text
    setup = replace(record.setup, own_mission=replace(own, text=own.text.replace(was, now)))
    return {finding.rule for finding in audit_record(replace(record, setup=setup))}


@pytest.mark.parametrize(
    ("name", "built_in"),
    [
        ("hh2-crucible", "crucible-of-war"),
        ("hh3-take-and-hold", "hh3-take-and-hold"),
        ("wh40k8-retrieval", "retrieval-mission"),
    ],
)
def test_a_file_that_restates_a_mission_scores_the_same(name, built_in):
    own = sample(name)

    ours, theirs = fought(own, own.ruleset), fought(built_in, own.ruleset)

    assert any(markers for *_, markers in scores(ours))
    assert (scores(ours), ours.outcome) == (scores(theirs), theirs.outcome)
    assert audit_record(ours.record()) == []


def test_the_manuals_example_is_played_and_its_record_stands_alone():
    game = fought(written(EXAMPLE), "wh40k8")

    record = decode_record(encode_record(game.record()), "record")
    zones = next(event for event in record.events if isinstance(event, ZonesDrawn)).zones
    assert [(zone.name, zone.outline[0]) for zone in zones] == [("south", (0, 0)), ("station", (12, 30))]
    assert {"Concealed Deployment", "Preliminary Bombardment", "Dawn Raid"} <= {event.rule for event in record.events}
    assert game.battle.state.round in (4, 5)
    assert {points for _, points, markers in scores(game) if markers} == {3}
    assert audit_record(record) == []
    assert wartable.resume_game(record).outcome == game.outcome


def test_an_objective_zone_pays_its_holder_in_each_game_turn():
    game = fought(sample("reactor"), "hh2")

    assert [points for _, points, _ in scores(game)] == [2, 2]
    assert audit_record(game.record()) == []
    assert rules_broken(game, "points = 2", "points = 3") == {"Objective Zone"}


def test_the_audit_holds_a_battle_to_its_files_length_and_points():
    text = """ruleset = "hh2"\nname = "Dusk"\nmap = "dawn of war"\nrounds = 2\nrules = ["Night Fighting"]
    objectives = [{kind = "Fixed Marker", at = [36, 12]}]\nscoring = [{kind = "Hold Markers", points = 5}]"""
    game = fought(written(text), "hh2")

    assert [event.round for event in game.events if isinstance(event, RoundBegan)] == [1, 2]
    assert NIGHT.name in {event.rule for event in game.events}
    assert audit_record(game.record()) == []
    assert rules_broken(game, "points = 5", "points = 4") == {"Hold Markers"}
    assert rules_broken(game, "rounds = 2", "rounds = 3") == {"The Turn"}


def test_a_batch_carries_the_mission_to_another_process():
    own = written(EXAMPLE)
    batch = Batch((squad("wh40k8"),) * 2, ("greedy",) * 2, 1, own)

    assert msgspec.json.decode(msgspec.json.encode(batch), type=Batch).setup(1).own_mission == own


def test_armies_of_another_ruleset_are_refused():
    with pytest.raises(wartable.BadInputError, match="'ruleset' is wh40k8, but the armies are for hh2"):
        begun(written(EXAMPLE), "hh2")
