"""Whole analyses for the ETCBC's words: its labels narrow the choice, and a model makes it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from nuhara.corpus.formats.text_fabric.etcbc.lexemes import (
    EtcbcLexeme,
    KnownWords,
    generated,
    lexemes_of,
)
from nuhara.corpus.formats.text_fabric.etcbc.tags import suffix_tags
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Slot, Verse
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Analyzer, Query, Ranking
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.paradigms import Lexeme, Paradigms
from nuhara.progress import Progress, silent

_VERSES_AT_ONCE = 1000
_READINGS = 6


class EtcbcOptions:
    """The analyses in this scheme that each ETCBC word's labels leave open."""

    def __init__(self, words: Sequence[EtcbcWord], known: KnownWords, model: Analyzer) -> None:
        self._known = known
        self._entries = lexemes_of(words, known)
        distinct = list(dict.fromkeys(self._entries.values()))
        lexemes = _with_roots([entry.as_lexeme() for entry in distinct], model)
        self._lexemes: dict[EtcbcLexeme, Lexeme] = dict(zip(distinct, lexemes, strict=True))
        self._paradigms = {entry: Paradigms([each]) for entry, each in self._lexemes.items()}
        self.options = {word: self._options(word) for word in dict.fromkeys(words)}
        self._fill_by_analogy()

    def _options(self, word: EtcbcWord) -> list[Analysis]:
        if (entry := self._entries.get(word)) is None:
            return self._known.attested(word)
        found = self._known.readings(word, entry.headwords)
        if found or entry.is_known:
            return found
        return generated(self._paradigms[entry], word)

    def _fill_by_analogy(self) -> None:
        """A spelling such as ܟܘܠ, or a particle with a new suffix, follows its lexeme's others."""
        models: dict[Slot | None, Analysis] = {}
        for word, options in self.options.items():
            if options:
                models.setdefault(_unspelled(word), options[0])
        for word, options in self.options.items():
            like = _unspelled(word)
            if not options and like and like in models and not (like.sp == "verb" and word.suffix):
                options.append(_recut(models[like], word))


def _unspelled(word: EtcbcWord) -> Slot | None:
    return word.main and word.main._replace(g_cons_utf8="")


def _recut(model: Analysis, word: EtcbcWord) -> Analysis:
    suffix = word.suffix.g_cons_utf8 if word.suffix else ""
    stem = word.letters.removesuffix(suffix)
    is_linked = word.suffix and word.main and (word.main.nu == "pl" or word.main.sp == "prep")
    if is_linked and len(stem) > 1 and stem.endswith(("ܝ", "ܘ")):
        stem, suffix = stem[:-1], stem[-1] + suffix
    kept = {name: value for name, value in model.pairs if not name.startswith("suffix")}
    cut = {"prefix": word.prefix, "stem": stem, "suffix": suffix}
    return Analysis.of(kept | cut | suffix_tags(word))


def complete(
    verses: Sequence[Verse],
    mapped: EtcbcOptions,
    model: Analyzer,
    weight: float = 1.0,
    progress: Progress = silent,
) -> Iterator[Sentence]:
    fixed = {word: _shared(options) for word, options in mapped.options.items()}
    for start in range(0, len(verses), _VERSES_AT_ONCE):
        progress("Mapping the ETCBC's analyses", start / len(verses))
        run = verses[start : start + _VERSES_AT_ONCE]
        queries = [Query([w.form for w in verse], [fixed[w] for w in verse]) for verse in run]
        for verse, rankings in zip(run, model.analyse(queries, _READINGS), strict=True):
            yield [
                _example(word, mapped.options[word], ranking, weight)
                for word, ranking in zip(verse, rankings, strict=True)
            ]


def _example(word: EtcbcWord, options: list[Analysis], ranking: Ranking, weight: float) -> Example:
    if not options:
        return Example(word.form)
    likeliest = chain((each.analysis for each in ranking if each.analysis in options), options)
    return Example.gold(word.form, next(likeliest), weight)


def _shared(options: Sequence[Analysis]) -> Constraints:
    values = [set(option.pairs) for option in options]
    return dict(set.intersection(*values)) if values else {}


def _with_roots(lexemes: Sequence[Lexeme], model: Analyzer) -> list[Lexeme]:
    """The ETCBC gives no roots, so the model guesses each from the headword."""
    queries = [
        Query([each.headword], [{"stem": each.headword, "headword": each.headword}])
        for each in lexemes
    ]
    return [
        lexeme._replace(root=lexeme.root or rankings[0][0].analysis["root"] or lexeme.headword)
        for lexeme, rankings in zip(lexemes, model.analyse(queries), strict=True)
    ]
