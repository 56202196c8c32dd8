"""Nouns from Greek and Latin, each of which is its own root. The lists are model-labelled."""

import re

from nuhara.morph.analysis import Analysis

_NOUNS = {
    "masculine": """
        ܐܓܘܓܐ ܐܘܓܪܣܐ ܐܘܪܓܢܘܢ ܐܘܪܓܢܐ ܐܘܩܝܢܘܣ ܐܘܪܬܘܕܘܟܣܐ ܐܝܓܘܢܐ ܐܣܛܘܢܐ ܐܣܛܘܐܝܩܐ ܐܣܦܘܓܐ
        ܐܪܟܕܝܩܘܢ ܐܪܛܝܩܐ ܐܬܝܪ ܐܬܠܝܛܐ ܒܘܪܓܐ ܒܘܩܝܢܐ ܓܘܪܢܐ ܕܘܓܡܐ ܕܘܟܣ ܕܝܩܘܢ ܗܘܦܪܟܐ ܗܡܝܪܐ
        ܗܪܛܝܩܐ ܙܘܢܪܐ ܛܐܓܢܐ ܛܓܡܐ ܛܘܡܣܐ ܛܘܦܣܐ ܛܟܣܐ ܛܪܘܢܐ ܝܘܩܢܐ ܟܘܪܐܦܣܩܘܦܐ ܟܪܘܡܐ ܟܪܛܝܣܐ
        ܠܡܐܢܐ ܡܓܝܣܛܪܘܣ ܡܛܪܘܦܘܠܝܛܐ ܡܝܛܪܘܦܘܠܝܛܐ ܢܘܡܝܩܐ ܣܘܠܘܓܝܣܡܘܣ ܣܘܦܣܛܐ
        ܣܝܠܘܢܐ ܦܛܪܝܪܟܐ ܦܝܠܘܣܘܦܐ ܦܘܐܛܐ ܩܐܪܣܐ ܩܘܒܪܢܝܛܐ ܩܘܛܪܓܐ ܩܘܠܪܐ ܩܘܢܛܪܐ
        ܩܘܪܩܣܐ ܩܠܝܡܐ ܩܠܝܪܘܣ ܩܠܝܪܝܩܐ ܩܢܘܢܐ ܩܦܠܐܘܢ ܩܬܘܠܝܩܐ ܪܗܛܪܐ ܬܪܘܢܘܣ
    """,
    "feminine": """
        ܐܘܟܪܣܛܝܐ ܐܘܣܝܐ ܐܟܣܘܪܝܐ ܐܢܛܝܦܣܝܣ ܐܢܢܩܐ ܐܢܦܘܪܐ ܐܦܘܦܣܝܣ ܐܩܘܢܘܡܝܐ ܐܣܟܘܠܐ ܐܣܦܝܪܐ
        ܗܘܠܐ ܗܝܠܐ ܗܪܣܝܣ ܡܛܘܢܝܐ ܣܘܢܗܕܘܣ ܣܘܢܗܕܣ ܦܘܠܝܛܝܐ ܦܝܠܘܣܘܦܝܐ ܦܢܛܣܝܐ ܦܪܓܡܛܝܐ
        ܦܪܘܬܣܡܝܐ ܩܛܓܘܪܝܐ ܩܛܦܣܝܣ ܩܬܕܪܐ ܩܬܪܣܝܣ ܬܐܘܠܘܓܝܐ ܬܐܘܪܝܐ
    """,
}
_LISTED = frozenset(" ".join(_NOUNS.values()).split())
_SEMITIC_LETTER = re.compile("[ܚܥܨܫ]")
_GREEK_SHAPE = re.compile("...[ܘܝ]ܣ$|^ܐܣ[ܛܦܩܟ]..|.ܐܘ..|ܦܘܠܝ")
_SERVILE = frozenset("ܐܘܝܡܢܬ")
_MOST_RADICALS = 4


def loanwords() -> list[Analysis]:
    common = {"category": "noun", "noun_type": "common", "number": "singular"}
    return [
        Analysis.of(
            dict.fromkeys(("stem", "headword", "root"), word)
            | {**common, "gender": gender, "state": "emphatic" * word.endswith("ܐ")}
        )
        for gender, words in _NOUNS.items()
        for word in words.split()
    ]


def is_borrowed(headword: str) -> bool:
    """It is listed, or has only letters that Greek has, in a shape that no Syriac pattern gives."""
    if headword in _LISTED:
        return True
    is_long = len(set(headword) - _SERVILE) > _MOST_RADICALS
    return not _SEMITIC_LETTER.search(headword) and (is_long or bool(_GREEK_SHAPE.search(headword)))
