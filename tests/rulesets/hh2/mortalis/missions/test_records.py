"""Whole battles of tiny armies that do only what is suggested: their audit, and the house rules that they keep."""

from functools import cache, partial
from importlib import resources

import pytest
from msgspec.structs import replace

from tests.rulesets import forgery
from tests.rulesets.forgery import changed, doubled, dropped, preceded_by
from tests.rulesets.hh2.mortalis.missions.operations import BELOW, CORRUPTION, commander, troops
from tests.rulesets.hh2.troops import army, squad
from wartable.engine import events
from wartable.engine.answers import Picked
from wartable.engine.audit.witness import examine
from wartable.engine.record import decode_record, encode_record
from wartable.engine.retelling import Retelling, muster_of
from wartable.errors import BadInputError
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.audit.mortalis.entrances import Entrances
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.mortalis.missions.house_rules import LOST_PAGES
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.registry import new_game, resume_game, set_up
from wartable.table.bulkheads import door, opened, wall
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.table.terrain import Table

TABLE = Table(48, 48, (wall((0, 3), (14, 3)), wall((34, 45), (48, 45))), ceiling=True)
SHIPPED = resources.files(LOST_PAGES.package).joinpath(LOST_PAGES.file).read_text("utf-8")


def begin(mission):
    units = [squad(kind="Infantry (Line)"), *[squad(role="HQ")] * 3]
    armies = army(units, "First", "Loyalist"), army(units, "Second", "Traitor")
    return new_game(set_up(armies, seed=1, mission=mission, table=TABLE))


def finish(game):
    while game.decision:
        game.answer(game.decision.suggest())
    return game.record()


@cache
def honest(mission):
    return finish(begin(mission))


def tamper(mission, *arguments, **fields):
    return forgery.tamper(*arguments, among=partial(map, honest, [mission]), **fields)


def set_down_at(x, y):
    return lambda event, _: replace(event, steps=(Step(event.steps[0].model, (Position(x, y),)),))


def in_the_south(event, _):
    return event.steps[0].path[0].y < 24


@pytest.mark.parametrize(
    ("kind", "forge", "fields", "finding"),
    [
        (events.Spent, dropped, {"rule": "Deployment"}, "costs 1, not 0"),
        (events.Spent, changed(points=2, left=lambda it: it.left + 2), {"rule": "Reinforcements"}, "costs 4, not 2"),
        (events.Gained, doubled, {"points": 2, "rule": "Reinforcement Points"}, "gains 4, and is due 2"),
        (events.Deployed, set_down_at(24.0, 24.0), {"rule": "Deployment"}, "not wholly where it may deploy"),
        (events.Deployed, set_down_at(24.0, 14.0), {"rule": "Reinforcements"}, "no Access Point"),
        (events.Deployed, changed(rule="Counter Assault"), {"rule": "Reinforcements"}, "no Access Point"),
        (events.Deployed, set_down_at(1.0, 5.0), {"rule": "Reinforcements", "where": in_the_south}, "no Access Point"),
        (events.Rolled, dropped, {"rule": "Game Length"}, "is not due"),
        (events.Rolled, dropped, {"rule": "Critical Objective"}, "must be rolled for"),
        (events.RoundBegan, preceded_by(lambda _: events.Scored(0, 1, rule="Blood Toll")), {"round": 2}, "is due 0"),
        (
            events.RoundBegan,
            preceded_by(lambda _: events.Scored(0, 1, (0,), (0,), rule="Sector Control")),
            {"round": 2},
            "does not control Objective 1",
        ),
    ],
)
def test_the_audit_finds_a_forged_sector_control(kind, forge, fields, finding):
    assert finding in tamper("sector-control", kind, forge, **fields)


@pytest.mark.parametrize(("gate", "is_barred"), [(door((0, 3), (4, 3)), True), (opened(door((0, 3), (4, 3))), False)])
def test_the_audit_lets_an_arrival_through_a_door_only_if_it_is_open(gate, is_barred):
    record = honest("sector-control")
    at = next(
        at
        for at, it in enumerate(record.events)
        if it.rule == "Reinforcements" and isinstance(it, events.Deployed) and in_the_south(it, None)
    )
    history = (*record.events[:at], set_down_at(1.0, 5.0)(record.events[at], None))
    table = Table(48, 48, (gate, wall((4, 3), (14, 3))), ceiling=True)
    seen = HeresyWitness(replace(record.setup, table=table), muster_of(history))

    faults = examine(history, seen, [Entrances(seen)])

    assert ("no Access Point" in str(faults)) == is_barred


def test_the_audit_lets_no_unit_out_of_the_tunnel_through_a_wall():
    record = honest(BELOW)
    at = next(at for at, it in enumerate(record.events) if isinstance(it, events.Deployed) and "Tunnel" in it.rule)
    x, y = next(it.token.point for it in record.events if isinstance(it, events.TokenPlaced) and "Tunnel" in it.name)
    history = (*record.events[:at], set_down_at(x, y + 5)(record.events[at], None))

    def findings(*terrain):
        seen = HeresyWitness(replace(record.setup, table=Table(48, 48, terrain, ceiling=True)), muster_of(history))
        return str(examine(history, seen, [Entrances(seen)]))

    assert "round the walls" in findings(wall((x - 6, y + 3), (x + 6, y + 3)))
    assert "round the walls" not in findings()


def test_the_audit_allows_a_character_to_join_a_unit_in_reinforcements():
    armies = [army([troops(), troops(), commander()], name) for name in ("First", "Second")]
    game = new_game(set_up(armies, seed=1, mission="sweep-and-clear", table=TABLE))
    while game.battle.state.round < 3:
        labels = [option.label for option in getattr(game.decision, "options", ())]
        wanted = [at for at, label in enumerate(labels) if label.startswith(("Start alone", "Deploy no", "Commander,"))]
        game.answer(Picked((wanted[0],)) if wanted else game.decision.suggest())
    record = finish(game)

    assert sum(isinstance(event, events.Joined) for event in record.events) == 2
    assert audit_record(record) == []


@pytest.mark.parametrize(
    ("mission", "kind", "count"), [("sector-control", "objective", 1), ("sweep-and-clear", "quarter", 4)]
)
def test_a_replay_draws_what_the_mission_marks_on_the_table(mission, kind, count):
    record = honest(mission)
    told = Retelling(record.setup, muster_of(record.events))
    for event in record.events:
        told.follow(event)

    assert sum(overlay.kind == kind for overlay in told.picture().overlays) == count


def test_the_audit_counts_the_quarters():
    assert "scores 4, and is due 1" in tamper("sweep-and-clear", events.Scored, changed(points=4))


def test_the_audit_knows_who_wins_the_strategium():
    def usurp(event, _):
        return replace(event, outcome=replace(event.outcome, winners=(1 - event.outcome.winners[0],)))

    assert "make the winners" in tamper("strategium-assault", events.Ended, usurp)


def test_the_audit_finds_a_point_sealed_by_no_one():
    sealed = preceded_by(lambda _: events.TokenRemoved("Access Point 1", "Sealed", rule="Sealing"))

    assert "without the work" in tamper(BELOW, events.RoundBegan, sealed, round=2)


def test_the_defender_can_only_guess_at_the_primary_nexus():
    game = begin(CORRUPTION)
    while not game.battle.state.round:
        game.answer(game.decision.suggest())

    guesses = {game.imagine(1, seed).battle.state.secrets["Primary Nexus"].value for seed in range(12)}

    assert (guesses, game.view(1).secrets()) == ({1, 2, 3}, {})
    assert not [event for event in game.view(1).events if event.rule == "Primary Nexus"]


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    (tmp_path / "house-rules").mkdir()
    return tmp_path / "house-rules" / LOST_PAGES.file


def test_a_briefing_owns_up_only_to_the_house_rules_that_are_left(own_file):
    mission = HorusHeresy2.missions[BELOW]
    assert mission.brief().endswith("Seal. House rules: the map, Sealing.")

    own_file.write_text(SHIPPED.replace("below]", "below]\nfrom_the_book = true"))
    assert mission.brief().endswith("Seal. House rule: Sealing.")

    own_file.write_text("[sealing")
    assert mission.brief().endswith("the map, Sealing.")


def test_a_battle_on_an_owners_map_resumes_and_audits_once_the_file_is_gone(own_file):
    own_file.write_text(SHIPPED.replace("12]", "9]").replace("clear]", "clear]\nfrom_the_book = true"))
    saved = encode_record(begin("sweep-and-clear").record())
    own_file.unlink()

    record = finish(resume_game(decode_record(saved, "saved")))

    drawn = next(event for event in record.events if isinstance(event, events.ZonesDrawn))
    assert (drawn.map, max(y for _, y in drawn.zones[0].outline)) == ("Sweep and Clear", 9)
    assert audit_record(record) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("integrity = 3", "integrity = 0", "unbinding.integrity"),
        ("reach = 3", "raech = 3", "raech"),
        ("[24, 0]", "[24, 24]", "must be on the Attacker's edge"),
        ("12]", "30]", "zones overlap"),
        ("[sealing]", "[sealing", "not valid TOML"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(own_file, old, new, cause):
    own_file.write_text(SHIPPED.replace(old, new))

    with pytest.raises(BadInputError, match=f"{LOST_PAGES.file}: .*{cause}"):
        set_up([army([troops()])] * 2, seed=1, mission=BELOW, table=TABLE)
