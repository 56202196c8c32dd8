"""People's work as examples to train or score on. A suggestion is never one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from nuhara.corpus.document import Document, Flag, Label, Status, Word
from nuhara.corpus.formats import read_documents
from nuhara.corpus.records import GOLD
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.scheme import Scheme, with_length
from nuhara.morph.scheme_file import syriac_scheme


def example_of(form: str, labels: Sequence[Label], scheme: Scheme) -> Example:
    """Gold outranks all else. Annotators who differ share the word's weight."""
    decided = [label for label in labels if label.status.is_decided]
    if votes := [label for label in decided if label.annotator == GOLD] or decided:
        counts = Counter(with_length(scheme, v.analysis, v.length) for v in votes).most_common()
        return Example.weighted(form, ((each, count / len(votes)) for each, count in counts))
    drafts = (label for label in labels if label.status is Status.DRAFT)
    return Example.partial(form, *(draft.constraints(scheme) for draft in drafts))


def examples_of(documents: Iterable[Document], scheme: Scheme | None = None) -> list[Sentence]:
    """The sentences in which a person has said anything. The default scheme is the Syriac."""
    scheme = scheme or syriac_scheme()
    sentences = (
        [example_of(word.form, _taught(word), scheme) for word in sentence.words]
        for document in documents
        for sentence in document.sentences
    )
    return [sentence for sentence in sentences if any(each.labels for each in sentence)]


def read_examples(paths: Iterable[Path], scheme: Scheme | None = None) -> list[Sentence]:
    scheme = scheme or syriac_scheme()
    return [each for path in paths for _, each in labelled_examples(path, scheme)]


def labelled_examples(
    path: Path, scheme: Scheme, documents: Sequence[Document] | None = None
) -> list[tuple[str, Sentence]]:
    """Each sentence with its label. The file must hold a person's analysis of at least one word."""
    documents = documents or read_documents(path, scheme)
    labels = [label for text in documents for word in text.words() for label in word.labels]
    if not any(label.status.is_decided for label in labels):
        raise _no_work(path, documents, scheme)
    # A file that marks only its spans means that the other words are in none.
    only_spans = all(label.status.is_decided and label.analysis.pairs for label in labels)
    unsaid = (Label(Analysis()),) if scheme.target == "span" and only_spans else ()
    sentences = (
        (
            each.label,
            [example_of(word.form, _taught(word) or unsaid, scheme) for word in each.words],
        )
        for text in documents
        for each in text.sentences
    )
    return [(label, each) for label, each in sentences if any(word.labels for word in each)]


def _taught(word: Word) -> Sequence[Label]:
    """A word of another language is only context."""
    return () if Flag.FOREIGN in word.flags else word.labels


def _no_work(path: Path, documents: Iterable[Document], scheme: Scheme) -> NuharaError:
    labels = (label for text in documents for word in text.words() for label in word.labels)
    if any(label.status is Status.SUGGESTED for label in labels):
        return NuharaError(
            f"{path.name} holds only suggestions, which never count as a person's work. "
            "Review them in Nuhara and export again, or set the status of the rows that you have "
            "checked to 'accepted'."
        )
    required = ", ".join(field.name for field in scheme.fields if field.required)
    return NuharaError(
        f"{path.name} has no analysed words. Give a word table with these columns filled in: "
        f"{required}."
    )
