"""The Stratagems of the streets and the sewers."""

from dataclasses import dataclass
from functools import cached_property, partial

from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note, Status
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.cover import is_in_cover
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.amendments import DeploymentRule
from wartable.rulesets.wh40k8.missions.cities.ruins import has_height_advantage, is_at_street_level, ruins_under
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.edges import aim_of
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.rulesets.wh40k8.movement.limits import all_are, march
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.movement.reinforcements import count_as_arrived, ways_to_arrive
from wartable.rulesets.wh40k8.movement.terms import HAS_MOVED, HELD_BY_THE_MISSION
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Phase
from wartable.rulesets.wh40k8.transports.loading import is_heavily_armed
from wartable.table.battlefield import Battlefield
from wartable.table.marching import March

SURFACING = "Leaving the Sewers"
SEWER_BERTH = 9
_IN_THE_SEWERS = Note("is in the sewers", Lasts.BATTLE)
_A_HEAD_START = 0.3
"""What it is taken to be worth to troops to come up where they please, as a share of their points."""
_DEATH = "Death in the Streets"
RAKING = Status(f"{_DEATH} = Re-roll hits (failed), when shooting; Re-roll wounds (failed), when shooting", Lasts.PHASE)
_BY_REROLLS = 0.9
"""How much more harm both re-rolls do, roughly."""


@dataclass(frozen=True)
class _Manhole(Placement):
    """Its suggestions keep out of ruins."""

    @cached_property
    def limits(self) -> March:
        ruins = ground_of(self.battle.table).ruins
        return march(self.battle, self.unit, 0, avoiding=ruins).with_freedom(keep_away=0.0)


def _off_the_street(unit: Unit, field: Battlefield) -> str:
    is_off = any(ruins_under(field, tuple(unit.models))) or any(field.position(model).z for model in unit.models)
    return "every model must be at street level, and not in a ruin" * is_off


@dataclass(frozen=True)
class SewerRats(MissionStratagem, DeploymentRule):
    """INFANTRY come up in the street."""

    stratagem = Stratagem("Sewer Rats", 2)
    side = None
    gist = 'Instead of deploying INFANTRY: they come up in the street after any Movement phase, over 9" from the enemy.'

    def diverts(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """It is offered for each such unit."""
        prompt, gain = f"Send {battle.name(unit)} into the sewers?", partial(_worth_of_the_sewers, battle, unit)
        if not all_are(battle, unit, Keyword.INFANTRY) or not (
            yield from self.offer(battle, unit.player, prompt, gain, unit)
        ):
            return False
        for note in (IN_RESERVE, HELD_BY_THE_MISSION, _IN_THE_SEWERS):
            battle.note(unit, note)
        battle.withdraw(unit, rule=self.stratagem.name)
        return True

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """At the end of their Movement phase, a player may bring up one more unit."""
        player = battle.state.active
        below = (unit for unit in battle.units if _IN_THE_SEWERS.on(unit) and unit.player == player and unit.models)
        choices: list[tuple[Option, Unit | None]] = [
            (Option(f"Bring up {battle.name(unit)}", unit=unit.id), unit) for unit in below if not HAS_MOVED.on(unit)
        ]
        if battle.state.phase != Phase.MOVEMENT or not choices:
            return False
        choices.append((Option("Leave the rest in the sewers", Intent.PASS), None))
        if unit := (yield from choose(choices, player=player, rule=SURFACING, prompt="Choose a unit to come up")):
            yield from self._surface(battle, unit)
        return unit is not None

    def _surface(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        battle.note(unit, HAS_MOVED)
        if (yield from mission_of(battle).delays(battle, unit)):
            return
        rule, objection = self.stratagem.name, partial(_off_the_street, unit)
        manhole = _Manhole(
            battle, unit, rule, whole_table(battle), objection=objection, clear_of_enemies=SEWER_BERTH, reinforcing=True
        )
        if not (yield from manhole.make(aim_of(battle, unit))):
            battle.tell(NotApplied("there is no room for it to come up", unit.id, rule=rule))
            return
        for note in (IN_RESERVE, HELD_BY_THE_MISSION, _IN_THE_SEWERS):
            del unit.notes[note.name]
        count_as_arrived(battle, unit)
        yield from mission_of(battle).after_set_up(battle, unit)


def _worth_of_the_sewers(battle: Battle40k, unit: Unit) -> float:
    """Nothing to a character, to heavy guns, to a unit that has its own way in, or to a second unit."""
    is_second = any(_IN_THE_SEWERS.on(each) for each in battle.units if each.player == unit.player)
    stays = battle.has(unit, Keyword.CHARACTER) or is_heavily_armed(battle, unit) or ways_to_arrive(battle, unit)
    return 0.0 if stays or is_second else _A_HEAD_START * points_left(battle, unit)


@dataclass(frozen=True)
class DeathInTheStreets(MissionStratagem):
    """Fire from above at a unit that is caught in the open."""

    stratagem = Stratagem(_DEATH, 1)
    side = None
    gist = "When a unit with a Height Advantage shoots one in the street with no cover: re-roll failed hits and wounds."

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """It lasts for the shots at one target."""
        battle.lift(unit, RAKING)
        if not battle.on_table(unit) or not is_at_street_level(battle, target.models):
            return
        above = [model for model in unit.models if has_height_advantage(battle, model, target)]
        if target in battle.engaged_with(unit) or all(is_in_cover(battle, model, target) for model in above):
            return

        def gain() -> float:
            analyst = battle.analyst()
            harm = harm_at(analyst.firepower(unit.id, target.id, moved=0), battle.distance(unit, target))
            return min(_BY_REROLLS * harm, analyst.worth(target.id) - harm)

        prompt = f"Re-roll failed hit and wound rolls at {battle.name(target)}?"
        if (yield from self.offer(battle, unit.player, prompt, gain, unit)):
            battle.give(unit, RAKING)
