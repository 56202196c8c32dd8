"""Filling a project's texts with the analyzer's suggestions."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import accumulate, chain, compress

from nuhara.corpus.records import Suggestion
from nuhara.corpus.store.annotation_writer import put_suggestions
from nuhara.corpus.store.child_store import child_store
from nuhara.corpus.store.loading import SentenceForms, stream_forms
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import context_of, list_texts
from nuhara.morph.analyzer import Analyzer
from nuhara.parallel import WORTH_A_PROCESS, ordered_map
from nuhara.progress import Progress, silent

# Small enough that the window's own writes never wait long for the lock.
_WORDS_A_TRANSACTION = 5000


def suggest(
    store: Store,
    analyzer: Analyzer,
    text_ids: Collection[int] | None = None,
    *,
    keep: bool = False,
    processes: int = 1,
    progress: Progress = silent,
) -> None:
    """Suggest an analysis for each word, or with `keep`, for each that has no suggestion yet.

    People's annotations are neither read nor changed. The window asks for one process, which
    leaves a core and the write lock to the person at work.
    """
    with store.read() as db:
        chosen = {t.id: t.words for t in list_texts(db) if text_ids is None or t.id in text_ids}
    total = sum(chosen.values())
    processes = min(processes, len(chosen), total // WORTH_A_PROCESS)
    steps: Iterator[int]
    if processes > 1:
        there = partial(_fill_in_child, store.location, analyzer, keep)
        here = partial(_fill_whole, store, analyzer, keep)
        steps = ordered_map(there, chosen, processes, ahead=len(chosen), here=here)
    else:
        steps = (size for text_id in chosen for size in _fill(store, analyzer, keep, text_id))
    for done in accumulate(steps):
        progress("Analysing", done / max(total, 1))


def _fill_in_child(location: str, analyzer: Analyzer, keep: bool, text_id: int) -> int:
    return _fill_whole(child_store(location), analyzer, keep, text_id)


def _fill_whole(store: Store, analyzer: Analyzer, keep: bool, text_id: int) -> int:
    return sum(_fill(store, analyzer, keep, text_id))


def _fill(store: Store, analyzer: Analyzer, keep: bool, text_id: int) -> Iterator[int]:
    """Yields how many words each transaction has dealt with."""
    with store.read() as db:
        context = context_of(db, text_id)
        for run in _runs(stream_forms(db, text_id)):
            forms = [list(sentence.forms) for sentence in run]
            is_wanted = [not (keep and all(each.have_suggestions)) for each in run]
            wanted = compress(run, is_wanted)
            queries = list(compress(context.queries(forms), is_wanted))
            context = context.after(list(chain.from_iterable(forms)))
            suggested = {
                word_id: Suggestion.of(best, analyzer.name)
                for sentence, rankings in zip(wanted, analyzer.analyse(queries), strict=True)
                for word_id, has_one, ranking in zip(
                    sentence.ids, sentence.have_suggestions, rankings, strict=True
                )
                if not (keep and has_one)
                for best in ranking[:1]
            }
            with store.write() as writing:
                put_suggestions(writing, suggested)
            yield sum(len(sentence.ids) for sentence in run)


def _runs(sentences: Iterable[SentenceForms]) -> Iterator[list[SentenceForms]]:
    run: list[SentenceForms] = []
    size = 0
    for sentence in sentences:
        run.append(sentence)
        size += len(sentence.ids)
        if size >= _WORDS_A_TRANSACTION:
            yield run
            run, size = [], 0
    if run:
        yield run
