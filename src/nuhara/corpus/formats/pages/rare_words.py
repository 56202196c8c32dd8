"""Which words a reader's edition glosses."""

from collections import Counter
from collections.abc import Callable, Iterable

from nuhara.corpus.document import Document, Label, Word
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.labels import best_label
from nuhara.corpus.page_options import FrequencySource
from nuhara.errors import NuharaError

IsRare = Callable[[Word, Label], bool]


def rarity(documents: Iterable[Document], options: ExportOptions) -> IsRare:
    """Unreviewed words count too, or else common ones would seem rare in a half-reviewed text."""
    least = options.pages.gloss_below
    if not least:
        return lambda word, label: False
    labelled = (
        (word, label) for each in documents for word in each.words() if (label := best_label(word))
    )
    if options.pages.frequency_in == FrequencySource.TEXTS:
        counts = Counter(_lexeme(*each) for each in labelled)
        return lambda word, label: counts[_lexeme(word, label)] < least

    def in_new_testament(word: Word, label: Label) -> int:
        return options.gloss(label.analysis, label.entry, word.form).frequency

    if not any(in_new_testament(*each) for each in labelled):
        raise NuharaError(
            "The dictionary has no count in the New Testament for any of these words. The counts "
            "come with Get Meanings, in the Dictionary. Get them, or count in the texts themselves."
        )
    return lambda word, label: in_new_testament(word, label) < least


def _lexeme(word: Word, label: Label) -> tuple[str, str]:
    return label.analysis["headword"] or word.form, label.analysis["category"]
