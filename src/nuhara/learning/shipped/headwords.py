"""One headword and one root for each lexeme, whichever source or guess it came from."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from nuhara.learning.shipped.loanwords import is_borrowed
from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.lexicon.lexicon import Lexeme, kind_of
from nuhara.morph.examples import Example, Sentence

_DOUBLED = re.compile(r"([^ܐ])\1(?=ܐ?$)")
_SHARED = 0.2


def settle_headwords(
    standard: Sequence[Sentence], sentences: Sequence[Sentence], words: Sequence[Analysis]
) -> tuple[list[Sentence], list[Analysis]]:
    """The standard's lexemes stand. Others give way to them, and then to the commoner."""
    fixed = set(map(_lexeme, _counts(standard)))
    counts = _counts(sentences) + Counter(words)
    instead = _doubles(counts, fixed)
    changed = {}
    for each in counts:
        headword, root, kind = lexeme = instead.get(_lexeme(each), _lexeme(each))
        if lexeme not in fixed and kind in ("noun", "adjective") and is_borrowed(headword):
            root = headword
        if (headword, root) != (each["headword"], each["root"]):
            changed[each] = each.replace({"headword": headword, "root": root})

    def settled(word: Example) -> Example:
        if not any(label.truth in changed for label in word.labels):
            return word
        return Example.weighted(word.form, [(changed.get(a, a), p) for a, p in word.analyses])

    return [[*map(settled, each)] for each in sentences], [changed.get(a, a) for a in words]


def _doubles(counts: Counter[Analysis], fixed: Container[Lexeme]) -> dict[Lexeme, Lexeme]:
    """Each lexeme that is another with a doubled letter or another root, and that other."""
    stems: defaultdict[Lexeme, Counter[str]] = defaultdict(Counter)
    for each, count in counts.items():
        stems[_lexeme(each)][each["stem"]] += count
    instead = {}
    kept: defaultdict[tuple[str, str], list[Lexeme]] = defaultdict(list)
    for lexeme in sorted(stems, key=lambda each: (each not in fixed, -stems[each].total(), each)):
        alike = kept[_DOUBLED.sub(r"\1", lexeme.headword), lexeme.kind]
        same = [each for each in alike if _is_one_word(stems[lexeme], stems[each])]
        if same and lexeme not in fixed:
            instead[lexeme] = same[0]
        else:
            alike.append(lexeme)
    return instead


def _counts(sentences: Iterable[Sentence]) -> Counter[Analysis]:
    return Counter(each for words in sentences for word in words for each, _ in word.analyses)


def _lexeme(analysis: Analysis) -> Lexeme:
    kind = kind_of(analysis["category"], analysis["noun_type"])
    return Lexeme(analysis["headword"], analysis["root"], kind)


def _is_one_word(stems: Counter[str], others: Counter[str]) -> bool:
    """ܓܠܐ and ܓܠܠܐ are written alike in the plural, but ܥܢܐ and ܥܢܢܐ hardly ever."""
    return (stems & others).total() >= _SHARED * min(stems.total(), others.total())
