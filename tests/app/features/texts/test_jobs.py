from dataclasses import replace

from nuhara.app.features.texts import jobs
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.entry_edits import save_entry
from nuhara.progress import silent
from tests.corpus.search.projects import project, reading  # noqa: F401


def test_a_page_exported_from_the_window_has_the_meanings(project, tmp_path):  # noqa: F811
    project.add("ܡܠܟܐ")
    project.decide(0)
    save_entry(project.editor, replace(Entry.implied_by(reading("ܡܠܟܐ")), glosses="sovereign"))
    order = jobs.ExportRequest(None, None, "html")
    jobs.export_texts(project.store, order, tmp_path / "page.html", silent)
    assert "sovereign" in (tmp_path / "page.html").read_text(encoding="utf-8")
