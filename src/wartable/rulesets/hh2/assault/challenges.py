"""Challenges: two champions fight each other, and no one else can come at them."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import active_player_first, foes, locked
from wartable.rulesets.hh2.assault.engagement import Engagement
from wartable.rulesets.hh2.assault.prospects import duel_forecast, model_worth
from wartable.rulesets.hh2.assault.terms import DISGRACED, DUELLING, OPPONENT, AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import LOCKED
from wartable.table.marching import Step
from wartable.table.measure import path_length

RULE = "Challenges"
ISSUE = "Issuing a Challenge"
ACCEPT = "Accepting a Challenge"
REFUSE = "Refusing a Challenge"
HEROIC_STAND = "Heroic Stand"


def offer_a_challenge(battle: HeresyBattle, combat: Sequence[Unit]) -> Procedure[None]:
    """Unless one is still being fought, the active player may issue a challenge, and failing that the other may."""
    end_challenges(battle)
    units = locked(active_player_first(battle, combat))
    if any(DUELLING.on(model) for unit in units for model in battle.models_of(unit)):
        return
    champions = _champions(battle, units)
    for player in dict.fromkeys(unit.player for unit in units):
        own = [model for model in champions if battle.unit_of(model).player == player]
        rivals = [model for model in champions if battle.are_enemies(player, battle.unit_of(model).player)]
        if own and rivals and (challenger := (yield from _issue(battle, own, rivals))) is not None:
            yield from _answer(battle, challenger, rivals)
            return


def opponent_of(battle: HeresyBattle, model: int) -> int | None:
    """The model, living or slain, that a model is in a challenge with."""
    return OPPONENT.of(battle.models[model])


def end_challenges(battle: HeresyBattle) -> None:
    """A challenge is over once the fighting stops with one of the two slain, or with their units parted."""
    for model in battle.models:
        opponent = OPPONENT.of(model)
        if opponent is None or model.slain:
            continue
        unit = battle.units[model.unit]
        goes_on = not battle.models[opponent].slain and LOCKED.on(unit)
        if not (goes_on and battle.models[opponent].unit in battle.combat_of(unit)):
            del model.notes[OPPONENT.name]
            battle.lift(model, DUELLING, rule=RULE)


def _champions(battle: HeresyBattle, units: Sequence[Unit]) -> list[int]:
    """The engaged models that may issue and accept challenges."""
    if sum(bool(battle.allows(unit, AssaultAct.DUEL)) for unit in units) < 2:
        return []
    engagement = Engagement(battle, units)
    engaged = (model for unit in units for model in engagement.targets(unit, foes(battle, unit, units)))
    return [model for model in engaged if battle.allows(model, AssaultAct.DUEL)]


def _issue(battle: HeresyBattle, own: list[int], rivals: list[int]) -> Procedure[int | None]:
    def against_the_best_answer(model: int) -> Forecast:
        return min((duel_forecast(battle, model, rival) for rival in rivals), key=lambda each: each.gain)

    choices: list[tuple[Option, int | None]] = [(Option("Issue no challenge", Intent.PASS, forecast=Forecast), None)]
    choices += [(_option(battle, "Challenge with", model, against_the_best_answer(model)), model) for model in own]
    return _choose_best(choices, battle.unit_of(own[0]), ISSUE, "Issue a challenge?")


def _answer(battle: HeresyBattle, challenger: int, rivals: list[int]) -> Procedure[None]:
    unit = battle.unit_of(challenger)
    battle.tell(Noted(f"issues a challenge with its {battle.model_cards[challenger].name}", unit.id, rule=ISSUE))
    losses = {rival: model_worth(battle, rival, unit) for rival in rivals}
    choices: list[tuple[Option, int | None]] = [
        (_option(battle, "Accept with", rival, duel_forecast(battle, rival, challenger)), rival) for rival in rivals
    ]
    if bound := next(((rival, rule) for rival in rivals if (rule := _cannot_refuse(battle, rival))), None):
        battle.tell(NotApplied(f"{bound[1]} forbids it", battle.unit_of(bound[0]).id, rule=REFUSE))
    else:
        choices.append((Option("Refuse", Intent.PASS, forecast=partial(Forecast, -max(losses.values()))), None))
    prompt = f"Answer the challenge of {label(battle, challenger)}"
    rival = yield from _choose_best(choices, battle.unit_of(rivals[0]), ACCEPT, prompt)
    if rival is not None:
        _begin(battle, challenger, rival)
        return
    battle.tell(Noted("refuses the challenge", battle.unit_of(rivals[0]).id, rule=REFUSE))
    choices = [(_option(battle, "Disgrace", each, Forecast(suffered=-loss)), each) for each, loss in losses.items()]
    disgraced = yield from _choose_best(choices, unit, REFUSE, "Choose the model that will not strike")
    assert disgraced is not None
    battle.give(battle.models[disgraced], DISGRACED, rule=REFUSE)


def _cannot_refuse(battle: HeresyBattle, model: int) -> str:
    if len(battle.unit_of(model).models) == 1:
        return HEROIC_STAND
    return battle.forbids(model, AssaultAct.REFUSE_A_CHALLENGE)


def _option(battle: HeresyBattle, verb: str, model: int, forecast: Forecast) -> Option:
    return Option(
        f"{verb} {label(battle, model)}", unit=battle.unit_of(model).id, model=model, forecast=lambda: forecast
    )


def _choose_best(choices: list[tuple[Option, int | None]], unit: Unit, rule: str, prompt: str) -> Procedure[int | None]:
    choices.sort(key=lambda choice: -round(choice[0].forecast().gain, 6) if choice[0].forecast else 0.0)
    return choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)


def _begin(battle: HeresyBattle, challenger: int, rival: int) -> None:
    text = f"accepts the challenge with its {battle.model_cards[rival].name}"
    battle.tell(Noted(text, battle.unit_of(rival).id, rule=ACCEPT))
    for model, other in ((challenger, rival), (rival, challenger)):
        battle.note(battle.models[model], OPPONENT, other)
        battle.give(battle.models[model], DUELLING, rule=RULE)
    if not _step_up(battle, challenger, rival):
        _step_up(battle, rival, challenger)


def _step_up(battle: HeresyBattle, model: int, opponent: int) -> bool:
    """Swap a model with a friend on a like base that touches its opponent. Returns whether the two now touch."""
    unit = battle.unit_of(model)
    touching = battle.ground.contact.touching(battle.field, unit.models, [opponent])
    if model in touching:
        return True
    base = battle.profiles[model].footprint
    for friend in touching:
        other = battle.profiles[friend].footprint
        if (other.shape, other.length, other.width) == (base.shape, base.length, base.width):
            path = battle.field.position(model), battle.field.position(friend)
            battle.move(unit, (Step(model, path), Step(friend, path[::-1])), rule=RULE, allowance=path_length(path))
            return True
    return False
