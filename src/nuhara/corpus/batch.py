"""Analysing files straight into another file, piece by piece, with no project."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

from nuhara.corpus.document import Document, Label, Status, Word
from nuhara.corpus.formats import fingerprints, readers, writers
from nuhara.corpus.formats.errors import nothing_found
from nuhara.corpus.formats.export_options import ExportOptions, Glosses
from nuhara.corpus.formats.import_summary import ImportSummary
from nuhara.corpus.formats.labels import runs_of
from nuhara.corpus.formats.rendering import Rendered, renderer_of
from nuhara.corpus.formats.spreadsheet.writer import SEPARATORS
from nuhara.corpus.formats.tokeniser import tokeniser_for
from nuhara.corpus.formats.word_table import reader
from nuhara.corpus.records import Suggestion
from nuhara.corpus.sources.catalogue import meaning_credits
from nuhara.files import check_outputs
from nuhara.morph.analysis import Constraints
from nuhara.morph.analyzer import Analyzer, Query, Ranking
from nuhara.morph.dictionary_words import DictionaryWords
from nuhara.morph.scheme import LENGTH, Scheme
from nuhara.morph.text_context import MARKING_SAMPLE, TextContext
from nuhara.parallel import WORTH_A_PROCESS, ordered_map, usual_processes
from nuhara.progress import Progress, silent

Task: TypeAlias = tuple[Document, TextContext]

_labels_of = attrgetter("labels")
_BYTES_A_WORD = {readers.TEXT: 13, readers.TEI: 17, readers.TABLE: 60}
"""Rough figures, for the progress bar and for choosing how many processes to start."""


@dataclass
class BatchResult:
    texts: int = 0
    sentences: int = 0
    words: int = 0


def annotate_files(
    inputs: Sequence[Path],
    output: Path,
    load_analyzer: Callable[[], Analyzer],
    scheme: Scheme,
    *,
    format: str | None = None,
    vowels: str | None = None,
    processes: int | None = None,
    progress: Progress = silent,
    warn: Callable[[str], object] = lambda message: None,
) -> BatchResult:
    """`load_analyzer` is called in each process that analyses, so it must be picklable."""
    summary = ImportSummary()
    sizes = {file: _likely_words(file) for file in readers.files_in(inputs, summary.skip)}
    check_outputs([output], readers.sources_of(inputs))
    own_columns = _own_columns(sizes, scheme)
    writer, options = writers.choose(output, scheme, format, vowels=vowels)
    options = replace(options, own_columns=own_columns)
    if processes is None:
        processes = min(usual_processes(), sum(sizes.values()) // WORTH_A_PROCESS)
    counts = BatchResult()
    pieces = _pieces(sizes, inputs, scheme, counts, progress, summary, warn)
    work = _ChunkAnnotator(load_analyzer, writer, options)
    if writer.is_word_table and options.extension in SEPARATORS:
        # Whoever asks for a table expects no markup in it, and needs no warning.
        pieces = (replace(piece, source=b"", source_format="") for piece in pieces)
    with closing(ordered_map(work.finished, _with_contexts(pieces), processes)) as finished:
        texts = (replace(piece, own_columns=own_columns) for piece in finished)
        writers.write_documents(
            texts, output, scheme, format, installed_glosses(), warn=warn, vowels=vowels
        )
    return counts


def installed_glosses() -> Glosses | None:
    """None until the user has got meanings. The dictionary is slow to import."""
    if not meaning_credits():
        return None
    from nuhara.corpus.dictionary.glosses import glosses_of

    return glosses_of(None)


def with_installed_homographs(analyzer: Analyzer) -> Analyzer:
    """It then doubts the same homographs as in a project."""
    if not meaning_credits():
        return analyzer
    from nuhara.corpus.dictionary.citation_forms import homographs
    from nuhara.corpus.dictionary.dictionary import Dictionary
    from nuhara.morph.any_model import with_lexemes

    return with_lexemes(analyzer, DictionaryWords((), homographs(Dictionary.installed().entries())))


def read_pieces(
    inputs: Sequence[Path], scheme: Scheme, warn: Callable[[str], object]
) -> Iterator[Document]:
    """The files' texts, in the pieces that `annotate_files` analyses."""
    summary = ImportSummary()
    sizes = {file: _likely_words(file) for file in readers.files_in(inputs, summary.skip)}
    own_columns = _own_columns(sizes, scheme)
    pieces = _pieces(sizes, inputs, scheme, BatchResult(), silent, summary, warn)
    return (replace(piece, own_columns=own_columns) for piece in pieces)


def annotate_documents(
    documents: Iterable[Document], analyzer: Analyzer, scheme: Scheme
) -> Iterator[Document]:
    for document, context in _with_contexts(documents):
        add_suggestions(document, analyzer, scheme, context)
        yield document


def add_suggestions(
    document: Document,
    analyzer: Analyzer,
    scheme: Scheme,
    context: TextContext,
    only: Container[int] | None = None,
) -> None:
    """Complete each word's label. What is filled in stays, and constrains the rest.

    With `only`, the sentences at other places are just context.
    """
    if only is None and fingerprints.HEADING in document.own_columns:
        for word in document.words():
            if not any(label.is_whole(scheme) for label in word.labels):
                fingerprints.drop_digest(word)
    queries: list[Query] = []
    runs: list[tuple[list[Word], str, list[Label | None] | None]] = []
    free = context.queries([[word.form for word in each.words] for each in document.sentences])
    for number, (sentence, query) in enumerate(zip(document.sentences, free, strict=True)):
        if only is not None and number not in only:
            continue
        words = sentence.words
        # Plain words, the usual case, take a short way.
        if scheme.target == "word" and not any(map(_labels_of, words)):
            queries.append(query)
            runs.append((words, "", None))
            continue
        given = runs_of(words)
        if all(label and label.is_whole(scheme) for _, labels in given for label in labels):
            continue
        for word in words:
            word.labels = ()
        for annotator, labels in given:
            constraints = [_constraints(label, scheme) for label in labels]
            queries.append(replace(query, constraints=constraints))
            runs.append((words, annotator, labels))
    for (words, annotator, known), rankings in zip(runs, analyzer.analyse(queries), strict=True):
        if known is None:
            for word, ranking in zip(words, rankings, strict=True):
                if ranking:
                    best = ranking[0]
                    word.labels = (Label(best.analysis, Status.SUGGESTED, "", best.probability),)
        else:
            for word, label, ranking in zip(words, known, rankings, strict=True):
                word.labels += _completed(label, ranking, annotator, scheme)


def _constraints(label: Label | None, scheme: Scheme) -> Constraints:
    if label is None:
        return {}
    is_span = scheme.target == "span" and bool(label.analysis.pairs)
    return {**label.constraints(scheme), **({LENGTH: str(label.length)} if is_span else {})}


def _completed(
    label: Label | None, ranking: Ranking, annotator: str, scheme: Scheme
) -> tuple[Label, ...]:
    if not ranking or (label and label.is_whole(scheme)):
        return (label,) if label else ()
    best = Suggestion.of(ranking[0], model="")
    if not best.analysis.pairs:
        return ()
    annotator, entry = (label.annotator, label.entry) if label else (annotator, "")
    return (Label(best.analysis, Status.SUGGESTED, annotator, best.confidence, entry, best.length),)


def _pieces(
    sizes: dict[Path, int],
    inputs: Sequence[Path],
    scheme: Scheme,
    counts: BatchResult,
    progress: Progress,
    summary: ImportSummary,
    warn: Callable[[str], object],
) -> Iterator[Document]:
    total, behind = max(sum(sizes.values()), 1), 0
    for file, size in sizes.items():
        start = counts.words
        heads: list[Document] = []
        with readers.skipping_empty_files(file, inputs, summary.skip):
            for piece in readers.stream_documents(file, scheme):
                progress("Analysing", (behind + min(counts.words - start, size)) / total)
                if len(sizes) > 1 and piece.source_format in ("text", "tei", "docx"):
                    # Each file numbers its sentences from 1.
                    for sentence in piece.sentences:
                        sentence.label = f"{file.stem} {sentence.label}"
                # A reader may add to these until it reaches the file's end.
                heads.append(Document("", [], notices=piece.notices, counts=piece.counts))
                counts.texts += not piece.continued
                counts.sentences += len(piece.sentences)
                counts.words += piece.size
                yield piece
        behind += size
        for head in heads:
            summary.add(file.name, head)
    if not counts.words:
        names, language = ", ".join(map(str, inputs)), tokeniser_for(scheme).language
        raise nothing_found(names, language, " ".join(summary.lines()))
    for line in summary.lines():
        warn(line)


def _with_contexts(pieces: Iterable[Document]) -> Iterator[Task]:
    """A short last piece is no fair sample of its text, and is taken to be like the one before."""
    context = TextContext.of(())
    for piece in pieces:
        forms = [word.form for sentence in piece.sentences for word in sentence.words]
        if not piece.continued:
            context = TextContext.of(forms)
        elif len(forms) >= MARKING_SAMPLE:
            context = replace(context, marking=TextContext.of(forms).marking)
        yield piece, context
        context = context.after(forms)


def _likely_words(file: Path) -> int:
    return file.stat().st_size // _BYTES_A_WORD.get(readers.reader_for(file), 60)


def _own_columns(files: Iterable[Path], scheme: Scheme) -> tuple[str, ...]:
    headings: dict[str, int] = {}
    for file in files:
        if readers.reader_for(file) is readers.TABLE:
            with reader.open_table(file, scheme) as sheet:
                headings |= reader.own_columns(sheet, scheme)
    return tuple(headings)


class _ChunkAnnotator:
    def __init__(
        self, load_analyzer: Callable[[], Analyzer], writer: writers.Writer, options: ExportOptions
    ) -> None:
        self._load_analyzer, self._writer, self._options = load_analyzer, writer, options

    @cached_property
    def _analyzer(self) -> Analyzer:
        return with_installed_homographs(self._load_analyzer())

    @cached_property
    def _render(self) -> Callable[[Document], Any] | None:
        """None unless a piece can be written apart from the rest of its text."""
        return renderer_of(self._writer.module, self._options) if self._writer.streams else None

    @cached_property
    def _with_glosses(self) -> ExportOptions:
        return replace(self._options, glosses=installed_glosses())

    def finished(self, task: Task) -> Document:
        """Rendered if it can be, which is quicker than sending analyses back."""
        piece, context = task
        add_suggestions(piece, self._analyzer, self._options.scheme, context)
        if self._render is None:
            return piece
        part = self._render(self._with_glosses.completed(piece))
        return Rendered.of(piece, part, writers.checks_of(self._writer, self._options))
