"""`wartable replay`: retells, draws or audits a record. Each part imports what it needs, so that it starts at once."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from wartable.cli.output import JsonOption, print_json, safe, stderr, stdout
from wartable.errors import BadInputError
from wartable.files import write_bytes

if TYPE_CHECKING:
    from wartable.engine.record import DamagedRecordError, History

UNSOUND = 1


class _PlacedFinding(msgspec.Struct, frozen=True):
    event: int
    round: int
    phase: str
    rule: str
    reason: str


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A record, as `wartable battle --record` writes.", readable=False)
    ],
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="OUT", help="Write a page that replays it in a browser.", readable=False),
    ] = None,
    audit: Annotated[bool, typer.Option("--audit", help="Check its events against the rules.")] = False,
    positions: Annotated[
        bool, typer.Option("--positions", help="Print where the models stand after each phase, as JSON Lines.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Retell a recorded battle, draw it as a page, or audit it."""
    record, damage = _read(file)
    if html:
        _write_page(record, file, html)
    findings = _audit(record) if audit else None

    if as_json:
        cut_short = {"damage": str(damage)} | ({"sound": False} if audit else {}) if damage else {}
        print_json(_document(record, html, findings, positions=positions) | cut_short)
    elif positions or html or audit:
        console = stderr if positions else stdout
        if positions:
            _print_positions(record)
        if html:
            console.print(safe(f"Wrote {html}. Open it in a browser."), soft_wrap=True)
        if findings or (audit and not damage):
            console.print(safe(_verdict(file, findings or [])), soft_wrap=True)
    else:
        _print_report(record)
    if damage:
        raise BadInputError(f"{damage} Only the {len(record.events):,} events before that were read.")
    if findings:
        raise typer.Exit(UNSOUND)


def _read(file: Path) -> tuple["History", "DamagedRecordError | None"]:
    """A record as far as it is sound, and what is wrong with the rest."""
    from wartable.engine.record import DamagedRecordError, read_record
    from wartable.engine.references import check_references

    sound: History | None = None
    damage = None
    while True:  # what is left of a cut-off record may itself be damaged
        try:
            sound = sound or read_record(file)
            check_references(sound.setup, sound.events, str(file))
        except DamagedRecordError as error:
            if error.sound is None:
                raise
            sound, damage = error.sound, error
        else:
            return sound, damage


def _print_report(record: "History") -> None:
    from wartable.cli.report import print_report

    print_report(record.setup, record.events)


def _print_positions(record: "History") -> None:
    from wartable.engine.positions import frames

    for frame in frames(record.setup, record.events):
        print(msgspec.json.encode(frame).decode())


def _write_page(record: "History", file: Path, out: Path) -> None:
    from wartable.web.replay import replay_page

    if out.resolve() == file.resolve():
        raise BadInputError(f"{out}: the page would replace the record. Give --html another name.")
    write_bytes(out, replay_page(record.setup, record.events).encode())


def _audit(record: "History") -> list[_PlacedFinding]:
    from wartable.engine.retelling import Retelling, muster_of
    from wartable.rulesets.audit import audit_record

    told, placed, followed = Retelling(record.setup, muster_of(record.events)), [], 0
    for event, rule, reason in sorted(audit_record(record), key=lambda finding: finding.event):
        for each in record.events[followed : event + 1]:
            told.follow(each)
        followed = event + 1
        placed.append(_PlacedFinding(event, told.round, told.phase, rule, reason))
    return placed


def _verdict(file: Path, findings: list[_PlacedFinding]) -> str:
    if not findings:
        return f"{file}: the record is sound."
    lines = [
        f"Round {each.round}, {each.phase or 'muster'}, event {each.event}: {each.reason} [{each.rule}]"
        for each in findings
    ]
    return "\n".join([*lines, f"{file}: the record fails its audit. Findings: {len(findings)}."])


def _document(
    record: "History", html: Path | None, findings: list[_PlacedFinding] | None, *, positions: bool
) -> dict[str, object]:
    """The battle in brief, with what each flag asked for, or with none the report."""
    from wartable.engine.narration.narrator import narrate
    from wartable.engine.narration.summary import summarise
    from wartable.engine.positions import frames
    from wartable.engine.retelling import muster_of

    setup, events = record.setup, record.events
    document: dict[str, object] = {
        "ruleset": setup.ruleset,
        "mission": setup.mission,
        **({"battlezone": setup.battlezone} if setup.battlezone else {}),
        "seed": setup.seed,
        "unapplied": muster_of(events).unapplied,
        **msgspec.structs.asdict(summarise(setup, events)),
    }
    if html:
        document["html"] = str(html)
    if findings is not None:
        document |= {"sound": not findings, "findings": findings}
    if positions:
        document["positions"] = list(frames(setup, events))
    if not (html or positions) and findings is None:
        document["report"] = [
            {"kind": line.kind, "text": line.text, "player": line.player, "events": line.events}
            for line in narrate(setup, events)
        ]
    return document
