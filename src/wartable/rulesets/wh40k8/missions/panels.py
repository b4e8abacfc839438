"""What is shown beside the table: each army's counters, and its hand."""

from collections.abc import Iterator

from wartable.engine.campaign_notices import notice_boards
from wartable.engine.narration.names import told_apart
from wartable.engine.picture import Panel
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.campaign.rules import notices
from wartable.rulesets.wh40k8.missions.cards import priority
from wartable.rulesets.wh40k8.missions.cards.achieving import is_shared, priorities_in
from wartable.rulesets.wh40k8.missions.cards.hand import Hand, Order
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.set_up_markers import concealed, name_of
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.warlord import warlord_of
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, FREE_REROLLS, IN_RESERVE

_FACE_DOWN = "Secret", "Shown when it is achieved."


def panels(battle: Battle40k, player: int | None) -> list[Panel]:
    """As a player may see them; with None, a spectator."""
    armies = list(enumerate(told_apart(army.name for army in battle.setup.armies)))
    counters = [Panel(army, tuple(_counters(battle, number)), number) for number, army in armies]
    hands = [Panel(army, _cards(Hand(battle, number), player), number, cards=True) for number, army in armies]
    ploys = [Panel(f"{army}: Stratagems", _stratagems(battle, at), at, cards=True) for at, army in armies]
    hidden = tuple((name_of(marker), battle.name(unit)) for marker, unit in sorted(concealed(battle, player).items()))
    others = Panel("Under your markers", hidden, player), *ploys, *notice_boards(notices(battle))
    return [*counters, *(hands if any(hand.rows for hand in hands) else ()), *(each for each in others if each.rows)]


def _stratagems(battle: Battle40k, player: int) -> tuple[tuple[str, str], ...]:
    """Those of the mission that a player may use, if their army is Battle-forged."""
    if not COMMAND_POINTS.on(battle.state.players[player]):
        return ()
    parts = mission_of(battle).parts(MissionStratagem)
    return tuple((each.title(battle), each.gist) for each in parts if each.is_for(battle, player))


def _counters(battle: Battle40k, player: int) -> Iterator[tuple[str, str]]:
    for side in (Side.ATTACKER, Side.DEFENDER, Side.UNDERDOG):
        if side.taken_by(battle) == player:
            yield "Role", side.value
    for note in (COMMAND_POINTS, FREE_REROLLS):
        if (count := note.of(battle.state.players[player])) is not None:
            yield note.name, str(count)
    if waiting := sum(IN_RESERVE.on(unit) for unit in battle.units if unit.player == player and unit.models):
        yield "Units in reserve", str(waiting)
    if (warlord := warlord_of(battle, player)) is not None:
        yield "Warlord", "Slain" if battle.models[warlord].slain else battle.profiles[warlord].name
    if suit := priority.nominated(battle, player):
        yield "Priority", suit.value
    for rule in mission_of(battle).rules:
        yield from rule.counters(battle, player)


def _cards(hand: Hand, viewer: int | None) -> tuple[tuple[str, str], ...]:
    if hand.is_secret and viewer != hand.player:
        return (_FACE_DOWN,) * len(hand)
    return tuple((order.name, _text(order)) for order in hand.orders)


def _text(order: Order) -> str:
    shared = " Either player can score it." * is_shared(order)
    return order.text + shared + " Priority: 1 VP more, or 1 lost if discarded." * priorities_in(order)
