"""Objective markers that must be identified, and what they turn out to be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial

from wartable.dice import D3, D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.narration.names import marker_number
from wartable.engine.picture import Overlay
from wartable.engine.state import Lasts, Marker, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import fact_family
from wartable.rulesets.wh40k8.missions.battlezones.terms import BY_A_FIND
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH, distances, holder, reach_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.strikes import suffer
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import within
from wartable.table.templates import blast_outline

RULE = "Mysterious Objectives"
_IDENTIFIED = Note("is the result for marker", Lasts.BATTLE)
"""On the battle, about a marker: the face of the die."""
_CALLED = Note("has called for Fire Support from marker", Lasts.PHASE)
_SUPPORT_ON, _SUPPORT_RANGE = 5, 36
_NEARBY = f'units within {CONTROL_REACH:g}" of it, if their side controls it,'


class Find(Enum):
    """What a marker may prove to be, in the order of the die's faces: its name, its gist, and any ability it gives."""

    SABOTAGED = "Sabotaged", "it explodes"
    NOTHING = "Nothing of Note", "it has no effect"
    GRAV_WAVE = "Grav-wave Generator", f"{_NEARBY} are charged at -2", "Charges against it (-2)"
    RELAY = "Targeting Relay", f"{_NEARBY} re-roll 1s to hit when shooting", "Re-roll hits (1), when shooting"
    SCATTERFIELD = "Scatterfield", f"{_NEARBY} re-roll saves of 1", "Re-roll saves (1)"
    FIRE_SUPPORT = "Fire Support", f'on {_SUPPORT_ON}+ its holder wounds an enemy within {_SUPPORT_RANGE}" each turn'

    def __init__(self, title: str, gist: str, gives: str = "") -> None:
        self.title, self.gist, self.gives = title, gist, gives


@dataclass(frozen=True)
class MysteriousObjectives(MissionRule):
    """The first unit to come within 3" of a marker rolls for what it is."""

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """Those that were deployed beside one find out as the first turn starts."""
        return _identify(battle, _everyone(battle))

    def after_set_up(self, battle: Battle40k, unit: Unit) -> Procedure[None] | None:
        """An arrival counts as a move."""
        return self.after_move(battle, unit) if battle.state.round and battle.state.phase else None

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is judged where the move ends."""
        return _identify(battle, [unit])

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """Any other kind of move is seen to as its phase ends. The Shooting phase ends with Fire Support."""
        if battle.state.round:
            yield from _identify(battle, _everyone(battle))
        for marker in _known_as(battle, Find.FIRE_SUPPORT.title) if battle.state.phase == Phase.SHOOTING else ():
            if holder(battle, marker) == battle.state.active and not _CALLED.about(marker.id).on(battle.state):
                battle.note(battle.state, _CALLED.about(marker.id))
                yield from _call_for_support(battle, marker)
        return False

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterator[Overlay]:  # noqa: ARG002
        """Each marker that has been identified is labelled."""
        for marker in battle.state.markers:
            if find := found_at(battle, marker):
                yield Overlay("token", blast_outline(marker.point, 2 * reach_of(battle, marker)), find.title)


def found_at(battle: Battle40k, marker: Marker) -> Find | None:
    """What a marker is, once it has been identified."""
    face = _IDENTIFIED.about(marker.id).of(battle.state)
    return None if face is None else list(Find)[face - 1]


def _known_as(battle: Battle40k, title: str) -> list[Marker]:
    return [each for each in battle.state.markers if (find := found_at(battle, each)) and find.title == title]


def _everyone(battle: Battle40k) -> list[Unit]:
    """The active player's units come first."""
    return [*battle.units_of(battle.state.active), *battle.enemies_of(battle.state.active)]


def _is_near(battle: Battle40k, unit: Unit, marker: Marker, inches: float | None = None) -> bool:
    reach = reach_of(battle, marker) if inches is None else inches
    return battle.on_table(unit) and within(float(distances(battle, marker.point, unit.models).min()), reach)


def _identify(battle: Battle40k, units: Sequence[Unit]) -> Procedure[None]:
    for marker in [each for each in battle.state.markers if not found_at(battle, each)]:
        if unit := next((each for each in units if _is_near(battle, each, marker)), None):
            yield from _roll_for(battle, marker, unit)


def _roll_for(battle: Battle40k, marker: Marker, unit: Unit) -> Procedure[None]:
    def worth(face: int) -> float:
        return -mortal_harm(battle, unit, D3.mean) if list(Find)[face - 1] is Find.SABOTAGED else 0.0

    battle.tell(Noted(f"identifies Objective {marker_number(marker.id)}", unit.id, opens=True, rule=RULE))
    face = yield from rolls.roll(battle, unit, D6, "objective", rule=RULE, worth=worth)
    battle.note(battle.state, _IDENTIFIED.about(marker.id), face)
    find = list(Find)[face - 1]
    battle.tell(Noted(f"finds {find.title}: {find.gist}", unit.id, rule=RULE))
    if find.gives:
        battle.give(battle.state, Status(f"{find.title} = {find.gives}, by its side's {find.title}", Lasts.BATTLE))
    elif find is Find.SABOTAGED:
        yield from suffer(battle, unit, D3, find.title)


def _call_for_support(battle: Battle40k, marker: Marker) -> Procedure[None]:
    player, rule = battle.state.active, Find.FIRE_SUPPORT.title
    targets = [enemy for enemy in battle.enemies_of(player) if _is_near(battle, enemy, marker, _SUPPORT_RANGE)]
    if not targets:
        return
    harm = {enemy.id: mortal_harm(battle, enemy, D3.mean) for enemy in targets}
    battle.tell(
        Noted(f"calls for {rule} from Objective {marker_number(marker.id)}", player=player, opens=True, rule=rule)
    )
    face = yield from rolls.roll(
        battle, player, D6, "fire support", rule=rule, worth=lambda face: max(harm.values()) * (face >= _SUPPORT_ON)
    )
    if face >= _SUPPORT_ON:
        choices = [
            (Option(battle.name(each), Intent.SUPPORT, target=each.id, forecast=partial(Forecast, harm[each.id])), each)
            for each in sorted(targets, key=lambda enemy: -harm[enemy.id])
        ]
        target = yield from choose(choices, player=player, rule=rule, prompt="Choose a unit to suffer D3 mortal wounds")
        yield from suffer(battle, target, D3, rule, rolled_by=player)


@fact_family(BY_A_FIND)
def _is_by_a_find(battle: Battle40k, model: int, title: str) -> bool:
    unit = battle.unit_of(model)
    return any(
        _is_near(battle, unit, each) and holder(battle, each) == unit.player for each in _known_as(battle, title)
    )
