"""The Challenge sub-phase: declaring, accepting and refusing, and Heroic Intervention."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.sides import locked
from wartable.rulesets.hh3.assault.closing_in import all_pile_in
from wartable.rulesets.hh3.assault.combats import choose_a_combat, combats, sides
from wartable.rulesets.hh3.assault.duel import Duel
from wartable.rulesets.hh3.assault.duel_prospects import DuelProspects
from wartable.rulesets.hh3.assault.duellists import duellists
from wartable.rulesets.hh3.assault.engagement import engagements
from wartable.rulesets.hh3.assault.prospects import cost_of_disgrace, harm_in_the_fray
from wartable.rulesets.hh3.assault.terms import DISGRACED, DUELLING, AssaultAct, AssaultFact
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.reactions.allotment import Reaction, offer_reaction
from wartable.rulesets.hh3.statuses import suffers_otherwise
from wartable.rulesets.hh3.terms import Act

DECLARE = "Declare Challenge"
ACCEPT = "Accept Challenge"
HEROIC_INTERVENTION = "Heroic Intervention"
VISITED = Note("has had its chance of a Challenge", Lasts.PHASE)


@activation("hh3: challenge sub-phase")
def declare_a_challenge(battle: Battle3e) -> Procedure[None]:
    """The active player visits one more combat in which both sides have a champion, if any is left."""
    eligible = [each for each in combats(battle) if all(champions(battle, side) for side in sides(battle, each))]
    combat = yield from choose_a_combat(battle, eligible, VISITED, "Choose the next combat for a Challenge")
    if not combat:
        return
    battle.schedule(declare_a_challenge())
    ours, theirs = (champions(battle, side) for side in sides(battle, combat))
    bound = _honour_bound(battle, ours)
    choices: list[tuple[Option, int | None]] = [] if bound else [(Option("Issue no Challenge", Intent.PASS), None)]
    choices += [(_issuing(battle, model, theirs, combat, "Challenge"), model) for model in bound or ours]
    unit, prompt = battle.unit_of(ours[0]), "Issue a Challenge?"
    challenger = yield from choose(choices, player=battle.state.active, rule=DECLARE, prompt=prompt, unit=unit.id)
    if challenger is not None:
        yield from _challenge(battle, challenger, theirs, combat)
        return

    def interventions(reacting: Unit) -> list[Reaction]:
        return [
            Reaction(
                HEROIC_INTERVENTION,
                _issuing(battle, model, ours, combat, f"{HEROIC_INTERVENTION}: challenge"),
                partial(_challenge, battle, model, ours, combat),
            )
            for model in theirs
            if model in reacting.models
        ]

    yield from offer_reaction(
        battle, unit, sides(battle, combat)[1], interventions, frozenset({AssaultFact.INTERVENING})
    )


def champions(battle: Battle3e, side: Sequence[Unit]) -> list[int]:
    """The models of one side of a combat that may fight in a Challenge."""
    units = (unit for unit in locked(side) if battle.allows(unit, Act.CHALLENGE))
    able = (model for unit in units for model in unit.models if battle.allows(model, Act.CHALLENGE))
    return [model for model in able if not battle.forbids(model, Act.CHALLENGE)]


def _honour_bound(battle: Battle3e, models: Sequence[int]) -> list[int]:
    """Those of some champions that must issue or accept a Challenge."""
    return [model for model in models if battle.forbids(model, AssaultAct.SHIRK)]


def _challenge(battle: Battle3e, challenger: int, rivals: Sequence[int], combat: Sequence[Unit]) -> Procedure[None]:
    battle.tell(_noted(battle, challenger, "issues a Challenge with {}", opens=True))
    bound = _honour_bound(battle, rivals)
    choices: list[tuple[Option, int | None]] = [
        (_option(battle, model, "Accept with", partial(_duel_forecast, battle, model, challenger, combat)), model)
        for model in bound or rivals
    ]
    refusal = Option("Refuse, and be Disgraced", forecast=lambda: Forecast(0.0, _disgrace(battle, rivals, combat)))
    unit, prompt = battle.unit_of(rivals[0]), f"{battle.model_cards[challenger].name} issues a Challenge"
    choices += [] if bound else [(refusal, None)]
    rival = yield from choose(choices, player=unit.player, rule=ACCEPT, prompt=prompt, unit=unit.id)
    if rival is None:
        battle.tell(Noted("refuses the Challenge", unit.id, rule=DECLARE))
        yield from _lay_the_blame(battle, battle.unit_of(challenger), rivals, combat)
        return
    battle.tell(_noted(battle, rival, "accepts with {}"))
    for model in (challenger, rival):
        battle.give(battle.models[model], DUELLING, rule=DECLARE)
    if not any(engagements(battle, each, combat) for each in combat):
        yield from all_pile_in(battle, combat)
    yield from Duel(battle, *duellists(battle, (challenger, rival), combat)).fight()


def _lay_the_blame(battle: Battle3e, unit: Unit, rivals: Sequence[int], combat: Sequence[Unit]) -> Procedure[None]:
    costs = {model: cost_of_disgrace(battle, model, combat) for model in rivals}
    choices = [
        (_option(battle, model, "Disgrace", partial(Forecast, costs[model])), model)
        for model in sorted(rivals, key=lambda model: -costs[model])
    ]
    prompt = "Choose the model that is Disgraced"
    model = yield from choose(choices, player=unit.player, rule=DISGRACED.name, prompt=prompt, unit=unit.id)
    if not suffers_otherwise(battle, battle.unit_of(model), DISGRACED, rule=DECLARE):
        battle.give(battle.models[model], DISGRACED, rule=DECLARE)


def _issuing(battle: Battle3e, model: int, rivals: Sequence[int], combat: Sequence[Unit], deed: str) -> Option:
    """The enemy is expected to give whichever answer is worst for the challenger."""

    def forecast() -> Forecast:
        answers = [_duel_forecast(battle, model, rival, combat) for rival in rivals]
        return min(*answers, Forecast(_disgrace(battle, rivals, combat)), key=lambda answer: answer.gain)

    return _option(battle, model, f"{deed} with", forecast)


def _duel_forecast(battle: Battle3e, model: int, rival: int, combat: Sequence[Unit]) -> Forecast:
    """A round of a Challenge, less what each would have done in the Fight sub-phase."""
    inflicted, suffered = DuelProspects(battle, *duellists(battle, (model, rival), combat)).of_a_round()
    ours, theirs = (harm_in_the_fray(battle, each, combat) for each in (model, rival))
    if len(battle.unit_of(model).models) == 1:
        theirs = sum(harm_in_the_fray(battle, each, combat) for each in battle.unit_of(rival).models)
    if len(battle.unit_of(rival).models) == 1:
        ours = sum(harm_in_the_fray(battle, each, combat) for each in battle.unit_of(model).models)
    return Forecast(inflicted - ours, suffered - theirs)


def _disgrace(battle: Battle3e, models: Sequence[int], combat: Sequence[Unit]) -> float:
    return max(cost_of_disgrace(battle, model, combat) for model in models)


def _option(battle: Battle3e, model: int, deed: str, forecast: Callable[[], Forecast]) -> Option:
    unit = battle.unit_of(model)
    label = f"{deed} {battle.model_cards[model].name} ({battle.name(unit)})"
    return Option(label, unit=unit.id, model=model, forecast=forecast)


def _noted(battle: Battle3e, model: int, text: str, *, opens: bool = False) -> Noted:
    return Noted(text.format(battle.model_cards[model].name), battle.unit_of(model).id, opens=opens, rule=DECLARE)
