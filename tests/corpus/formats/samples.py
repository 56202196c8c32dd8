"""Small texts and analyses, composed for these tests."""

from nuhara.corpus.document import Document, Flag, Label, Sentence, Status, Word
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.corpus.formats.open_brackets import source_form
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme_file import parse_scheme

SAID = Analysis.of(
    {
        "prefix": "ܘ",
        "stem": "ܐܡܪ",
        "headword": "ܐܡܪ",
        "root": "ܐܡܪ",
        "category": "verb",
        "conjugation": "peal",
        "aspect": "perfect",
        "person": "third",
        "gender": "masculine",
        "number": "singular",
    }
)
KING = Analysis.of(
    {
        "stem": "ܡܠܟܐ",
        "headword": "ܡܠܟܐ",
        "category": "noun",
        "noun_type": "common",
        "state": "emphatic",
    }
)
TO_HIM = Analysis.of(
    {
        "stem": "ܠ",
        "suffix": "ܗ",
        "headword": "ܠ",
        "category": "particle",
        "suffix_kind": "suffix",
        "suffix_person": "third",
    }
)
UNNORMALISED = "\u0721\u0730\u073cܠܟܐ"

NAMES = parse_scheme(
    """
    format = 1
    name = "names"
    target = "span"
    [[field]]
    name = "kind"
    required = true
    values = ["PERSON", "PLACE"]
    """
)

ROUND_TRIPS = {
    "tsv": "out.tsv",
    "csv": "out.csv",
    "xlsx": "out.xlsx",
    "tei": "out.xml",
    "conllu": "out.conllu",
    "text-fabric": "out",
}


def story():
    notes = ("=SUM(A1:A2)", '<script>alert("x")</script> & | \\n', "<r>x</r>")
    return Document(
        "A <king> & his words",
        [
            Sentence(
                "1:1",
                [
                    Word("ܘܶܐܡܰܪ", " ", "1:1", labels=(Label(SAID, annotator="Ada L"),)),
                    Word("ܠܗ", "܆ 12 ", "1:1", "", (Label(TO_HIM, Status.SUGGESTED, "", 0.75),)),
                    Word(
                        UNNORMALISED,
                        ".\n\n",
                        "1:1, p. 2",
                        labels=(Label(KING, Status.CORRECTED, "ܐܦܪܝܡ", entry="2"),),
                        notes=notes,
                    ),
                ],
            ),
            Sentence(
                "Book 1/2",
                [
                    Word("ܘ", ""),
                    Word("ܡܠ[ܟܐ]", ' "\t', labels=(Label(KING, Status.DRAFT, "Ada L"),)),
                    Word("ܛܒܐ", " ܀", flags=(Flag.FOREIGN, Flag.ILLEGIBLE)),
                ],
            ),
        ],
        before="😀 (1) ",
    )


def content(document):
    """All that a round trip must keep."""
    sentences = [
        (each.label, [(w.form, w.after, w.ref, w.labels, w.notes, w.flags) for w in each.words])
        for each in document.sentences
    ]
    return document.title, document.before, sentences


def forms(document):
    return [[word.form for word in sentence.words] for sentence in document.sentences]


def text_of(document):
    return document.before + "".join(source_form(word) + word.after for word in document.words())


def out_and_in(documents, folder, format, scheme=None):
    path = folder / ROUND_TRIPS[format]
    write_documents(documents, path, scheme, format)
    return read_documents(path, scheme)


def saved(folder, name, text):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def tei(body, header=""):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>Title</title>{header}</titleStmt></fileDesc></teiHeader>\n"
        f"<text><body>{body}</body></text></TEI>"
    )
