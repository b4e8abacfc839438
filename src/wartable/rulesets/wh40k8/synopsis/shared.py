"""The wordings of the parts that missions of every kind have, and of Night Fight."""

from wartable.engine.missions.synopsis import NOTHING, Said, Topic, Wordings
from wartable.rulesets.wh40k8.missions import length, warlord
from wartable.rulesets.wh40k8.missions.battlezones import mysterious_objectives, night_fight
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH
from wartable.rulesets.wh40k8.missions.deployment import SEIZE_ON, ChooseFirstTurn, FirstTurn
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, SlidingStratagem
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.slaying import DestroyUnits
from wartable.rulesets.wh40k8.missions.victory import MostPoints
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.typography import listed

_WHO = {
    Side.WINNER: "the winner of the roll-off",
    Side.LOSER: "the loser of the roll-off",
    Side.LAST_TO_PLACE: "the player who placed the last marker",
    Side.NOT_LAST_TO_PLACE: "the player who did not place the last marker",
    Side.FIRST_READY: "the player who finished deploying first",
}


def who(side: Side) -> str:
    """A player, as a sentence names them."""
    return _WHO.get(side, f"the {side}")


def ploy(stratagem: Stratagem, gist: str) -> Said:
    """A Stratagem that either player has."""
    return Topic.STRATAGEMS.says(gist, f"{stratagem.name} ({stratagem.cost} CP)")


def mission_stratagem(it: MissionStratagem, *more: str) -> Said:
    """It is worded as its player's panel words it."""
    cost = f"1-{it.most}" if isinstance(it, SlidingStratagem) else it.stratagem.cost
    whose = f"{it.side}, " if it.side else ""
    return Topic.STRATAGEMS.says(" ".join((it.gist, *more)), f"{it.stratagem.name} ({whose}{cost} CP)")


def _mission(it: Mission40k) -> Said:
    needs = [need for part in it.parts(length.BattleLength) for need in part.goes_on_on]
    further = [f"round {it.rounds + at} on a {need}+" for at, need in enumerate(needs, start=1)]
    rolled = f" Then take turns, from whoever went first, to roll for {listed(further)}." if further else ""
    text = f"{it.rounds} battle rounds.{rolled} A unit that has not arrived by the end counts as destroyed."
    return Topic.LENGTH.says(text) + Topic.ARMIES.says("The matched play rules apply.") * it.matched_play


def _choice_of_turn(it: ChooseFirstTurn) -> Said:
    seizing = f" If they take the first, their opponent may seize it on a {SEIZE_ON}."
    return Topic.FIRST_TURN.says(f"{who(it.by)} takes the first turn or the second.{seizing * it.may_be_seized}")


def _first_turn(it: FirstTurn) -> Said:
    unless = f", unless they roll a {it.lost_on}+ on a D6" if it.lost_on else ""
    return Topic.FIRST_TURN.says(f"{who(it.who)} has the first turn{unless}.")


def _most_points(it: MostPoints) -> Said:
    ties = f"{who(it.ties_go_to)} wins" if it.ties_go_to else "it is a draw"
    return Topic.VICTORY.says(f"The player with more VP wins. If they are level, {ties}.")


def _mysterious_objectives(_: mysterious_objectives.MysteriousObjectives) -> Said:
    finds = "; ".join(f"{face} {it.title}: {it.gist}" for face, it in enumerate(mysterious_objectives.Find, start=1))
    return Topic.SPECIAL.says(
        f'The first unit to come within {CONTROL_REACH:g}" of a marker rolls a D6 for what it is. {finds}. The '
        "explosion deals that unit D3 mortal wounds. Fire Support deals as many, as its holder's Shooting phase ends.",
        mysterious_objectives.RULE,
    )


WORDINGS: Wordings = {
    Mission40k: _mission,
    warlord.name_warlords: Topic.ARMIES.says("Each army has a Warlord. One who is a CHARACTER has a Warlord Trait."),
    warlord.take_warlord_traits: NOTHING,
    length.BattleLength: NOTHING,
    ChooseFirstTurn: _choice_of_turn,
    FirstTurn: _first_turn,
    MostPoints: _most_points,
    DestroyUnits: lambda it: Topic.VICTORY.says(
        f"{it.points} VP for each enemy {f'{it.role} ' if it.role else ''}unit that is destroyed.", it.name
    ),
    night_fight.LowVisibility: Topic.SPECIAL.says(
        'In the Shooting phase, shots have -1 to hit at more than 12", -2 at more than 24" and -3 at more than 36".',
        "Low Visibility",
    ),
    night_fight.FogOfWar: Topic.SPECIAL.says(
        "The first time that a unit would arrive, roll a D6. On a 1 or a 2 it is a turn late.", night_fight.FOG_OF_WAR
    ),
    mysterious_objectives.MysteriousObjectives: _mysterious_objectives,
}
