"""The models that are needed besides the armies: the Defender's Sentries, and the Attacker's Spy."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from msgspec.structs import replace

from wartable.armies.army import Army, UnitEntry, WeaponMode
from wartable.engine.events import NotApplied, Noted
from wartable.engine.missions.house_rules import HouseData, HouseRules
from wartable.engine.setup import Setup
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists import tracks
from wartable.rulesets.wh40k8.lists.army_lists import ARMY_LISTS
from wartable.rulesets.wh40k8.lists.datasheets import datasheets, keywords_of, role_named
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import appointed_attacker
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.movement.terms import SET_ASIDE
from wartable.rulesets.wh40k8.profiles import Role

SENTRIES, SPY = "Sentries", "Spy"
"""The names by which a list sets a unit aside."""
_MOST_SENTRIES, _MOST_POWER, _MOST_WOUNDS = 10, 10, 4
_NEEDS = {
    SENTRIES: f"Troops of up to {_MOST_SENTRIES} models, with a Power Rating of {_MOST_POWER} or less",
    SPY: f"one INFANTRY model with up to {_MOST_WOUNDS} Wounds",
}


class Extra(StrEnum):
    """The keyword that tells which part an extra model plays."""

    FIRST_WATCH = "FIRST WATCH"
    SECOND_WATCH = "SECOND WATCH"
    SPY = "HIDDEN SPY"


class StandIns(HouseData, frozen=True):
    """The units that are lent to an army which has none that will serve."""

    sentries: UnitEntry
    spy: UnitEntry
    weapons: dict[str, tuple[WeaponMode, ...]] = {}  # noqa: RUF012

    def __post_init__(self) -> None:
        ARMY_LISTS.validate(Army(ARMY_LISTS.ruleset, "Stand-ins", (self.sentries, self.spy), self.weapons))
        for part, unit in ((SENTRIES, self.sentries), (SPY, self.spy)):
            if not _will_serve(unit, part):
                raise ValueError(f"the {part} must be {_NEEDS[part]}")


STAND_INS = HouseRules("wartable.rulesets.wh40k8.missions.maps", "stand-ins.toml", StandIns)


@dataclass(frozen=True)
class Extras(MissionRule):
    """The weaker army is issued Sentries, and the stronger perhaps a Spy. Equal armies are both issued both."""

    with_a_spy: bool = False

    def issued(self, setup: Setup, player: int) -> Army | None:
        """Each Sentry is a unit by itself. A campaign's Attacker counts as the stronger."""
        army, stand_ins = setup.armies[player], STAND_INS.of(setup)
        levels = list(map(self._power_level, setup.armies))
        if (attacker := appointed_attacker(setup)) is not None:
            levels = [int(each == attacker) for each in range(len(levels))]
        units: list[UnitEntry] = []
        if levels[player] == min(levels):
            squads = _set_aside(army, SENTRIES) or [_copied(army) or stand_ins.sentries]
            units += [*_sentries(squads[0], Extra.FIRST_WATCH), *_sentries(squads[:2][-1], Extra.SECOND_WATCH)]
        if self.with_a_spy and levels[player] == max(levels):
            units.append(_spy(next(iter(_set_aside(army, SPY)), stand_ins.spy)))
        return replace(army, units=tuple(units), weapons=stand_ins.weapons | army.weapons) if units else None

    def set_aside(self, battle: Battle40k) -> None:
        """A step, before any other: the extra models, and the units that they stand for, are no part of the armies."""
        for player, army in enumerate(battle.setup.armies):
            own = [unit for unit in battle.units if unit.player == player]
            aside = [unit for unit in own if any(battle.has(unit, part) for part in Extra)]
            for unit, entry in zip(own, army.units, strict=False):
                if self._is_set_aside(entry):
                    aside.append(unit)
                elif entry.name in self._parts:
                    why = f"it stays in its army, since the {entry.name} must be {_NEEDS[entry.name]}"
                    battle.tell(NotApplied(why, unit.id, rule=entry.name))
            for unit in aside:
                battle.note(unit, LEFT_OUT)
                battle.note(unit, SET_ASIDE)

    @property
    def _parts(self) -> tuple[str, ...]:
        return (SENTRIES, SPY) if self.with_a_spy else (SENTRIES,)

    def _power_level(self, army: Army) -> int:
        units = zip(army.units, datasheets(army), strict=True)
        return sum(sheet.power_rating for unit, sheet in units if not self._is_set_aside(unit))

    def _is_set_aside(self, unit: UnitEntry) -> bool:
        return unit.name in self._parts and _will_serve(unit, unit.name)


def extras(battle: Battle40k, player: int, *parts: Extra) -> list[Unit]:
    """The units that a player has been issued for some parts, whatever has become of them."""
    return [unit for unit in battle.units if unit.player == player and any(battle.has(unit, each) for each in parts)]


def call_up(unit: Unit) -> None:
    """An extra model joins its army."""
    del unit.notes[LEFT_OUT.name], unit.notes[SET_ASIDE.name]


def tell_whence(battle: Battle40k, player: int, part: str) -> None:
    """Say where a player's Sentries or Spy come from."""
    army = battle.setup.armies[player]
    if _set_aside(army, part):
        battle.tell(Noted(f"has set aside its own {part}", player=player, rule=part))
    elif part == SENTRIES and (squad := _copied(army)):
        text = f"has set aside no Sentries, and is lent a copy of its {squad.name}"
        battle.tell(Noted(text, player=player, rule=f"{part}, house rule"))
    else:
        text = f"has set aside no {part}, and is lent a stand-in"
        battle.tell(Noted(text, player=player, rule=STAND_INS.of(battle.setup).marked(part)))


def _size(unit: UnitEntry) -> int:
    return sum(model.count for model in unit.models)


def _will_serve(unit: UnitEntry, part: str) -> bool:
    if part == SENTRIES:
        return role_named(unit.role) is Role.TROOPS and 0 < _size(unit) <= _MOST_SENTRIES and unit.power <= _MOST_POWER
    if _size(unit) != 1 or Keyword.INFANTRY not in keywords_of(unit.models[0]):
        return False
    return tracks.wounds(tracks.profile_row(unit.models[0])) <= _MOST_WOUNDS


def _set_aside(army: Army, part: str) -> list[UnitEntry]:
    return [unit for unit in army.units if unit.name == part and _will_serve(unit, part)]


def _copied(army: Army) -> UnitEntry | None:
    """The largest of an army's units that would serve as Sentries."""
    return max((unit for unit in army.units if _will_serve(unit, SENTRIES)), key=_size, default=None)


def _sentries(squad: UnitEntry, watch: Extra) -> Iterator[UnitEntry]:
    for entry in squad.models:
        model = replace(entry, count=1, keywords=(*entry.keywords, watch.title()))
        sentry = UnitEntry("Sentry", (model,), squad.role, round(squad.points / _size(squad)), squad.rules)
        yield from [sentry] * entry.count


def _spy(unit: UnitEntry) -> UnitEntry:
    model = replace(unit.models[0], keywords=(*unit.models[0].keywords, Extra.SPY.title()))
    rules = (*unit.rules, "The Spy = Attacked only if closest")
    return UnitEntry(SPY, (model,), unit.role, unit.points, rules, power=unit.power)
