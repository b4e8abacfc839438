"""The First Cut: one player says who deploys first and who takes the first turn."""

from dataclasses import replace

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect
from wartable.rulesets.hh2.campaign.set_up_steps import before_deployment, sole_user
from wartable.rulesets.hh2.missions.first_turn import SEIZE
from wartable.rulesets.hh2.missions.mission import HeresyMission, Step
from wartable.rulesets.hh2.missions.preparation import seize_the_initiative
from wartable.rulesets.hh2.missions.terms import DEPLOYS_FIRST
from wartable.rulesets.hh2.mortalis.missions.deployment import FIRST_STRIKE, first_strike
from wartable.rulesets.hh2.stratagem_terms import Stratagem

RULE = Stratagem.FIRST_CUT.value
_GOES_FIRST = Note("takes the first turn", Lasts.BATTLE)
_ROLLS_TO_GO_FIRST: dict[Step, str] = {seize_the_initiative: SEIZE, first_strike: FIRST_STRIKE}


class FirstCut(CampaignEffect):
    """Its choices take the place of whatever the mission says or rolls for."""

    id, name = "first-cut", RULE
    effect = (
        "Just before deployment, say who deploys first and who takes the first turn, whatever the mission says. No one "
        "may roll to Seize the Initiative or for a First Strike; Strategic Advantage still settles all else. If both "
        "sides have it, only the winner of a roll-off chooses, and both have spent it."
    )

    def over(self, mission: HeresyMission) -> HeresyMission:
        """The order of play is set last, since the set-up reads it for who has Strategic Advantage."""
        steps = (_bar(_ROLLS_TO_GO_FIRST[each]) if each in _ROLLS_TO_GO_FIRST else each for each in mission.set_up)
        return before_deployment(replace(mission, set_up=tuple(steps)), choose_who_is_first).with_step(_set_the_order)


def choose_who_is_first(battle: HeresyBattle) -> Procedure[None]:
    """The suggestion is to deploy second and to go first."""
    player = yield from sole_user(battle, FirstCut)
    enemy = battle.opponents(player)[0]
    choices = [(Option("The enemy deploys first"), enemy), (Option("Deploy first"), player)]
    yield from _settle(battle, player, DEPLOYS_FIRST, choices)
    choices = [(Option("Take the first turn"), player), (Option("The enemy takes the first turn"), enemy)]
    yield from _settle(battle, player, _GOES_FIRST, choices)


def _settle(battle: HeresyBattle, player: int, matter: Note, choices: list[tuple[Option, int]]) -> Procedure[None]:
    first = yield from choose(choices, player=player, rule=RULE, prompt=f"{RULE}: who {matter.name}?")
    battle.note(battle.state, matter, first)
    battle.tell(Noted(matter.name, player=first, rule=RULE))


def _bar(roll: str) -> Step:
    return lambda battle: battle.tell(NotApplied(f"{RULE} has settled who goes first", rule=roll))


def _set_the_order(battle: HeresyBattle) -> None:
    battle.state.order.sort(key=lambda player: player != _GOES_FIRST.of(battle.state))
