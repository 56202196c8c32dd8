"""One headword and one root for each lexeme, whichever source or guess it came from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from nuhara.learning.shipped.loanwords import is_borrowed
from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.lexicon.lexicon import Lexeme, kind_of
from nuhara.morph.examples import Example, Sentence

_DOUBLED = re.compile(r"([^ܐ])\1(?=ܐ?$)")
_SHARED = 0.2


class Headwords:
    """The New Testament's lexemes stand. Others give way to them, and then to the commoner."""

    def __init__(self, standard: Iterable[Analysis], others: Iterable[Analysis]) -> None:
        stems: defaultdict[Lexeme, Counter[str]] = defaultdict(Counter)
        for each, count in Counter(standard).items():
            stems[_lexeme(each)][each["stem"]] += count
        self._standard = frozenset(stems)
        for each, count in Counter(others).items():
            stems[_lexeme(each)][each["stem"]] += count
        self._instead: dict[Lexeme, Lexeme] = {}
        kept: defaultdict[tuple[str, str], list[Lexeme]] = defaultdict(list)
        for lexeme in sorted(stems, key=lambda x: (x not in self._standard, -stems[x].total(), x)):
            alike = kept[_DOUBLED.sub(r"\1", lexeme.headword), lexeme.kind]
            same = [each for each in alike if _is_one_word(stems[lexeme], stems[each])]
            if same and lexeme not in self._standard and lexeme.kind != "proper":
                self._instead[lexeme] = same[0]
            else:
                alike.append(lexeme)
        self.settle = cache(self._settle)

    def _settle(self, analysis: Analysis) -> Analysis:
        lexeme = _lexeme(analysis)
        headword, root, kind = lexeme = self._instead.get(lexeme, lexeme)
        if lexeme not in self._standard and kind in ("noun", "adjective") and is_borrowed(headword):
            root = headword
        return analysis.replace({"headword": headword, "root": root})

    def settle_all(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        return [[self._example(word) for word in sentence] for sentence in sentences]

    def _example(self, word: Example) -> Example:
        settled = [(self.settle(each), weight) for each, weight in word.analyses]
        return word if settled == word.analyses else Example.weighted(word.form, settled)


def _lexeme(analysis: Analysis) -> Lexeme:
    kind = kind_of(analysis["category"], analysis["noun_type"])
    return Lexeme(analysis["headword"], analysis["root"], kind)


def _is_one_word(stems: Counter[str], others: Counter[str]) -> bool:
    """ܓܠܐ and ܓܠܠܐ are written alike in the plural, but ܥܢܐ and ܥܢܢܐ hardly ever."""
    return (stems & others).total() >= _SHARED * min(stems.total(), others.total())
