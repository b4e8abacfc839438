"""Auditing a record under whichever ruleset it was played by."""

from wartable.engine.audit.legibility import check_legible
from wartable.engine.record import History
from wartable.engine.ruleset import Finding
from wartable.rulesets.registry import ruleset_named


def audit_record(record: History) -> list[Finding]:
    """The rules that a record's events show to have been broken. One too damaged to judge raises BadInputError."""
    ruleset = ruleset_named(record.setup.ruleset)
    check_legible(record.setup, record.events)
    return ruleset.audit(record.setup, record.events)
