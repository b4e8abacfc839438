"""Which players have Titans, and which one defends."""

from collections.abc import Iterable

from wartable.engine.marks import Note
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Datasheet

DEFENDER = Note("Defender", Lasts.BATTLE)


def is_defender(battle: Battle3e, player: int) -> bool:
    """Whether a player is the Defender, in a mission that has one."""
    return DEFENDER.on(battle.state.players[player])


def titans_among(sheets: Iterable[Datasheet]) -> list[Datasheet]:
    """The Titans and Ordinatus among some units."""
    return [sheet for sheet in sheets if sheet.models[0].is_titan]


def titans_of(battle: Battle3e, player: int) -> list[Datasheet]:
    """The Titans that a player began with."""
    return titans_among(battle.datasheets[unit.id] for unit in battle.units if unit.player == player)
