"""Guess the root of a headword, from the ways in which known headwords come from theirs."""

from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter

import numpy as np

from nuhara.morph.engine.lexicon.lexicon import Lexeme, Lexicon
from nuhara.morph.engine.lexicon.stem_patterns import SLOTS

_LETTER_ODDS = 14.0
_KNOWN_SHARE = 0.5
_MOST_SURE = 0.9

_Derivation = tuple[str, float, float]
"""A root as a format for the headword's letters, and its weight if that root is known, or new."""


class RootGuesser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._known = {lexeme.root for lexeme in lexicon.lexemes}
        self._of_headword = {lexeme.headword: lexeme for lexeme in reversed(lexicon.lexemes)}
        self._derivations: defaultdict[tuple[str, int], list[tuple[str, str, int]]]
        self._derivations = defaultdict(list)
        counts = np.bincount(lexicon.derivation_of).tolist()
        for (headword, root, kind), count in zip(lexicon.derivations, counts, strict=True):
            self._derivations[kind, len(headword)].append((headword, root, count))
        self._templates: dict[
            tuple[str, int], list[tuple[Callable[[str], object], dict[object, list[_Derivation]]]]
        ]
        self._templates = {}

    def known(self, headword: str) -> Lexeme | None:
        return self._of_headword.get(headword)

    def guess(self, headword: str, kind: str) -> tuple[str, float]:
        """The likeliest root, and its probability."""
        if lexeme := self.known(headword):
            return lexeme.root, _MOST_SURE
        if (kind, len(headword)) not in self._templates:
            self._prepare(kind, len(headword))
        weights = {headword: _LETTER_ODDS ** -len(headword) * 0.1}
        for fixed_letters, by_letters in self._templates[kind, len(headword)]:
            for template, if_known, if_new in by_letters.get(fixed_letters(headword), ()):
                root = self._as_cited(template.format(*headword))
                weights[root] = weights.get(root, 0) + (if_known if root in self._known else if_new)
        root = max(weights, key=weights.__getitem__)
        return root, _MOST_SURE * weights[root] / (sum(weights.values()) or 1)

    def _as_cited(self, root: str) -> str:
        """A doubled root has two letters, and a weak one the spelling under which it is known."""
        if len(root) != 3 or root in self._known:
            return root
        if root[1] == root[2]:
            return root[:2]
        if root[2] == "ܝ" and root[:2] + "ܐ" in self._known:
            return root[:2] + "ܐ"
        return root[::2] if root[1] in "ܐܘܝ" and root[::2] in self._known else root

    def _prepare(self, kind: str, size: int) -> None:
        by_mask: defaultdict[tuple[int, ...], list[tuple[str, str, int]]] = defaultdict(list)
        for derivation in self._derivations.get((kind, size), ()):
            fixed = tuple(at for at, sign in enumerate(derivation[0]) if sign not in SLOTS)
            by_mask[fixed].append(derivation)
        self._templates[kind, size] = []
        for fixed, derivations in by_mask.items():
            fixed_letters = itemgetter(*fixed) if fixed else len
            by_letters: defaultdict[object, list[_Derivation]] = defaultdict(list)
            chance = _LETTER_ODDS ** (len(fixed) - size)
            for headword, root, count in derivations:
                template = "".join(
                    f"{{{headword.index(sign)}}}" if sign in SLOTS else sign * (sign not in "{}")
                    for sign in root
                )
                # A way seen once, with many fixed letters, is mostly that one word's own history.
                weight = count - 0.8
                if_new = weight * chance * (1 - _KNOWN_SHARE)
                if_known = if_new + weight * _KNOWN_SHARE / len(self._known) * (
                    size - len(fixed) > 1
                )
                by_letters[fixed_letters(headword)].append((template, if_known, if_new))
            self._templates[kind, size].append((fixed_letters, dict(by_letters)))
