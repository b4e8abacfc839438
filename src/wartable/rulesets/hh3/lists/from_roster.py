"""A roster as an army."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from wartable.armies.army import Army, Carried, ModelEntry, UnitEntry
from wartable.armies.roster import Force, Roster, Selection
from wartable.errors import BadInputError
from wartable.rulesets.heresy.lists import enlisting
from wartable.rulesets.heresy.lists.rule_names import distinct
from wartable.rulesets.hh3.lists.mounts import TITAN_MOUNTS, VEHICLE_MOUNTS
from wartable.rulesets.hh3.lists.roles import role_named
from wartable.rulesets.hh3.lists.rosters import forces, rows
from wartable.rulesets.hh3.lists.rosters.misprints import mended
from wartable.rulesets.hh3.lists.rosters.mustering import Recruit, muster
from wartable.rulesets.hh3.lists.rosters.primes import prime_of, unimproved

RULESET = "hh3"
_GAME_SYSTEM_ID = "sys-9fe4-1dc3-b7c2-73cf"
_GAME_SYSTEM = "Horus Heresy 3rd Edition"


def recognises(roster: Roster) -> bool:
    """Whether a roster is for this edition."""
    return roster.game_system_id == _GAME_SYSTEM_ID or _GAME_SYSTEM in roster.game_system


def army_from_roster(roster: Roster) -> Army:
    """The army that a roster lists, with its values as printed."""
    enlisting.check_size(roster, rows.stat_lines)
    settings = [setting for force in roster.all_forces() for setting in forces.settings(force)]
    for setting in settings:
        enlisting.check_is_no_unit(setting)
    detachments = forces.primary_first(roster)
    if not detachments:
        raise BadInputError(enlisting.NO_UNITS)
    scribe = _Scribe(roster, forces.faction(detachments[0]))
    first, *others = (unit for force in detachments for unit in scribe.detachment(force))
    return Army(
        ruleset=RULESET,
        name=roster.name or "Army",
        units=(replace(first, points=enlisting.as_points(first.points + sum(it.points for it in settings))), *others),
        weapons=scribe.weapons,
        rules=_tidy(forces.faction_rules(roster, scribe.faction)),
        allegiance=scribe.allegiance,
        faction=scribe.faction,
        points_limit=roster.points_limit,
    )


class _Scribe:
    """Writes up a roster's units, gathering their weapons and numbering what comes twice."""

    def __init__(self, roster: Roster, faction: str) -> None:
        self.roster, self.faction, self.allegiance = roster, faction, forces.allegiance(roster)
        self.weapons: enlisting.Armoury = {}
        self._detachments: Counter[str] = Counter()
        self._slots: Counter[str] = Counter()

    def detachment(self, force: Force) -> Iterator[UnitEntry]:
        """A force's units. Allies have the rules of their own faction, since the army's are not theirs."""
        name, faction = enlisting.numbered(forces.detachment(force), self._detachments), forces.faction(force)
        allies = "" if faction == self.faction else faction
        rules = tuple(forces.faction_rules(self.roster, allies)) if allies else ()
        for entry in filter(rows.has_models, force.selections):
            for unit in self._choice(entry, faction):
                yield replace(unit, rules=_tidy((*unit.rules, *rules)), detachment=name, faction=allies)

    def _choice(self, entry: Selection, faction: str) -> list[UnitEntry]:
        """The unit that fills a slot, or the units: each Vehicle is one by itself."""
        models = muster(entry)
        if not models:
            raise BadInputError(f"'{entry.name}' has no models. Add some or remove it, and export again.")
        armoured = [model for model in models if rows.unit_type(model.lines).is_armoured]
        if len(models) == 1 or not armoured:
            return [self._unit(entry.name, entry, models, entry.points, faction, prime_of(entry))]
        rest = [model for model in models if model not in armoured]
        first, *others = [*([rest] if rest else []), *([model] for model in armoured)]
        paid = entry.points - sum(model.points for (model,) in others)
        units = [self._unit(entry.name if rest else first[0].name, entry, first, paid, faction, prime_of(entry))]
        units += [self._unit(model.name, entry, [model], model.points, faction) for (model,) in others]
        slot = enlisting.numbered(entry.name, self._slots)
        return [replace(unit, slot=slot) for unit in units]

    def _unit(
        self, name: str, entry: Selection, models: Sequence[Recruit], points: float, faction: str, prime: str = ""
    ) -> UnitEntry:
        """A unit with alike models counted together, and the rules that all of them have on the unit itself."""
        singles = unimproved([self._model(model, faction) for model in models], prime)
        shared = enlisting.common_to([model.rules for model in singles])
        singles = [replace(each, rules=tuple(rule for rule in each.rules if rule not in shared)) for each in singles]
        points = enlisting.as_points(points)
        return UnitEntry(name, enlisting.counted(singles), _role(entry), points, shared, prime=prime)

    def _model(self, model: Recruit, faction: str) -> ModelEntry:
        unit_type, is_titan = rows.unit_type(model.lines), rows.is_part(model.lines[0])
        mounts = TITAN_MOUNTS if is_titan else VEHICLE_MOUNTS if unit_type.is_armoured else ()
        weapons = (
            Carried(enlisting.name_in_armoury(name, modes, self.weapons), mount if mount in mounts else "")
            for name, modes, mount in model.arms
        )
        return ModelEntry(
            name=model.name,
            profile={} if is_titan else rows.model_row(model.lines[0]),
            profiles=rows.part_rows(model.lines) if is_titan else {},
            type=str(unit_type),
            weapons=tuple(weapons),
            rules=_tidy(model.rules),
            traits=tuple(trait for trait in distinct(model.traits) if trait not in (self.allegiance, faction)),
        )


def _role(entry: Selection) -> str:
    """Catalogues qualify a role with the units that a slot is kept for: 'Command - Centurions Only'."""
    names = (category.partition(" - ")[0] for category in (entry.primary_category, *entry.categories))
    return str(next(filter(None, map(role_named, names)), entry.primary_category))


def _tidy(rules: Iterable[str]) -> tuple[str, ...]:
    return distinct(map(mended, rules))
