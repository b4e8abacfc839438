"""`wartable campaign`. Its commands import the campaigns only when they are run, so that `--help` is quick."""

from collections.abc import Callable

import typer

from wartable.cli.campaign import answering, battles, keeping, reading, starting

app = typer.Typer(
    help="Run a campaign, in wartable or at a club's real tables. You are its organiser, unless you give --as.",
    epilog='Example: wartable campaign new onslaught "Club nights" --side Ann,Bob --side Cy,Di',
    no_args_is_help=True,
)
corrections = typer.Typer(
    help="Replace a wrong entry whole, and work out again all that follows. `show --entries` gives its number.",
    epilog="Example: wartable campaign correct result club 12 --vp 5-7",
    no_args_is_help=True,
)
_ANSWERS: dict[str, tuple[Callable[..., None], str]] = {
    "choose": (answering.choose, 'club 1 "forced march" zeal --as 5be0c1d2'),
    "roll": (answering.roll, "club 11 4"),
    "pair": (answering.pair, "club 5 Ann Cy Bob Di --substitute Bob=Eve"),
    "result": (battles.result, 'club 12 --vp 7-3 --warlord "Cy=Legion Praetor"'),
}
_COMMANDS: dict[str, tuple[Callable[..., None], str]] = {
    "kinds": (starting.kinds, "--json"),
    "file": (starting.write_file, "map our-map.toml"),
    "new": (starting.new, 'cthonia "Club nights" --side Ann,Bob --side Cy,Di --bot Di --own-dice Ann'),
    "run": (starting.run, "onslaught --seed 1 --points 1000"),
    "list": (reading.list_campaigns, "--json"),
    "show": (reading.show, "club --as 5be0c1d2"),
    "links": (reading.links, "club --url http://192.168.1.20:8030"),
    "brief": (reading.brief, "club 12"),
    **_ANSWERS,
    "fight": (battles.fight, "club 12 --army Ann=mine.rosz --record battle.record"),
    "strike": (answering.strike, "club 12"),
    "commander": (keeping.commander, "club Ann --army mine.rosz --own-dice"),
    "export": (keeping.export, "club club.json"),
    "import": (keeping.import_campaign, "club.json"),
    "delete": (keeping.delete, "3f9a1c"),
}

for name, (command, example) in _COMMANDS.items():
    app.command(name, epilog=f"Example: wartable campaign {name} {example}")(command)
for name, (command, example) in _ANSWERS.items():
    corrections.command(name, epilog=f"Example: wartable campaign correct {name} {example}")(command)
app.add_typer(corrections, name="correct")
