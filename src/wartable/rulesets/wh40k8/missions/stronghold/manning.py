"""Setting INFANTRY up along Defence Lines, which would be fiddly model by model."""

from collections.abc import Iterator

import numpy as np

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.missions.maps import own_zone
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.cover import BY_A_BARRICADE
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.fortifications.raising import outlook
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.stronghold.defence_lines import SECTION
from wartable.rulesets.wh40k8.movement.deployment import RULE as DEPLOYMENT
from wartable.rulesets.wh40k8.movement.deployment import undeployed
from wartable.rulesets.wh40k8.movement.limits import all_are
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.transports.loading import long_guns
from wartable.table.marching import Steps
from wartable.table.measure import Outline, centre_of, offset
from wartable.table.placement import file_out, spots_by

RULE = "Manning Defence Lines"


def man_the_defence_lines(battle: Battle40k) -> Procedure[None]:
    """A step: the Defender may line a unit up behind each section. The squad with the longest guns is suggested."""
    player = Side.DEFENDER.player(battle)
    for line in (piece.outline for piece in battle.table.terrain if piece.name == SECTION.name):
        crews = {unit.id: steps for unit, steps in _crews(battle, player, line)}
        keenness = {unit: long_guns(battle, battle.units[unit]) for unit in crews}
        choices: list[tuple[Option, int | None]] = [
            (Option(f"Line up {battle.name(battle.units[unit])}", unit=unit), unit)
            for unit in sorted(crews, key=lambda unit: -keenness[unit])
        ]
        choices.insert(sum(each > 0 for each in keenness.values()), (Option("Nobody", Intent.PASS), None))
        prompt = 'Who starts behind the Defence Line at {:.0f}", {:.0f}"?'.format(*centre_of(line))
        if (crew := (yield from choose(choices, player=player, rule=RULE, prompt=prompt))) is not None:
            unit = battle.units[crew]
            steps = yield from _placement(battle, unit).choose(player, crews[crew], routine=True)
            battle.deploy(unit, steps, rule=DEPLOYMENT)
            yield from mission_of(battle).after_set_up(battle, unit)


def _placement(battle: Battle40k, unit: Unit) -> Placement:
    return Placement(battle, unit, DEPLOYMENT, own_zone(battle, unit.player).outline, "in its deployment zone")


def _crews(battle: Battle40k, player: int, line: Outline) -> Iterator[tuple[Unit, Steps]]:
    """The squads of INFANTRY that have room behind a section for every model, and where those would stand."""
    facing = outlook(battle, own_zone(battle, player).outline)
    for unit in undeployed(battle, player):
        if all_are(battle, unit, Keyword.INFANTRY) and not battle.has(unit, Keyword.CHARACTER):
            least = min(battle.profiles[model].footprint.width for model in unit.models) / 2
            terms, spots = _placement(battle, unit), spots_by((line,), least + BY_A_BARRICADE)
            behind = spots[(spots - np.array(centre_of(line))) @ offset((0.0, 0.0), facing, 1.0) < -least]
            steps = file_out(terms.limits, unit.id, unit.models, [(0.0, behind)], facing)
            if len(steps) == len(unit.models) and not terms.faults(steps):
                yield unit, steps
