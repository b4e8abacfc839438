"""Preliminary Bombardment, and going to ground."""

import math
from dataclasses import dataclass, replace
from functools import partial

from wartable.dice import D3, D6, Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import SLAIN_THIS_TURN

RULE = "Preliminary Bombardment"
GO_TO_GROUND = "Go to Ground"
GONE_TO_GROUND = Status(
    "Gone to Ground = Cannot act, in its own turn", Lasts.OWNERS_NEXT_TURN, shown=True, label="Gone to Ground"
)
_A_LOST_TURN = 0.15
"""What its first turn is taken to be worth to a unit, as a share of its points."""


@dataclass(frozen=True)
class Salvo:
    """The roll to hit one unit: it is hit, once, if any of the dice is high enough."""

    dice: int = 1
    on: int = 6

    @property
    def chance(self) -> float:
        """That it hits."""
        return 1 - ((self.on - 1) / 6) ** self.dice


@dataclass(frozen=True)
class BombardmentStratagem(MissionStratagem):
    """One that is used during a Preliminary Bombardment."""

    def aim(self, battle: Battle40k, unit: Unit, salvo: Salvo) -> Procedure[Salvo]:  # noqa: ARG002
        """The roll that is to be made against a unit."""
        yield from ()
        return salvo

    def halves(self, battle: Battle40k, unit: Unit, wounds: Dice) -> Procedure[bool]:  # noqa: ARG002
        """Whether a unit that has been hit suffers only half of the mortal wounds that are about to be rolled."""
        yield from ()
        return False

    def sharpen(self, battle: Battle40k, unit: Unit, salvo: Salvo, **better: int) -> Procedure[Salvo]:
        """Offer the bombarding player a better roll against a unit."""
        improved, player = replace(salvo, **better), battle.opponents(unit.player)[0]
        prompt = f"Bombard {battle.name(unit)} with a {improved.chance:.0%} chance to hit, not {salvo.chance:.0%}?"
        gain = (improved.chance - salvo.chance) * harm(battle, unit, D6) * _odds_for(battle, player)
        return improved if (yield from self.offer(battle, player, prompt, lambda: gain, unit)) else salvo


@dataclass(frozen=True)
class PreliminaryBombardment(MissionRule):
    """Before the first turn, each enemy unit on the table suffers D6 mortal wounds on a 6."""

    by: Side = Side.ATTACKER

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """The dearest units are rolled for first. One that an explosion forces out of its transport is spared."""
        if battle.state.round == 1:
            player = self.by.player(battle)
            for unit in sorted(battle.enemies_of(player), key=lambda unit: -harm(battle, unit, D6)):
                if battle.on_table(unit):
                    yield from _bombard(battle, player, unit)
            for unit in battle.units:  # the casualties fall in nobody's turn, and so cause no Morale test
                unit.notes.pop(SLAIN_THIS_TURN.name, None)


def harm(battle: Battle40k, unit: Unit, wounds: Dice, share: float = 1.0) -> float:
    """The points' worth that a unit can expect to lose to a D3 or a D6 of mortal wounds, or to a share of them."""
    return sum(_loss(battle, unit, share, wounds.total((face,))) for face in range(1, 7)) / 6


def _odds_for(battle: Battle40k, player: int) -> float:
    """How many times over a player outweighs the enemy, each of whose points then counts for that many of theirs."""
    own = sum(card.points for card in battle.unit_cards if card.player == player)
    return max(1.0, own / max(1, sum(card.points for card in battle.unit_cards) - own))


def _loss(battle: Battle40k, unit: Unit, share: float, wounds: int) -> float:
    return min(points_left(battle, unit), math.ceil(share * wounds) * battle.datasheets[unit.id].points_a_wound)


def _bombard(battle: Battle40k, player: int, unit: Unit) -> Procedure[None]:
    ploys, salvo = mission_of(battle).parts(BombardmentStratagem), Salvo()
    for ploy in ploys:
        salvo = yield from ploy.aim(battle, unit, salvo)
    battle.tell(Noted(f"is shelled, and is hit on a {salvo.on}{'+' * (salvo.on < 6)}", unit.id, opens=True, rule=RULE))
    is_hit = False
    for _ in range(salvo.dice):
        stake = 0.0 if is_hit else harm(battle, unit, D6)
        is_hit |= yield from rolls.succeeds(battle, player, salvo.on, "bombardment", rule=RULE, stake=stake)
    if not is_hit:
        return
    dice, share = D3 if (yield from goes_to_ground(battle, unit, RULE)) else D6, 1.0
    for ploy in ploys:
        share /= 2 if (yield from ploy.halves(battle, unit, dice)) else 1
    loss = partial(_loss, battle, unit, share)
    rolled = yield from rolls.roll(battle, player, dice, "mortal wounds", rule=RULE, worth=loss)
    yield from inflict_mortal_wounds(battle, unit, math.ceil(share * rolled), rule=RULE)


def goes_to_ground(battle: Battle40k, unit: Unit, rule: str) -> Procedure[bool]:
    """Whether a unit that has been hit has gone to ground, or does so now."""
    if GONE_TO_GROUND.on(unit) or not battle.has(unit, Keyword.INFANTRY):
        return GONE_TO_GROUND.on(unit)
    balance = Forecast(harm(battle, unit, D6) - harm(battle, unit, D3), _A_LOST_TURN * points_left(battle, unit))
    duck = Option("Go to ground: D3, and lose its first turn", Intent.SUPPORT, unit.id, forecast=lambda: balance)
    choices = [(Option("Stand: D6 mortal wounds", Intent.PASS, unit.id), False), (duck, True)]
    choices.sort(key=lambda choice: choice[1] != (balance.gain > 0))
    prompt = f"{battle.name(unit)} is hit by the bombardment"
    if ducks := (yield from choose(choices, player=unit.player, rule=GO_TO_GROUND, prompt=prompt, unit=unit.id)):
        battle.give(unit, GONE_TO_GROUND, rule=rule)
    return ducks
