"""The forecast and the audit, for a command or a child process."""

from pathlib import Path

from nuhara.analysis.planning.audit_report import AuditReport, audit_report
from nuhara.analysis.planning.budget_forecast import Forecast
from nuhara.analysis.tables import Table
from nuhara.analysis.timing.findings import Section
from nuhara.app.features.planning.project_forecast import forecast_project
from nuhara.app.report_files import write_page
from nuhara.corpus.audit.records import load_audits
from nuhara.corpus.audit.sampling import share_changed
from nuhara.corpus.formats.spreadsheet.writer import write_sheet
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.index import Index
from nuhara.corpus.store.store import Store
from nuhara.progress import Progress, silent
from nuhara.study.design.locations import locate, name_of


def forecast_and_audit(
    store: Store, author: str, progress: Progress
) -> tuple[Forecast, AuditReport]:
    index = current_index(store, progress)
    return forecast_project(store, author, progress, index=index), report_audits(store, index)


def report_audits(store: Store, index: Index) -> AuditReport:
    audits = load_audits(store)
    changed = share_changed(store, audits[-1].draw, index) if audits else None
    return audit_report(audits, store.scheme, changed)


def save_page(path: Path, location: str, heading: str, section: Section) -> Path:
    write_page(path, f"{heading}: {name_of(locate(location))}", (), {heading: section}, silent)
    return path


def save_table(path: Path, table: Table) -> None:
    write_sheet(path, table.headings, table.rows)


def save_as_named(path: Path, location: str, heading: str, section: Section, table: Table) -> None:
    """The section as a web page, or the table, as the file's name ends."""
    if path.suffix.lower() in (".html", ".htm"):
        save_page(path, location, heading, section)
    else:
        save_table(path, table)
