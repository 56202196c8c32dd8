"""A project's work, with its people's opinions weighed against each other."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from nuhara.corpus.records import Annotation, StoredSentence, StoredWord
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.precedence import opinions
from nuhara.corpus.store.progress_queries import texts_worked_on
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.learning.consensus import ConsensusResult, Truths, WordOpinions, estimate_consensus
from nuhara.morph.any_model import starting_model
from nuhara.morph.consensus.cases import Opinion
from nuhara.morph.scheme import Scheme, with_length
from nuhara.progress import Progress, silent


@dataclass(frozen=True)
class ProjectConsensus:
    sentences: list[StoredSentence]
    """Those in which anyone has annotated a word."""
    said: dict[int, WordOpinions]
    truths: dict[int, Truths]
    result: ConsensusResult

    @cached_property
    def best_given(self) -> dict[int, Truths]:
        """For each word, the likeliest of the analyses that people gave, as if it were sure."""
        return {
            key: [(each, 1.0) for each, _ in self.truths[key] if each in word.given][:1]
            for key, word in self.said.items()
        }


def project_consensus(
    store: Store,
    progress: Progress = silent,
    authors: Collection[str] | None = None,
    text_ids: Collection[int] | None = None,
) -> ProjectConsensus:
    """Those authors' work, or everyone's, by word id. In those texts, or in all."""
    worked = []
    with store.read() as db:
        begun = set(texts_worked_on(db, authors)) if text_ids is None else text_ids
        texts = [text for text in list_texts(db) if text.id in begun]
        for number, text in enumerate(texts):
            progress("Reading the project's work", number / len(texts))
            sentences = stream_text(db, text.id, authors)
            worked.append([s for s in sentences if any(word.annotations for word in s.words)])
    scheme, every = store.scheme, [sentence for text in worked for sentence in text]
    said = {word.id: word_opinions(word, scheme) for each in every for word in each.words}
    judged = [[[said[word.id] for word in each.words] for each in text] for text in worked]
    # Not the project's own model, which has learnt this work and would only vouch for it.
    result = estimate_consensus(judged, scheme, starting_model(scheme) if every else None, progress)
    return ProjectConsensus(every, said, dict(zip(said, result.truths, strict=True)), result)


def _took_suggestion(made: Annotation) -> bool | None:
    """Taking the analyzer's answer says little, as its odds are counted already. SEDRA's aren't."""
    if made.shown is None or made.reviews_published:
        return None
    return made.shown.analysis == made.analysis


def word_opinions(word: StoredWord, scheme: Scheme) -> WordOpinions:
    return WordOpinions.of(
        word.form,
        (
            Opinion(
                each.author,
                with_length(scheme, each.analysis, each.length),
                _took_suggestion(each),
            )
            for each in opinions(word)
        ),
    )
