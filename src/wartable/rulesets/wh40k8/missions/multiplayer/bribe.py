"""Bribe: the Stratagem by which Command Points change hands."""

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Gained
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.precedence import army_name
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, PHASES

BRIBE = Stratagem("Bribe", 1)
IN_MID_TURN = "Bribe in Mid-turn"


class Bribes(MissionStratagem):
    """A player may give another any of their Command Points. Nothing binds the other to what was promised."""

    stratagem = BRIBE
    side = None
    gist = "Between phases, give a rival as many Command Points as you like. No promise that it buys is binding."

    def title(self, battle: Battle40k) -> str:  # noqa: ARG002
        """Its price is the player's to name."""
        return f"{BRIBE.name} ({BRIBE.cost}+ CP)"

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """It is offered to everyone between phases. Standing orders keep those within a turn apart."""
        rule = IN_MID_TURN if phase in PHASES[:-1] else BRIBE.name
        for player in battle.state.order:
            while army(battle, player) and (yield from bribe(battle, player, rule)):
                pass


def bribe(battle: Battle40k, player: int, rule: str = BRIBE.name) -> Procedure[bool]:
    """Whether a player bribes another. Only a Battle-forged army that is still in the battle has a use for it."""
    if not stratagems.may_use(battle, player, BRIBE):
        return False
    purses = battle.state.players
    takers = [
        each for each in sorted(battle.opponents(player)) if COMMAND_POINTS.on(purses[each]) and army(battle, each)
    ]
    choices: list[tuple[Option, int | None]] = [(Option("Keep the Command Points", Intent.PASS), None)]
    choices += [(Option(f"Bribe {army_name(battle, each)}"), each) for each in takers]
    prompt = "Give Command Points to another player, for a truce or a favour?"
    if (taker := (yield from choose(choices, player=player, rule=rule, prompt=prompt))) is None:
        return False
    sums = [(Option(f"{points} CP"), points) for points in range(1, stratagems.command_points(battle, player) + 1)]
    prompt = f"How many does {army_name(battle, taker)} get?"
    points = yield from choose(sums, player=player, rule="Size of a Bribe", prompt=prompt)
    stratagems.use(battle, player, BRIBE._replace(cost=points))
    battle.tally(purses[taker], COMMAND_POINTS, points)
    battle.tell(Gained(taker, points, stratagems.command_points(battle, taker), "CP", rule=BRIBE.name))
    return True
