"""A few sentences, their model-labelled analyses, and an analyzer that heeds its neighbours."""

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import EventLog, read_events
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts, sentences_after
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Reading
from nuhara.morph.constraint_repair import conform, plain_guess
from nuhara.morph.scheme_file import parse_scheme
from nuhara.morph.script import consonants

AUTHOR = "ada"
MASCULINE = {"gender": "masculine", "number": "singular"}


def noun(stem, root, **more):
    tags = {"category": "noun", "noun_type": "common", "state": "emphatic", **MASCULINE}
    return Analysis.of({"stem": stem, "headword": stem, "root": root, **tags, **more})


def verb(stem, **more):
    tags = {"conjugation": "peal", "aspect": "perfect", "person": "third", **MASCULINE}
    return Analysis.of(
        {"stem": stem, "headword": stem, "root": stem, "category": "verb", **tags, **more}
    )


SAID, WROTE = verb("ܐܡܪ"), verb("ܟܬܒ")
SAYING = verb("ܐܡܪ", aspect="participle", participle_type="active")
WRITING = verb("ܟܬܒ", aspect="participle", participle_type="active")
BOOK = noun("ܟܬܒ", "ܟܬܒ", headword="ܟܬܒܐ", state="absolute")
KING = noun("ܡܠܟܐ", "ܡܠܟ")
IN_HOUSE = noun("ܒܝܬܐ", "ܒܝܬ", prefix="ܒ")
TO_HIM = Analysis.of(
    {"stem": "ܠ", "suffix": "ܗ", "category": "particle", "headword": "ܠ", "root": "ܠ"}
    | {"suffix_kind": "suffix", "suffix_person": "third"}
    | {"suffix_gender": "masculine", "suffix_number": "singular"}
)
KNOWN = {
    "ܐܡܪ": [(SAID, 0.95), (SAYING, 0.05)],
    "ܟܬܒ": [(WROTE, 0.6), (WRITING, 0.3), (BOOK, 0.1)],
    "ܡܠܟܐ": [(KING, 0.99)],
    "ܠܗ": [(TO_HIM, 0.99)],
    "ܒܒܝܬܐ": [(IN_HOUSE, 0.98)],
}
TEXT = ["ܐܡܪ ܡܠܟܐ ܠܗ", "ܐܡܪ ܡܠܟܐ ܟܬܒ ܒܒܝܬܐ", "ܟܬܒ ܡܠܟܐ ܟܬܒ"]


class Agreeing:
    """Precedents come first, and once one verb is fixed as a participle, so are the others."""

    name = "agreeing"

    def __init__(self):
        self.queries = []

    def analyse(self, queries, limit=1):
        self.queries += queries
        return [[self._rank(q, i)[:limit] for i in range(len(q.words))] for q in queries]

    def _rank(self, query, index):
        letters = consonants(query.words[index])
        fixed = query.constraints[index] if query.constraints else {}
        known = dict(KNOWN.get(letters, [(plain_guess(letters), 0.2)]))
        if any(each.get("aspect") == "participle" for each in query.constraints):
            known = {a: 0.97 if a["aspect"] == "participle" else p / 50 for a, p in known.items()}
        for precedent in query.precedents[index][:1] if query.precedents else ():
            known[precedent] = 0.995
        ranked = sorted(known.items(), key=lambda pair: -pair[1])
        meeting = [Reading(a, p) for a, p in ranked if a.meets(fixed)]
        return meeting or [Reading(conform(ranked[0][0], letters, fixed), 0.1)]


def english(target, values):
    return parse_scheme(
        f'format = 1\nname = "{target}"\ntarget = "{target}"\n'
        f'[[field]]\nname = "label"\nrequired = true\nvalues = {values}\n'
    )


PARTS_OF_SPEECH = english("word", ["DT", "NN", "NNS", "NNP", "VB", "VBD"])
ENTITIES = english("span", ["person", "place"])
SENTIMENT = english("sentence", ["negative", "neutral", "positive"])


class Project:
    """What it reports as stored is read through a connection of its own."""

    def __init__(self, path, sentences=TEXT, *, analyzer=None, scheme=None):
        self.path, self.now = path, 0
        self.store = Store.create(path, scheme)
        self.editor = Editor(self.store, AUTHOR, EventLog(AUTHOR, self._tick))
        import_documents(Editor(self.store, "importer"), [document(sentences)], analyzer)

    def _tick(self):
        self.now += 1_000_000
        return self.now

    @property
    def heads(self):
        with self.store.read() as db:
            return sentences_after(db, list_texts(db)[0].id)

    def sentences(self):
        with Store.open(self.path) as store, store.read() as db:
            return list(stream_text(db, list_texts(db)[0].id))

    def annotations(self, sentence=0):
        return [word.annotation_by(AUTHOR) for word in self.sentences()[sentence].words]

    def analyses(self, sentence=0):
        return [each and each.analysis for each in self.annotations(sentence)]

    def events(self, *kinds):
        self.editor.flush()
        with self.store.read() as db:
            return [each for each in read_events(db) if not kinds or each.kind in kinds]


def document(sentences):
    """Each sentence is a string, or a list of words."""
    listed = ([Word(f) for f in s.split()] if isinstance(s, str) else s for s in sentences)
    return Document("Test", [Sentence(str(n), words) for n, words in enumerate(listed, 1)])
