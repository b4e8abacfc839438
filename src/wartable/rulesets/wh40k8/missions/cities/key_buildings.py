"""The Stratagems that make something of one ruin, before the battle begins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from wartable.dice import D3, D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.picture import Overlay
from wartable.engine.state import Lasts, Secret, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import table_fact
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.cities.ruins import ruins_under
from wartable.rulesets.wh40k8.missions.cities.terms import CRITICAL_RUIN, IN_A_MEDICAE_FACILITY
from wartable.rulesets.wh40k8.missions.control import occupants
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.presence import models_of
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import ADVANCED, Phase
from wartable.table.crossing import terrain_entered
from wartable.table.marching import Steps
from wartable.table.measure import centre_of

MEDICAE = Status("Medicae Facility", Lasts.BATTLE)
_HOUSES_MEDICAE = Note("houses a Medicae Facility", Lasts.BATTLE)
"""On the battle, about a ruin."""
_IS_DONE = Note("has no more use for", Lasts.BATTLE)
_TRAPS = "Booby Traps"
_TRIPPED = Note("has set off Booby Traps", Lasts.BATTLE)
"""On a unit: how many, until their wounds have been rolled."""
_LAID = Note("Booby Traps laid", Lasts.BATTLE)
_HEALED = 0.08
"""The share of a garrison's points that a sixth of its wounds is taken to come to."""
_WOUNDS_A_TRAP = 2.5


def ruin_name(battle: Battle40k, ruin: int) -> str:
    """A ruin's name and place."""
    piece = battle.table.terrain[ruin]
    x, y = centre_of(piece.outline)
    return f'the {piece.name or "ruin"} at {x:.0f}", {y:.0f}"'


def _is_critical(battle: Battle40k, ruin: int) -> bool:
    return any(CRITICAL_RUIN.about(marker.id).of(battle.state) == ruin for marker in battle.state.markers)


@dataclass(frozen=True)
class _KeyBuilding(MissionStratagem):
    """It is offered to each player once both have deployed, and again after each use."""

    side = None

    def sites(self, battle: Battle40k) -> list[int]:
        """The ruins that may be nominated."""
        raise NotImplementedError

    def worth(self, battle: Battle40k, player: int, ruin: int) -> float:
        """What a player expects to gain by one."""
        raise NotImplementedError

    def install(self, battle: Battle40k, player: int, ruin: int) -> None:
        """A ruin has been paid for."""
        raise NotImplementedError

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """Make one offer."""
        done = _IS_DONE.about(self.stratagem.name)
        waiting = (player for player in battle.state.order if not done.on(battle.state.players[player]))
        if battle.state.phase != Phase.DEPLOYMENT or (player := next(waiting, None)) is None:
            return False
        uses = [
            (f"In {ruin_name(battle, ruin)}", partial(self.worth, battle, player, ruin), ruin)
            for ruin in self.sites(battle)
        ]
        if (ruin := (yield from self.offer_among(battle, player, f"{self.stratagem.name}. {self.gist}", uses))) is None:
            battle.note(battle.state.players[player], done)
        else:
            self.install(battle, player, ruin)
        return True


@dataclass(frozen=True)
class MedicaeFacility(_KeyBuilding):
    """Whoever is in one ruin ignores wounds on a 6."""

    stratagem = Stratagem(MEDICAE.name, 1)
    gist = "Before the first battle round, pick a ruin: any model in it ignores each lost wound on a 6."

    def sites(self, battle: Battle40k) -> list[int]:
        """Any that is not one yet."""
        return [ruin for ruin in ground_of(battle.table).ruins if not _HOUSES_MEDICAE.about(ruin).on(battle.state)]

    def worth(self, battle: Battle40k, player: int, ruin: int) -> float:
        """By the friends who are in it, and who will stay if it is Critical."""
        own = (model for model in occupants(battle, ruin) if battle.owner(model) == player)
        points = sum(
            battle.datasheets[battle.models[model].unit].points_a_wound * battle.models[model].wounds for model in own
        )
        return _HEALED * points * (1 if _is_critical(battle, ruin) else 0.5)

    def install(self, battle: Battle40k, player: int, ruin: int) -> None:
        """It serves both sides."""
        battle.note(battle.state, _HOUSES_MEDICAE.about(ruin))
        battle.give(battle.state, MEDICAE)
        battle.tell(Noted(f"opens one in {ruin_name(battle, ruin)}", player=player, rule=MEDICAE.name))

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """Everyone sees it."""
        housing = (ruin for ruin in ground_of(battle.table).ruins if _HOUSES_MEDICAE.about(ruin).on(battle.state))
        return [Overlay("area", battle.table.terrain[ruin].outline, MEDICAE.name) for ruin in housing]


@table_fact(IN_A_MEDICAE_FACILITY)
def _is_in_a_facility(battle: Battle40k, model: int) -> bool:
    ruins = battle.field.measured(ruins_under, (model,))[0] if battle.models[model].position else ()
    return any(_HOUSES_MEDICAE.about(ruin).on(battle.state) for ruin in ruins)


@dataclass(frozen=True)
class BoobyTraps(_KeyBuilding):
    """The first model to enter one ruin, whose it may be, is hurt."""

    stratagem = Stratagem(_TRAPS, 1)
    gist = (
        "Before the first battle round, secretly pick an empty ruin: "
        "the first model in suffers D3 mortal wounds, or D6 if it Advanced."
    )

    def sites(self, battle: Battle40k) -> list[int]:
        """Any that is empty."""
        return [ruin for ruin in ground_of(battle.table).ruins if not occupants(battle, ruin)]

    def worth(self, battle: Battle40k, player: int, ruin: int) -> float:
        """It must be one that the enemy will reach first, and is the likelier to be entered if it is Critical."""
        outline, enemies = battle.table.terrain[ruin].outline, battle.enemies_of(player)
        ours, theirs = (
            battle.field.gaps_to(outline, models_of(units)).min(initial=battle.table.width)
            for units in (battle.units_of(player), enemies)
        )
        if theirs >= ours or ruin in _known_traps(battle, player):
            return 0.0
        a_wound = sum(battle.datasheets[unit.id].points_a_wound for unit in enemies) / len(enemies)
        return _WOUNDS_A_TRAP * a_wound * (0.8 if _is_critical(battle, ruin) else 0.3)

    def install(self, battle: Battle40k, player: int, ruin: int) -> None:
        """Only its player knows where."""
        battle.tally(battle.state, _LAID)
        secret = Secret(ruin, tuple(self.sites(battle)), (player,), listed=False)
        battle.state.secrets[f"{_TRAPS} {_LAID.of(battle.state)}"] = secret

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """Any move can set them off. A model that can FLY does so only by landing."""
        for name, trap in _traps(battle):
            routes = ((model, path[-1:] * 2 if battle.has(model, Keyword.FLY) else path) for model, path in steps)
            if any(terrain_entered(battle.field, model, path, [trap.value]) for model, path in routes):
                del battle.state.secrets[name]
                battle.tally(unit, _TRIPPED)
                battle.tell(Noted(f"sets them off in {ruin_name(battle, trap.value)}", unit.id, rule=_TRAPS))

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """The wounds are rolled when the move is over."""
        traps, dice = _TRIPPED.of(unit) or 0, D6 if ADVANCED.on(unit) and battle.state.phase == Phase.MOVEMENT else D3
        unit.notes.pop(_TRIPPED.name, None)
        for _ in range(traps):
            if unit.models:
                wounds = yield from rolls.roll(battle, unit, dice, "mortal wounds", rule=_TRAPS)
                yield from inflict_mortal_wounds(battle, unit, wounds, rule=_TRAPS)

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """After any other kind of move, such as a pile-in, they are rolled as the phase ends."""
        if unit := next((unit for unit in battle.units if _TRIPPED.on(unit) and battle.on_table(unit)), None):
            yield from self.after_move(battle, unit)
            return True
        return (yield from super().closing(battle))

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterable[Overlay]:
        """A player sees their own."""
        return [Overlay("area", battle.table.terrain[ruin].outline, _TRAPS) for ruin in _known_traps(battle, viewer)]


def _traps(battle: Battle40k) -> list[tuple[str, Secret]]:
    return [(name, secret) for name, secret in battle.state.secrets.items() if name.startswith(_TRAPS)]


def _known_traps(battle: Battle40k, viewer: int | None) -> Iterator[int]:
    return (trap.value for _, trap in _traps(battle) if viewer in trap.seen_by)
