"""Which forms stand for a lexeme: its headword's analysis, and one spelling for each cell."""

from collections import Counter, defaultdict

from nuhara.morph.analysis import Analysis
from nuhara.morph.paradigms import Lexeme, bases, inflections, spell_out
from nuhara.morph.vowels.attested import Attested

_OF_THE_LEXEME = ("headword", "root", "category", "noun_type", "pronoun_type", "numeral_type")
_PLURAL_ONLY = 15
"""A noun is cited in the plural if that is this many times as common as its singular."""
_STRONG_WAW = ("ܪܘܙ", "ܪܘܚ", "ܫܘܪ", "ܬܘܗ", "ܬܘܪ", "ܨܘܚ", "ܚܘܪ", "ܥܘܪ")
"""Verbs that keep a middle waw in the peal, unless their root is written without it."""
_ASPECTS = ("perfect", "imperfect", "imperative", "infinitive", "participle")
_ORDER = {
    "aspect": _ASPECTS,
    "participle_type": ("active", "passive"),
    "number": ("singular", "plural"),
    "person": ("third", "second", "first"),
    "gender": ("masculine", "feminine", "common"),
    "state": ("absolute", "construct", "emphatic"),
}


def citation_form(analysis: Analysis, attested: Attested) -> Analysis:
    """The analysis of the headword itself."""
    headword, category = analysis["headword"], analysis["category"]
    if category not in ("noun", "adjective", "verb") and analysis["stem"] == headword:
        cleared = {name: "" for name, _ in analysis.pairs if name.startswith(("suffix", "prefix"))}
        return analysis.replace(cleared)
    cited = Analysis.of({name: analysis[name] for name in _OF_THE_LEXEME} | {"stem": headword})
    lexeme = Lexeme.of(analysis)
    singular = {"number": "singular", "gender": lexeme.gender or "masculine"}
    if category == "verb" and not lexeme.is_participle:
        conjugation = (lexeme.conjugation or "palpel") if len(headword) > 3 else "peal"
        tags = {"conjugation": conjugation, "aspect": "perfect", "person": "third"}
        cited = cited.replace(singular | tags)
        is_middle_weak = len(headword) == 3 and headword[1] in "ܘܝ" and headword[2] not in "ܐܝ"
        return _middle_weak(cited, attested) if is_middle_weak else cited
    if category not in ("noun", "adjective", "verb") or lexeme.noun_type == "proper":
        return cited
    if not analysis["state"] and not headword.endswith("ܐ"):
        return cited
    tags = {name: analysis[name] for name in ("conjugation", "participle_type")}
    state = "emphatic" if headword.endswith("ܐ") or category == "noun" else "absolute"
    cited = cited.replace(singular | tags | {"state": state})
    plural = cited.replace({"number": "plural"})
    is_plural = category == "noun" and attested[plural] > _PLURAL_ONLY * (attested[cited] + 1)
    return plural if is_plural else cited


def _middle_weak(perfect: Analysis, attested: Attested) -> Analysis:
    """The peal perfect of a hollow verb lacks the waw, so ܩܘܡ is read as its imperative.

    Only where the waw or yudh is a consonant is the headword a perfect: peal ܪܘܙ, or pael ܚܝܠ.
    """
    headword = perfect["headword"]
    if len(perfect["root"]) != 2:
        if headword in _STRONG_WAW:
            return perfect
        pael = perfect.replace({"conjugation": "pael"})
        participle = pael.replace({"stem": "ܡ" + headword, "aspect": "participle"})
        passive = pael.replace({"stem": "ܐܬ" + headword, "conjugation": "ethpael"})
        if any(attested[each] for each in (pael, participle, passive)):
            return pael
    return perfect.replace({"aspect": "imperative", "person": "second"})


def cells(analysis: Analysis, attested: Attested) -> list[Analysis]:
    """The forms without suffixes, of a verb in this conjugation, in the order of a grammar.

    Where the rules allow several spellings, the one that the texts have is taken, or else one
    whose base they have.
    """
    lexeme = Lexeme.of(analysis)
    rivals: defaultdict[Analysis, list[tuple[Analysis, str]]] = defaultdict(list)
    support: Counter[str] = Counter()
    for letters, paradigm in bases(lexeme):
        for inflection in inflections(paradigm):
            if _is_shown(inflection.tags, analysis, lexeme):
                form = spell_out(letters + inflection.ending, lexeme, inflection)
                # The persons of the imperfect share all but their first letter.
                body = letters[form["aspect"] == "imperfect" :]
                base = f"{body} {form['aspect']} {form['number']}"
                base += str(len(inflection.ending)) if form["aspect"] else paradigm.series
                rivals[inflection.tags].append((form, base))
                support[base] += attested[form]

    def preference(rival: tuple[Analysis, str]) -> tuple[bool, int, int, bool]:
        form, base = rival
        is_this = all(analysis[name] == form[name] for name in ("stem", *_ORDER))
        return is_this, attested[form], support[base], _has_usual_vowel(form)

    chosen = (max(each, key=preference)[0] for each in rivals.values())
    return sorted(chosen, key=_place)


def _is_shown(tags: Analysis, analysis: Analysis, lexeme: Lexeme) -> bool:
    if tags["suffix_kind"]:
        return False
    if lexeme.category == "noun":
        return tags["gender"] == lexeme.gender and bool(tags["state"] or not analysis["state"])
    if lexeme.category != "verb" or lexeme.is_participle:
        return True
    is_repeat = tags["aspect"] == "participle" and tags["person"] != "third"
    return tags["conjugation"] == analysis["conjugation"] and not is_repeat


def _has_usual_vowel(form: Analysis) -> bool:
    """Most verbs have u in the peal imperfect and imperative, but not before a guttural or rish."""
    if form["conjugation"] != "peal" or form["aspect"] not in ("imperfect", "imperative"):
        return False
    last = form["headword"][-1]
    return ("ܘ" + last in form["stem"][1:]) != (last in "ܗܚܥܪ")


def _place(form: Analysis) -> list[int]:
    return [order.index(form[name]) if form[name] else -1 for name, order in _ORDER.items()]
