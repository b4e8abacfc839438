"""The Stratagems that bear on Sentries and the alarm."""

from dataclasses import dataclass

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.narrative.dawn_raid import DawnRaid
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import A_QUIET_TURN
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.stratagems import Stratagem

_SILENCED = Note("has Silenced Weapons", Lasts.PHASE)
_AN_INCH = A_QUIET_TURN / 22
"""What an inch of one unit's spotting range is taken to be worth."""
_A_ROUNDS_MARCH = 12
"""By how much a unit and a Sentry may near each other in a battle round."""


@dataclass(frozen=True)
class SilencedWeapons(MissionStratagem):
    """It covers all of one unit's shooting in a phase."""

    stratagem = Stratagem("Silenced Weapons", 1)
    side = Side.ATTACKER
    gist = "As one of your units shoots: the alarm is raised only if its target is wounded and not slain."

    def muffles(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Whether the shots that a unit is about to fire are silenced."""
        prompt = f"Silence the weapons of {battle.name(unit)}? If not, their shots raise the alarm"
        if not _SILENCED.on(unit) and (yield from self.offer(battle, unit.player, prompt, lambda: A_QUIET_TURN, unit)):
            battle.note(unit, _SILENCED)
        return _SILENCED.on(unit)


@dataclass(frozen=True)
class Sensors(MissionStratagem):
    """Sentries see further."""

    stratagem = Stratagem("Sensors", 2)
    side = Side.DEFENDER
    gist = f'Once your Sentries are set up: they spot enemies from {alarm.SENSOR_RANGE}" further away.'

    def switch_on(self, battle: Battle40k, player: int) -> Procedure[None]:
        """It is offered once."""
        prompt = f"Add {alarm.SENSOR_RANGE}\" to your Sentries' spotting ranges?"
        if (yield from self.offer(battle, player, prompt, lambda: A_QUIET_TURN / 2)):
            battle.note(battle.state, alarm.SENSORS)


@dataclass(frozen=True)
class ExtraSentries(MissionStratagem):
    """A second unit of Sentries."""

    stratagem = Stratagem("Extra Sentries", 2)
    side = Side.DEFENDER
    gist = "Before your Sentries are set up: set up two units of them."

    def doubles(self, battle: Battle40k, player: int, more: list[Unit]) -> Procedure[bool]:
        """Whether some more Sentries are posted."""
        prompt = f"Post a second unit of Sentries, of {len(more)} models?"
        return self.offer(battle, player, prompt, lambda: sum(points_left(battle, each) for each in more))


@dataclass(frozen=True)
class Camouflage(MissionStratagem):
    """One unit is harder to spot."""

    stratagem = Stratagem("Camouflage", 1)
    side = Side.ATTACKER
    gist = "As you deploy a unit: halve its Power Rating for the range at which Sentries spot it."

    def after_set_up(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is offered only where it would shorten the range."""
        if battle.state.round or not self.is_open_to(battle, unit.player):
            return
        plain = alarm.spotting_range(battle, unit)
        hidden = alarm.range_now(battle, battle.datasheets[unit.id].power_rating, camouflaged=True)
        prompt = f'Camouflage {battle.name(unit)}, to be spotted within {hidden:g}" and not {plain:g}"?'
        gain = _AN_INCH * (plain - hidden)
        if gain and (yield from self.offer(battle, unit.player, prompt, lambda: gain, unit)):
            battle.note(unit, alarm.CAMOUFLAGED)
            battle.tell(Noted(f'can be spotted only within {hidden:g}"', unit.id, rule=self.stratagem.name))


@dataclass(frozen=True)
class NightRaid(MissionStratagem):
    """The first battle round is fought in the dark."""

    stratagem = Stratagem("Night Raid", 2)
    side = Side.ATTACKER
    gist = "Once both sides have deployed: the first round has -1 to hit when shooting, and half the spotting ranges."

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """It pays if a unit could be spotted in the first round."""

        def gain() -> float:
            gaps = (alarm.leeway(battle, it, unit) for it in alarm.sentries(battle) for unit in alarm.intruders(battle))
            return A_QUIET_TURN / 2 * any(gap < _A_ROUNDS_MARCH for gap in gaps)

        player, prompt = Side.ATTACKER.player(battle), "Attack by night?"
        if battle.state.round == 1 and (yield from self.offer(battle, player, prompt, gain)):
            battle.note(battle.state, alarm.BY_NIGHT)
        if alarm.BY_NIGHT.on(battle.state):
            DawnRaid().before_round(battle)
