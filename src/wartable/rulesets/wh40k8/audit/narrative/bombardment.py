"""The Preliminary Bombardment, and those who go to ground."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.narrative.bombardment import GONE_TO_GROUND, RULE


class Bombardment(Check[Witness40k]):
    """It falls before the first turn, once on a unit, and does no more harm than was rolled for a hit."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._shelled: list[int] = []
        self._paid = ""
        self._need, self._dice, self._is_hit, self._wounds = 6, 0, False, 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a roll, a wound, or a deed of a unit that has gone to ground."""
        seen = self.witness
        match event:
            case events.Spent() if not event.on_a_roll:
                self._paid = event.rule
            case events.Noted(unit=int(unit)) if event.rule == RULE:
                if unit in self._shelled or seen.phase != "deployment" or not seen.standing(unit):
                    yield Fault(RULE, f"{seen.name(unit)} cannot be shelled now")
                self._shelled.append(unit)
                self._need = 4 if self._paid == "Heavy Bombardment" else 6
                self._dice = 3 if self._paid == "Sustained Bombardment" else 1
                self._paid, self._is_hit, self._wounds = "", False, 0
            case events.Rolled(total=int(total)) if event.rule == RULE:
                yield from self._roll(event.purpose, total)
            case events.Wounded() if event.rule == RULE:
                self._wounds -= event.lost
                if self._wounds < 0:
                    yield Fault(RULE, f"{seen.label(event.model)} loses a Wound that was not rolled")
            case events.Moved(unit=unit) | events.WeaponUsed(unit=unit) | events.Declared(unit=unit):
                if seen.has(unit, GONE_TO_GROUND.label) and seen.owner(unit) == seen.player:
                    yield Fault(RULE, f"{seen.name(unit)} has gone to ground, and acts in its turn")

    def _roll(self, purpose: str, total: int) -> Iterator[Fault]:
        if purpose == "bombardment":
            self._dice, self._is_hit = self._dice - 1, self._is_hit or total >= self._need
            if self._dice < 0:
                yield Fault(RULE, "too many dice are rolled to hit")
        elif self._is_hit:
            self._wounds = total
        else:
            yield Fault(RULE, "wounds are rolled for a miss")
