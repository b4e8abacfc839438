"""Pages and downloads, and the policy that lets them load nothing from any other host."""

import hashlib
import re
from base64 import b64encode

from markupsafe import Markup
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from wartable.engine.record import Record
from wartable.web.replay import replay_page
from wartable.web.templating import templates

STATIC = "/static"
_IMPORT_MAP = f'{{"imports":{{"wartable/":"{STATIC}/"}}}}'
_IMPORT_MAP_HASH = b64encode(hashlib.sha256(_IMPORT_MAP.encode()).digest()).decode()
_ALWAYS = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
POLICY = (
    f"{_ALWAYS}; script-src 'self' 'sha256-{_IMPORT_MAP_HASH}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'"
)
_REPLAY_POLICY = f"{_ALWAYS}; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"

templates.globals["import_map"] = Markup(f'<script type="importmap">{_IMPORT_MAP}</script>')


def render(request: HTTPConnection, template: str, status: int = 200, **context: object) -> HTMLResponse:
    """A page. Every template is given `request`, `site` and `is_owner`."""
    site = request.app.state.site
    shared = {"request": request, "site": site, "is_owner": site.is_owner(request)}
    return HTMLResponse(templates.get_template(template).render(shared | context), status)


def replay_response(record: Record) -> HTMLResponse:
    """A record's replay."""
    return replay_html(replay_page(record.setup, record.events))


def replay_html(page: str) -> HTMLResponse:
    """The replay page, which carries its own scripts."""
    return HTMLResponse(page, headers={"Content-Security-Policy": _REPLAY_POLICY})


def download(content: bytes, filename: str) -> Response:
    """A file to be saved. Only what is safe in a header and on any disk is kept of its name."""
    name = re.sub(r"[^A-Za-z0-9._]+", "-", filename).strip("-.") or "download"
    disposition = f'attachment; filename="{name}"'
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": disposition})
