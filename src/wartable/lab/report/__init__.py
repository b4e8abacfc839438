"""The report on a batch: `page.report_page` gives it as one HTML file, and `spreadsheets` gives its rows as CSV."""
