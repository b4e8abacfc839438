"""Ways to tamper with an honest battle."""

import json

from msgspec.structs import replace

from wartable.engine.retelling import Retelling
from wartable.rulesets.audit import audit_record
from wartable.table.marching import Step

_SOUND = []
ODD_VALUES = [-1, 0, 1, 2, 5, 7, 99, 10**30, 0.5, -3.5, 1e308, "", "Pinned", "charge", None, True, [], [0], [[0, 0]]]


def tamper(kind, forge, where=lambda *_: True, *, among, span=None, **fields):
    """The findings once `forge(event, told)` has replaced the first such event with one, several or none.

    `told` is the battle up to that event. The battle is one that passed its audit before.
    Only `span` events after it are audited, if that is given.
    """
    for record in among():
        told = Retelling(record.setup, record.events[0])
        for index, event in enumerate(record.events):
            fits = isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
            if fits and where(event, told):
                _vouch_for(record)
                forged = forge(event, told)
                forged = forged if isinstance(forged, list) else [forged]
                events = (*record.events[:index], *forged, *record.events[index + 1 :][:span])
                return "\n".join(f"{each.rule}: {each.reason}" for each in audit_record(replace(record, events=events)))
            told.follow(event)
    raise AssertionError(f"no battle has such a {kind.__name__}")


def seeds(count, *, first):
    """So many seeds, led by those whose battles have the events that are looked for, so that few need be played."""
    return list(dict.fromkeys((*first, *range(count))))


def _vouch_for(record):
    if not any(record is each for each in _SOUND):
        assert audit_record(record) == []
        _SOUND.append(record)


def changed(**fields):
    """A forgery that sets some fields, each to a value or to a function of the event."""
    return lambda event, _: replace(event, **{k: new(event) if callable(new) else new for k, new in fields.items()})


def dropped(*_):
    return []


def doubled(event, _):
    return [event, event]


def preceded_by(make):
    return lambda event, _: [make(event), event]


def pacing(inches):
    """A forgery in which the first model paces to and fro until it has gone so much further than was allowed."""

    def forge(move, _):
        model, (start, *_) = move.steps[0]
        half = (move.allowance + inches) / 2
        path = start, start._replace(x=start.x + half), start
        return replace(move, steps=(Step(model, path),), allowance=move.allowance + inches)

    return forge


def spoilt(value, chance):
    """A JSON value with one of its parts changed or left out."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.05:
        return chance.choice(ODD_VALUES)
    copy, key = value.copy(), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoilt(value[key], chance)
    if chance.random() < 0.05:
        del copy[key]
    return copy


def damaged(lines, chance):
    lines, index = lines.copy(), chance.choice([0, 1, *(chance.randrange(len(lines) - 1) for _ in range(6))])
    if chance.random() < 0.3:
        lines.insert(chance.randrange(2, len(lines)), lines.pop(index) if chance.random() < 0.5 else lines[index])
    else:
        lines[index] = json.dumps(spoilt(json.loads(lines[index]), chance))
    return "\n".join(lines)
