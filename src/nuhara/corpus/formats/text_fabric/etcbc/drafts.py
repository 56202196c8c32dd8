"""The ETCBC's analyses as drafts. A field stays open where the two schemes differ."""

from collections import defaultdict

from nuhara.corpus.document import Label, Status
from nuhara.corpus.formats.text_fabric.etcbc.lexemes import spellings_by_rule
from nuhara.corpus.formats.text_fabric.etcbc.tags import (
    allowed_values,
    is_content_word,
    is_nominal_participle,
    suffix_tags,
)
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Slot
from nuhara.morph.analysis import Analysis
from nuhara.morph.model_file import load_model


class Drafts:
    def __init__(self) -> None:
        self._kinds: defaultdict[str, set[str]] = defaultdict(set)
        for lexeme in load_model().lexicon.lexemes:
            self._kinds[lexeme.headword].add(lexeme.kind)
        self._made: dict[EtcbcWord, tuple[Label, ...]] = {}

    def of(self, word: EtcbcWord) -> tuple[Label, ...]:
        if word not in self._made:
            try:
                values = {name: value for name, value in self._values(word).items() if value}
            except KeyError:  # A tag that the mapping does not have.
                values = {}
            self._made[word] = (Label(Analysis.of(values), Status.DRAFT),) if values else ()
        return self._made[word]

    def _values(self, word: EtcbcWord) -> dict[str, str]:
        values = {"prefix": word.prefix, **suffix_tags(word)}
        if (main := word.main) is None or not main.lex:
            return values
        # Such as ܟܠ, which is a noun there and a particle here.
        if main.sp == "subs" and main.st != "emph" and "particle" in self._kinds[main.lexeme]:
            return values
        for name, (likeliest, *others) in allowed_values(word).items():
            # The rarer conjugations that the ETCBC counts as a pael have four radicals.
            is_regular = name == "conjugation" and len(main.lexeme) <= 3
            if is_regular or {*others} <= {"", "common"}:
                values[name] = likeliest
        if is_content_word(main) and not is_nominal_participle(word):
            values |= self._headword(main)
        if values.get("category") != "noun":
            values.pop("noun_type", None)
        return values

    def _headword(self, slot: Slot) -> dict[str, str]:
        """The likeliest of its spellings that the shipped model knows."""
        spellings = spellings_by_rule(slot) if slot.lexeme else []
        if slot.ls == "prop":
            name = next((each for each in spellings if "proper" in self._kinds[each]), "")
            return {"headword": name, "noun_type": "proper"} if name else {}
        wanted = {"verb"} if slot.sp == "verb" else {"noun", "adjective"}
        known = [each for each in spellings if self._kinds[each] & wanted]
        if slot.sp != "verb" and not slot.lexeme.endswith(("ܐ", "ܘ")):
            # One lexeme there may stand for both genders, and a feminine may lack its taw.
            if slot.sp == "subs" and slot.gn == "f" and len(known) > 1:
                return {}
            known = [each for each in known if slot.gn == "f" or each != f"{slot.lexeme}ܬܐ"]
        if not known:
            return {}
        kinds = self._kinds[known[0]] & wanted
        return {"headword": known[0], "category": min(kinds) if len(kinds) == 1 else ""}
