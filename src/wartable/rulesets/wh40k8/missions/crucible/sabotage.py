"""Sabotage: the Attacker creeps up to the Objective, and plants as many charges on it as can be."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.dice import D6
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.markers import put_marker_near
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import POINTS_A_VP, Contest, Stake
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import raise_it_as_the_turn_ends
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import Extras
from wartable.rulesets.wh40k8.missions.narrative.sentries.posting import PostSentries
from wartable.rulesets.wh40k8.missions.narrative.sentries.raid import RaidGoal, raid
from wartable.rulesets.wh40k8.missions.narrative.sentries.response import Response
from wartable.rulesets.wh40k8.missions.narrative.sentries.stratagems import (
    Camouflage,
    ExtraSentries,
    Sensors,
    SilencedWeapons,
)
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.victory import A_WIN
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.table.measure import within

RULE, ATTEMPT = "Sabotage", "Sabotage Attempt"
REACH, DESTROYED_ON = 3, 7
_ATTEMPTS = Note("Sabotage attempts", Lasts.BATTLE)
"""On the battle."""
_HAS_TRIED = Note("has made its Sabotage attempt", Lasts.BATTLE)
_DESTROYED = Note("the Objective is destroyed", Lasts.BATTLE)
_AN_ATTEMPT = A_WIN / D6.sides
"""In victory points."""
_MAP = DrawMap("sabotage")


def _attempts(battle: Battle40k) -> int:
    return _ATTEMPTS.of(battle.state) or 0


def _one_more(battle: Battle40k) -> float:
    """What another attempt is worth, in victory points. One beyond certainty is a guard against Cut the Wires."""
    return _AN_ATTEMPT * (_attempts(battle) < DESTROYED_ON)


def _saboteurs(battle: Battle40k) -> list[Unit]:
    """The units that may yet make an attempt."""
    own = army(battle, Side.ATTACKER.player(battle))
    fit = (unit for unit in own if not (battle.has(unit, Keyword.VEHICLE) or battle.has(unit, Keyword.MONSTER)))
    return [unit for unit in fit if not _HAS_TRIED.on(unit)]


def _is_at_the_objective(battle: Battle40k, unit: Unit) -> bool:
    return battle.on_table(unit) and within(distances(battle, battle.state.markers[0].point, unit.models).min(), REACH)


def place_the_objective(battle: Battle40k) -> Procedure[None]:
    """A step: it goes where the map says."""
    return put_marker_near(battle, 0, _MAP.point(battle, "objective"), player=Side.DEFENDER.player(battle), rule=RULE)


@dataclass(frozen=True)
class ExtraExplosives(MissionStratagem):
    """A unit has another charge to plant."""

    stratagem = Stratagem("Extra Explosives", 1)
    side = Side.ATTACKER
    gist = "After a unit's Sabotage attempt: it can make one more, in a later turn."

    def resupplies(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """It pays if the unit lives through the Defender's turn, which is taken for an even chance."""
        prompt = f"Let {battle.name(unit)} make another Sabotage attempt in a later turn?"
        return self.offer(battle, unit.player, prompt, lambda: POINTS_A_VP * _one_more(battle) / 2, unit)


@dataclass(frozen=True)
class CutTheWires(MissionStratagem):
    """One attempt is undone."""

    stratagem = Stratagem("Cut the Wires", 1)
    side = Side.DEFENDER
    gist = f'As the battle ends, with a unit within {REACH}" of the Objective: one Sabotage attempt does not count.'

    def cut(self, battle: Battle40k) -> Procedure[None]:
        """It is offered once."""
        player, attempts = Side.DEFENDER.player(battle), _attempts(battle)
        if attempts and any(_is_at_the_objective(battle, unit) for unit in battle.units_of(player)):
            prompt = f"Reduce the Sabotage attempts from {attempts} to {attempts - 1}?"
            if (yield from self.offer(battle, player, prompt, lambda: POINTS_A_VP * _one_more(battle))):
                battle.tally(battle.state, _ATTEMPTS, -1)


@dataclass(frozen=True)
class SabotageAttempts(MissionRule):
    """At the end of the Attacker's turn, each unit at the Objective may make its attempt. The first is heard."""

    def after_turn(self, battle: Battle40k) -> Procedure[None]:
        """Ask of each unit."""
        if battle.state.active != Side.ATTACKER.player(battle):
            return
        for unit in _saboteurs(battle):
            if _is_at_the_objective(battle, unit):
                yield from _attempt(battle, unit)
        if _attempts(battle):
            raise_it_as_the_turn_ends(battle, "the Objective's proximity alert goes off")

    def counters(self, battle: Battle40k, player: int) -> Iterator[tuple[str, str]]:
        """The attempts, and the roll that they leave."""
        if player == Side.ATTACKER.taken_by(battle):
            need = max(1, DESTROYED_ON - _attempts(battle))
            yield _ATTEMPTS.name, f"{_attempts(battle)}" + f" (explodes on {need}+)" * (need < DESTROYED_ON)


def _attempt(battle: Battle40k, unit: Unit) -> Procedure[None]:
    plant = Option("Make a Sabotage attempt", Intent.SUPPORT, forecast=lambda: Forecast(POINTS_A_VP * _AN_ATTEMPT))
    choices, prompt = [(plant, True), (Option("Wait", Intent.PASS), False)], f"{battle.name(unit)} is at the Objective"
    if not (yield from choose(choices, player=unit.player, rule=ATTEMPT, prompt=prompt, unit=unit.id)):
        return
    battle.tally(battle.state, _ATTEMPTS)
    battle.tell(Noted(f"plants explosives: attempt {_attempts(battle)}", unit.id, opens=True, rule=ATTEMPT))
    for stratagem in mission_of(battle).parts(ExtraExplosives):
        if (yield from stratagem.resupplies(battle, unit)):
            return
    battle.note(unit, _HAS_TRIED)


@dataclass(frozen=True)
class Detonation(RaidGoal):
    """The Attacker wins if a die and the number of attempts come to 7."""

    rule = RULE

    def after_battle(self, battle: Battle40k) -> Procedure[None]:  # type: ignore[override]
        """The Defender may cut the wires before the roll."""
        for stratagem in mission_of(battle).parts(CutTheWires):
            yield from stratagem.cut(battle)
        player, need = Side.ATTACKER.player(battle), DESTROYED_ON - _attempts(battle)
        text = f"sets off the explosives, and needs {DESTROYED_ON} on a D6+{_attempts(battle)}"
        battle.tell(Noted(text, player=player, opens=True, rule=RULE))
        if (yield from rolls.succeeds(battle, player, need, "sabotage", rule=RULE, stake=A_WIN * POINTS_A_VP)):
            battle.note(battle.state, _DESTROYED)
        battle.tell(Noted(f"the Objective {'is destroyed' if _DESTROYED.on(battle.state) else 'stands'}", rule=RULE))
        super().after_battle(battle)

    def winner(self, battle: Battle40k) -> Side:
        """The Defender, unless the Objective is destroyed."""
        return Side.ATTACKER if _DESTROYED.on(battle.state) else Side.DEFENDER

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """The Objective, for each unit that has an attempt left. For the Defender, those units, and the wires."""
        if not battle.state.markers or not (worth := _one_more(battle)):
            return []
        point, saboteurs = battle.state.markers[0].point, _saboteurs(battle)
        place = Prize(worth, point, REACH, contest=Contest.NONE, by_any=True)
        if player == Side.ATTACKER.player(battle):
            return [place._replace(only=(unit.id,)) for unit in saboteurs]
        return [place._replace(at_the_end=True), *(Prize(worth / 2, unit=unit.id) for unit in saboteurs)]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each of those pays once."""
        return stakes_in(self.prizes(battle, player), pays_once=True)


SABOTAGE = raid(
    "sabotage",
    "Sabotage",
    "The Attacker creeps up to the Objective, and wins if a D6 plus the units that have sabotaged it comes to 7.",
    (_MAP, place_the_objective, PostSentries(one_in=2)),
    Detonation(),
    (
        Response(on=3),
        SabotageAttempts(),
        *(SilencedWeapons(), Camouflage(), ExtraExplosives()),
        *(Sensors(), CutTheWires(), ExtraSentries()),
    ),
    Extras(),
)
