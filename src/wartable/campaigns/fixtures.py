"""A battle that is due, as the question of how it ended."""

from wartable.campaigns.answers import Result
from wartable.campaigns.charter import Charter
from wartable.campaigns.names import check_names
from wartable.campaigns.questions import Option, Question
from wartable.engine.campaigning import Character, Debrief
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError, unknown
from wartable.typography import folded

MOST_VP = 999
MOST_FALLEN = 20


class Fixture(Question[Result], frozen=True, kw_only=True):
    """Fight a battle."""

    answered_with = Result

    mission: str
    teams: tuple[tuple[int, ...], tuple[int, ...]]
    """The commanders on each side of the table."""
    about: str = ""
    """What follows their names in its title, such as ', for Iron Gate'."""
    rules: tuple[CampaignRule, ...] = ()
    battlezone: str | None = None
    attacker: int = 0
    """The team that is the Attacker, if a rule says so. Of a mission's starter armies, the first is the Attacker's."""
    notes: tuple[str, ...] = ()
    """What else its briefing says, such as what is at stake."""
    needs_vp: bool = False
    """Whether a result must give the Victory Points."""
    has_casualties: bool = False
    """Whether a result names the characters who fell."""
    marked: tuple[tuple[Character, ...], ...] = ()
    """For each seat, the characters who bring an injury or a grudge, and keep it if they are left out of the army."""
    barred: tuple[tuple[Character, ...], ...] = ()
    """For each seat, the characters who cannot be in the army."""
    feats: tuple[Option, ...] = ()
    """The achievements that a result can claim."""

    @property
    def seats(self) -> tuple[int, ...]:
        """The commanders, in the order of the battle's armies."""
        return self.teams[0] + self.teams[1]

    def check(self, answer: Result, charter: Charter) -> None:
        """The winner agrees with the Victory Points, and each debrief is of an army that could have fought."""
        if answer.winner not in (0, 1, None):
            raise BadInputError(f"The winner is {' or '.join(map(charter.names_of, self.teams))}, or it is a draw.")
        if answer.vp is not None:
            self._check_vp(answer, answer.vp, charter)
        elif self.needs_vp:
            raise BadInputError("Give both sides' Victory Points: they count in this campaign.")
        if len(answer.debriefs) not in (0, len(self.seats)):
            raise BadInputError(f"The battle has {len(self.seats)} armies, and {len(answer.debriefs)} are reported.")
        for seat, debrief in enumerate(answer.debriefs):
            self._check_debrief(seat, debrief, charter.name_of(self.seats[seat]))

    def _check_vp(self, answer: Result, vp: tuple[int, int], charter: Charter) -> None:
        if not all(0 <= each <= MOST_VP for each in vp):
            raise BadInputError(f"Victory Points are from 0 to {MOST_VP}, not {vp[0]} and {vp[1]}.")
        if not answer.outright and answer.winner != ahead(vp):
            claim = "be a draw" if answer.winner is None else f"go to {charter.names_of(self.teams[answer.winner])}"
            scores = " and ".join(f"{charter.names_of(team)} {n}" for team, n in zip(self.teams, vp, strict=True))
            raise BadInputError(
                f"The battle cannot {claim} with Victory Points of {scores}. Check them, or say that it was decided "
                "outright, by a concession or by the mission's own conditions."
            )

    def _check_debrief(self, seat: int, debrief: Debrief, commander: str) -> None:
        feats = [feat.id for feat in self.feats]
        for feat in set(debrief.feats) - set(feats):
            raise unknown("achievement", feat, feats) if feats else BadInputError("No achievement counts here.")
        if not self.has_casualties:
            if debrief.fallen or debrief.absent:
                raise BadInputError("The fate of characters is not followed in this battle. Name none.")
            return
        check_names((each.name for each in debrief.fallen), f"fallen character of {commander}")
        if len(debrief.fallen) > MOST_FALLEN:
            raise BadInputError(f"An army can lose {MOST_FALLEN} characters at most, not {len(debrief.fallen)}.")
        if len(warlords := [each.name for each in debrief.fallen if not each.is_unique]) > 1:
            raise BadInputError(f"{commander} has one Warlord, so {' or '.join(warlords)} must be Unique.")
        marked = {folded(each.name): each.name for each in self.marked[seat]}
        for name in debrief.absent:
            if folded(name) not in marked:
                raise BadInputError(f"{commander} has no character '{name}' who brings anything to this battle.")
        away = {folded(name) for name in (*debrief.absent, *(each.name for each in self.barred[seat]))}
        for each in debrief.fallen:
            if folded(each.name) in away:
                raise BadInputError(f"{each.name} cannot have fallen: {commander}'s army was without them.")

    def retold(self, answer: Result, charter: Charter) -> str:
        """Who beat whom, and by what score."""
        first = answer.winner or 0
        score = f" {answer.vp[first]}-{answer.vp[1 - first]}" if answer.vp else ""
        one, other = (charter.names_of(self.teams[side]) for side in (first, 1 - first))
        verb = "drew with" if answer.winner is None else "beat"
        return f"{one} {verb} {other}{score}{', outright' * answer.outright}"


def ahead(scores: tuple[int, int]) -> int | None:
    """Which of two scores is higher, if either is."""
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])
