"""Asking what an abbreviation, or a word with lost letters, stands for."""

from nuhara.app.features.annotate.view import AnnotateView
from nuhara.corpus.worksheet.doubt_reasons import expansion_of
from nuhara.corpus.worksheet.own_vowels import set_expansion
from nuhara.morph.manuscripts.marks import may_be_incomplete, may_stand_for
from nuhara.ui.annotate.doubt_line import ExpansionDialog


def ask_expansion(view: AnnotateView) -> None:
    if (sheet := view.sheet) is None:
        return
    word, expansion = sheet.current.word, expansion_of(sheet.current)
    if not (sheet.form.scheme.segments and may_be_incomplete(word.form)):
        view.tell("This word has no abbreviation mark and no lost letters.")
        return
    dialog = ExpansionDialog(view, "" if expansion.isdigit() else expansion)

    def check(typed: str) -> None:
        dialog.save.setEnabled(not typed.strip() or may_stand_for(word.form, typed))

    dialog.word.textChanged.connect(check)
    dialog.accepted.connect(lambda: set_expansion(view.editor, word, dialog.word.text()))
    dialog.open()
