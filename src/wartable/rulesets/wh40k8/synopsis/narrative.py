"""The wordings of the parts of the Crucible of War missions."""

from wartable.engine.missions.synopsis import (
    NOTHING,
    ON_THE_USUAL_TABLE,
    Said,
    Topic,
    Wordings,
    zone_in_words,
)
from wartable.rulesets.wh40k8.missions import sides
from wartable.rulesets.wh40k8.missions.crucible import (
    break_through,
    escape_route,
    patrol,
    patrols,
    rescue,
    sabotage,
    spy,
)
from wartable.rulesets.wh40k8.missions.crucible.ambush import BombardmentOnCall
from wartable.rulesets.wh40k8.missions.narrative import bombardment, dawn_raid, reserves, sustained_assault
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm, posting
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import Extras
from wartable.rulesets.wh40k8.missions.narrative.sentries.response import Response
from wartable.rulesets.wh40k8.missions.narrative.sentries.watch import Sentries
from wartable.rulesets.wh40k8.missions.narrative.victory import EndsWithout
from wartable.rulesets.wh40k8.missions.victory import Survival
from wartable.rulesets.wh40k8.synopsis.shared import mission_stratagem, who
from wartable.typography import listed

_GOING_TO_GROUND = "INFANTRY may go to ground to suffer D3 instead, and then do nothing in their first turn."


def _map(it: DrawMap) -> Said:
    chart = it.current()
    owners = {"The Attacker's zone": chart.attacker, "The Defender's zone": chart.defender}
    lines = [
        f"{owner}{f' ({zone.name})' * (len(zones) > 1)}: {zone_in_words(zone)}."
        for owner, zones in owners.items()
        for zone in zones
    ]
    lines += [f"The {area.name}: {zone_in_words(area)}." for area in chart.areas]
    lines += [f'The {name}: {x:g}" east and {y:g}" north.' for name, (x, y) in chart.points.items()]
    return Topic.SET_UP.says(" ".join((ON_THE_USUAL_TABLE, *lines)), chart.marked("The map"))


def _concealment(it: ConcealedDeployment) -> Said:
    return Topic.SET_UP.says(
        f"{who(it.who)} places a numbered marker in their zone for each unit, and notes in secret which is which. "
        f"Passengers are declared, and need none.{' No unit may be kept off the table.' * it.all_on_the_table} "
        f"Then {who(it.who.opposite)} deploys their whole army. Last, each hidden unit is set up with its first model "
        "on its marker.",
        "Concealed Deployment",
    )


def _entering(it: reserves.Reserves) -> str:
    clear = f', more than {it.clear_of_enemies}" from the enemy' * (it.clear_of_enemies > 1)
    where = f"{'wholly ' * it.wholly}within {it.within}\" of one of its player's edges{clear}"
    return f"A unit arrives as its Movement phase ends, {where}."


def _reserves(it: reserves.Reserves) -> Said:
    when = f"on a {it.on}+" if it.on > 1 else "with no roll"
    text = f"From round {it.from_round}, units {'may ' * it.optional}come {when}. {_entering(it)}"
    return Topic.SPECIAL.says(text, f"The {it.who}'s Reserves" if it.who else reserves.RULE)


def _extras(it: Extras) -> Said:
    said = Topic.ARMIES.says(
        "The Defender also needs a unit of Troops, of up to 10 models and Power Rating 10. Each of its models is a "
        "unit by itself.",
        "Sentries",
    )
    a_spy = Topic.ARMIES.says("The Attacker also needs one INFANTRY model of up to 4 Wounds.", "The Spy")
    return said + a_spy * it.with_a_spy


def _sentries(_: Sentries) -> Said:
    bands = listed(f'{inches}" up to Power Rating {power}' for power, inches in alarm.POWER_BANDS.items())
    return Topic.SPECIAL.says(
        "Until the alarm, both players roll a D6 for each Sentry in the Defender's Movement phase, and the higher roll "
        "moves it up to that many inches. It does nothing else but fight if it is charged.",
        alarm.RULE,
    ) + Topic.SPECIAL.says(
        "It is raised if the Attacker shoots, manifests a power, or attacks a Sentry that survives; or if a unit is "
        f'near a Sentry as any Movement phase ends: within {bands}, or else {alarm.LONGEST_RANGE}". The turn ends at '
        "once. If it was the Defender's, they begin another.",
        alarm.RAISED,
    )


WORDINGS: Wordings = {
    sides.stronger_army_attacks: Topic.ARMIES.says(
        "The army with the higher Power Level is the Attacker. Equal armies roll off."
    ),
    sides.much_stronger_army_attacks: Topic.ARMIES.says(
        "An army whose Power Level is a third higher than the other's is the Attacker. Otherwise roll off."
    ),
    DrawMap: _map,
    ConcealedDeployment: _concealment,
    patrols.DeployPatrol: lambda it: Topic.SET_UP.says(
        f"{who(it.who)} sets up {it.units} units in their zone, one of them Troops. Passengers count among them."
    ),
    reserves.HoldInReserve: lambda it: Topic.SET_UP.says(f"The rest of {who(it.who)}'s army starts in Reserve."),
    patrol.roll_for_the_first_turn: Topic.FIRST_TURN.says("Roll off."),
    reserves.Reserves: _reserves,
    patrol.DrawnToBattle: lambda it: Topic.SPECIAL.says(
        f"From round {it.from_round}, roll for each unit: the Attacker's come on a {it.attacker_on}+ and the "
        f"Defender's on a {it.on}+. In round {it.by_round} all that are left come. {_entering(it)}",
        reserves.RULE,
    ),
    Response: lambda it: Topic.SPECIAL.says(
        f"No unit comes before the alarm. In the first turn after it each may come on a {it.on}+, and in later ones "
        f"with no roll. {_entering(it)}",
        f"The {it.who}'s Reserves",
    ),
    dawn_raid.DawnRaid: Topic.SPECIAL.says(
        "Both players have -1 to hit in the Shooting phases of the first round.", dawn_raid.RULE
    ),
    bombardment.PreliminaryBombardment: lambda it: Topic.SPECIAL.says(
        f"Before the first turn, {who(it.by)} rolls a D6 for each enemy unit on the table. On a 6 it suffers D6 mortal "
        f"wounds. {_GOING_TO_GROUND}",
        bombardment.RULE,
    ),
    BombardmentOnCall: lambda it: mission_stratagem(it, _GOING_TO_GROUND),
    sustained_assault.SustainedAssault: lambda it: Topic.SPECIAL.says(
        f"As {who(it.who)}'s Movement phase ends, each of their destroyed units returns afresh on a "
        f"{sustained_assault.NEED}+, with +{sustained_assault.TROOPS_BONUS} for Troops, {'wholly ' * it.wholly}within "
        '6" of their edge. As their turn ends they may remove, as destroyed, any unit that has a quarter or less of '
        "its models left, or of its Wounds if it only ever had one model.",
        sustained_assault.RULE,
    ),
    EndsWithout: lambda it: Topic.LENGTH.says(f"The battle ends as soon as {who(it.who)} has nothing left."),
    Survival: lambda it: Topic.VICTORY.says(
        f"{who(it.who)} wins with any model left on the table at the end. Otherwise {who(it.who.opposite)} wins."
    ),
    escape_route.EscapeRoute: Topic.VICTORY.says(
        "A unit of the Defender's escapes if all of its models can move off by this edge in one move. The Defender "
        "wins if a third or more of the army's Power Level escapes, and otherwise the Attacker does.",
        escape_route.RULE,
    ),
    break_through.EachTimeDestroyed: lambda it: Topic.VICTORY.says(
        f"{who(it.who)} scores 1 VP each time that an enemy unit is destroyed, however often it returns.", it.name
    ),
    break_through.BreakThrough: lambda it: Topic.VICTORY.says(
        f"At the end, each of {who(it.who)}'s units scores for the best zone that it has a whole model in: "
        f"{listed((f'{points} VP for the {zone}' for zone, points in it.zones), 'or')}.",
        it.name,
    ),
    Extras: _extras,
    Extras.set_aside: NOTHING,
    Sentries: _sentries,
    posting.PostSentries: lambda it: Topic.SET_UP.says(
        f"The Defender sets up only the Sentries, in their zone. At least one in {it.one_in} is within "
        f'{posting.INNER_RING}" of the centre of the table.'
    ),
    posting.DeployAnyOf: lambda it: Topic.SET_UP.says(
        f"{who(it.who)} sets up as many units as they wish in their zone."
    ),
    sabotage.place_the_objective: NOTHING,
    sabotage.SabotageAttempts: Topic.SPECIAL.says(
        f"As the Attacker's turn ends, each of their units within {sabotage.REACH}\" of the Objective may make its one "
        "attempt of the battle. The first raises the alarm.",
        sabotage.RULE,
    ),
    sabotage.Detonation: Topic.VICTORY.says(
        "At the end the Attacker rolls a D6 and adds the number of Sabotage attempts. They win on a "
        f"{sabotage.DESTROYED_ON} or more, and otherwise the Defender does."
    ),
    spy.PlaceHidingPlaces: lambda it: Topic.SET_UP.says(
        f"Starting with the Attacker, take turns to mark {it.count} hiding places in the Defender's zone."
    ),
    spy.Search: Topic.SPECIAL.says(
        f"When a model of the Attacker's ends a move within {spy.REACH}\" of a hiding place, roll a D6. The Spy is "
        f"there on a {spy.FOUND_ON}, or if it is the last; otherwise remove it. The Spy is set up within "
        f'{spy.REACH}" of it and joins the Attacker, and the alarm is raised as that turn ends. It can be attacked '
        "only if it is the closest visible target.",
        spy.RULE,
    ),
    rescue.SpyLives: Topic.VICTORY.says(
        "The Attacker wins if the Spy has been found and is alive at the end, and otherwise the Defender does."
    ),
}
