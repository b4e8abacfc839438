"""The points of a battle at which a mission's special rule may act."""

from collections.abc import Iterable

from wartable.armies.army import Army
from wartable.engine.decisions import Procedure
from wartable.engine.picture import Overlay
from wartable.engine.setup import Setup
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.terms import Exit
from wartable.table.marching import Steps


class MissionRule:
    """One of a mission's special rules, or its length. Any of them may end the battle."""

    def issued(self, setup: Setup, player: int) -> Army | None:  # noqa: ARG002
        """The units that it adds to a player's army."""
        return None

    def before_round(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the start of a battle round."""
        return None

    def before_turn(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the start of the active player's turn."""
        return None

    def before_phase(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a phase has begun."""
        return None

    def after_set_up(self, battle: Battle40k, unit: Unit) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a unit has been deployed on the table, or has arrived on it."""
        return None

    def delays(self, battle: Battle40k, unit: Unit) -> Procedure[bool] | None:  # noqa: ARG002
        """Whether a unit that is about to arrive must wait for another turn."""
        return None

    def way_out(self, battle: Battle40k, unit: Unit) -> Exit | None:  # noqa: ARG002
        """The edge by which a unit may move off the table, if there is one."""
        return None

    def after_advance(self, battle: Battle40k, unit: Unit, steps: Steps) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a unit has Advanced, in any phase. One that is leaving the table is still on it."""
        return None

    def fixed_advance(self, battle: Battle40k, unit: Unit) -> Procedure[int] | None:  # noqa: ARG002
        """What a unit that is about to roll to Advance counts as having rolled; 0 if it rolls."""
        return None

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """Take note of a move of any kind, which has just been made. It cannot ask or roll."""

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a unit has had its move in the Movement phase, or its charge. It may not have gone anywhere."""
        return None

    def on_manifest(self, battle: Battle40k, unit: Unit) -> None:
        """Take note of a psychic power that has been manifested, and may yet be denied. It cannot ask or roll."""

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None] | None:  # noqa: ARG002
        """Act just before a unit's shots or blows at one target are resolved."""
        return None

    def before_bailing_out(self, battle: Battle40k, transport: int) -> Procedure[None] | None:  # noqa: ARG002
        """Act when a model that has passengers is destroyed, before they get out."""
        return None

    def closing(self, battle: Battle40k) -> Procedure[bool] | None:  # noqa: ARG002
        """Do one thing at the end of the phase in progress. After True, it is asked again in a new activation."""
        return None

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a phase has ended."""
        return None

    def after_turn(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act once a turn has been scored."""
        return None

    def after_round(self, battle: Battle40k) -> Procedure[None] | None:  # noqa: ARG002
        """Act at the end of a battle round."""
        return None

    def counters(self, battle: Battle40k, player: int) -> Iterable[tuple[str, str]]:  # noqa: ARG002
        """Rows for a player's panel, which everyone sees."""
        return ()

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """What is drawn on the table for a player, or with None for a spectator."""
        return ()
