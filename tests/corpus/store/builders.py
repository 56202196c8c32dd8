"""Small documents and analyses for tests of the store."""

from nuhara.corpus.document import Document, Label, Sentence, Status, Word
from nuhara.corpus.records import Annotation
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.morph.analysis import Analysis

LINES = ("ܐܡܪ ܡܠܟܐ ܠܗ", "ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ ܠܡܠܟܐ", "ܘܩܪܐ ܡܠܟܐ")


def analysis(stem, category="noun", **more):
    return Analysis.of({"stem": stem, "headword": stem, "category": category, **more})


def decided(stem, category="noun", **more):
    return Annotation(analysis(stem, category, **more), Status.CORRECTED)


def document(lines=LINES, title="A letter", first=1, **label):
    """With any of a label's fields given, each word is labelled as a noun."""

    def word(form):
        return Word(form, labels=(Label(analysis(form), **label),) if label else ())

    sentences = [
        Sentence(str(number), [word(form) for form in line.split()])
        for number, line in enumerate(lines, first)
    ]
    return Document(title, sentences)


def stored_sentences(location):
    """Through a connection of its own, so that what is not committed is not seen."""
    with Store.open(location) as store, store.read() as db:
        return [sentence for text in list_texts(db) for sentence in stream_text(db, text.id)]


def stored_words(location):
    return [word for sentence in stored_sentences(location) for word in sentence.words]
