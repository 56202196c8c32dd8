"""Giving an edition's words their signs, variants, notes, translations and tags."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.formats.conllu.ud_tags import PARTS_OF_SPEECH, SyntacticWord, stem_of, values_of
from nuhara.corpus.formats.labels import LabelReader
from nuhara.corpus.formats.tei.edition import Edition, Remark
from nuhara.corpus.formats.tei.linked_notes import LinkedNotes
from nuhara.corpus.formats.tei.running_text import span_of
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.import_counts import kept, was_read
from nuhara.corpus.verse import lines_of
from nuhara.morph.scheme import Scheme

_UNKNOWN_TAG = kept("tag that Nuhara does not know", "tags that Nuhara does not know")


class WordEvidence:
    def __init__(self, edition: Edition, scheme: Scheme, first_piece: Document) -> None:
        self._edition, self._scheme, self._first_piece = edition, scheme, first_piece
        self._labels = LabelReader(scheme)
        linked = LinkedNotes(edition)
        first_piece.notices += linked.notices
        self._remarks = deque(linked.remarks)
        # An export's own translations and analyses are later than its source's.
        is_translated = any(each.translation for each in edition.marked)
        self._translations = deque([] if is_translated else linked.translations)
        self._tokens = deque([] if edition.marked else sorted(edition.tokens, key=lambda t: t[:2]))
        edition.counts[was_read("tagged word")] += len(self._tokens)
        known = {*scheme[scheme.caption].values, *PARTS_OF_SPEECH}
        tags = (token.element.get("pos", "") for token in self._tokens)
        edition.counts[_UNKNOWN_TAG] += sum(
            bool(tag) and known.isdisjoint({tag, tag.lower(), tag.upper()}) for tag in tags
        )

    def added_to(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        edition = self._edition
        if not (edition.has_signs or self._remarks or self._translations or self._tokens):
            yield from sentences
            return
        is_first = True
        for sentence, following in pairwise(chain(sentences, [None])):
            assert sentence
            limit = span_of(following.words[0])[0] if following else math.inf
            remarks, translations = _until(self._remarks, limit), _until(self._translations, limit)
            if edition.has_signs or remarks or translations or self._tokens:
                words, spans = sentence.words, list(map(span_of, sentence.words))
                if edition.has_signs:
                    self._add_signs(words, spans, int(min(limit, len(edition.text))), is_first)
                self._add_tags(words, spans, limit)
                _add_remarks(words, spans, remarks, translations, is_last=not following)
                # What is on the next word, but stands before the end of this sentence.
                for queue, taken in [(self._remarks, remarks), (self._translations, translations)]:
                    late = [each for each in taken if each.on_next and each.at >= spans[-1][1]]
                    queue.extendleft(reversed(late))
            is_first = False
            yield sentence

    def _add_signs(
        self, words: list[Word], spans: list[tuple[int, int]], limit: int, is_first: bool
    ) -> None:
        edition = self._edition
        if is_first:
            self._first_piece.before = edition.between(0, spans[0][0]).lstrip()
        for word, ((start, end), (following, _)) in zip(
            words, pairwise([*spans, (limit, 0)]), strict=True
        ):
            word.form, word.after = edition.form(start, end), edition.between(end, following)

    def _add_tags(self, words: list[Word], spans: list[tuple[int, int]], limit: float) -> None:
        parts: dict[int, list[SyntacticWord]] = defaultdict(list)
        starts = [start for start, _ in spans]
        while self._tokens and self._tokens[0].end <= limit:
            start, end, element = self._tokens.popleft()
            at = bisect_left(starts, end) - 1
            if at >= 0 and spans[at][1] > start:
                tag, features = element.get("pos", ""), element.get("msd", "_")
                written, lemma = self._edition.text[start:end], element.get("lemma") or "_"
                parts[at].append(SyntacticWord(written, lemma, tag.upper(), tag, features))
        for at, tagged in parts.items():
            words[at].labels = self._labels.from_mapping(words[at].form, self._values(tagged))

    def _values(self, parts: list[SyntacticWord]) -> dict[str, str]:
        caption = self._scheme[self._scheme.caption]
        values = values_of(stem_of(parts)) if has_syriac_words(self._scheme) else {}
        main = next((each for each in parts if each.lemma == values.get("headword")), parts[-1])
        own = [tag for tag in (main.xpos, main.xpos.lower()) if tag in caption.values]
        if own and main.xpos not in PARTS_OF_SPEECH:
            # The scheme's "noun" does not say, as NOUN does, that it is a common noun.
            values |= {caption.name: own[0], "noun_type": ""}
        elif own:
            values[caption.name] = own[0]
        return values


def _until(queue: deque[Remark], limit: float) -> list[Remark]:
    taken = []
    while queue and queue[0].at <= limit:
        taken.append(queue.popleft())
    return taken


def _add_remarks(
    words: list[Word],
    spans: list[tuple[int, int]],
    remarks: list[Remark],
    translations: list[Remark],
    *,
    is_last: bool,
) -> None:
    starts, ends = zip(*spans, strict=True)

    def placed(given: list[Remark]) -> Iterator[tuple[int, str]]:
        for at, on_next, text in given:
            number = bisect_right(ends, at) if on_next else max(bisect_left(starts, at) - 1, 0)
            if number < len(words) or is_last:
                yield min(number, len(words) - 1), text

    for number, text in placed(remarks):
        words[number].apparatus += (text,)
    firsts = [line.start for line in lines_of(words)] if translations else []
    for number, text in placed(translations):
        word = words[firsts[bisect_right(firsts, number) - 1]]
        word.translation = f"{word.translation} {text}".strip()
