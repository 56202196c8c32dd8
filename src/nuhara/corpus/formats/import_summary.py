"""What an import read and passed over, said once for each kind."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from nuhara.corpus.document import Document
from nuhara.corpus.import_counts import Kind, Treatment
from nuhara.messages import counted

_TEXTS_NAMED = 3


class ImportSummary:
    def __init__(self) -> None:
        self._counts: Counter[Kind] = Counter()
        self._names_by_notice: dict[str, dict[str, None]] = {}
        self._skipped: dict[str, list[str]] = {}

    def add(self, name: str, document: Document) -> None:
        """`name` is that of the text or its file, and is empty where there is only one."""
        self._counts.update(document.counts)
        for notice in document.notices:
            self._names_by_notice.setdefault(notice, {})[name] = None
        for file, reason in document.skipped_files:
            self.skip(file, reason)

    def skip(self, file: str, reason: str) -> None:
        self._skipped.setdefault(reason, []).append(file)

    def lines(self) -> list[str]:
        skipped = [
            f"{counted(len(files), 'file')} passed over ({reason}): {', '.join(files)}."
            for reason, files in self._skipped.items()
        ]
        notices = [_named(list(names), notice) for notice, names in self._names_by_notice.items()]
        return [*self._count_lines(), *skipped, *notices]

    def _count_lines(self) -> Iterator[str]:
        for treatment in Treatment:
            if listed := [
                f"{count:,} {kind.singular if count == 1 else kind.plural}"
                for kind, count in self._counts.most_common()
                if kind.treatment is treatment and count
            ]:
                yield f"{treatment}: {', '.join(listed)}."


def summary_of(documents: Iterable[Document]) -> list[str]:
    summary = ImportSummary()
    for document in documents:
        summary.add("", document)
    return summary.lines()


def _named(names: Sequence[str], notice: str) -> str:
    shown = ", ".join(names[:_TEXTS_NAMED])
    if len(names) > _TEXTS_NAMED:
        shown += f" and {len(names) - _TEXTS_NAMED:,} more"
    return f"{shown}: {notice}" if shown else notice
