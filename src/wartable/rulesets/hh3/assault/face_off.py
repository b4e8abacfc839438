"""The Face-Off step of a Challenge, in which each duellist chooses a Gambit."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from wartable.engine.decisions import Forecast, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.rulesets.hh3.assault.duel_prospects import DuelProspects
from wartable.rulesets.hh3.assault.duellists import Duellist
from wartable.rulesets.hh3.assault.gambits import NO_GAMBIT, Gambit, gambits_of
from wartable.rulesets.hh3.battle import Battle3e

RULE = "Face-Off"


def face_off(battle: Battle3e, first: Duellist, second: Duellist, *, is_assured: bool) -> Procedure[None]:
    """Each chooses in turn, and they must differ. `is_assured` if the first already has this round's Advantage."""
    ours, theirs = DuelProspects(battle, first, second), DuelProspects(battle, second, first)
    advantages = (1.0, 0.0) if is_assured else (None, None)
    replies = [gambit for gambit in gambits_of(battle, second.model) if not gambit.bans]

    @cache
    def feared() -> list[Gambit]:
        return sorted(replies, key=lambda reply: -theirs.of_gambits(reply, NO_GAMBIT, advantages[1]).gain)

    def opening(gambit: Gambit, banned: Gambit | None = None) -> Forecast:
        denied = gambit, banned or (feared()[0] if gambit.bans else gambit)
        return ours.of_gambits(gambit, next(each for each in feared() if each not in denied), advantages[0])

    chosen = yield from _choose(battle, first, gambits_of(battle, first.model), opening)
    banned = (yield from _ban(battle, first, chosen, replies, partial(opening, chosen))) if chosen.bans else None
    left = [gambit for gambit in replies if gambit not in (chosen, banned)]
    reply = yield from _choose(battle, second, left, lambda each: theirs.of_gambits(each, chosen, advantages[1]))
    for duellist, gambit in ((first, chosen), (second, reply)):
        works = gambit.attempt is None or (yield from gambit.attempt(battle, duellist.model))
        duellist.gambit = gambit if works else NO_GAMBIT
        duellist.stakes += duellist.gambit.stakes


def _choose(
    battle: Battle3e, duellist: Duellist, gambits: Sequence[Gambit], forecast: Callable[[Gambit], Forecast]
) -> Procedure[Gambit]:
    unit, name = duellist.unit, battle.model_cards[duellist.model].name
    choices = [
        (Option(f"{each.name}: {each.summary}", model=duellist.model, forecast=partial(forecast, each)), each)
        for each in (*gambits, NO_GAMBIT)
    ]
    prompt = f"Choose a Gambit for {name}"
    gambit = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
    battle.tell(Noted(f"chooses {'no Gambit' if gambit is NO_GAMBIT else gambit.name} for {name}", unit.id, rule=RULE))
    return gambit


def _ban(
    battle: Battle3e,
    duellist: Duellist,
    by: Gambit,
    gambits: Sequence[Gambit],
    forecast: Callable[[Gambit], Forecast],
) -> Procedure[Gambit]:
    unit, prompt = duellist.unit, "Name a Gambit that the enemy may not choose"
    choices = [(Option(each.name, forecast=partial(forecast, each)), each) for each in gambits]
    banned = yield from choose(choices, player=unit.player, rule=by.name, prompt=prompt, unit=unit.id)
    battle.tell(Noted(f"denies the enemy {banned.name}", unit.id, rule=by.name))
    return banned
