"""Ways to tamper with an honest battle."""

from msgspec.structs import replace

from wartable.engine.retelling import Retelling
from wartable.rulesets.audit import audit_record
from wartable.table.marching import Step


def tamper(kind, forge, where=lambda *_: True, *, among, **fields):
    """The findings once `forge(event, told)` has replaced the first such event with one, several or none.

    `told` is the battle up to that event. The battle is one that passed its audit before.
    """
    for record in among():
        told = Retelling(record.setup, record.events[0])
        for index, event in enumerate(record.events):
            fits = isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
            if fits and where(event, told):
                assert audit_record(record) == []
                forged = forge(event, told)
                forged = forged if isinstance(forged, list) else [forged]
                events = (*record.events[:index], *forged, *record.events[index + 1 :])
                return "\n".join(f"{each.rule}: {each.reason}" for each in audit_record(replace(record, events=events)))
            told.follow(event)
    raise AssertionError(f"no battle has such a {kind.__name__}")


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
