"""The alarm: who is spotted, and what its sounding does to the turn."""

import math

from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import Extra, extras
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.turn import end_of_phase, end_of_turn, player_turn

RULE = "Sentries"
RAISED, RAISED_AT_THE_END = "The Alarm", "Automatic Alarm"
"""The rules of the event that tells of it: in the course of a turn, and as one ends."""
ALARM = Note("the alarm has been raised", Lasts.BATTLE)
"""On the battle, as are the next two."""
SENSORS = Note("Sentries have Sensors", Lasts.BATTLE)
BY_NIGHT = Note("is a Night Raid", Lasts.BATTLE)
CAMOUFLAGED = Note("is camouflaged", Lasts.BATTLE)
"""On a unit."""
ON_WATCH = Status(f"{RULE} = On watch", Lasts.BATTLE, quiet=True)
A_QUIET_TURN = POINTS_A_VP
"""What a turn without the alarm is taken to be worth to the Attacker."""
SENSOR_RANGE = 3
POWER_BANDS = {5: 3, 10: 6, 19: 9}
"""For each greatest Power Rating, the range at which a unit is spotted."""
LONGEST_RANGE = 12


def is_quiet(battle: Battle40k) -> bool:
    """Whether the alarm has yet to be raised."""
    return not ALARM.on(battle.state)


def sentries(battle: Battle40k) -> list[Unit]:
    """Those that are on the table."""
    issued = extras(battle, Side.DEFENDER.player(battle), Extra.FIRST_WATCH, Extra.SECOND_WATCH)
    return list(filter(battle.on_table, issued))


def intruders(battle: Battle40k) -> list[Unit]:
    """The Attacker's units on the table."""
    return battle.units_of(Side.ATTACKER.player(battle))


def range_for(power: int, *, camouflaged: bool = False, by_night: bool = False, sensors: bool = False) -> float:
    """The range at which a unit of some Power Rating is spotted. Halves come before additions."""
    power = math.ceil(power / 2) if camouflaged else power
    inches = next((inches for most, inches in POWER_BANDS.items() if power <= most), LONGEST_RANGE)
    return inches / (2 if by_night else 1) + SENSOR_RANGE * sensors


def range_now(battle: Battle40k, power: int, *, camouflaged: bool = False) -> float:
    """The same, with the Stratagems that are in force."""
    by_night = BY_NIGHT.on(battle.state) and battle.state.round <= 1
    return range_for(power, camouflaged=camouflaged, by_night=by_night, sensors=SENSORS.on(battle.state))


def spotting_range(battle: Battle40k, unit: Unit) -> float:
    """How near a Sentry one of the Attacker's units is spotted."""
    return range_now(battle, battle.datasheets[unit.id].power_rating, camouflaged=CAMOUFLAGED.on(unit))


def leeway(battle: Battle40k, sentry: Unit, unit: Unit) -> float:
    """How much nearer a Sentry must be to spot a unit."""
    return battle.distance(sentry, unit) - spotting_range(battle, unit)


def raise_the_alarm(battle: Battle40k, unit: Unit, why: str) -> None:
    """The turn in progress ends. If it is the Defender's, they begin another."""
    state = battle.state
    if is_quiet(battle):
        again = state.active == Side.DEFENDER.player(battle)
        sequel = "The Defender starts a new turn" if again else "The Attacker's turn ends"
        _sound(battle, Noted(f"{why}, and the alarm is raised! {sequel}", unit.id, opens=True, rule=RAISED))
        del state.agenda[: state.agenda.index(end_of_turn()) + 1]
        battle.schedule(*[end_of_phase()] * bool(state.phase), end_of_turn(), *[player_turn(state.active)] * again)


def raise_it_as_the_turn_ends(battle: Battle40k, why: str) -> None:
    """It needs no Sentry."""
    if is_quiet(battle):
        _sound(battle, Noted(f"{why}, and the alarm is raised!", opens=True, rule=RAISED_AT_THE_END))


def _sound(battle: Battle40k, news: Noted) -> None:
    battle.note(battle.state, ALARM)
    battle.tell(news)
    for sentry in sentries(battle):
        battle.lift(sentry, ON_WATCH, rule=RULE)
