"""Words and headwords with their vowels, as the lens shows them."""

from functools import lru_cache

from nuhara.corpus.worksheet import Draft, EntrySummary, Worksheet
from nuhara.morph.analysis import Analysis
from nuhara.morph.letter_marks import unpointed
from nuhara.morph.vowels import Tradition, load_vocaliser
from nuhara.morph.vowels.signs import read_vowels
from nuhara.morph.vowels.vocaliser import CONTRADICTION
from nuhara.ui.annotate.vowel_display import tradition, transliteration


def shows_vowels(sheet: Worksheet) -> bool:
    return sheet.options.vowels and sheet.form.is_syriac


def shows_transliteration(sheet: Worksheet) -> bool:
    """It is a setting of this computer, so no study shows it."""
    return shows_vowels(sheet) and sheet.options.reference and transliteration().is_shown


def pointed_readings(sheet: Worksheet) -> list[str]:
    """One that the word's vowels contradict shows its own, so that the two can be compared."""
    draft, analyses = sheet.current, [each.analysis for each in sheet.readings]
    if not shows_vowels(sheet):
        return [draft.word.form] * len(analyses)
    word, signs = draft.vowels or draft.word.form, tradition()
    rows = []
    for pointed, each in zip(
        _pointed_readings(word, tuple(analyses), signs), analyses, strict=True
    ):
        entry = sheet.entry_as(each)
        listed = sheet.homograph(each, entry.id) if entry else ""
        rows.append(load_vocaliser().as_listed(word, pointed, each, signs, listed))
    return rows


@lru_cache(maxsize=64)
def _pointed_readings(word: str, analyses: tuple[Analysis, ...], signs: Tradition) -> list[str]:
    vocaliser = load_vocaliser()
    bare = vocaliser.readings(unpointed(word), analyses, signs)
    if not read_vowels(word).has_vowels:
        return bare
    fits = vocaliser.fit([(word, each) for each in analyses], complete=True)
    written = vocaliser.readings(word, analyses, signs)
    return [
        own if fit >= CONTRADICTION else other
        for fit, own, other in zip(fits, written, bare, strict=True)
    ]


def pointed_word(sheet: Worksheet, draft: Draft) -> str:
    vocaliser, word = load_vocaliser(), draft.vowels or draft.word.form
    pointed = vocaliser.vocalise(word, draft.values, tradition())
    listed = sheet.homograph(draft.values, draft.entry)
    return vocaliser.as_listed(word, pointed, draft.values, tradition(), listed)


def pointed_headword(analysis: Analysis, entry: EntrySummary | None) -> str:
    """The dictionary's vowels come before the suggested ones."""
    return _pointed_headword(analysis, entry.label if entry else "", tradition())


@lru_cache(maxsize=1024)
def _pointed_headword(analysis: Analysis, label: str, signs: Tradition) -> str:
    return load_vocaliser().headword(analysis, signs, label)
