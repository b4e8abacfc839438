import pytest
from msgspec.structs import replace

from tests.rulesets.wh40k8.missions.sentries.test_setting_out import FIVE, MARINES
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.engine.events import Declared, Ended, Moved, Noted, Rolled
from wartable.engine.setup import Setup
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import new_game
from wartable.table.terrain import Table

GUARD = replace(FIVE, models=FIVE.models[:1], power=1)


@pytest.fixture(scope="module")
def record():
    armies = replace(MARINES, units=(FIVE,)), replace(MARINES, units=(GUARD,))
    setup = Setup("wh40k8", "sabotage", 1, armies, Table(), played_by=("planner", "greedy"))
    game = new_game(setup)
    play_out(game, bots_for(setup))
    return game.record()


def first(record, kind, **fields):
    found = (at for at, event in enumerate(record.events) if isinstance(event, kind))
    return next(at for at in found if all(getattr(record.events[at], name) == it for name, it in fields.items()))


def test_a_bot_holds_its_fire_until_the_alarm_and_plants_its_charges(record):
    alarm = next(at for at, event in enumerate(record.events) if "Alarm" in event.rule)

    assert not [event for event in record.events[:alarm] if isinstance(event, Declared) and event.action == "shooting"]
    assert first(record, Moved, unit=0, rule="Advance") < first(record, Noted, rule="Sabotage Attempt")
    assert not audit_record(record)


FORGERIES = {
    "may move only": (Moved, {"rule": "Sentries"}, lambda move: replace(move, rule="Strolling")),
    "without rolling": (Rolled, {"purpose": "reserves"}, lambda roll: replace(roll, faces=(1,), total=1)),
    "says otherwise": (Ended, {}, lambda end: replace(end, outcome=replace(end.outcome, winners=()))),
    "before the alarm": (Noted, {"rule": "Automatic Alarm"}, lambda news: replace(news, rule="Silence")),
}


@pytest.mark.parametrize("finding", FORGERIES)
def test_the_audit_finds_a_forgery(record, finding):
    kind, fields, forge = FORGERIES[finding]
    events, at = list(record.events), first(record, kind, **fields)
    events[at] = forge(events[at])

    assert finding in str(audit_record(replace(record, events=tuple(events))))
