"""The Sentries rule: all that raises the alarm while the Sentries are on watch."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import shapely

from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.missions.stakes import Watch
from wartable.engine.picture import Overlay
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.attacks.worth import wounds_left
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import intruders, is_quiet, raise_the_alarm, sentries
from wartable.rulesets.wh40k8.missions.narrative.sentries.rounds import move_a_sentry
from wartable.rulesets.wh40k8.missions.narrative.sentries.stratagems import SilencedWeapons
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.placing import outline_of
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import within
from wartable.table.templates import blast_outline

_HEARD = Note("has been heard", Lasts.PHASE)


@dataclass(frozen=True)
class Sentries(MissionRule):
    """Sentries that `PostSentries` has set up walk their rounds, and raise the alarm."""

    def before_turn(self, battle: Battle40k) -> None:
        """The Defender's Movement phase begins with the Sentries' rounds."""
        if is_quiet(battle) and battle.state.active == Side.DEFENDER.player(battle):
            battle.schedule(move_a_sentry())

    def after_phase(self, battle: Battle40k, phase: str) -> None:
        """Sentries spot at the end of any Movement phase, whatever is in the way."""
        if phase == Phase.MOVEMENT and is_quiet(battle):
            for sentry, unit in product(sentries(battle), intruders(battle)):
                if within(battle.distance(sentry, unit), inches := alarm.spotting_range(battle, unit)):
                    raise_the_alarm(battle, unit, f'is spotted within {inches:g}" of {battle.name(sentry)}')

    def on_manifest(self, battle: Battle40k, unit: Unit) -> None:
        """The alarm waits until the power is resolved."""
        if _is_creeping(battle, unit):
            battle.schedule(_hear_a_power(unit.id))

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """The alarm waits until all of a unit's attacks are resolved."""
        if not _is_creeping(battle, unit) or _HEARD.on(unit):
            return
        if battle.state.phase == Phase.FIGHT:
            if alarm.ON_WATCH.on(target):
                battle.schedule(_hear_a_survivor(unit.id, target.id, wounds_left(battle, target) + 1))
            return
        for stratagem in mission_of(battle).parts(SilencedWeapons):
            if (yield from stratagem.muffles(battle, unit)):
                battle.schedule(_hear_a_survivor(unit.id, target.id, wounds_left(battle, target)))
                return
        battle.note(unit, _HEARD)
        battle.schedule(_hear_shots(unit.id))

    def counters(self, battle: Battle40k, player: int) -> Iterator[tuple[str, str]]:
        """The alarm, and until it is raised the spotting ranges."""
        if player == Side.DEFENDER.taken_by(battle):
            yield "Alarm", "All quiet" if is_quiet(battle) else "Raised"
        elif player == Side.ATTACKER.taken_by(battle) and is_quiet(battle):
            yield "Shots and powers", "raise the alarm"
            yield "Sentries spot", "within"
            for unit in intruders(battle):
                yield battle.name(unit), f'{alarm.spotting_range(battle, unit):g}"'

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterator[Overlay]:  # noqa: ARG002
        """The ground on which the most conspicuous intruder is spotted; or each Sentry's, if they ring a blind spot."""
        if is_quiet(battle) and Side.DEFENDER.taken_by(battle) is not None:
            ranges = (alarm.spotting_range(battle, unit) for unit in intruders(battle))
            inches = max(ranges, default=alarm.range_now(battle, 0))
            rings = [_ring(battle, sentry.models[0], inches) for sentry in sentries(battle)]
            for patch in shapely.get_parts(shapely.union_all(rings)):
                for part in filter(patch.intersects, rings) if patch.interiors else [patch]:
                    yield Overlay("watch", outline_of(part), player=Side.DEFENDER.player(battle))


def _ring(battle: Battle40k, model: int, inches: float) -> shapely.Polygon:
    return shapely.Polygon(blast_outline(battle.field.position(model).point, 2 * (inches + battle.field.radius(model))))


def watch_for(battle: Battle40k, player: int) -> Watch | None:
    """What a bot must know to keep an Attacker's army unnoticed."""
    if not is_quiet(battle) or player != Side.ATTACKER.taken_by(battle):
        return None
    return Watch(
        tuple(sentry.id for sentry in sentries(battle)),
        {unit.id: alarm.spotting_range(battle, unit) for unit in army(battle, player)},
        can_muffle=any(each.is_open_to(battle, player) for each in mission_of(battle).parts(SilencedWeapons)),
    )


def _is_creeping(battle: Battle40k, unit: Unit) -> bool:
    return is_quiet(battle) and unit.player == Side.ATTACKER.player(battle)


@activation("wh40k8: Sentries hear a power", continues=True)
def _hear_a_power(battle: Battle40k, unit: int) -> None:
    raise_the_alarm(battle, battle.units[unit], "has manifested a psychic power")


@activation("wh40k8: Sentries hear shots", continues=True)
def _hear_shots(battle: Battle40k, unit: int) -> None:
    raise_the_alarm(battle, battle.units[unit], "has opened fire")


@activation("wh40k8: Sentries hear a survivor", continues=True)
def _hear_a_survivor(battle: Battle40k, unit: int, target: int, silent_with: int) -> None:
    """The target of some attacks cries out if it lives, with fewer than so many Wounds."""
    if 0 < wounds_left(battle, victim := battle.units[target]) < silent_with:
        raise_the_alarm(battle, battle.units[unit], f"has failed to kill {battle.name(victim)}")
