"""The Psychic phase: one attempt at a time is chosen, tested, perhaps denied, and resolved."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from wartable.effects.attack import FACES
from wartable.engine.agenda import activation
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.rulesets.wh40k8.abilities.aiming import Doer, described, selections
from wartable.rulesets.wh40k8.abilities.appraisal import best_gain
from wartable.rulesets.wh40k8.abilities.doing import do
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.deeds import Choice, Strongly
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.psychic.denial import deny_the_witch
from wartable.rulesets.wh40k8.psychic.perils import Perils, perils_in
from wartable.rulesets.wh40k8.psychic.psykers import TWO_DICE, Psyker
from wartable.rulesets.wh40k8.psychic.terms import Aftermath, Limit, Power
from wartable.rulesets.wh40k8.rolls import Result, take_test
from wartable.rulesets.wh40k8.terms import POWERS_WIELDED, DiceTest

CHOOSE_PSYKER = "Choose Psyker"
CHOOSE_POWER = "Choose Power"
TEST = "Psychic Test"


@activation("wh40k8: manifest a power")
def manifest_a_power(battle: Battle40k) -> Procedure[None]:
    """The active player attempts one more power, or ends the phase."""
    player = battle.state.active
    psykers = (Psyker(battle, unit, Limit.MANIFEST) for unit in battle.units_of(player))
    choices: list[tuple[Option, Psyker | None]] = [
        (Option(f"Manifest with {battle.name(each.unit)}", Intent.ACTIVATE, each.unit.id), each)
        for each in psykers
        if each.attempts_left > 0 and each.powers()
    ]
    if len(choices) != 1:
        choices.append((Option("End the Psychic phase", Intent.PASS), None))
    if psyker := (yield from choose(choices, player=player, rule=CHOOSE_PSYKER, prompt="Choose a psyker")):
        battle.schedule(manifest_a_power())
        if not (yield from attempt_a_power(psyker)):
            psyker.spend(psyker.attempts_left)


def attempt_a_power(psyker: Psyker) -> Procedure[bool]:
    """Whether a psyker's player has chosen a power, and attempted it."""
    if attempt := (yield from _choose_a_power(psyker)):
        yield from attempt.make()
    return attempt is not None


@dataclass(frozen=True)
class _Attempt:
    """One psyker's attempt at one power."""

    psyker: Psyker
    name: str
    power: Power
    warp_charge: int
    _gains: dict[tuple[bool, ...], float] = field(default_factory=dict)

    @cached_property
    def targets(self) -> list[str]:
        """The first target of each choice that it would have."""
        battle = self.psyker.battle
        found = selections(battle, self.psyker.casting(self.name, self.warp_charge), self.power.deed)
        return [described(battle, first) for first, *_ in found]

    @cached_property
    def perils(self) -> Perils:
        """What it risks."""
        return perils_in(self.psyker.battle)

    def option(self) -> Option:
        """It has no `target`, which is chosen once the power is manifested."""
        aimed = f" at {' or '.join(self.targets)}" if self.power.deed.aim.choice is Choice.CLOSEST else ""
        label = f"{self.name} (warp charge {self.warp_charge}){aimed if self.targets else ', with no target'}"
        return Option(label, Intent.SUPPORT, self.psyker.unit.id, forecast=self._forecast)

    def make(self) -> Procedure[None]:
        """The test, and then any Perils and the power, in the order that the Perils have."""
        psyker, battle, unit = self.psyker, self.psyker.battle, self.psyker.unit
        psyker.attempt(self.name)
        attempt = f"attempts {self.name}, with a warp charge of {self.warp_charge}"
        battle.tell(Noted(attempt, unit.id, opens=True, rule=TEST))
        faces, total, _ = yield from take_test(
            battle,
            unit,
            DiceTest.PSYCHIC,
            TWO_DICE,
            rule=TEST,
            passes=lambda total: psyker.result(total) >= self.warp_charge,
            worth=self._worth,
            trouble=self._trouble,
            model=psyker.models[0],
        )
        is_perilous, later = self.perils.come_of(psyker, faces), self.perils.follow_the_power
        result = psyker.result(total)
        if is_perilous and not later and not (yield from self.perils.suffer(psyker, self.name)):
            return
        yield from self._resolve(result)
        if is_perilous and later and battle.on_table(unit) and (left := replace(psyker, may_repeat=False)).models:
            yield from self.perils.suffer(left, self.name)

    def _resolve(self, result: int) -> Procedure[None]:
        psyker, battle, unit = self.psyker, self.psyker.battle, self.psyker.unit
        verb = "manifests" if result >= self.warp_charge else "fails to manifest"
        battle.tell(Noted(f"{verb} {self.name} with {result}", unit.id, rule=TEST))
        if result >= self.warp_charge:
            mission_of(battle).on_manifest(battle, unit)
            caster = psyker.casting(self.name, result)
            if not (yield from deny_the_witch(battle, caster, result, lambda: self._gain(result))):
                battle.tally(unit, POWERS_WIELDED)
                yield from do(battle, caster, self.power.deed)
                yield from _aftermath(battle, caster, result)

    def _trouble(self, roll: Result) -> str:
        need = next(total for total in count() if self.psyker.result(total) >= self.warp_charge)
        is_perilous = self.perils.come_of(self.psyker, roll.faces)
        faults = {f"needs {need}": roll.total < need, f"brings {self.perils.name}": is_perilous}
        return " and ".join(words for words, holds in faults.items() if holds)

    def _forecast(self) -> Forecast:
        modifier = self.psyker.modifier(DiceTest.PSYCHIC)
        return Forecast(sum(chance * self._worth(total + modifier) for total, chance in TWO_DICE.chances()))

    def _worth(self, total: int) -> float:
        """What a total is worth, allowing for the chance that it is a double which brings Perils."""
        shown = total - self.psyker.modifier(DiceTest.PSYCHIC)
        throws = [(face, shown - face) for face in FACES if shown - face in FACES]
        is_risky = any(self.perils.come_of(self.psyker, faces) for faces in throws)
        risk = self.perils.expected_loss(self.psyker) / len(throws) if is_risky else 0.0
        result = self.psyker.result(total)
        return (self._gain(result) if result >= self.warp_charge else 0.0) - risk

    def _gain(self, result: int) -> float:
        deed = self.power.deed
        strength = tuple(result > each.proviso.over for each in deed.results if isinstance(each.proviso, Strongly))
        if strength not in self._gains:
            self._gains[strength] = best_gain(self.psyker.battle, self.psyker.casting(self.name, result), deed)
        return self._gains[strength]


def _aftermath(battle: Battle40k, caster: Doer, result: int) -> Procedure[None]:
    models = tuple(model for model in caster.models if battle.models[model].position)
    for each in battle.in_force(models[0], Aftermath.at) if models else ():
        doer, after = Doer(caster.unit, models, each.rule), each.effect
        if isinstance(after, Aftermath) and result >= after.least and selections(battle, doer, after.deed):
            yield from do(battle, doer, after.deed)


def _choose_a_power(psyker: Psyker) -> Procedure[_Attempt | None]:
    """A power with no target may be attempted, since some missions score for it, but is never suggested."""
    unit = psyker.unit
    attempts = [_Attempt(psyker, name, it, psyker.warp_charge(name, it)) for name, it in psyker.powers().items()]
    choices: list[tuple[Option, _Attempt | None]] = [
        *((each.option(), each) for each in attempts if each.targets),
        (Option("Manifest no more with this psyker", Intent.PASS), None),
        *((each.option(), each) for each in attempts if not each.targets),
    ]
    prompt = f"Choose a power for {psyker.battle.name(unit)} ({psyker.attempts_left} left)"
    return choose(choices, player=unit.player, rule=CHOOSE_POWER, prompt=prompt, unit=unit.id)
