"""The Morale phase."""

from wartable.dice import D6
from wartable.effects.attack import FACES
from wartable.engine import rolling
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask, choose
from wartable.engine.events import Tested
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.abilities.execution import execute
from wartable.rulesets.wh40k8.abilities.leadership import leadership
from wartable.rulesets.wh40k8.abilities.terms import Nerve
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import least_missed, remove
from wartable.rulesets.wh40k8.precedence import settle_order
from wartable.rulesets.wh40k8.rolls import Result, modifiers_to, take_test
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import FAILED_MORALE, SLAIN_THIS_TURN, Act, DiceTest, Quantity

RULE = "Morale Test"
FLEEING = "Fleeing"
INSANE_BRAVERY = Stratagem("Insane Bravery", 2)
_TESTED = Note("has taken a Morale test", Lasts.PHASE)


@activation("wh40k8: take a Morale test")
def take_a_morale_test(battle: Battle40k) -> Procedure[None]:
    """One more unit that has had models slain in this turn tests. The active player's all go first."""
    shaken = [unit for unit in battle.units if SLAIN_THIS_TURN.of(unit) and not _TESTED.on(unit)]
    shaken = [unit for unit in shaken if battle.on_table(unit)]
    if not shaken:
        return
    players, player = {unit.player for unit in shaken}, battle.state.active
    if player not in players:
        player, *_ = yield from settle_order(battle, players, "take Morale tests")
    choices = [(Option(battle.name(unit), Intent.ACTIVATE, unit.id), unit) for unit in shaken if unit.player == player]
    prompt = "Choose the next unit to take a Morale test"
    unit = yield from choose(choices, player=player, rule="Sequencing", prompt=prompt, routine=True)
    battle.schedule(take_a_morale_test())
    yield from morale_test(battle, unit)


def morale_test(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """A die and the models slain, against the unit's best Leadership. One model flees for each point over."""
    battle.note(unit, _TESTED)
    if rule := battle.allows(unit, Act.PASS_MORALE):
        battle.tell(Tested(unit.id, passed=True, because=(rule,), rule=RULE))
        return
    (against, lent_by), slain = leadership(battle, unit), SLAIN_THIS_TURN.of(unit) or 0
    modifier = sum(modifiers_to(battle, battle.kinds(unit), DiceTest.MORALE).values())
    highest_to_pass, spared_by = against - slain - modifier, battle.allows(unit, Nerve.PASS_ON_A_SIX)

    def failed_by(face: int) -> int:
        return 0 if spared_by and face == max(FACES) else max(0, face - highest_to_pass)

    def losses(face: int) -> float:
        return _losses(battle, unit, failed_by(face))

    def trouble(roll: Result) -> str:
        fleeing = _fleeing(battle, unit, failed_by(roll.total - modifier))
        return f"{fleeing} will flee" if fleeing else ""

    prompt = f"{battle.name(unit)} has lost {slain}, and tests against Leadership {against}"
    at_risk = sum(chance * losses(face) for face, chance in D6.chances())
    if at_risk and (yield from stratagems.offer(battle, unit.player, INSANE_BRAVERY, prompt, lambda: at_risk, unit)):
        battle.tell(Tested(unit.id, passed=True, because=(INSANE_BRAVERY.name,), rule=RULE))
        return
    (face,), _, is_rerolled = yield from take_test(
        battle,
        unit,
        DiceTest.MORALE,
        D6,
        rule=RULE,
        passes=lambda total: not failed_by(total - modifier),
        worth=lambda total: -losses(total - modifier),
        trouble=trouble,
    )
    if failed_by(face) and not is_rerolled and (executed_by := (yield from execute(battle, unit, face, losses))):
        face = yield from rolling.roll(battle, unit, D6, DiceTest.MORALE, rule=executed_by)
    because = (f"Leadership {against} less {slain} slain", lent_by, spared_by if face == max(FACES) else "")
    battle.tell(Tested(unit.id, not failed_by(face), (face,), highest_to_pass, tuple(filter(None, because)), rule=RULE))
    if failed_by(face):
        battle.note(unit, FAILED_MORALE)
        yield from _flee(battle, unit, _fleeing(battle, unit, failed_by(face)))


def share_that_flees(battle: Battle40k, unit: Unit, more_slain: int) -> float:
    """The share of a unit's survivors that is expected to flee, if so many more of its models are slain first."""
    left, slain = len(unit.models) - more_slain, (SLAIN_THIS_TURN.of(unit) or 0) + more_slain
    if left < 1 or not battle.on_table(unit) or battle.allows(unit, Act.PASS_MORALE):
        return 0.0
    bearable = leadership(battle, unit)[0] - slain
    return sum(chance * min(left, _fleeing(battle, unit, total - bearable)) for total, chance in D6.chances()) / left


def _fleeing(battle: Battle40k, unit: Unit, failed_by: int) -> int:
    most = min(battle.value(model, Quantity.MOST_FLEEING, len(unit.models)) for model in battle.kinds(unit))
    return max(0, min(failed_by, most, len(unit.models)))


def _losses(battle: Battle40k, unit: Unit, failed_by: int) -> float:
    """The points' worth of the models that a failure would cost."""
    wounds = sorted(battle.models[model].wounds for model in unit.models)
    return battle.datasheets[unit.id].points_a_wound * sum(wounds[: _fleeing(battle, unit, failed_by)])


def _flee(battle: Battle40k, unit: Unit, count: int) -> Procedure[None]:
    fleeing = models = list(unit.models)
    if 0 < count < len(models):
        options = [Option(battle.model_cards[model].name, unit=unit.id, model=model) for model in models]
        decision = Pick(
            player=unit.player,
            rule=FLEEING,
            prompt=f"Choose {count} of {battle.name(unit)} to flee",
            unit=unit.id,
            routine=True,
            options=options,
            least=count,
            most=count,
            default=tuple(map(models.index, _first_to_flee(battle, unit, count))),
        )
        fleeing = [models[index] for index in (yield from ask(decision)).options]
    for model in fleeing[:count]:
        yield from remove(battle, model, rule=FLEEING)


def _first_to_flee(battle: Battle40k, unit: Unit, count: int) -> list[int]:
    staying = list(unit.models)
    for _ in range(count):
        staying.remove(least_missed(battle, unit, staying)[0])
    return [model for model in unit.models if model not in staying]
