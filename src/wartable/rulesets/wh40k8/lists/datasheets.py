"""An army's units as they take the field."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import msgspec

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.armies.bases import base_rows, parse_base
from wartable.effects.rulebook import spelling
from wartable.errors import BadInputError, did_you_mean, naming, unknown
from wartable.rulesets.wh40k8.keywords import Keyword, keyword
from wartable.rulesets.wh40k8.lists import tracks
from wartable.rulesets.wh40k8.lists.abilities import abilities_of, says
from wartable.rulesets.wh40k8.lists.weapons import Arm, armoury
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import Datasheet, ModelProfile, Role, Weapon
from wartable.table.footprints import Footprint

LEAST_PSYKER = ("Psyker (manifest 1, deny 1)", "Smite")
"""What a PSYKER can do if its list does not say."""
_ROLES = {spelling(role): role for role in Role}


def datasheets(army: Army) -> list[Datasheet]:
    """One datasheet for each of an army's units, in the same order. Equal armies get the very same datasheets."""
    return list(_datasheets(msgspec.msgpack.encode(army)))


def fielded(*armies: Army | None) -> list[Datasheet]:
    """Those of a player's army, and then of any units that the mission adds to it."""
    return [sheet for army in armies if army for sheet in datasheets(army)]


def role_named(name: str) -> Role | None:
    """The Battlefield Role of a name, however it is spelt."""
    return _ROLES.get(spelling(name))


def keywords_of(model: ModelEntry) -> frozenset[str]:
    """A model's keywords, with those of its Factions."""
    return frozenset(map(keyword, (*model.keywords, *model.factions)))


@lru_cache(maxsize=16)
def _datasheets(encoded: bytes) -> tuple[Datasheet, ...]:
    army = msgspec.msgpack.decode(encoded, type=Army)
    arms = armoury(army)
    sheets = []
    for number, unit in enumerate(army.units, start=1):
        models: list[ModelProfile] = []
        with naming(f"unit {number} ({unit.name})"):
            role = role_named(unit.role)
            if unit.role and role is None:
                raise unknown("Battlefield Role", unit.role, Role)
            for entry in unit.models:
                with naming(f"model '{entry.name}'"):
                    models += [_model_profile(entry, unit, army, arms)] * entry.count
        sheets.append(Datasheet(unit.name, str(role or ""), unit.points, unit.power, tuple(models)))
    return tuple(sheets)


def _model_profile(model: ModelEntry, unit: UnitEntry, army: Army, arms: Mapping[str, Arm]) -> ModelProfile:
    row, track, keywords = tracks.profile_row(model), tracks.track(model), keywords_of(model)
    rules = [*model.rules, *unit.rules, *army.rules]
    if save := tracks.invulnerable_save(row):
        rules.append(f"Invulnerable save ({save}+)")
    if Keyword.PSYKER in keywords and not _has_a_psyker(unit, army):
        rules += LEAST_PSYKER
    kinds = keywords | {Keyword.AIRCRAFT} if any(band.minimum_move for band in track) else keywords
    return ModelProfile(
        name=model.name,
        wounds=tracks.wounds(row),
        track=track,
        printed_keywords=keywords,
        weapons=tuple(_weapons(model, arms)),
        rules=tuple(dict.fromkeys(rules)),
        footprint=_footprint(model, unit, kinds),
    )


def _has_a_psyker(unit: UnitEntry, army: Army) -> bool:
    """Whether the list says what a unit's psyker can do. The rest of a sorcerer's squad share only his keyword."""
    return says(filter(ABILITIES.is_understood, (*army.rules, *abilities_of(unit))), "Psyker")


def _weapons(model: ModelEntry, arms: Mapping[str, Arm]) -> Iterator[Weapon]:
    for carried in model.weapons:
        if carried.name not in arms:
            raise BadInputError(f"the army has no weapon '{carried.name}'.{did_you_mean(carried.name, arms)}")
        if arms[carried.name].weapon.modes:
            yield arms[carried.name].weapon


def _footprint(model: ModelEntry, unit: UnitEntry, keywords: frozenset[str]) -> Footprint:
    """A model's own `base` if it has one, else that of the first row of `bases.toml` that fits it."""
    name = f"{model.name} {unit.name}"
    row = next(row for row in base_rows(__package__) if row.fits(name, keywords, ()))
    return parse_base(model.base or row.base, row.height)
