"""Heroic Intervention: once all charges are made, the other side's Characters may step in."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.piling_in import ClosingMove
from wartable.rulesets.wh40k8.fight.prospects import exchange, harm_done, harm_now
from wartable.rulesets.wh40k8.fight.terms import INTERVENTION_RANGE, MeleeAct, MeleeQuantity
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.movement.limits import Gait
from wartable.rulesets.wh40k8.precedence import is_multiplayer, settle_order
from wartable.rulesets.wh40k8.terms import INTERVENED, Fact
from wartable.table.measure import within

RULE = "Heroic Intervention"
_WAS_OFFERED = Note("was offered a Heroic Intervention", Lasts.PHASE)


@activation("wh40k8: heroic interventions")
def heroic_interventions(battle: Battle40k) -> Procedure[None]:
    """One more unit has its chance to intervene, if any is eligible."""
    moves = (_intervention(battle, unit) for unit in battle.enemies_of(battle.state.active))
    if is_multiplayer(battle):
        able = list(filter(None, moves))
        order = yield from settle_order(battle, (each.unit.player for each in able), "make Heroic Interventions")
        moves = (each for each in able if each.unit.player == order[0])
    if move := next(filter(None, moves), None):
        battle.note(move.unit, _WAS_OFFERED)
        battle.schedule(heroic_interventions())
        if (yield from _steps_in(move)) and (yield from move.make()):
            battle.note(move.unit, INTERVENED)


def _intervention(battle: Battle40k, unit: Unit) -> ClosingMove | None:
    if _WAS_OFFERED.on(unit) or not (battle.has(unit, Keyword.CHARACTER) or battle.allows(unit, MeleeAct.INTERVENE)):
        return None
    inches = max(battle.value(model, MeleeQuantity.INTERVENTION, INTERVENTION_RANGE) for model in battle.kinds(unit))
    theirs = (
        each for each in battle.enemies_of(unit.player) if not battle.are_enemies(battle.state.active, each.player)
    )
    nearest = min(theirs, key=partial(battle.distance, unit), default=None)
    if nearest is None or not within(battle.distance(unit, nearest), inches):
        return None
    move = ClosingMove(battle, unit, RULE, Gait.INTERVENTION, float(inches), [nearest])
    return move if move.nearest else None


def _steps_in(move: ClosingMove) -> Procedure[bool]:
    battle, unit, enemy = move.battle, move.unit, move.quarry[0]
    label, forecast = f"Intervene against {battle.name(enemy)}", partial(_forecast, move)
    choices = [
        (Option("Stay where it is", Intent.PASS), False),
        (Option(label, Intent.SUPPORT, unit.id, inches=move.inches, forecast=forecast), True),
    ]
    prompt = f"{battle.name(unit)} may make a Heroic Intervention"
    return (yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id))


def _forecast(move: ClosingMove) -> Forecast:
    """The enemy strikes first, unless it charged other units and so cannot strike this one."""
    battle, unit, enemy = move.battle, move.unit, move.quarry[0]
    if not move.best:
        return Forecast()
    ours = harm_done(battle, unit, enemy, Fact.INTERVENED)
    if enemy in battle.engaged_with(unit):
        return Forecast(ours - harm_done(battle, unit, enemy))
    suffered, inflicted = exchange(battle, enemy, unit, harm_now(battle, enemy, unit), ours)
    return Forecast(inflicted, suffered)
