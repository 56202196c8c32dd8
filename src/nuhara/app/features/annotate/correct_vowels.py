"""Asking for the current word's vowels."""

from functools import partial

from nuhara.app.features.annotate.view import AnnotateView
from nuhara.corpus.worksheet import Draft
from nuhara.corpus.worksheet.own_vowels import set_vowels
from nuhara.morph.letter_marks import EASTERN_VOWELS, WESTERN_VOWELS
from nuhara.morph.script import has_syriac
from nuhara.morph.vowels import Tradition, load_vocaliser
from nuhara.ui.annotate.pointed_words import pointed_word
from nuhara.ui.annotate.vowel_display import tradition
from nuhara.ui.annotate.vowels_dialog import VowelsDialog


def ask_vowels(view: AnnotateView) -> None:
    """It begins from the person's own, or else from the text's and the analysis's."""
    if (sheet := view.sheet) is None:
        return
    draft = sheet.current
    if not (sheet.form.is_syriac and has_syriac(draft.word.form)):
        view.tell("Only a word with a Syriac analysis can be given vowels.")
        return
    if draft.word.expansion:
        # A word has one spelling of the person's, and this would replace it.
        view.tell("You have written this word out. Add its vowels under Type the Full Word.")
        return
    pointed = pointed_word(sheet, draft)
    vowels = EASTERN_VOWELS if tradition() is Tradition.EASTERN else WESTERN_VOWELS
    dialog = VowelsDialog(view, pointed, vowels, is_own=bool(draft.vowels))
    dialog.saved.connect(partial(_save, view, draft))
    dialog.open()


def _save(view: AnnotateView, draft: Draft, pointed: str) -> None:
    """A decision stays, since it may be the suggested vowels that were wrong."""
    set_vowels(view.editor, draft.word, pointed)
    if pointed and draft.decided and load_vocaliser().contradicts(pointed, draft.values):
        view.tell("These vowels are unusual for the accepted analysis. Check it against the list.")
