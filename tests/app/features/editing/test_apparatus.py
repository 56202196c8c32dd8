from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.ui.editing.word_panel import WordPanel
from tests.corpus.formats.samples import tei


def test_the_panel_explains_a_words_signs_and_gives_its_variants(driver):
    body = '<p>ܩܪܐ <app><lem>ܟ<supplied>ܬܒ</supplied>ܐ</lem><rdg wit="#B">ܣܦܪܐ</rdg></app></p>'
    import_documents(driver.shell.editor, read_pasted(tei(body)))
    driver.lens_at(1).press("F4")
    panel = driver.shell.window.findChild(WordPanel)
    driver.until(
        lambda: f"B has {isolated('ܣܦܪܐ')} for {isolated('ܟ[ܬܒ]ܐ')}" in panel.text.toPlainText()
    )
    assert f"restored by the editor: {isolated('ܬܒ')}" in panel.text.toPlainText()
    assert driver.project.found("flag=apparatus") == [1]
    driver.lens_at(0)
    driver.until(lambda: "In the edition" not in panel.text.toPlainText())
