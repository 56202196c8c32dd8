"""Gold tables for simulations."""

from pathlib import Path

from nuhara.corpus.examples import labelled_examples
from nuhara.morph.evaluation.outcomes import with_marks
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import Marks


def read_gold(path: Path, scheme: Scheme, marks: Marks) -> tuple[list[str], list[Sentence]]:
    labels, sentences = zip(*labelled_examples(path, scheme), strict=True)
    return list(labels), with_marks(sentences, marks)
