"""A battle as a PettingZoo environment. It knows no rule, and imports PettingZoo only when an environment is made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wartable.armies.army import Army
from wartable.errors import WartableError

if TYPE_CHECKING:
    from pettingzoo import AECEnv


def pettingzoo_env(armies: Sequence[Army], **options: Any) -> "AECEnv[str, Any, Any]":
    """An AEC environment in which each army is an agent. The options are those of `BattleEnv`."""
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise WartableError(
            "The environment needs PettingZoo, which is an extra. In wartable's folder, run: "
            'pip install ".[pettingzoo]"'
        ) from error
    from wartable.learning.environment import BattleEnv

    return OrderEnforcingWrapper(BattleEnv(armies, **options))
