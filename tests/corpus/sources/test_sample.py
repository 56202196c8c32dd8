from nuhara.app.features.texts.jobs import SAMPLE
from nuhara.corpus.formats import read_table
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.script import consonants


def test_every_word_is_wholly_analysed_and_said_to_be_model_labelled():
    scheme, sentences = syriac_scheme(), read_table(SAMPLE)
    assert len(sentences) == 60
    for word in (word for sentence in sentences for word in sentence.words):
        [label] = word.labels
        assert label.annotator == "model-labelled"
        assert scheme.is_complete(label.analysis)
        assert "".join(label.analysis[name] for name in scheme.segments) == consonants(word.form)


def test_it_follows_the_new_testaments_conventions_but_quotes_none_of_it(data):
    def survey(path):
        runs, tags, lexemes = set(), set(), set()
        for sentence in read_table(path):
            letters = [consonants(word.form) for word in sentence.words]
            runs.update(zip(*(letters[start:] for start in range(4)), strict=False))
            for analysis in {word.labels[0].analysis for word in sentence.words}:
                tags.add(syriac_scheme().describe_tags(analysis))
                lexemes.add((analysis["headword"], analysis["root"], analysis["category"]))
        return runs, tags, lexemes

    runs, tags, lexemes = survey(SAMPLE)
    known_runs, known_tags, known_lexemes = survey(data / "peshitta-nt.tsv")
    assert not runs & known_runs
    assert tags <= known_tags
    assert lexemes <= known_lexemes
