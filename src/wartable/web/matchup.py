"""A matchup as one page, which needs nothing else."""

from wartable.odds.matchup import Matchup
from wartable.odds.question import Question
from wartable.web.templating import templates


def matchup_page(matchup: Matchup, question: Question) -> str:
    """The page's HTML."""
    return templates.get_template("matchup.html").render(matchup=matchup, question=question)
