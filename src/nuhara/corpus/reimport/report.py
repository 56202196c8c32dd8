"""What an import did with the rows that differ from the project, and saying so."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import StrEnum

from nuhara.corpus.document import Document, Word
from nuhara.messages import counted

_MOST_NAMED = 100


class Outcome(StrEnum):
    TAKEN = "taken"
    KEPT = "kept"
    CONFLICT = "conflicts"
    OUTRANKED = "outranked"
    UNSURE = "unsure"
    EMPTIED = "emptied"
    UNMATCHED = "unmatched"
    OLD_SUGGESTION = "old_suggestions"


_SAID = {
    Outcome.TAKEN: "Took the file's changes to {words}: {places}.",
    Outcome.KEPT: "Kept the project's newer work on {words}: {places}.",
    Outcome.CONFLICT: (
        "Kept the project's analysis of {words} that both the project and the file have changed: "
        "{places}. If the file is right, correct them in the lens."
    ),
    Outcome.OUTRANKED: (
        "Stored the file's analysis of {words} beside another decision, which still counts: "
        "{places}. Settle them under Team."
    ),
    Outcome.UNSURE: (
        "Took {words} only as suggestions, because nothing shows that a person edited them: "
        "{places}. If you did, set their status to “corrected” and import the file again."
    ),
    Outcome.EMPTIED: "Kept the analysis of {words} whose cells are empty in the file: {places}.",
    Outcome.UNMATCHED: (
        "Skipped {words} with no single match in the project: {places}. Check their "
        "sentence, position and spelling."
    ),
    Outcome.OLD_SUGGESTION: "Skipped older suggestions for {words}.",
}


_TOTALS = {
    "taken from the file": (Outcome.TAKEN,),
    "kept as in the project": (Outcome.KEPT, Outcome.CONFLICT, Outcome.OUTRANKED, Outcome.EMPTIED),
    "passed over": (Outcome.UNMATCHED, Outcome.OLD_SUGGESTION),
    "taken only as suggestions": (Outcome.UNSURE,),
}


def summarise(counts: Counter[Outcome]) -> str:
    """Empty if the file and the project did not differ."""
    totals = {name: sum(counts[each] for each in kinds) for name, kinds in _TOTALS.items()}
    said = ", ".join(f"{total:,} {name}" for name, total in totals.items() if total)
    return said and f"Words that differ: {said}."


class ImportReport:
    """Of one document."""

    def __init__(self, document: Document) -> None:
        self._document = document
        # Words are known by identity, since two may be equal.
        self._words: dict[Outcome, set[int]] = defaultdict(set)

    def add(self, outcome: Outcome, word: Word) -> None:
        self._words[outcome].add(id(word))

    def counts(self) -> dict[Outcome, int]:
        return {outcome: len(words) for outcome, words in self._words.items()}

    def notices(self) -> Iterator[str]:
        for outcome in filter(self._words.__contains__, Outcome):
            places = list(self._places(self._words[outcome]))
            named = "; ".join(places[:_MOST_NAMED])
            if len(places) > _MOST_NAMED:
                named += f"; and {len(places) - _MOST_NAMED:,} more"
            yield _SAID[outcome].format(words=counted(len(places), "word"), places=named)

    def _places(self, wanted: set[int]) -> Iterator[str]:
        for sentence in self._document.sentences:
            for at, word in enumerate(sentence.words):
                if id(word) in wanted:
                    number = 1 + (at if word.position is None else word.position)
                    yield f"sentence {sentence.label}, word {number} ({word.form})"
