"""The rolls that settle who takes the first turn, under the rules that improve or forbid them."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted, Rolled
from wartable.engine.rolling import roll_off, throw
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.terms import FirstTurn

SEIZE_ON = 6
SEIZE = "Seize the Initiative"
_ROLL_OFF = "roll-off", "Roll off"
_TO_SEIZE = "seize", SEIZE


def roll_off_to_go_first(battle: HeresyBattle, prize: str) -> Procedure[int]:
    """The winner of a roll-off. A player who may re-roll sees every die first."""

    def contest(players: list[int]) -> Procedure[list[int]]:
        scores = {}
        for player in players:
            scores[player] = yield from _roll(battle, player, *_ROLL_OFF)
        for player in players:
            if (yield from _rerolls(battle, player, is_losing=scores[player] < max(scores.values()))):
                scores[player] = yield from _roll(battle, player, *_ROLL_OFF)
        return list(scores.values())

    return roll_off(battle, prize, contest)


def may_seize(battle: HeresyBattle, player: int) -> bool:
    """Whether a player may roll to Seize the Initiative. If not, they are told why."""
    for unit in battle.units:
        if unit.player == player and (rule := battle.forbids(unit, FirstTurn.SEIZE)):
            battle.tell(NotApplied(f"{rule} forbids it", unit.id, rule=SEIZE))
            return False
    return True


def seizes(battle: HeresyBattle, player: int) -> Procedure[bool]:
    """Roll to Seize the Initiative."""
    score = yield from _roll(battle, player, *_TO_SEIZE)
    if score < SEIZE_ON and (yield from _rerolls(battle, player, FirstTurn.REROLL_TO_SEIZE, is_losing=True)):
        score = yield from _roll(battle, player, *_TO_SEIZE)
    return score >= SEIZE_ON


def _roll(battle: HeresyBattle, player: int, purpose: str, rule: str) -> Procedure[int]:
    swift = _allowed_by(battle, player, FirstTurn.ROLL_ANOTHER_DIE)
    faces = tuple((yield from throw(battle, player, purpose, 2 if swift else 1)))
    battle.tell(Rolled(purpose, player, faces, total=max(faces), because=(swift,) * bool(swift), rule=rule))
    return max(faces)


def _rerolls(battle: HeresyBattle, player: int, *also: FirstTurn, is_losing: bool) -> Procedure[bool]:
    if not (rule := _allowed_by(battle, player, FirstTurn.REROLL, *also)):
        return False
    choices = [(Option("Re-roll"), True), (Option("Keep the roll"), False)][:: 1 if is_losing else -1]
    again = yield from choose(choices, player=player, rule=rule, prompt="Re-roll?", routine=True)
    if again:
        battle.tell(Noted("re-rolls", player=player, rule=rule))
    return again


def _allowed_by(battle: HeresyBattle, player: int, *acts: FirstTurn) -> str:
    rules = (battle.allows(unit, act) for act in acts for unit in battle.units if unit.player == player)
    return next(filter(None, rules), "")
