from nuhara.corpus.document import Status
from nuhara.corpus.formats import read_table
from nuhara.corpus.store.integrity_check import check_project
from tests.app.harness import PATIENCE, choose_file, dialog, keys, settle

A_PAGE = 120


def test_a_scholar_annotates_the_acts_of_judas_thomas(qtbot, open_shell, data, tmp_path):
    shell = open_shell()
    keys(qtbot, shell, "Ctrl+I")
    choose_file(qtbot, shell, data / "tei" / "332.xml")
    dialog(qtbot, shell).accept()
    qtbot.waitUntil(lambda: shell.analyzers.current is not None, timeout=PATIENCE)
    lens = shell.show_view("annotate")

    def key(sequence):
        qtbot.waitUntil(lambda: lens.is_settled, timeout=PATIENCE)
        keys(qtbot, shell, sequence)
        qtbot.waitUntil(lambda: lens.is_settled, timeout=PATIENCE)

    first_word, chosen, passed = lens.word.id, {}, 0
    while passed < A_PAGE:
        qtbot.waitUntil(lambda: lens.is_settled, timeout=PATIENCE)
        sheet = lens.sheet
        if len(sheet.readings) > 1:
            chosen[lens.word.id - first_word] = sheet.readings[1].analysis
            key("2")
        for _ in sheet.drafts:
            if not sheet.can_commit:
                key("Ctrl+Return")
        passed += len(sheet.drafts)
        key("Ctrl+Alt+Return")
        assert lens.sheet is not sheet
    key("Ctrl+Left")
    stopped_at = lens.word.id
    keys(qtbot, shell, "Ctrl+Q")
    assert not shell.window.isVisible()

    shell = open_shell()
    assert shell.window.views.currentWidget().word.id == stopped_at
    assert check_project(shell.store) == []
    keys(qtbot, shell, "Ctrl+E")
    export = dialog(qtbot, shell)
    qtbot.waitUntil(export.go.isEnabled, timeout=PATIENCE)
    export.go.click()
    choose_file(qtbot, shell, tmp_path / "acts.tsv")
    settle(qtbot, shell)

    sentences = read_table(tmp_path / "acts.tsv")
    labels = [word.labels[0] for sentence in sentences for word in sentence.words]
    assert len(labels) > 23_000
    assert all(shell.store.scheme.is_complete(label.analysis) for label in labels)
    assert all(label.status.is_decided for label in labels[:passed])
    assert {label.status for label in labels[passed:]} == {Status.SUGGESTED}
    assert len(chosen) > 3
    for index, analysis in chosen.items():
        assert (labels[index].analysis, labels[index].status) == (analysis, Status.CORRECTED)
