"""A short poem with all that an edition can print, composed for these tests."""

from nuhara.corpus.document import Label, Metadata, Status
from nuhara.corpus.formats import Gloss, Glosses, read_pasted
from tests.corpus.formats.samples import KING, SAID, tei

VARIANT = "B has ܡܠܟ[ܐ] ܪܒܐ for ⟦ܡܠܟܐ⟧"
NOTE = r'ܡܠܟܐ is 50% & $x_1$ ^~ \input{a} #panic("no") *b* <i>] a---b <<c>>'
SOURCE = Metadata("Aba the Poet", "about 540", "Ada Lee, Poems, 1901", "CC BY 4.0")

_KING = KING.replace({"root": "ܡܠܟ", "gender": "masculine"})
_ANALYSES = {
    "ܘܐܡܪ": SAID,
    "ܐܘܡܪ": SAID.replace({"prefix": "", "stem": "ܐܘܡܪ", "conjugation": "aphel"}),
    "ܡܠܟܐ": _KING,
    "ܡܠܟܘܬܐ": _KING.replace({"stem": "ܡܠܟܘܬܐ", "headword": "ܡܠܟܘܬܐ", "gender": "feminine"}),
    "ܢܘܚ": KING.replace({"stem": "ܢܘܚ", "headword": "ܢܘܚ", "noun_type": "proper", "state": ""}),
}
_DICTIONARY = {
    "ܐܡܪ": Gloss("say", "1", "ܐܶܡܰܪ", frequency=900),
    "ܡܠܟܐ": Gloss("king", "2", "ܡܰܠܟܳܐ", frequency=100),
    "ܡܠܟܘܬܐ": Gloss("kingdom", "3", "ܡܰܠܟܽܘܬܳܐ", frequency=100),
    "ܢܘܚ": Gloss("Noah", "4", "ܢܽܘܚ", frequency=8),
}
GLOSSES = Glosses(lambda values, *_: _DICTIONARY[values["headword"]], "By a lexicon.")


def hymn():
    lines = ["ܘܐܡܪ ܡܠܟܐ", "ܢܘܚ ܡܠܟܐ", "ܘܐܡܪ ܡܠܟܐ", "ܢܘܚ ܡܠܟܐ", "ܐܘܡܪ ܡܠܟܐ."]
    stanza = "".join(f"<l>{each}</l>" for each in lines)
    refrain = '<lg type="refrain"><l>ܘܐܡܪ ܡܠܟܐ</l><l>ܡܠܟܐ.</l></lg>'
    [text] = read_pasted(tei(f'<lg n="1">{stanza}</lg>{refrain}<p><pb n="9"/>ܡܠܟܘܬܐ.</p>'))
    text.title, text.metadata = "ܡܕܪܫܐ: a hymn", SOURCE
    words = list(text.words())
    for word in words:
        word.labels = (Label(_ANALYSES[word.form]),)
    words[0].translation = "The king spoke"
    words[1].apparatus, words[1].notes = (VARIANT,), (NOTE,)
    words[8].labels, words[8].gloss = (Label(_ANALYSES["ܐܘܡܪ"], Status.SUGGESTED),), "tell"
    return text
