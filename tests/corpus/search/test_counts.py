"""Counts on a random project, against the same worked out word by word."""

import json
import pickle
import random
from collections import Counter, namedtuple
from dataclasses import replace

import pytest
from scipy.stats import chi2_contingency

import nuhara
from nuhara.app.cli import main
from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.entry_edits import merge_entries, save_entry
from nuhara.corpus.document import Document, Label, Metadata, Sentence, Status, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.importing import import_documents
from nuhara.corpus.search import tally
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.counts import Cell, Kind, Question, count
from nuhara.corpus.search.groupings import TEXT_FIELDS, word_fields
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import load_lines
from nuhara.corpus.search.matcher import find
from nuhara.corpus.search.query import Search, parse_terms
from nuhara.corpus.search.selection import Selection
from nuhara.corpus.search.span import Span
from nuhara.corpus.store.store import Store
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import consonants
from tests.corpus.search.projects import Project, reading

Token = namedtuple("Token", "text sentence form headword category author is_reviewed")
HEADERS = [("Ephrem", "mid-4th century"), ("Narsai", "c. 470"), ("Ephrem", "363"), ("", "")]
KING, SAID, BOOK = "ܡܠܟܐ", "ܐܡܪ", "ܟܬܒܐ"
COMMON = [KING, SAID, BOOK, "ܒܝܬܐ", "ܠܐ"]


class Corpus:
    def __init__(self, store):
        chance, self.tokens, self.store = random.Random(0), [], store
        rare = [a + b for a in "ܓܕܗܙܚܛ" for b in "ܣܥܦܨܩ"]
        documents = []
        for text, (author, date) in enumerate(HEADERS):
            sentences = []
            for number in range(30):
                words = []
                for _ in range(chance.randint(1, 7)):
                    headword = chance.choice(rare if chance.random() < 0.1 else COMMON[: 5 - text])
                    form, category = "ܘ" * chance.randrange(2) + headword, chance.choice("nv")
                    category = {"n": "noun", "v": "verb"}[category]
                    status = chance.choice([Status.SUGGESTED, Status.ACCEPTED])
                    is_reviewed = status is Status.ACCEPTED
                    analysis = Analysis.of(
                        {"stem": form, "headword": headword, "category": category}
                    )
                    label = Label(analysis, status, "Mary" * is_reviewed, 0.75)
                    words.append(Word(form, chance.choice([" ", ". ", " ܀ "]), labels=(label,)))
                    self.tokens.append(
                        Token(text, number, form, headword, category, author, is_reviewed)
                    )
                sentences.append(Sentence(str(number), words))
            documents.append(Document("Hymn", sentences, metadata=Metadata(author, date)))
        self.text_ids = import_documents(Editor(store, "Mary"), documents).text_ids
        self.index = current_index(store)

    def search(self, query, **more):
        return Search(parse_terms(query, self.store.scheme), **more)

    def count(self, query, *fields, search=(), **more):
        with self.store.read() as db:
            question = Question(self.search(query, **dict(search)), fields, **more)
            return count(db, self.index, question)

    def places(self, hits):
        """Among the tokens, which have no empty rows between their texts."""
        rows = hits.mask.nonzero()[0]
        return (rows - self.index.bounds.searchsorted(rows, "right")).tolist()

    def near(self, at, span, same_sentence, length=1):
        places = [*range(at - span.before, at), *range(at + length, at + length + span.after)]
        unit = self.tokens[at][: 1 + same_sentence]
        return [
            p for p in places if 0 <= p < len(self.tokens) and self.tokens[p][: len(unit)] == unit
        ]

    def having(self, headword):
        return [at for at, token in enumerate(self.tokens) if token.headword == headword]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counts")
    with pytest.MonkeyPatch.context() as patch, Store.create(folder / "work.nuhara") as store:
        patch.setenv("NUHARA_HOME", str(folder / "home"))
        patch.setattr(tally, "_CHUNK", 64)
        yield Corpus(store)


def table(counts, column="count"):
    return {
        " ".join(counts.values(row)): n for row, n in enumerate(counts.columns[column].tolist())
    }


def g_squared(count, words, other, other_words):
    cells = [[count, words - count], [other, other_words - other]]
    size = chi2_contingency(cells, correction=False, lambda_="log-likelihood").statistic
    return size if count / words > other / other_words else -size


def assert_each_count_opens_as_many_lines(counts):
    for name in [each for each in counts.columns if each.endswith(("count", "unreviewed"))]:
        assert counts.lines(Cell(None, name)).total == counts.totals[name]
        for row, number in enumerate(counts.columns[name][:12]):
            assert counts.lines(Cell(counts.values(row), name)).total == number


def test_a_frequency_list_has_rates_hapaxes_and_what_is_unreviewed(corpus):
    counts, tokens = corpus.count("*", "headword"), corpus.tokens
    expected = Counter(each.headword for each in tokens)
    assert list(table(counts).items()) == sorted(expected.items(), key=lambda p: (-p[1], p[0]))
    assert +Counter(table(counts, "unreviewed")) == Counter(
        each.headword for each in tokens if not each.is_reviewed
    )
    assert table(counts, "per_10000")[KING] == pytest.approx(1e4 * expected[KING] / len(tokens))
    assert corpus.places(counts.lines(Cell((KING,)))) == corpus.having(KING)
    once = sorted(word for word, number in expected.items() if number == 1)
    hapaxes = corpus.count("*", "headword", only_hapaxes=True)
    assert list(table(hapaxes)) == once
    assert hapaxes.lines(Cell()).total == counts.hapaxes == len(once) > 0


def test_a_count_by_spelling_rests_on_no_suggestion(corpus):
    assert corpus.count(KING, "author").totals["unreviewed"] == 0
    assert corpus.count(KING, "category").totals["unreviewed"] > 0
    assert corpus.count(f"headword={KING}", "form").totals["unreviewed"] > 0


def test_every_field_sorts_all_the_matches_and_each_count_opens_its_lines(corpus):
    for name in [*word_fields(corpus.store.scheme.columns), *TEXT_FIELDS]:
        counts = corpus.count("category=verb", name)
        assert counts.totals["count"] == sum(each.category == "verb" for each in corpus.tokens)
        assert_each_count_opens_as_many_lines(counts)


def test_an_author_s_rate_is_out_of_that_author_s_words(corpus):
    counts = corpus.count(f"headword={KING}", "author", "category")
    own = [each for each in corpus.tokens if each.author == "Ephrem"]
    nouns = sum(each[3:5] == (KING, "noun") for each in own)
    assert table(counts, "per_10000")["Ephrem noun"] == pytest.approx(1e4 * nouns / len(own))
    assert list(table(corpus.count("*", "century"))) == ["4th century", "5th century", ""]
    assert sorted(table(corpus.count("*", "text"))) == ["Hymn", "Hymn (2)", "Hymn (3)", "Hymn (4)"]
    assert table(corpus.count("headword=ܠܐ", "author", least=0))["Narsai"] == 0


@pytest.mark.parametrize("fields", [["headword_2"], ["match"], ["match", "word", "word_2", "stem"]])
@pytest.mark.parametrize("length", [2, 7])
def test_phrases_are_counted_by_any_of_their_words(corpus, fields, length):
    counts = corpus.count(" ".join("*" * length), *fields, "headword_2", "root", "flag", "flag_2")
    tokens = corpus.tokens
    phrases = [tokens[at : at + length] for at in range(len(tokens) - length + 1)]
    expected = Counter(
        tuple(getattr(p[g.offset], {"word": "form", "stem": "form"}.get(g.name, g.name), "")
              for g in counts.groupings)
        for p in phrases
        if p[0][:2] == p[-1][:2]
    )  # fmt: skip
    assert table(counts) == {" ".join(key): number for key, number in expected.items()}
    assert_each_count_opens_as_many_lines(counts)


@pytest.mark.parametrize("same_sentence", [False, True])
@pytest.mark.parametrize(("within", "span"), [("3", (3, 3)), ("+2", (0, 2)), ("-9", (9, 0))])
@pytest.mark.parametrize("other", [SAID, KING])
def test_a_match_is_found_once_if_the_other_word_is_near(
    corpus, within, span, same_sentence, other
):
    query = f"headword={KING} within={within} headword={other}"
    with corpus.store.read() as db:
        hits = find(db, corpus.index, corpus.search(query, same_sentence=same_sentence))
        lines = load_lines(db, hits, hits.rows(Order.TEXT))

    def found(tokens):
        return [
            at
            for at in corpus.having(KING)
            if at in tokens
            and tokens
            & set(corpus.having(other))
            & set(corpus.near(at, Span(*span), same_sentence))
        ]

    expected = found(set(range(len(corpus.tokens))))
    reviewed = found({at for at, each in enumerate(corpus.tokens) if each.is_reviewed})
    assert corpus.places(hits) == expected
    assert corpus.places(hits.only_unreviewed()) == sorted({*expected} - {*reviewed})
    for line in lines:
        marked = [(line.before if at < 0 else line.after).split()[at] for at in line.marked]
        assert {consonants(each).removeprefix("ܘ") for each in marked} == {other}


def test_the_distance_between_phrases_is_from_end_to_start(project):
    project.add("ܐ ܒ ܓ ܕ ܗ ܘ")
    assert project.found("ܐ ܒ within=3 ܗ ܘ") == [0]
    assert project.found("ܗ ܘ within=3 ܐ ܒ") == [4]
    assert project.found("ܐ ܒ within=2 ܗ ܘ") == project.found("ܗ ܘ within=2 ܐ ܒ") == []
    assert project.found("ܐ ܒ within=3 ܒ ܓ") == []
    assert project.found("* within=1 ܒ within=2 ܗ") == [2]


@pytest.mark.parametrize(("span", "same_sentence"), [(Span(2, 2), False), (Span(0, 3), True)])
def test_collocates_agree_with_scipy(corpus, span, same_sentence):
    search = {"same_sentence": same_sentence}
    counts = corpus.count(
        f"headword={BOOK}", "headword", kind=Kind.COLLOCATES, span=span, search=search
    )
    tokens, nodes = corpus.tokens, set(corpus.having(BOOK))

    def window(places):
        return {p for at in places for p in corpus.near(at, span, same_sentence)} - nodes

    near, sure = window(nodes), window(at for at in nodes if tokens[at].is_reviewed)
    far = set(range(len(tokens))) - near - nodes
    inside, outside = (Counter(tokens[at].headword for at in each) for each in (near, far))
    assert table(counts) == inside
    assert table(counts, "log_likelihood") == pytest.approx(
        {word: g_squared(inside[word], len(near), outside[word], len(far)) for word in inside}
    )
    assert counts.totals["unreviewed"] == len(near) - sum(tokens[at].is_reviewed for at in sure)
    assert corpus.places(counts.lines(Cell((KING,)))) == sorted(near & {*corpus.having(KING)})
    assert_each_count_opens_as_many_lines(counts)


def test_keywords_agree_with_scipy_and_leave_their_own_texts_out_of_the_reference(corpus):
    ids = corpus.text_ids
    more = {"kind": Kind.KEYWORDS, "search": {"text_ids": frozenset(ids[:1])}, "least": 0}
    counts = corpus.count("*", "headword", reference_ids=frozenset(ids[:3]), **more)
    own, others = (
        Counter(each.headword for each in corpus.tokens if each.text in texts)
        for texts in [(0,), (1, 2)]
    )
    scores = table(counts, "log_likelihood")
    assert scores == pytest.approx(
        {w: g_squared(own[w], own.total(), others[w], others.total()) for w in own + others}
    )
    assert next(iter(scores)) == "ܠܐ"
    assert_each_count_opens_as_many_lines(counts)
    lines = Selection(counts.question.search, (counts.question, Cell((KING,), "reference_count")))
    lines = pickle.loads(pickle.dumps(replace(lines, text=Cell(("Hymn (2)",)))))
    with corpus.store.read() as db:
        found = corpus.places(lines.hits(db, corpus.index))
    assert found == [at for at in corpus.having(KING) if corpus.tokens[at].text == 1]


def counted(project, query, *fields):
    project.search("*")
    with project.store.read() as db:
        search = Search(parse_terms(query, project.store.scheme))
        return count(db, project.index, Question(search, fields))


def test_a_search_by_annotator_counts_that_person_s_analyses(project):
    project.add("ܟܬܒ ܠܗ")
    project.decide(0, "verb", author="John")
    project.decide(0, "noun")
    assert table(counted(project, "annotator=John", "category")) == {"verb": 1}
    assert table(counted(project, "*", "category")) == {"noun": 1, "": 1}
    assert counted(project, "*", "category").hapaxes == 1


def test_merged_entries_are_counted_as_one(project):
    project.add("ܟܘܠ ܟܘܠ ܟܠ")
    project.suggest(0)
    project.suggest(1)
    project.decide(2)
    full, short = (Entry.implied_by(reading(each)) for each in ("ܟܘܠ", "ܟܠ"))
    merge_entries(project.editor, full, short, [])
    assert table(counted(project, "*", "headword")) == {"ܟܠ": 3}
    assert table(counted(project, "*", "entry")) == {"ܟܠ noun": 3}


def test_homographs_have_the_same_names_in_an_old_index_and_a_new_one(project):
    project.add("ܟܬܒ ܟܬܒ ܟܬܒ")
    for at, root in [(1, "ܬܘܒ"), (2, "ܬܘܒ"), (0, "ܟܬܒ")]:
        project.search("*")
        project.decide(at, root=root, entry=root)
    for entry in ("ܟܬܒ", "ܬܘܒ"):
        homograph = replace(Entry.implied_by(reading("ܟܬܒ", root=entry)), key=entry)
        save_entry(project.editor, homograph)
    old = table(counted(project, "*", "entry"))
    assert len(old) == 2
    assert old == table(counted(Project(project.store), "*", "entry"))


def test_words_are_counted_with_or_without_their_marks(project):
    project.add("ܡ̈ܠܟܐ ܡܠܟ̈ܐ ܡܠܟܐ ܓܒܪ̈ܐ")
    assert table(counted(project, "*", "form")) == {"ܡܠܟܐ": 3, "ܓܒܪܐ": 1}
    rows = counted(project, "*", "word").rows()
    assert {value: number for value, number, *_ in rows} == {"ܡܠܟ̈ܐ": 2, "ܡܠܟܐ": 1, "ܓܒܪ̈ܐ": 1}


def test_the_command_and_python_give_the_same_counts_of_a_subcorpus(corpus, capsys, tmp_path, qapp):
    def run(*arguments):
        assert main(["search", corpus.store.location, *map(str, arguments)]) == 0
        return capsys.readouterr().out

    project = nuhara.open_project(corpus.store.location)
    files = "-o", tmp_path / "counts.csv", "--chart", tmp_path / "chart.svg"
    found = json.loads(
        run("--author", "ephr", "category=verb", "--count-by", "form", "--json", *files)
    )
    own = [each for each in corpus.tokens if each.author == "Ephrem"]
    expected = Counter(each.form for each in own if each.category == "verb")
    assert {row["value"]: row["count"] for row in found["counts"]} == expected
    assert (found["matches"], found["words"]) == (expected.total(), len(own))
    assert found["counts"] == project.counts("form", "category=verb", date="300-400")
    assert len(project.search("category=verb", author="Ephrem")) == expected.total()
    with open_sheet(files[1], required=("value",)) as sheet:
        assert {row["value"]: int(row["count"]) for _, row in sheet.records()} == expected
    assert "Unreviewed" in files[3].read_text(encoding="utf-8")
    assert json.loads(run("--keywords", "--date", "5th century", "--json"))[
        "counts"
    ] == project.keywords(author="Narsai")
    assert json.loads(run(KING, "--collocates", "--span", "-2", "--json"))[
        "counts"
    ] == project.collocates(KING, span=-2)
    assert "hapax legomena" in run("--hapax")
    assert "Only what the search matches" in run(KING, "--keywords", "--author", "Narsai")
    assert run(KING, "--text", "Hym").endswith("Searched: Hymn; Hymn; Hymn and 1 more.\n")
    tags = json.loads(run(KING, "--count-by", "category", "--json"))
    assert tags["unreviewed"] == sum(row["unreviewed"] for row in tags["counts"]) > 0
    assert main(["search", corpus.store.location, "verb pf 3 f"]) == 0
    assert "category=verb" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("", "nothing to search for"),
        ("--count-by gendre", "Did you mean 'gender'"),
        ("--count-by state_2", "word 2"),
        ("--hapax --author Efrem", "closest is 'Ephrem'"),
        ("--hapax --author Narsai --date 100-200", "Narsai, 100-200"),
        ("--hapax --date old", "names no year"),
        ("--keywords", "no others are left"),
        ("--collocates", "Search for that word"),
        ("ܠܐ --collocates --count-by author", "belongs to a text"),
        ("--hapax --sort word", "not counts"),
        ("ܠܐ --span 3", "goes with --collocates"),
        ("ܠܐ within=0 ܠܐ", "not a distance"),
        ("ܠܐ within=3", "a word on each side"),
    ],
)
def test_the_command_says_what_is_wrong(corpus, capsys, arguments, told):
    assert main(["search", corpus.store.location, *arguments.split()]) != 0
    assert told in capsys.readouterr().err
