import re

import pytest

from nuhara.app.cli import main
from nuhara.corpus.importing import import_documents
from nuhara.corpus.page_options import PageOptions, Script, Tier
from nuhara.corpus.sources.download import copy_from
from tests.app.harness import PATIENCE, choose_file, dialog, keys, settle, unnamed
from tests.corpus.formats.editions import hymn


def test_the_dialog_previews_each_choice_and_exports_it(qtbot, shell, tmp_path):
    def previewed():
        qtbot.waitUntil(lambda: "page 1 of" in export.preview.caption.text(), timeout=PATIENCE)
        return export.preview.page.pixmap().toImage()

    import_documents(shell.editor, [hymn()])
    keys(qtbot, shell, "Ctrl+E")
    export = dialog(qtbot, shell)
    assert not export.preview.isVisible()
    export.format.setCurrentText("Edition")
    export.file_type.setCurrentText("Web page")
    in_estrangela = previewed()
    export.pages.script.setCurrentText("Serto")
    assert previewed() != in_estrangela

    export.pages.layout.setCurrentText("Interlinear")
    export.pages.tiers[Tier.SEGMENTS].click()
    export.pages.reviewed_only.click()
    assert not unnamed(export)
    tiers = (Tier.HEADWORD, Tier.TAGS, Tier.GLOSS)
    assert export.pages.chosen == PageOptions(Script.SERTO, True, tiers, notes=False)
    export.pages.glossary.setCurrentText("None")
    export.format.setCurrentText("Glossary and index")
    assert export.pages.chosen == PageOptions(Script.SERTO, reviewed_only=True)
    export.format.setCurrentText("Interlinear web page")
    assert export.pages.chosen.notes
    export.format.setCurrentText("Plain text")
    assert export.pages.chosen == PageOptions()
    export.format.setCurrentText("Edition")
    export.file_type.setCurrentText("Web page")
    qtbot.waitUntil(export.go.isEnabled, timeout=PATIENCE)
    export.go.click()
    choose_file(qtbot, shell, tmp_path / "out")
    settle(qtbot, shell)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert all(each in page for each in ("Nuhara Serto", 'title="Headword"', "Index of names"))
    assert not any(each in page for each in ('title="Segments"', "word unreviewed", "#panic"))


def test_the_command_sets_a_hymn_with_its_glossary_in_six_pages(data, tmp_path):
    copy_from(data, ["sedra3"])
    project, out = str(tmp_path / "p.nuhara"), tmp_path / "hymn.pdf"
    assert main(["project", "create", project]) == 0
    assert main(["project", "import", project, str(data / "tei" / "259.xml")]) == 0
    assert main(["project", "export", project, "-o", str(out), "--format", "edition"]) == 0
    assert 4 <= int(re.search(rb"/Type\s*/Pages\s*/Count (\d+)", out.read_bytes())[1]) <= 6

    out = tmp_path / "a.html"
    options = ["--format", "edition", "--gloss-below", "2", "--glossary", "none", "--no-names"]
    assert main(["project", "export", project, "-o", str(out), *options]) == 0
    page = out.read_text(encoding="utf-8")
    assert page.count('role="doc-footnote"') > 100
    assert "Glossary" not in page


@pytest.mark.parametrize("option", [["--tiers", "tags,vowels"], ["--gloss-below", "-1"]])
def test_the_command_names_a_bad_option(option, capsys):
    with pytest.raises(SystemExit):
        main(["project", "export", "p.nuhara", "-o", "a.pdf", *option])
    assert option[1].split(",")[-1] in capsys.readouterr().err
