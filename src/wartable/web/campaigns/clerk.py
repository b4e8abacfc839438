"""Follows the games in which campaigns' battles are played, and enters their results. Every call blocks."""

from contextlib import suppress
from typing import NamedTuple

from wartable.campaigns.answers import Result, Venue
from wartable.campaigns.fighting import is_battle_of, settle
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.journal import Campaign
from wartable.campaigns.position import Position
from wartable.engine.setup import Setup
from wartable.errors import BadInputError, WartableError
from wartable.rulesets.registry import resume_game
from wartable.store.campaigns import CampaignStore
from wartable.store.database import StoreError
from wartable.store.games import GameStore, NoSuchGameError

_OUTDATED = "A correction has changed this battle since its game began, so that game does not count."


class Engagement(NamedTuple):
    """The game that has been begun for a battle that is due."""

    game: str
    fault: str = ""
    """Why its result will not be entered."""


class Clerk:
    """The journal says which games have been entered, so none is entered twice, even if its entry is struck out."""

    def __init__(self, campaigns: CampaignStore, games: GameStore) -> None:
        self.campaigns, self._games = campaigns, games

    def caught_up(self, key: str) -> Campaign:
        """A campaign with the result of every game that has ended, whatever the server was doing at the time."""
        for fixture, (game, fault) in self.engagements(key, self.campaigns.load(key)).items():
            if not fault and self._games.listing(game).progress.outcome:
                self._enter(key, fixture, game)
        return self.campaigns.load(key)

    def game_ended(self, game: str) -> None:
        """Enter a game's result, if it is of a campaign. Should that fail, the campaign's page says why."""
        with suppress(WartableError):
            if tied := self.campaigns.fixture_of(game):
                self.caught_up(tied[0])

    def engagements(self, key: str, campaign: Campaign) -> dict[str, Engagement]:
        """By the keys of their fixtures."""
        entered = _games_entered(campaign)
        games = {fixture: game for fixture, game in self.campaigns.games(key).items() if game not in entered}
        due = Position(campaign).due if games else []
        return {each.key: self._engagement(games[each.key], each) for each in due if each.key in games}

    def setups(self, key: str, campaign: Campaign) -> dict[str, Setup]:
        """Of the games that are under way and will count, by the keys of their fixtures."""
        begun = self.engagements(key, campaign).items()
        return {fixture: self._games.setup(game) for fixture, (game, fault) in begun if not fault}

    def public_path(self, key: str) -> str:
        """The link to a campaign that shows no secret."""
        return self.campaigns.links(key)[-1].path

    def way_back(self, game: str) -> str:
        """The public link to a game's campaign, if it has one."""
        with suppress(StoreError):
            if tied := self.campaigns.fixture_of(game):
                return self.public_path(tied[0])
        return ""

    def has_game(self, game: str) -> bool:
        """Whether a game is still stored, and sound."""
        with suppress(NoSuchGameError, StoreError):
            return bool(self._games.listing(game))
        return False

    def _engagement(self, game: str, fixture: Fixture) -> Engagement:
        try:
            return Engagement(game, "" if is_battle_of(self._games.setup(game), fixture) else _OUTDATED)
        except (NoSuchGameError, StoreError) as error:
            return Engagement(game, str(error))

    def _enter(self, key: str, fixture: str, game: str) -> None:
        saved = self._games.load(game)
        battle = resume_game(saved.record).battle
        venue = Venue.BOTS if all(each.bot for each in saved.arrangements.players) else Venue.PAGE

        def entered(campaign: Campaign) -> Campaign:
            is_done = game in _games_entered(campaign)
            return campaign if is_done else settle(campaign, fixture, battle, venue, game=game)

        with suppress(BadInputError):  # someone has typed a result in meanwhile
            self.campaigns.change(key, entered)


def _games_entered(campaign: Campaign) -> set[str]:
    return {entry.answer.game for entry in campaign.journal if isinstance(entry.answer, Result)}
