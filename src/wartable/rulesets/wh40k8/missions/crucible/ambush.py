"""Ambush!: a third of a column must run the gauntlet."""

from dataclasses import dataclass
from functools import partial

from wartable.dice import D6
from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.crucible.escape_route import EscapeRoute
from wartable.rulesets.wh40k8.missions.deployment import FirstTurn, give_the_first_turn
from wartable.rulesets.wh40k8.missions.narrative import bombardment
from wartable.rulesets.wh40k8.missions.narrative.bombardment import GONE_TO_GROUND, PreliminaryBombardment, Salvo, harm
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment
from wartable.rulesets.wh40k8.missions.narrative.dawn_raid import HALF_LIGHT, MORE_ROUNDS, DawnRaid
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, SlidingStratagem, points_left
from wartable.rulesets.wh40k8.missions.narrative.venues import Roadside
from wartable.rulesets.wh40k8.missions.narrative.victory import EndsWithout
from wartable.rulesets.wh40k8.missions.sides import Side, stronger_army_attacks
from wartable.rulesets.wh40k8.movement.forecasts import best_shot
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.phase import shoot
from wartable.rulesets.wh40k8.shooting.targeting import is_visible
from wartable.rulesets.wh40k8.shooting.terms import HAS_SHOT
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase

_WARGEAR = "Spectrum-enhancement Wargear"
ENHANCED = Status(f"{_WARGEAR} = Hit modifier (+1), in the shooting phase", Lasts.PHASE, shown=True, label=_WARGEAR)
_OFFERED = Note(f"has been offered {_WARGEAR}", Lasts.PHASE)
_SHOT_AT = Note("has been shot at", Lasts.PHASE)
_BARRAGE = Note("a bombardment has been called for", Lasts.BATTLE)
_A_MODIFIER = 0.28
"""What 1 to hit is taken to be worth, as a share of a volley."""
_CLOSING_IN = 12.0
_A_TURN = 0.3
"""What a turn is taken to be worth to a unit, as a share of its points."""


@dataclass(frozen=True)
class NightRaider(SlidingStratagem):
    """Dawn Raid lasts longer."""

    stratagem = Stratagem("Night Raider", 1)
    side = Side.ATTACKER
    gist = "After deployment: Dawn Raid lasts for one more battle round for each Command Point."
    most = 6

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """The dark favours the army with the lesser guns."""
        if phase != Phase.DEPLOYMENT:
            return
        player = Side.ATTACKER.player(battle)

        def gain(rounds: int) -> float:
            theirs, ours = (_fire_of(battle, each) for each in (Side.DEFENDER.player(battle), player))
            return _A_MODIFIER * (theirs - ours) * sum(0.6**later for later in range(rounds))

        prompt = "Prolong the Dawn Raid, in which both armies have -1 to hit in the Shooting phase?"
        if more := (
            yield from self.offer_up_to(battle, player, prompt, lambda more: f"Until round {1 + more} ends", gain)
        ):
            battle.note(battle.state, MORE_ROUNDS, more)


def _fire_of(battle: Battle40k, player: int) -> float:
    return sum(best_shot(battle, unit, battle.enemies_of(player), _CLOSING_IN) for unit in battle.units_of(player))


@dataclass(frozen=True)
class SpectrumEnhancementWargear(MissionStratagem):
    """One unit shoots as if by day."""

    stratagem = Stratagem(_WARGEAR, 1)
    side = Side.ATTACKER
    gist = "Before a unit shoots: Dawn Raid does not hinder it in this phase."

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """It is offered once a unit has declared its targets, before it rolls."""
        if battle.state.phase != Phase.SHOOTING or not HALF_LIGHT.on(battle.state) or _OFFERED.on(unit):
            return
        battle.note(unit, _OFFERED)

        def gain() -> float:
            firepower = battle.analyst().firepower(unit.id, target.id, moved=0)
            return _A_MODIFIER * harm_at(firepower, battle.distance(unit, target)) if battle.on_table(unit) else 0.0

        prompt = f"Let {battle.name(unit)} shoot without the -1 for Dawn Raid?"
        if (yield from self.offer(battle, unit.player, prompt, gain, unit)):
            battle.give(unit, ENHANCED, rule=_WARGEAR)


@dataclass(frozen=True)
class BombardmentOnCall(MissionStratagem, PreliminaryBombardment):
    """A Preliminary Bombardment, if it is paid for."""

    stratagem = Stratagem(bombardment.RULE, 3)
    side = Side.ATTACKER
    gist = "After deployment: each enemy unit on the table suffers D6 mortal wounds on a 6."

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """It is bought before the Defender can try to turn the tables."""
        player = self.by.player(battle)

        def gain() -> float:
            return Salvo().chance * sum(harm(battle, unit, D6) for unit in battle.enemies_of(player))

        if phase == Phase.DEPLOYMENT and (yield from self.offer(battle, player, "Bombard the enemy column?", gain)):
            battle.note(battle.state, _BARRAGE)

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """It falls."""
        if _BARRAGE.on(battle.state):
            yield from super().before_round(battle)


@dataclass(frozen=True)
class TheTablesTurned(MissionStratagem):
    """The Defender may go first."""

    stratagem = Stratagem("The Tables Turned", 1)
    side = Side.DEFENDER
    gist = "After deployment: on a 6, you have the first turn."

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """It is offered once."""
        if phase != Phase.DEPLOYMENT:
            return
        player, name = Side.DEFENDER.player(battle), self.stratagem.name
        stake = _A_TURN * sum(points_left(battle, unit) for unit in battle.units_of(player))
        if not (
            yield from self.offer(battle, player, "Roll a die, and take the first turn on a 6?", lambda: stake / 6)
        ):
            return
        if (yield from rolls.succeeds(battle, player, 6, "first turn", rule=name, stake=stake)):
            give_the_first_turn(battle, player, rule=name)


@dataclass(frozen=True)
class ReturnFire(MissionStratagem):
    """A unit that was shot at shoots back."""

    stratagem = Stratagem("Return Fire", 2)
    side = Side.DEFENDER
    gist = "At the end of the enemy's first Shooting phase: a unit that was shot at shoots."

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> None:  # noqa: ARG002
        """Note the target."""
        if self._is_the_time(battle):
            battle.note(target, _SHOT_AT)

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """It is offered again after each use, for another unit."""
        if not self._is_the_time(battle):
            return False
        player = Side.DEFENDER.player(battle)
        provoked = (unit for unit in battle.units_of(player) if _SHOT_AT.on(unit) and not HAS_SHOT.on(unit))
        able = (unit for unit in provoked if not Armoury(battle, unit).refusal())
        uses = ((f"Shoot with {battle.name(unit)}", partial(_worth_of_a_volley, battle, unit), unit) for unit in able)
        if unit := (yield from self.offer_among(battle, player, "Have a unit that was shot at shoot back?", uses)):
            battle.note(unit, HAS_SHOT)
            yield from shoot(battle, unit)
        return unit is not None

    def _is_the_time(self, battle: Battle40k) -> bool:
        state = battle.state
        return (state.round, state.phase, state.active) == (1, Phase.SHOOTING, Side.ATTACKER.taken_by(battle))


def _worth_of_a_volley(battle: Battle40k, unit: Unit) -> float:
    seen = [enemy for enemy in battle.enemies_of(unit.player) if is_visible(battle, unit.models[0], enemy)]
    return best_shot(battle, unit, seen, 0.0)


@dataclass(frozen=True)
class IronDiscipline(MissionStratagem):
    """Those who went to ground get up again."""

    stratagem = Stratagem("Iron Discipline", 1)
    side = Side.DEFENDER
    gist = "After a Preliminary Bombardment: each unit that went to ground acts as usual on a 2+."

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """It must be listed after the bombardment."""
        player, name = Side.DEFENDER.player(battle), self.stratagem.name
        prone = [
            (unit, _A_TURN * points_left(battle, unit)) for unit in battle.units_of(player) if GONE_TO_GROUND.on(unit)
        ]
        prompt, gain = (
            "Roll for each unit that went to ground? It acts as usual on a 2+",
            sum(each for _, each in prone),
        )
        if prone and (yield from self.offer(battle, player, prompt, lambda: gain * 5 / 6)):
            for unit, stake in prone:
                if (yield from rolls.succeeds(battle, unit, 2, "discipline", rule=name, stake=stake)):
                    battle.lift(unit, GONE_TO_GROUND, rule=name)


WHATEVER_THE_LIGHT = BombardmentOnCall(), TheTablesTurned(), ReturnFire(), IronDiscipline()
"""The Stratagems that do not depend on Dawn Raid."""
_MAP = DrawMap("ambush")
AMBUSH = narrative(
    "ambush",
    "Ambush!",
    "The Attacker lies hidden beside a road, at dawn. The Defender wins by moving a third of their Power Level "
    "off the Escape Route.",
    (stronger_army_attacks, _MAP, ConcealedDeployment(Side.ATTACKER), FirstTurn(Side.ATTACKER)),
    (EscapeRoute(),),
    (
        DawnRaid(),
        EscapeRoute(),
        EndsWithout(Side.DEFENDER),
        *(NightRaider(), SpectrumEnhancementWargear(), *WHATEVER_THE_LIGHT),
    ),
    venue=Roadside(_MAP),
    starters=("death-guard-1000", "space-marines-1000"),
)
