"""All that is public of a campaign, for a club's own spreadsheet."""

from wartable import spreadsheets
from wartable.campaigns.displays import Sheet
from wartable.campaigns.journal import Campaign
from wartable.campaigns.reports import report


def as_csv(campaign: Campaign) -> bytes:
    """Its tables and then its history, one under another, each with its title."""
    public = report(campaign, None)
    rows: list[tuple[spreadsheets.Cell, ...]] = [(public.name, public.kind_name, public.verdict or public.stage)]
    for sheet in (*public.sheets, Sheet("History", ("Stage", "What happened"), public.history)):
        rows += [(), (sheet.title,), sheet.columns, *sheet.rows, *[(sheet.note,)] * bool(sheet.note)]
    return spreadsheets.as_csv(rows)
