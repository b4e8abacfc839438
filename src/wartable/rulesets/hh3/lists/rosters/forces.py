"""What a roster's forces say: the detachments, their factions and allegiance, and the rules of a whole army."""

import re
from collections.abc import Iterator

from wartable.armies.roster import Force, Roster, Selection
from wartable.rulesets.hh3.lists.legality.kinds import kind_and_label, kinds
from wartable.rulesets.hh3.lists.rosters.gear import rules_of
from wartable.rulesets.hh3.lists.rosters.rows import has_models
from wartable.table.terrain import ALLEGIANCES

_NUMERAL = re.compile(r"^[IVX]+ - ")


def faction(force: Force) -> str:
    """The Army List that a force is drawn from."""
    return _NUMERAL.sub("", force.catalogue)


def detachment(force: Force) -> str:
    """The kind of detachment that a force is. A faction's own keeps its rank, which nothing else would tell."""
    kind, _ = kind_and_label(force.name)
    return kind.name if kind in kinds() else force.name


def primary_first(roster: Roster) -> list[Force]:
    """The forces that have units, beginning with the Primary Detachment."""
    forces = [force for force in roster.all_forces() if any(map(has_models, force.selections))]
    return sorted(forces, key=lambda force: "Primary" not in force.name)


def allegiance(roster: Roster) -> str:
    """'Loyalist' or 'Traitor'; empty if the roster does not say."""
    chosen = (each.name for force in roster.all_forces() for setting in settings(force) for each in setting.walk())
    return next((name for name in chosen if name in ALLEGIANCES), "")


def faction_rules(roster: Roster, of: str) -> Iterator[str]:
    """The rules that every unit of a faction has, such as a Legion's Tactica, Gambit and Advanced Reaction."""
    for force in roster.all_forces():
        if faction(force) == of:
            yield from (rule.name for rule in force.rules)
            yield from (rule for setting in settings(force) for rule in rules_of(setting))


def settings(force: Force) -> list[Selection]:
    """A force's selections that are not units."""
    return [selection for selection in force.selections if not has_models(selection)]
