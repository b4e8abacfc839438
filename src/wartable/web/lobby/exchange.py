"""What every route of the lobby takes from a request, and answers with."""

from http import HTTPStatus
from typing import Annotated, Any, TypeAlias
from urllib.parse import quote

import msgspec
from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from wartable.armies import cards
from wartable.web.lobby.fields import Fields
from wartable.web.server.pages import render

_MOST_FIELDS = 5000


class Visit:
    """One request for a page."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.asked = Fields(request.query_params.multi_items())
        """The fields in its address."""

    def page(self, template: str, **context: Any) -> Response:
        """A page of the lobby, or of another folder if the template names one."""
        return self._render(template, HTTPStatus.OK, {"problem": ""} | context)

    def refusal(self, template: str, problem: Exception, **context: Any) -> Response:
        """The page that a form came from, saying why nothing was done."""
        return self._render(template, HTTPStatus.BAD_REQUEST, {"problem": str(problem)} | context)

    def _render(self, template: str, status: HTTPStatus, context: dict[str, Any]) -> Response:
        shared = {"cards": cards, "plain": msgspec.to_builtins, "asked": self.asked}
        path = template if "/" in template else f"lobby/{template}"
        return render(self._request, f"{path}.html", status=status, **shared, **context)


async def _posted(request: Request) -> Fields:
    return Fields((await request.form(max_fields=_MOST_FIELDS)).multi_items())


Visiting: TypeAlias = Annotated[Visit, Depends()]
Posted: TypeAlias = Annotated[Fields, Depends(_posted)]


def see(path: str, fragment: str = "") -> Response:
    """Send the browser on to a page, so that a reload does not post a form again."""
    return RedirectResponse(quote(path) + (fragment and f"#{fragment}"), HTTPStatus.SEE_OTHER)
