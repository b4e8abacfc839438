"""`wartable play`: the tabletop, in a browser."""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from wartable.cli.lineup import compile_geometry
from wartable.cli.output import safe, stdout

if TYPE_CHECKING:
    from wartable.web.server.site import Site

PORT = 8030


def play(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = PORT,
    host: Annotated[str, typer.Option(metavar="H", help="0.0.0.0 lets in others on your network.")] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address at which a tunnel or a proxy serves this.")
    ] = None,
) -> None:
    """Play in the browser: against a bot, at one screen, or with a friend over the network."""
    import webbrowser

    from wartable.cli.stored import opened_database
    from wartable.files import home_folder
    from wartable.web.server.app import create_app
    from wartable.web.server.serving import favour_quick_answers, listen, server_for, site_for
    from wartable.web.server.site import origin_of

    public_origin, home = None if public_url is None else origin_of(public_url), home_folder()
    with listen(host, port) as listener, opened_database() as database:
        site = site_for(home, database, host, listener.getsockname()[1], public_origin)
        compile_geometry()
        server = server_for(create_app(site, database))
        favour_quick_answers()
        _announce(site)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[site.local_url(site.owner_path)], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _announce(site: "Site") -> None:
    lines = [f"wartable is at {site.local_url(site.owner_path)}"]
    if site.reachable:
        lines += [
            "That link is the owner's: keep it to yourself, and give each friend the link to their seat.",
            f"Those begin with {site.url('/')}",
        ]
    lines.append(f"Games are saved in {site.home} after every move. Ctrl+C stops the server.")
    stdout.print(safe("\n".join(lines)), soft_wrap=True)
