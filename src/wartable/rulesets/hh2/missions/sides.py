"""The Attacker and the Defender, in the missions that have them."""

from enum import StrEnum

from wartable.engine.battle import Battle
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts

RULE = "Attacker and Defender"
_ATTACKER = Note("Attacker", Lasts.BATTLE)


class Side(StrEnum):
    """A player's role."""

    ATTACKER = "Attacker"
    DEFENDER = "Defender"

    @property
    def claim(self) -> str:
        """What the record says of its player."""
        return f"is the {self}"


def side_of(battle: Battle, player: int) -> Side | None:
    """A player's role, once they have one."""
    attacking = _ATTACKER.of(battle.state)
    if attacking is None:
        return None
    return Side.DEFENDER if battle.are_enemies(player, attacking) else Side.ATTACKER


def attacker(battle: Battle) -> int:
    """The Attacker."""
    return _ATTACKER.of(battle.state) or 0


def defender(battle: Battle) -> int:
    """The Defender."""
    return battle.opponents(attacker(battle))[0]


def name_the_attacker(battle: Battle, player: int) -> None:
    """One player attacks, and the other defends."""
    battle.note(battle.state, _ATTACKER, player)
    battle.tell(Noted(Side.ATTACKER.claim, player=player, rule=RULE))
    battle.tell(Noted(Side.DEFENDER.claim, player=defender(battle), rule=RULE))


def choose_sides(battle: Battle, player: int, suggested: Side = Side.ATTACKER) -> Procedure[None]:
    """One player says who attacks."""
    choices = [(Option(f"Be the {side}"), side) for side in sorted(Side, key=lambda side: side is not suggested)]
    side = yield from choose(choices, player=player, rule=RULE, prompt="Attack or defend?")
    name_the_attacker(battle, player if side is Side.ATTACKER else battle.opponents(player)[0])
