"""The Dogfight phase, in which Flyers shoot at each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wartable.engine import turns
from wartable.engine.agenda import activation
from wartable.engine.analyst import harm_at
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Status
from wartable.engine.picture import Overlay
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.amendments import FireRule
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.skies.arcs import Arc, arc_of, arcs_of_fire, is_a_flyer
from wartable.rulesets.wh40k8.profiles import WeaponProfile
from wartable.rulesets.wh40k8.shooting.declaring import Declaring
from wartable.rulesets.wh40k8.shooting.gunnery import Gunnery
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.shots import Shot, shots_at
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.shooting.terms import HAS_SHOT, target_has
from wartable.rulesets.wh40k8.shooting.volley import fire, odds_of
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase, in_phase
from wartable.rulesets.wh40k8.turn import end_of_phase
from wartable.table.measure import offset

RULE = "Dogfight"
_PASSES = {Arc.REAR: ("Tailing", 2), Arc.FRONT: ("Head-on Pass", 1), Arc.SIDE: ("Deflection Shot", 0)}
"""By the target's arc that faces the shooter: what the attack is called, and what it adds to hit rolls."""
_BONUSES = [
    Status(f"{name} = Hit modifier (+{bonus}), against units marked ({name})", Lasts.PHASE)
    for name, bonus in _PASSES.values()
    if bonus
]
_EVASION = "Evasive Manoeuvres"
JINKING = Status(f"{_EVASION} = Re-roll saves (failed)", Lasts.PHASE)
OFF_ITS_AIM = Status("Flying evasively = Hit modifier (-1)", Lasts.TURN, shown=True, label="Flying evasively")
_SPARED, _LOST = 0.45, 0.25
"""The share of the harm to it that a Flyer is taken to escape by evading, and the share of its own that it loses."""
_ARC_DRAWN = 9


def _flyers(battle: Battle40k, units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if is_a_flyer(battle, unit) and battle.on_table(unit)]


def _pass_at(battle: Battle40k, firer: int, target: Unit) -> str:
    return _PASSES[arc_of(battle, target.models[0], firer)][0]


@dataclass(frozen=True)
class Dogfights(FireRule):
    """An extra phase after the Movement phase. In it alone can Flyers shoot at Flyers."""

    def after_phase(self, battle: Battle40k, phase: str) -> None:
        """It comes in every turn."""
        if phase == Phase.MOVEMENT:
            battle.schedule(dogfight_phase())

    def objection(self, battle: Battle40k, firer: int, mode: WeaponProfile, target: Unit) -> Fault | None:
        """A weapon must also bear on the target."""
        if not (is_a_flyer(battle, battle.unit_of(firer)) and is_a_flyer(battle, target)):
            return None
        if battle.state.phase != Phase.DOGFIGHT:
            return Fault(RULE, "a Flyer can target another only in the Dogfight phase")
        if (arc := arc_of(battle, firer, target.models[0])) not in arcs_of_fire(battle, firer, mode):
            return Fault(RULE, f"the {mode.name} cannot fire into the {arc} arc")
        return None

    def facts(self, battle: Battle40k, firer: int, target: Unit) -> Iterable[str]:
        """A Flyer shoots as if it were the Shooting phase."""
        if battle.state.phase != Phase.DOGFIGHT:
            return ()
        return in_phase(Phase.SHOOTING), target_has(_pass_at(battle, firer, target))

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterator[Overlay]:  # noqa: ARG002
        """Each Flyer's front arc, while they move and fight."""
        for unit in _flyers(battle, battle.units) if battle.state.phase in (Phase.MOVEMENT, Phase.DOGFIGHT) else ():
            at = battle.field.position(unit.models[0])
            rim = (offset(at.point, at.facing + degrees, _ARC_DRAWN) for degrees in range(-45, 46, 15))
            yield Overlay("arc", (at.point, *rim), "front arc", unit.player)


@activation("wh40k8: Dogfight phase")
def dogfight_phase(battle: Battle40k) -> None:
    """The player whose turn it is begins."""
    turns.begin_phase(battle, Phase.DOGFIGHT)
    for bonus in _BONUSES:
        battle.give(battle.state, bonus)
    battle.schedule(_dogfight(battle.state.active, 0), end_of_phase())


@activation("wh40k8: dogfight")
def _dogfight(battle: Battle40k, player: int, passes: int) -> Procedure[None]:
    """A player has one more Flyer shoot. The phase ends when both have passed, one after the other."""
    choices: list[tuple[Option, tuple[FieldOfFire, list[Shot]] | None]] = [*_duels(battle, player)]
    choices.append((Option("Pass", Intent.PASS), None))
    duel = yield from choose(choices, player=player, rule=RULE, prompt="Choose a Flyer and its target")
    if duel or not passes:
        battle.schedule(_dogfight(battle.opponents(player)[0], int(not duel)))
    if duel:
        lines, shots = duel
        battle.note(lines.armoury.unit, HAS_SHOT)
        yield from fire(lines, (yield from Declaring(lines, Gunnery(lines), shots).all_at(shots[0].target)))


def _duels(battle: Battle40k, player: int) -> Iterator[tuple[Option, tuple[FieldOfFire, list[Shot]]]]:
    for unit in _flyers(battle, battle.units_of(player)):
        if HAS_SHOT.on(unit) or (armoury := Armoury(battle, unit)).refusal():
            continue
        lines = FieldOfFire(armoury)
        for target in _flyers(battle, lines.enemies):
            if shots := shots_at(lines, target):
                yield _option(lines, target, shots), (lines, shots)


def _option(lines: FieldOfFire, target: Unit, shots: list[Shot]) -> Option:
    battle, unit, gunnery = lines.armoury.battle, lines.armoury.unit, Gunnery(lines)
    return Option(
        f"{battle.name(unit)} at {battle.name(target)}: {_pass_at(battle, unit.models[0], target)}",
        Intent.SUPPORT,
        unit.id,
        target.id,
        forecast=lambda: gunnery.forecast(gunnery.best(shots)),
        odds=lambda: odds_of(lines, gunnery.best(shots) or shots[:1]),
    )


@dataclass(frozen=True)
class EvasiveManoeuvres(MissionStratagem):
    """A Flyer trades its aim for its saves."""

    stratagem = Stratagem(_EVASION, 1)
    side = None
    gist = "When your Flyer is targeted in a Dogfight: it re-rolls failed saves this phase, and is -1 to hit this turn."

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """It is offered each time, until it has been used."""
        if battle.state.phase != Phase.DOGFIGHT or JINKING.on(target):
            return

        def gain() -> float:
            analyst, inches = battle.analyst(), battle.distance(unit, target)
            taken = harm_at(analyst.firepower(unit.id, target.id, moved=1), inches)
            dealt = harm_at(analyst.firepower(target.id, unit.id, moved=1), inches)
            return _SPARED * taken - _LOST * dealt * (
                (not HAS_SHOT.on(target)) + (target.player == battle.state.active)
            )

        prompt = f"{battle.name(target)} is attacked by {battle.name(unit)}. Re-roll its failed saves, for -1 to hit?"
        if (yield from self.offer(battle, target.player, prompt, gain, target)):
            battle.give(target, JINKING)
            battle.give(target, OFF_ITS_AIM, rule=_EVASION)
