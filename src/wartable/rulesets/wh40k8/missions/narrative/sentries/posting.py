"""The steps that post the Sentries, and set up as much of the raiding force as its player wishes."""

import math
from dataclasses import dataclass
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.missions.maps import own_zone
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import RULE as DEPLOYMENT
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.reserves import place_in_reserve
from wartable.rulesets.wh40k8.missions.narrative.sentries.alarm import ON_WATCH, RULE
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import SENTRIES, Extra, call_up, extras, tell_whence
from wartable.rulesets.wh40k8.missions.narrative.sentries.stratagems import ExtraSentries, Sensors
from wartable.rulesets.wh40k8.missions.narrative.spots import set_up_near
from wartable.rulesets.wh40k8.missions.presence import enemy_zone
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.deployment import deploy, undeployed
from wartable.rulesets.wh40k8.movement.placing import set_up
from wartable.table.measure import Point, bearing, centre_of, offset

POSTING = "Posting Sentries"
INNER_RING = 12
_SUGGESTED_RINGS = 7.0, 18.0
_OUTER_ARC = 280
"""The degrees over which the outer Sentries are spread, facing away from the Attacker."""


@dataclass(frozen=True)
class PostSentries:
    """A step: the Defender sets up Sentries, of whom at least one in so many is within 12" of the centre."""

    one_in: int

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Those in the middle are set up first."""
        player, mission = Side.DEFENDER.player(battle), mission_of(battle)
        tell_whence(battle, player, SENTRIES)
        watch, more = extras(battle, player, Extra.FIRST_WATCH), extras(battle, player, Extra.SECOND_WATCH)
        for stratagem in mission.parts(ExtraSentries):
            watch += more * (yield from stratagem.doubles(battle, player, more))
        inner, centre, zone = math.ceil(len(watch) / self.one_in), table_centre(battle), own_zone(battle, player)
        for number, (sentry, post) in enumerate(zip(watch, _posts(battle, player, inner, len(watch)), strict=True)):
            if number < inner:
                place = partial(set_up_near, battle, sentry, centre, INNER_RING, "the centre of the table")
            else:
                place = partial(set_up, battle, sentry, zone.outline, where="in its deployment zone")
            if (yield from place(rule=POSTING, near=post, routine=True)):
                call_up(sentry)
                battle.give(sentry, ON_WATCH, rule=RULE)
        for sensors in mission.parts(Sensors):
            yield from sensors.switch_on(battle, player)


def _posts(battle: Battle40k, player: int, inner: int, count: int) -> list[Point]:
    """The suggested places: a ring round the centre, and a wider one that is open towards the Attacker."""
    centre, (near, far), outer = table_centre(battle), _SUGGESTED_RINGS, count - inner
    ahead = bearing(centre, centre_of(enemy_zone(battle, player).outline))
    posts = [offset(centre, ahead + 360 * (at + 0.5) / inner, near) for at in range(inner)]
    return posts + [offset(centre, ahead + 180 + _OUTER_ARC * ((at + 0.5) / outer - 0.5), far) for at in range(outer)]


@dataclass(frozen=True)
class DeployAnyOf:
    """A step: a player sets up as many units as they wish."""

    who: Side

    def __call__(self, battle: Battle40k) -> None:
        """Begin."""
        battle.schedule(_deploy_another(self.who.player(battle)))


@activation("wh40k8: deploy another unit, or stop")
def _deploy_another(battle: Battle40k, player: int) -> Procedure[None]:
    """One that there is no room for waits in Reserve."""
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Deploy {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in undeployed(battle, player)
    ]
    choices.append((Option("Place the rest in Reserve", Intent.PASS), None))
    if unit := (yield from choose(choices, player=player, rule=DEPLOYMENT, prompt="Choose a unit to deploy")):
        battle.schedule(_deploy_another(player))
        if not (yield from deploy(battle, unit, own_zone(battle, player).outline)):
            place_in_reserve(battle, unit)
