"""In a few plain words, why a word is doubted and what it is taken to stand for."""

from nuhara.corpus.worksheet.draft import Draft
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Doubt, Reading

_REASONS = {
    Doubt.VOWELS: "The vowels do not fit this reading.",
    Doubt.DOTS: "The dots do not fit this reading.",
    Doubt.HOMOGRAPH: "Several dictionary entries are spelled like this.",
    Doubt.ABBREVIATION: "The abbreviation may stand for another word.",
    Doubt.NUMBER: "The letters may be a word, and not a number.",
    Doubt.LOST_LETTERS: "Some letters are lost.",
    Doubt.GARSHUNI: "This does not read as Syriac. It may be Garshuni.",
    Doubt.REVERSED: "This does not read as Syriac. The letters may be reversed.",
    Doubt.NOT_SYRIAC: "This does not read as Syriac.",
}
_NOTABLE_RIVAL = 0.03
_MOST_VALUES = 3


def present_reading(draft: Draft) -> Reading | None:
    """The analyzer's reading that the fields show."""
    readings = (*draft.fixed_readings, *(draft.free_readings or ()))
    form, word = draft.form, draft.word.form
    return next((r for r in readings if form.fill(word, r.analysis, {}) == draft.values), None)


def expansion_of(draft: Draft) -> str:
    """The full word or the number that the word stands for, if it is not written out."""
    reading = present_reading(draft)
    return draft.word.expansion or (reading.expansion if reading else "")


def reason_for_doubt(draft: Draft) -> str:
    """Of a doubted word. Empty until the analyzer has answered."""
    reading = present_reading(draft)
    if reading is None:
        return ""
    if reading.doubt:
        return _REASONS[reading.doubt]
    if reading.guessed:
        return f"The {'headword' if draft.form.headword else 'word'} is new to the analyzer."
    rival = next((each for each in draft.readings if each != reading), None)
    is_notable = rival is not None and rival.probability >= _NOTABLE_RIVAL
    if rival and is_notable and (difference := _difference(draft, rival.analysis)):
        return f"It may also be {difference}."
    return "Words of this kind are often misread."


def _difference(draft: Draft, rival: Analysis) -> str:
    form, values = draft.form, draft.values
    changed = [each for each in form.fields if rival[each.name] != values[each.name]]
    names = {each.name for each in changed}
    if form.headword in names and rival[form.headword or ""]:
        return f"a form of \u2068{rival[form.headword or '']}\u2069"
    if form.scheme.caption in names:
        return (
            _with_article(rival[form.scheme.caption]) if form.scheme.segments else "another label"
        )
    choices = [each for each in changed if each.kind == "choice" and rival[each.name]]
    own = [each for each in choices if not each.name.startswith("suffix")]
    # As one says it: "passive participle".
    own.sort(key=lambda each: each.name not in ("conjugation", "participle_type"))
    said = " ".join(
        f"{rival[each.name]} person" if each.name.endswith("person") else rival[each.name]
        for each in (own or choices)[:_MOST_VALUES]
    )
    if not said:
        return "divided in another place" if names.intersection(form.scheme.segments) else ""
    return said if own else f"read with a {said} suffix".replace("suffix suffix", "suffix")


def _with_article(value: str) -> str:
    return f"{'an' if value[:1] in 'aeiou' else 'a'} {value}" if value else ""
