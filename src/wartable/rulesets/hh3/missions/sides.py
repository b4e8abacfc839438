"""Which players have Titans, and which one defends."""

from collections.abc import Sequence

from wartable.armies.army import Army
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.lists.legality.choices import choices
from wartable.rulesets.hh3.lists.legality.detachments import Chart
from wartable.rulesets.hh3.profiles import Datasheet

DEFENDER = Note("Defender", Lasts.BATTLE)


def is_defender(battle: Battle3e, player: int) -> bool:
    """Whether a player is the Defender, in a mission that has one."""
    return DEFENDER.on(battle.state.players[player])


def has_titans(army: Army) -> bool:
    """Whether an army has a Titan or an Ordinatus."""
    return any(sheet.models[0].is_titan for sheet in datasheets(army))


def calls_for_engine_kill(armies: Sequence[Army]) -> bool:
    """Whether any of some armies is a Titan Ordinal with its Titan."""
    return any(has_titans(army) and Chart(choices(army), army.faction).ordinals for army in armies)


def titans_standing(battle: Battle3e, player: int) -> list[Unit]:
    """A player's Titans on the table."""
    return list(filter(battle.is_titan, battle.units_of(player)))


def titans_of(battle: Battle3e, player: int) -> list[Datasheet]:
    """The Titans that a player began with."""
    return [battle.datasheets[unit.id] for unit in battle.units if unit.player == player and battle.is_titan(unit)]
