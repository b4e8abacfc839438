"""Named spots that a mission marks on the table. They are neither Objective markers nor terrain."""

from collections.abc import Mapping

from wartable.engine.battle import Battle
from wartable.engine.events import TokenPlaced, TokenRemoved
from wartable.engine.state import Token


def place_token(battle: Battle, name: str, token: Token, *, rule: str, player: int | None = None) -> None:
    """Mark a spot."""
    battle.state.tokens[name] = token
    battle.tell(TokenPlaced(name, token, player, rule=rule))


def remove_token(battle: Battle, name: str, fate: str, *, rule: str) -> None:
    """Take a token off the table, for it is now as `fate` says."""
    del battle.state.tokens[name]
    battle.tell(TokenRemoved(name, fate, rule=rule))


def numbered(tokens: Mapping[str, Token], kind: str) -> dict[str, Token]:
    """Those of some tokens that are named for a kind, with a number."""
    return {name: token for name, token in tokens.items() if name.rpartition(" ")[0] == kind}
