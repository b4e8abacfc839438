"""A player gives up. That ends the battle, unless two other sides are left to fight on."""

from wartable.engine import events, turns
from wartable.engine.battle import Battle
from wartable.engine.interventions import CONCESSION
from wartable.engine.marks import Note
from wartable.engine.state import Lasts

CONCEDED = Note("has conceded", Lasts.BATTLE)
"""On a player."""
RETIRED = Note("has left the table", Lasts.BATTLE)
"""On a player who has conceded, once their army is gone."""


def is_decisive(battle: Battle, player: int) -> bool:
    """Whether a player's concession would end the battle."""
    return len(set(map(battle.setup.team, _victors(battle, player)))) < 2


def concede(battle: Battle, player: int) -> None:
    """The battle ends at once, and a player's enemies win."""
    battle.tell(events.Conceded(player, rule=CONCESSION))
    turns.end_battle(battle, _victors(battle, player), battle.verdict_on_concession, rule=CONCESSION)


def leaving(battle: Battle) -> list[int]:
    """The players who have conceded, and whose armies are still there."""
    return [number for number, each in enumerate(battle.state.players) if CONCEDED.on(each) and not RETIRED.on(each)]


def retire(battle: Battle, player: int) -> None:
    """Between two activations, a player's army is removed, passengers first."""
    battle.note(battle.state.players[player], RETIRED)
    battle.tell(events.Conceded(player, rule=CONCESSION))
    army = (unit for unit in battle.units if unit.player == player and not battle.is_neutral(unit))
    for unit in sorted(army, key=lambda unit: unit.inside is None):
        for model in battle.models_of(unit):
            battle.slay(model, rule=CONCESSION)


def _victors(battle: Battle, player: int) -> tuple[int, ...]:
    """A player's enemies, less any side that has conceded or been wiped out, if another has not."""
    team = battle.setup.team
    enemies = [each for each in sorted(battle.opponents(player)) if not CONCEDED.on(battle.state.players[each])]
    standing = {team(unit.player) for unit in battle.units if unit.models and not battle.is_neutral(unit)}
    return tuple([enemy for enemy in enemies if team(enemy) in standing] or enemies)
