"""Which analysis an export gives a word: gold, then a person's, then the suggestion."""

from itertools import repeat

from nuhara.corpus.document import Label, Status
from nuhara.corpus.records import Annotation, StoredWord
from nuhara.corpus.store.precedence import best_annotation
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import LENGTH
from nuhara.morph.script import every_consonant

_SUGGESTED = Status.SUGGESTED


def labels_of(form: Form, word: StoredWord) -> tuple[Label, ...]:
    """What an export says of the word."""
    best = best_annotation(word) if word.annotations else None
    if best and best.status.is_decided:
        return (_label_of(form, best, word.form),)
    suggested: tuple[Label, ...] = ()
    if offer := word.suggestion:
        spelt = spelt_by(form, offer.analysis)
        suggested = as_suggested(
            form, word.form, offer.analysis, spelt, offer.confidence, offer.length
        )
    return _drafted(form, best, word.form, suggested) if best else suggested


def as_suggested(
    form: Form, written: str, analysis: Analysis, spelt: str, confidence: float | None, length: int
) -> tuple[Label, ...]:
    """A suggestion as the word's label, if it fits. `spelt` is from `spelt_by`."""
    if spelt == written or _fits(form, spelt, written):
        return (Label(analysis, _SUGGESTED, "", confidence, "", length),)
    return ()


def spelt_by(form: Form, analysis: Analysis) -> str:
    return "".join(map(analysis.as_dict().get, form.scheme.segments, repeat("")))


def _label_of(form: Form, made: Annotation, written: str) -> Label:
    analysis, status = made.analysis, made.status
    if made.review:
        # Nobody has confirmed it for the word as it now reads.
        status = Status.DRAFT
        if not _fits(form, spelt_by(form, analysis), written):
            analysis = analysis.replace(dict.fromkeys(form.scheme.segments, ""))
    return Label(analysis, status, made.author, None, made.entry, made.length)


def _drafted(
    form: Form, draft: Annotation, written: str, suggested: tuple[Label, ...]
) -> tuple[Label, ...]:
    """The suggestion with the person's choices in it, as the lens shows it, or else they alone."""
    own = _label_of(form, draft, written)
    chosen = {name: own.analysis[name] for name in draft.fixed}
    for offer in suggested:
        whole = form.fill(written, offer.analysis, chosen).replace({LENGTH: ""})
        if form.scheme.is_complete(whole) and all(
            whole[name] == v for name, v in own.analysis.pairs
        ):
            confidence = offer.confidence if whole == offer.analysis else None
            length = own.length if LENGTH in chosen else offer.length
            return (Label(whole, Status.SUGGESTED, "", confidence, own.entry, length),)
    return (own,) if own.analysis.pairs else suggested


def _fits(form: Form, spelt: str, written: str) -> bool:
    """False for segments that spell what the word was before an edit."""
    return spelt == form.letters(written) or spelt in ("", every_consonant(written))
