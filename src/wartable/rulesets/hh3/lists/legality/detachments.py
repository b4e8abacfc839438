"""An army's Detachments: those that its list names, and those worked out for the units that name none."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from wartable.rulesets.hh3.lists.legality.choices import Choice
from wartable.rulesets.hh3.lists.legality.kinds import (
    CRUSADE_PRIMARY,
    LEGIO_TITANICUS,
    TITAN_ORDINAL,
    Kind,
    Rank,
    kind_and_label,
    kind_called,
    kinds,
)
from wartable.rulesets.hh3.lists.primes import Prime
from wartable.rulesets.hh3.lists.roles import Role

_NEVER_EXTRA = (Role.HIGH_COMMAND, Role.COMMAND, Role.WARLORD, Role.LORD_OF_WAR)
"""The slots that Logistical Benefit cannot add."""


@dataclass
class Detachment:
    """One Detachment and what fills it."""

    kind: Kind
    label: str = "1"
    choices: list[Choice] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.kind.name} Detachment" + ("" if self.label == "1" else f" ({self.label})")

    @property
    def faction(self) -> str:
        """That of its first unit."""
        return self.choices[0].faction

    def overfull(self, *more: Choice) -> list[Role]:
        """The roles of which it has more units than slots, or would have with some more."""
        held = (*self.choices, *more)
        excess = Counter(each.slot for each in held if each.slot) - Counter(self.kind.slots)
        if any(each.prime is Prime.LOGISTICAL_BENEFIT for each in held):
            excess -= Counter([role for role in excess if role not in _NEVER_EXTRA][:1])
        return list(excess)


class Chart:
    """An army laid out in Detachments."""

    def __init__(self, choices: Sequence[Choice], faction: str) -> None:
        self.choices = choices
        self.detachments: list[Detachment] = []
        self.strays: list[Choice] = []
        """Those that name a Detachment that there is not."""
        for choice in choices:
            if choice.entry.detachment:
                self._place_as_named(choice)
        self.faction = self._leading_faction(faction)
        unplaced = [each for each in choices if each.role and not each.entry.detachment]
        self._primary = self._primary_kind(unplaced)
        for choice in sorted(unplaced, key=lambda each: (each.role is not Role.WARLORD, not each.entry.prime)):
            (self._with_room_for(choice) or self._opened_for(choice)).choices.append(choice)

    def of(self, *ranks: Rank) -> list[Detachment]:
        """Its Detachments of some ranks."""
        return [each for each in self.detachments if each.kind.rank in ranks]

    @property
    def ordinals(self) -> list[Detachment]:
        """Its Titan Ordinals."""
        return [each for each in self.detachments if each.kind.name == TITAN_ORDINAL]

    def _place_as_named(self, choice: Choice) -> None:
        kind, label = kind_and_label(choice.entry.detachment)
        if kind is None:
            self.strays.append(choice)
            return
        same = next((each for each in self.detachments if (each.kind, each.label) == (kind, label)), None)
        (same or self._open(kind, label)).choices.append(choice)

    def _leading_faction(self, given: str) -> str:
        """The Primary Detachment's, or the army's, or that of the first unit that could be in it."""
        if primaries := self.of(Rank.PRIMARY):
            return primaries[0].faction
        lesser = (each for each in self.choices if each.role is not Role.LORD_OF_WAR or each.is_of(LEGIO_TITANICUS))
        if given or any(not each.faction for each in self.choices):
            return given
        return next(lesser, self.choices[0]).faction

    def _primary_kind(self, unplaced: Iterable[Choice]) -> Kind:
        if primaries := self.of(Rank.PRIMARY):
            return primaries[0].kind
        lords = (each for each in unplaced if each.role is Role.LORD_OF_WAR and each.is_of(self.faction))
        return kind_called(TITAN_ORDINAL if any(each.is_of(LEGIO_TITANICUS) for each in lords) else CRUSADE_PRIMARY)

    def _with_room_for(self, choice: Choice) -> Detachment | None:
        own = (each for each in self.detachments if choice.is_of(each.faction) and each.kind.slots)
        found = next((each for each in own if not each.overfull(choice)), None)
        opens_primary = choice.is_of(self.faction) and not self.of(Rank.PRIMARY) and choice.slot in self._primary.slots
        return None if opens_primary else found

    def _opened_for(self, choice: Choice) -> Detachment:
        """A new Detachment with a slot for a choice. If there can be none, it overfills the Primary Detachment."""
        is_own, primaries = choice.is_of(self.faction), self.of(Rank.PRIMARY)
        may_lead = is_own and (not primaries or choice.role is Role.LORD_OF_WAR)
        barred = (Rank.PRIMARY, Rank.ALLIED) if is_own else (Rank.PRIMARY,)
        open_to_it = (*[self._primary] * may_lead, *(kind for kind in kinds() if kind.rank not in barred))
        if kind := next((kind for kind in open_to_it if choice.slot in kind.slots), None):
            return self._open(kind, str(1 + sum(each.kind == kind for each in self.detachments)))
        return primaries[0] if primaries else self._open(self._primary, "1")

    def _open(self, kind: Kind, label: str) -> Detachment:
        self.detachments.append(Detachment(kind, label))
        return self.detachments[-1]
