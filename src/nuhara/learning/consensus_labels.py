"""Training labels from several people's work, so that a careless one cannot drag a model down."""

from collections.abc import Iterable
from pathlib import Path

from nuhara.corpus.examples import example_of, labelled_examples
from nuhara.corpus.formats import read_documents
from nuhara.learning.consensus import (
    Truths,
    document_opinions,
    estimate_consensus,
    has_several_people,
)
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.scheme import Scheme


def training_examples(paths: Iterable[Path], scheme: Scheme) -> list[Sentence]:
    """One person's analyses are taken as they are. Several people's are weighed first."""
    files = [(path, read_documents(path, scheme)) for path in paths]
    plain = [each for path, texts in files for _, each in labelled_examples(path, scheme, texts)]
    documents = [text for _, texts in files for text in texts]
    names = {x.annotator for text in documents for word in text.words() for x in word.labels}
    if len(names) < 2 or not has_several_people(opinions := document_opinions(documents, scheme)):
        return plain
    truths = iter(estimate_consensus(opinions, scheme, None).truths)
    sentences = (
        [with_truths(example_of(w.form, w.labels, scheme), next(truths)) for w in sentence.words]
        for text in documents
        for sentence in text.sentences
    )
    return [sentence for sentence in sentences if any(each.labels for each in sentence)]


def with_truths(example: Example, truths: Truths) -> Example:
    return Example.weighted(example.form, truths) if truths else example
