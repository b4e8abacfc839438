"""What the report calls armies, units and models."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from wartable.engine.events import Mustered
from wartable.engine.narration.lines import Span, Tone
from wartable.engine.setup import Setup

TIMES = "\N{MULTIPLICATION SIGN}"
_LONGEST_TAG = 4


class Names:
    """A name for each army and each unit that no other in the battle has."""

    def __init__(self, setup: Setup, muster: Mustered) -> None:
        self._muster = muster
        self.armies = told_apart(army.name for army in setup.armies)
        rosters = [
            iter(told_apart(card.name for card in muster.units if card.player == player))
            for player in range(len(setup.armies))
        ]
        self.units = tuple(next(rosters[card.player]) for card in muster.units)
        """Each unit's name within its army."""
        self._tags = _tags(self.armies)

    def army(self, player: int) -> Span:
        """A player's army."""
        return Span(self.armies[player], Tone.NAME, player)

    def unit(self, unit: int) -> Span:
        """A unit, with its army's initials if another army has one of that name."""
        name, player = self.units[unit], self._muster.units[unit].player
        return Span(f"{name} ({self._tags[player]})" if self.units.count(name) > 1 else name, Tone.NAME, player, unit)

    def model(self, model: int) -> str:
        """A model."""
        return _on_one_line(self._muster.models[model].name)

    def models(self, models: Iterable[int]) -> list[str]:
        """Some models, with those of one name counted together."""
        return [f"{number} {TIMES} {name}" for name, number in Counter(map(self.model, models)).items()]


def marker_number(marker: int) -> str:
    """The number by which players know an Objective marker."""
    return str(marker + 1)


def told_apart(written: Iterable[str]) -> tuple[str, ...]:
    """Names, with a number after each that is shared."""
    names = [_on_one_line(name) or "Unnamed" for name in written]
    shared = {name: count(1) for name, uses in Counter(names).items() if uses > 1}

    def numbered(name: str) -> str:
        return next(candidate for number in shared[name] if (candidate := f"{name} {number}") not in names)

    return tuple(numbered(name) if name in shared else name for name in names)


def _tags(armies: Iterable[str]) -> tuple[str, ...]:
    return told_apart("".join(word[0] for word in army.split() if word[0].isalnum())[:_LONGEST_TAG] for army in armies)


def _on_one_line(name: str) -> str:
    return " ".join(name.split())
