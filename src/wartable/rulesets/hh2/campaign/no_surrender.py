"""No Surrender: one more Game Turn, in which the player's army knows no fear."""

from copy import deepcopy
from dataclasses import dataclass, replace

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.missions.mission import score_battle
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.campaign.set_up_steps import declarers
from wartable.rulesets.hh2.missions.ending import GameLength
from wartable.rulesets.hh2.missions.mission import HeresyMission, mission_of
from wartable.rulesets.hh2.stratagem_terms import UNYIELDING
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED

RULE = UNYIELDING.name
_PROLONGED = Note("goes on for want of a surrender", Lasts.BATTLE)
"""On the battle, once the matter is settled: 1 if the additional Game Turn is played, and 0 if not."""


class NoSurrender(CampaignEffect):
    """The additional Game Turn follows any that the mission rolls for."""

    id, name, scope = "no-surrender", RULE, Scope.ARMY
    effect = (
        "As the last Game Turn ends, other than by Sudden Death, you may have one more played. For that turn your "
        "units are Fearless, and at its start they stop Falling Back and are no longer Pinned. If both sides have it, "
        "exactly one more Game Turn must be played, and both gain this."
    )

    def over(self, mission: HeresyMission) -> HeresyMission:
        """A battle that may be longer."""
        return replace(mission, length=_LastStand(mission.length.rolls, mission.length.rolled_by))

    def before_game_turn(self, battle: HeresyBattle) -> None:
        """The army takes heart as the additional Game Turn begins."""
        if not _PROLONGED.of(battle.state):
            return
        battle.tell(Noted("is Fearless for the rest of the battle", player=self.player, rule=RULE))
        surviving = {battle.own_unit(model.id).id for model in battle.models if not model.slain}
        for unit in self.units(battle):
            if unit.models or unit.id in surviving:
                battle.give(unit, UNYIELDING, rule=RULE)
                battle.lift(unit, FALLING_BACK, rule=RULE)
                battle.lift(unit, PINNED, rule=RULE)

    def after_battle(self, battle: HeresyBattle) -> None:
        """Say so if there was no chance to use it."""
        if not _PROLONGED.on(battle.state):
            battle.tell(NotApplied("Sudden Death ends the battle at once", rule=RULE))


@dataclass(frozen=True)
class _LastStand(GameLength):
    def goes_on(self, battle: HeresyBattle) -> Procedure[bool]:
        """The mission has its say first."""
        if _PROLONGED.on(battle.state):
            return False
        if (yield from super().goes_on(battle)):
            return True
        player, *others = declarers(battle, NoSurrender)
        if fights_on := bool(others):
            battle.tell(Noted("neither side will give in, so one more Game Turn is played", rule=RULE))
        else:
            fights_on = yield from _fights_on(battle, player)
        battle.note(battle.state, _PROLONGED, fights_on)
        return fights_on

    def overtime(self, battle: HeresyBattle) -> float:
        """One more Game Turn is certain if both sides have declared it."""
        if _PROLONGED.on(battle.state):
            return 0.0
        return 1.0 if len(declarers(battle, NoSurrender)) > 1 else super().overtime(battle)


def _fights_on(battle: HeresyBattle, player: int) -> Procedure[bool]:
    choices = [(Option("Play one more Game Turn"), True), (Option("End the battle now", Intent.PASS), False)]
    if not _has_nothing_to_lose(battle, player):
        choices.reverse()
    fights_on = yield from choose(choices, player=player, rule=RULE, prompt="The last Game Turn is over. Fight on?")
    text = "fights on for one more Game Turn" if fights_on else "lets the battle end"
    battle.tell(Noted(text, player=player, rule=RULE))
    return fights_on


def _has_nothing_to_lose(battle: HeresyBattle, player: int) -> bool:
    """Whether the player can tell that they would not win if the battle ended now. It is tried on a copy."""
    if any(player not in secret.seen_by for secret in battle.state.secrets.values()):
        return False
    trial = battle.with_state(deepcopy(battle.state), ())
    if next(score_battle(trial), None) is None:
        mission_of(trial).victory(trial)
    return trial.state.outcome is None or player not in trial.state.outcome.winners
