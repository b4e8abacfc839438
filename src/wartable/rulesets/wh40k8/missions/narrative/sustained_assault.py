"""Sustained Assault: the Attacker's destroyed units come back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import remove
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.charts import edges_of
from wartable.rulesets.wh40k8.missions.narrative.edges import by_an_edge
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.reinforcements import count_as_arrived
from wartable.rulesets.wh40k8.profiles import Role, Stat
from wartable.rulesets.wh40k8.terms import Phase

RULE = "Sustained Assault"
WITHDRAWING = "Withdrawing a Spent Unit"
NEED, TROOPS_BONUS = 4, 2
RETURNS = Note("times returned", Lasts.BATTLE)
"""On the battle, about a unit."""
_ON_ITS_WAY = Note("is a replacement that has yet to find room", Lasts.BATTLE)
_TRIED = Note("has tried to return", Lasts.PHASE)
_ROUNDS_ON_THE_MARCH = 1.5
_A_ROUND_OF_FIGHTING = 0.25
"""What a unit is taken to do in a round, as a share of its points."""


@dataclass(frozen=True)
class ReplacementStratagem(MissionStratagem):
    """One that is used as a replacement unit arrives."""

    def divert(self, battle: Battle40k, unit: Unit) -> Procedure[None] | None:  # noqa: ARG002
        """Offer to set the unit up in some other way than the mission's."""
        return None

    def greet(self, battle: Battle40k, unit: Unit) -> Procedure[None] | None:  # noqa: ARG002
        """Act once it is on the table."""
        return None


@dataclass(frozen=True)
class SustainedAssault(MissionRule):
    """At the end of a player's Movement phase each of their destroyed units returns on a 4+, and Troops on a 2+."""

    who: Side = Side.ATTACKER
    wholly: bool = False
    """Whether it is set up wholly within 6" of their battlefield edge, or only with every model within 6"."""

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """Roll for one more unit; or, as the turn ends, offer to withdraw one."""
        player = battle.state.active
        if self.who.taken_by(battle) != player:
            return False
        if battle.state.phase == Phase.MORALE:
            return (yield from _withdraw_one(battle, player))
        if battle.state.phase != Phase.MOVEMENT:
            return False
        for unit in _awaited(battle, player):
            if not _TRIED.about(unit.id).on(battle.state):
                battle.note(battle.state, _TRIED.about(unit.id))
                if unit.models or (yield from _returns(battle, unit)):
                    yield from self._arrive(battle, unit)
                return True
        return False

    def counters(self, battle: Battle40k, player: int) -> Iterator[tuple[str, str]]:
        """How many units may yet come back."""
        if self.who.taken_by(battle) == player and (awaited := _awaited(battle, player)):
            yield "Units awaiting replacement", str(len(awaited))

    def _arrive(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        ploys = mission_of(battle).parts(ReplacementStratagem)
        for ploy in ploys:
            if not battle.on_table(unit):
                yield from ploy.divert(battle, unit) or ()
        edges = edges_of(battle, unit.player)
        if not (battle.on_table(unit) or (yield from by_an_edge(battle, unit, edges, rule=RULE, wholly=self.wholly))):
            battle.tell(NotApplied("there is no room for it to arrive until a later turn", unit.id, rule=RULE))
            return
        del unit.notes[_ON_ITS_WAY.name]
        count_as_arrived(battle, unit)
        for ploy in ploys:
            yield from ploy.greet(battle, unit) or ()
        yield from mission_of(battle).after_set_up(battle, unit)


def worth_of_a_head_start(battle: Battle40k, unit: Unit, inches: float) -> float:
    """What a replacement gains by arriving so much nearer the fighting."""
    saved = min(_ROUNDS_ON_THE_MARCH, inches / max(1, battle.stat(unit.models[0], Stat.M)) / 2)
    return _A_ROUND_OF_FIGHTING * saved * battle.datasheets[unit.id].points


def _worth_of_a_replacement(battle: Battle40k, unit: Unit, *, delay: float = _ROUNDS_ON_THE_MARCH) -> float:
    """What a fresh unit can be expected to do, if it needs so many rounds to reach the fighting."""
    rounds = max(0.25, battle.mission.rounds + 1.5 - battle.state.round - delay)
    return min(1.0, _A_ROUND_OF_FIGHTING * rounds) * battle.datasheets[unit.id].points


def is_spent(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit has no more than a quarter of its models; or, if it only ever had one, of its Wounds."""
    first, *others = battle.datasheets[unit.id].models
    return 4 * len(unit.models) <= 1 + len(others) if others else 4 * battle.models_of(unit)[0].wounds <= first.wounds


def _awaited(battle: Battle40k, player: int) -> list[Unit]:
    own = (unit for unit in battle.units if unit.player == player and not battle.is_neutral(unit))
    return [unit for unit in own if not unit.models or _ON_ITS_WAY.on(unit)]


def _bonus(battle: Battle40k, unit: Unit) -> int:
    return TROOPS_BONUS * (battle.unit_cards[unit.id].role == Role.TROOPS)


def _returns(battle: Battle40k, unit: Unit) -> Procedure[bool]:
    dice, stake = Dice(1, plus=_bonus(battle, unit)), _A_ROUND_OF_FIGHTING * _worth_of_a_replacement(battle, unit)
    battle.tell(Noted(f"is replaced on a {NEED}+", unit.id, opens=True, rule=RULE))
    if (
        yield from rolls.roll(battle, unit, dice, "replacement", rule=RULE, worth=lambda at: stake * (at >= NEED))
    ) < NEED:
        return False
    battle.return_to_play(unit, rule=RULE)
    battle.tally(battle.state, RETURNS.about(unit.id))
    battle.note(unit, _ON_ITS_WAY)
    return True


def _withdraw_one(battle: Battle40k, player: int) -> Procedure[bool]:
    choices: list[tuple[Option, Unit | None]] = [(Option("Fight on", Intent.PASS), None)]
    for unit in battle.units_of(player):
        if is_spent(battle, unit):
            forecast = partial(_balance, battle, unit)
            choices.append((Option(f"Remove {battle.name(unit)}", Intent.SUPPORT, forecast=forecast), unit))
    prompt = "Remove a spent unit? It counts as destroyed, and may then be replaced"
    if (spent := (yield from choose(choices, player=player, rule=WITHDRAWING, prompt=prompt))) is None:
        return False
    battle.tell(Noted("is withdrawn, and counts as destroyed", spent.id, opens=True, rule=RULE))
    for model in list(spent.models):
        yield from remove(battle, model, rule=RULE)
    return True


def _balance(battle: Battle40k, unit: Unit) -> Forecast:
    """A fresh unit some rounds from now, against what is left of this one and any points that its loss gives away."""
    chance = (7 - NEED + _bonus(battle, unit)) / 6
    prizes = (
        prize.points
        for part in battle.mission.scoring
        for enemy in battle.opponents(unit.player)
        for prize in part.prizes(battle, enemy)
        if prize.unit == unit.id
    )
    fresh = _worth_of_a_replacement(battle, unit, delay=1 + _ROUNDS_ON_THE_MARCH)
    return Forecast(chance * fresh, 2 * points_left(battle, unit) + POINTS_A_VP * sum(prizes))
