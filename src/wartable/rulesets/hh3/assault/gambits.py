"""The Gambits that a duellist may choose: the nine that all have, and a registry for those that rules give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from wartable.dice import D3, Dice
from wartable.engine.decisions import Procedure
from wartable.rulesets.hh3.assault.terms import FINISHING_BLOW, FLURRY_OF_BLOWS, AssaultTiming
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.routines import triggered


class FocusDice(Enum):
    """What is rolled for Focus."""

    ONE = auto()
    HIGHER_OF_TWO = auto()
    LOWER_OF_TWO = auto()

    @property
    def count(self) -> int:
        """How many dice are thrown."""
        return 1 if self is FocusDice.ONE else 2

    def keep(self, faces: Sequence[int]) -> int:
        """The one that counts."""
        return min(faces) if self is FocusDice.LOWER_OF_TWO else max(faces)


class Stance(NamedTuple):
    """How a duellist fights one round."""

    skill: int
    attacks: int
    """Its characteristic, before its weapon's modifier."""
    support: int
    """The Outside Support that it adds to its Focus Roll."""
    focus: FocusDice = FocusDice.ONE
    further_attacks: Dice = Dice()
    strikes_once: bool = False
    """Whether it makes one attack, whatever else would give it more."""


@dataclass(frozen=True)
class Gambit:
    """A Gambit. What it does to an attack's dice is declared as effects, on the condition `playing` it."""

    name: str
    summary: str
    stance: Callable[[Stance, Stance], Stance] = lambda own, _rival: own
    """What it makes of a duellist's usual Stance, given the other's."""
    bans: bool = False
    """Whether it names a Gambit that the other may not choose. It is then only for whoever chooses first."""
    keeps_advantage: bool = False
    """Whether the next round begins with the Advantage won."""
    parries: bool = False
    """Whether each miss against the duellist adds to its next Focus Roll."""
    stakes: int = 0
    """What it adds to the Combat Resolution Points for winning the Challenge."""
    withdraws: bool = False
    """Whether a duellist that survives may end the Challenge with no winner."""
    attempt: Callable[[Battle3e, int], Procedure[bool]] | None = None
    """What the model must pass, such as a Check, for the Gambit to have any effect."""
    chance: Callable[[Battle3e, int], float] = lambda _battle, _model: 1.0
    """The probability that it does."""


NO_GAMBIT = Gambit("No Gambit", "fight as usual")
_GRANTED: dict[str, Gambit] = {}


def register(gambit: Gambit) -> Gambit:
    """Make a Gambit one that a rule can give, by a Trigger of its name at the Face-Off."""
    return _GRANTED.setdefault(gambit.name, gambit)


def gambits_of(battle: Battle3e, model: int) -> list[Gambit]:
    """All that a model knows."""
    return [*CORE_GAMBITS, *(_GRANTED[name] for name in triggered(battle.in_force(model, AssaultTiming.FACE_OFF)))]


def _baiting(own: int, rival: int) -> int:
    return min(own, max(1, rival - (own == rival)))


CORE_GAMBITS = (
    Gambit(
        "Seize the Initiative",
        "the higher of two dice for Focus",
        lambda own, _: own._replace(focus=FocusDice.HIGHER_OF_TWO),
    ),
    Gambit(
        FLURRY_OF_BLOWS,
        "+D3 Attacks, all at Damage 1",
        lambda own, _: own._replace(further_attacks=D3),
    ),
    Gambit(
        "Test the Foe",
        "the Advantage in the next round",
        keeps_advantage=True,
    ),
    Gambit(
        "Guard Up",
        "+1 WS and one attack; +1 Focus next round for each enemy miss",
        lambda own, _: own._replace(skill=own.skill + 1, strikes_once=True),
        parries=True,
    ),
    Gambit(
        "Taunt and Bait",
        "WS and A drop to the enemy's; +1 Combat Resolution Point for a win",
        lambda own, rival: own._replace(
            skill=_baiting(own.skill, rival.skill), attacks=_baiting(own.attacks, rival.attacks)
        ),
        stakes=1,
    ),
    Gambit(
        "Grandstand",
        "the lower of two dice for Focus; Outside Support adds to Attacks instead",
        lambda own, _: own._replace(focus=FocusDice.LOWER_OF_TWO, support=0, further_attacks=Dice(plus=own.support)),
    ),
    Gambit(
        "Feint and Riposte",
        "deny the enemy one Gambit",
        bans=True,
    ),
    Gambit(
        "Withdraw",
        "one attack; may then end the Challenge with no winner",
        lambda own, _: own._replace(strikes_once=True),
        withdraws=True,
    ),
    Gambit(
        FINISHING_BLOW,
        "the lower of two dice for Focus; +1 Strength and Damage",
        lambda own, _: own._replace(focus=FocusDice.LOWER_OF_TWO),
    ),
)
