"""A made-up text in which one word is analysed as no shipped model would."""

from itertools import product

from nuhara.corpus.document import Document, Label, Sentence, Status, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.morph.analysis import Analysis

PARTICLES = ("ܓܝܪ", "ܬܘܒ", "ܐܦ", "ܟܕ", "ܐܠܐ")
NEW_WORD = "ܙܩܦܛܘܢ"


def analysis(word, category="particle"):
    return Analysis.of({"stem": word, "headword": word, "root": word, "category": category})


IDIOM = analysis(NEW_WORD, "idiom")


def document(sentences=125, status=Status.ACCEPTED, title="Made up", start=0):
    def word(each):
        return Word(each["stem"], labels=(Label(each, status),) if status else ())

    triples = list(product(map(analysis, PARTICLES), repeat=3))[start : start + sentences]
    return Document(
        title,
        [
            Sentence(str(number), [word(each) for each in (first, second, IDIOM, third)])
            for number, (first, second, third) in enumerate(triples)
        ],
    )


def add(store, author, *documents, analyzer=None):
    import_documents(Editor(store, author), documents, analyzer)
