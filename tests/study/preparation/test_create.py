import csv
import json
from collections import Counter
from dataclasses import replace
from itertools import groupby

import pytest

from nuhara.app.cli import main
from nuhara.corpus.document import Label
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD
from nuhara.corpus.store.store import Store
from nuhara.corpus.worksheet import Worksheet
from nuhara.errors import NuharaError
from nuhara.morph.analyzer import Query
from nuhara.morph.scheme import SEGMENTATION
from nuhara.morph.scheme_file import find_scheme, syriac_scheme
from nuhara.morph.script import consonants
from nuhara.morph.word_list import WordList
from nuhara.study.design.conditions import parse_condition
from nuhara.study.design.design import Selection
from nuhara.study.design.design_file import read_design, write_design
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.accuracy_levels import accuracy_on
from nuhara.study.preparation.clauses import draw_clauses, excerpts
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.preparation.misreadings import MisreadingChooser, MisreadingModel, decode, encode
from nuhara.study.preparation.sentence_selection import Phase, gather
from nuhara.study.preparation.weakened_model import WeakenedModel
from nuhara.study.reports.methods import methods_summary
from nuhara.study.scores import judge, passes
from nuhara.study.session.dry_run import simulate
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.study import Study
from nuhara.study.timing.rows import study_rows
from nuhara.study.timing_table import read_timings
from tests.study.builders import design, made_up_sentences, one_word_twice

SYRIAC = syriac_scheme()


def shown_in_the_lens(course, condition, trial):
    sheet = Worksheet(course.editor, trial.head, course.study.options(condition))
    sheet.solve(course.study.analyzer(condition, trial))
    return [sheet.drafts[index].values for index in range(len(trial.words))]


def test_the_published_levels_are_what_the_lens_shows(data, tmp_path, capsys):
    header, *rows = (data / "peshitta-nt.tsv").read_text(encoding="utf-8").splitlines()
    verses = [list(words) for _, words in groupby(rows, lambda row: row.split("\t")[0])]
    gold = [verse for verse in verses[:1500] if len(verse) < 9][::5][:35]
    for name, chosen in (("gold.tsv", gold), ("train.tsv", verses[:1500])):
        lines = [header, *(row for verse in chosen for row in verse)]
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    path = tmp_path / "s.nuhara-study"
    files = ["--gold", str(tmp_path / "gold.tsv"), "--train", str(tmp_path / "train.tsv")]
    assert main(["study", "create", str(path), *files, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [each["level"] for each in printed["levels"]] == [25, 36, 47, 58, 68, 79, 90]
    assert printed["levels"][0]["weakening"] > 0
    at = header.split("\t").index
    prefixes, suffixes = (
        {row.split("\t")[at(name)] for row in rows} for name in ("prefix", "suffix")
    )
    with Study.open(path) as study:
        assert study.frozen["held_out"] >= len(gold)
        course, trials = ParticipantProgress(study, enrol(study, "Ana")), study.trials(Phase.MAIN)
        assert len(trials) == 30
        assert [each.label for each in trials] != [v[0].split("\t")[0] for v in gold[4:34]]
        for level, reached in {100: 100, **{n: e.reached for n, e in study.levels.items()}}.items():
            shown = [shown_in_the_lens(course, parse_condition(str(level)), t) for t in trials]
            assert accuracy_on(SYRIAC, trials, shown) == pytest.approx(reached)
            assert abs(reached - level) <= 0.5
            for analysis in (each for sentence in shown for each in sentence):
                assert analysis["prefix"] in prefixes
                assert analysis["suffix"] in suffixes


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"conditions": (parse_condition("99"),)}, r"99 is not possible.* from \d+.* to \d+"),
        ({"conditions": (parse_condition("1"),), "main": 1}, "steps of"),
        ({"conditions": (parse_condition("50"),), "training": ()}, "need a training corpus"),
        ({"conditions": (parse_condition("50"),), "main": 100}, "No analysed training"),
        ({"conditions": (parse_condition("none+dict95"),)}, "covers from 0 to"),
        ({"conditions": (parse_condition("none+gloss"),)}, "no glossary"),
        ({"practice": 60}, "practice alone takes 60"),
        ({"scheme": "syriak"}, "one of these names: syriac"),
    ],
)
def test_what_cannot_be_made_is_refused_and_leaves_no_file(tmp_path, changes, message):
    with pytest.raises(NuharaError, match=message):
        create_study(tmp_path / "s", replace(design(), **changes))
    assert list(tmp_path.iterdir()) == []


def test_a_level_between_those_that_few_words_allow_is_not_called_too_low(tmp_path):
    with pytest.raises(NuharaError, match=r"so few different words.* the level (43|57)"):
        create_study(tmp_path / "s", one_word_twice("50", tmp_path))


def test_study_sentences_stay_out_of_training_whatever_their_pointing_and_bounds(tmp_path):
    header, *rows = SAMPLE.read_text(encoding="utf-8").splitlines()
    cells = [row.split("\t") for row in rows]
    joined = ["\t".join([str(int(c[0]) // 2), consonants(c[1]), *c[2:]]) for c in cells]
    (tmp_path / "t.tsv").write_text("\n".join([header, *joined]), encoding="utf-8")
    materials = gather(design(training=(tmp_path / "t.tsv",), main=6, extra=0), SYRIAC)
    training = [" ".join(each.form for each in sentence) for sentence in materials.training]
    assert materials.held_out >= 4
    assert len(training) > 20
    for item in materials.items[1:]:
        run = " ".join(map(consonants, item.forms))
        assert len(item.forms) < 4 or not any(run in each for each in training)


def test_misreadings_are_wrong_but_attested_and_obey_constraints():
    def without_words(analysis):
        return analysis.replace({"stem": "", "headword": "", "root": ""})

    selected = gather(design(), SYRIAC)
    attested = {without_words(w.analyses[0][0]) for each in selected.training for w in each}
    misreadings = MisreadingChooser(SYRIAC, selected.items, selected.training).choose(0.5, seed=1)
    assert decode(SYRIAC, encode(SYRIAC, misreadings)) == misreadings
    assert len(misreadings) > 20
    gold = {}
    for item in selected.items:
        for form, analysis in zip(item.forms, item.gold, strict=True):
            gold.setdefault(form, analysis)
    assert all(listed[0] != gold[word] for word, listed in misreadings.items())
    further_down = sum(gold[word] in listed[1:9] for word, listed in misreadings.items())
    assert 0 < further_down < len(misreadings) / 2
    for word, listed in misreadings.items():
        for analysis in listed:
            assert without_words(analysis) in attested
            assert "".join(analysis[name] for name in SYRIAC.segments) == consonants(word)
    weak = MisreadingModel(WordList(selected.training), SYRIAC, misreadings)
    words, fixed = list(misreadings), {"category": "verb"}
    assert [r[0].analysis for r in weak.analyse([Query(words)])[0]] == [
        misreadings[w][0] for w in words
    ]
    for ranking in weak.analyse([Query(words, [fixed] * len(words))], 9)[0]:
        assert all(each.analysis.meets(fixed) for each in ranking)


def test_a_weakened_model_slips_alike_each_time_and_obeys_constraints():
    materials = gather(design(), SYRIAC)
    words = [each.form for each in materials.training[0]]
    weak = WeakenedModel(WordList(materials.training), SYRIAC, 1.0, seed=1)
    [free] = weak.analyse([Query(words)], 9)
    assert [free] == weak.analyse([Query(words)], 9)
    for example, ranking in zip(materials.training[0], free, strict=True):
        decisions = SYRIAC.decisions(example.analyses[0][0], ranking[0].analysis)
        assert not decisions["category"]
        assert not decisions[SEGMENTATION]
    fixed = {"category": "verb", "aspect": "perfect"}
    for word, [reading] in zip(
        words, weak.analyse([Query(words, [fixed] * len(words))])[0], strict=True
    ):
        assert reading.analysis.meets({**fixed, "noun_type": ""})
        assert "".join(reading.analysis[name] for name in SYRIAC.segments) == consonants(word)


def test_tag_dictionaries_cover_what_they_say_and_the_full_list_is_one_gesture_away(tmp_path):
    create_study(tmp_path / "s", design("none", "none+dict10", "none+dict100"))
    with Study.open(tmp_path / "s") as study:
        trials = study.trials(Phase.MAIN)
        words = [pair for trial in trials for pair in zip(trial.forms, trial.gold, strict=True)]
        for coverage, dictionary in study.dictionaries.items():
            covered = sum(
                all(v in (dictionary.offer(form, n) or ()) for n, v in g.pairs if SYRIAC[n].values)
                for form, g in words
            )
            assert covered == round(coverage * len(words) / 100)
        options = study.options(parse_condition("none+dict100"))
        sheet = Worksheet(
            ParticipantProgress(study, enrol(study, "A")).editor, trials[0].head, options
        )
        assert list(sheet.offered("category")) == [trials[0].gold[0]["category"]]
        sheet.show_all(True)
        assert len(sheet.offered("category")) == 8


def test_glosses_show_only_under_their_condition(tmp_path):
    (glossary := tmp_path / "g.csv").write_text("Headword;Gloss\nܣܳܦܪܳܐ;scribe", encoding="utf-8")
    create_study(tmp_path / "s", design("100", "100+gloss", glossary=glossary))
    with Study.open(tmp_path / "s") as study:
        trial, shown = study.trials(Phase.PRACTICE)[0], []
        for options in map(study.options, study.design.conditions):
            sheet = Worksheet(Editor(study.store, "A"), trial.head, options, entries=study.entries)
            shown.append([entry.gloss for entry in sheet.entries_of(trial.gold[0])])
    assert shown == [[], ["scribe"]]


def test_a_projects_gold_layer_supplies_the_sentences_with_their_context(tmp_path):
    [text] = read_documents(SAMPLE)
    with Store.create(tmp_path / "p.nuhara") as store:
        import_documents(Editor(store, "Ana"), [text], annotator="Ana")
        adjudicated = replace(text, sentences=text.sentences[10:14])
        word = adjudicated.sentences[1].words[0]
        word.labels = (Label(word.labels[0].analysis.replace({"category": "idiom"})),)
        import_documents(Editor(store, "Ana"), [adjudicated], annotator=GOLD)
    wanted = design(gold=tmp_path / "p.nuhara", practice=1, context_words=2)
    assert "only 3 of the 20" in create_study(tmp_path / "s", wanted)[0]
    with Study.open(tmp_path / "s") as study:
        first, *rest = study.trials(Phase.MAIN)
    assert [each.label for each in (first, *rest)] == ["12", "13", "14"]
    assert first.gold[0]["category"] == "idiom"
    assert first.before.split() == [each.form for each in text.sentences[10].words[-2:]]
    assert first.after.split() == [each.form for each in text.sentences[12].words[:2]]


def test_clauses_drawn_from_the_published_text_keep_their_own_context(data):
    text = read_documents(data / "tei" / "332.xml")
    running = " ".join("".join(w.form + w.after for w in text[0].words()).split())
    drawn = draw_clauses(text, 200, seed=1, context_words=8)
    clauses = list(excerpts([drawn], clauses=False))
    assert len(clauses) == 200
    assert 4 < sum(len(each.words) for each in clauses) / 200 < 7
    for clause in clauses:
        before, after = clause.context(30)
        own = "".join(word.form + word.after for word in clause.words)
        assert "".join(f"{before}{own}{after}".split()) in running.replace(" ", "")
        assert before or after
    assert len(drawn.sentences) == 200
    assert draw_clauses(text, 200, 1, 8) == drawn != draw_clauses(text, 200, 2, 8)


@pytest.mark.parametrize(("stop", "drawn"), [(". ", "clauses"), (" ", "sentences")])
def test_the_methods_speak_of_clauses_only_if_there_were_stops_to_cut_at(tmp_path, stop, drawn):
    [text] = read_documents(SAMPLE)
    for sentence in text.sentences:
        sentence.words[:] = [replace(word, after=stop) for word in sentence.words]
    with Store.create(project := tmp_path / "p.nuhara") as store:
        import_documents(Editor(store, "Ana"), [text], annotator=GOLD)
    create_study(tmp_path / "s", design(gold=project, main=5, selection=Selection.CLAUSES))
    with Study.open(tmp_path / "s") as study:
        assert f"They were {drawn} drawn at random" in methods_summary(study)


def test_drawn_clauses_keep_their_context_through_a_word_table(tmp_path):
    drawn = draw_clauses(read_documents(SAMPLE), 5, seed=1, context_words=4)
    with Store.create(project := tmp_path / "p.nuhara") as store:
        import_documents(Editor(store, "Ana"), [drawn])
    assert main(["project", "export", str(project), "-o", str(tmp_path / "t.tsv")]) == 0
    ours, theirs = (
        [each.context(4) for each in excerpts(texts, clauses=True)]
        for texts in ([drawn], read_documents(tmp_path / "t.tsv"))
    )
    assert ours == theirs
    assert all(len(before.split()) == 4 for before, _ in ours)


def test_context_that_the_first_release_stored_as_sentences_is_still_context():
    [text] = read_documents(SAMPLE)
    labels = ["context before clause 1", "clause 1", "context after clause 1", "clause 2"]
    old = [replace(each, label=label) for each, label in zip(text.sentences, labels, strict=False)]
    first, second = excerpts([replace(text, sentences=old)], clauses=True)
    assert [side.split()[0] for side in first.context(30)] == [
        old[at].words[0].form for at in (0, 2)
    ]
    assert (second.label, second.context(30)) == ("clause 2", ("", ""))
    text.sentences[0].label = "context before the storm"
    assert next(excerpts([text], clauses=False)).number == 0


def test_further_sentences_at_random_meet_every_condition_in_differing_orders(tmp_path):
    wanted = design("none", "100", "none+root", main=3, extra=6).with_extras_setting("Random")
    create_study(tmp_path / "s", wanted)
    with Study.open(tmp_path / "s") as study:
        met = [[study.condition(seat, t) for t in study.trials(Phase.EXTRA)] for seat in range(3)]
        assert "new random order" in methods_summary(study)
    assert all(Counter(each) == dict.fromkeys(wanted.conditions, 2) for each in met)
    assert all(len(set(column)) == 3 for column in zip(*met, strict=True))


def test_the_practice_check_forgives_two_words_but_no_category_or_segmentation():
    gold = gather(design(), SYRIAC).items[1].gold

    def passed(words, **slip):
        answers = [each.replace(slip) for each in gold[:words]] + list(gold[words:])
        return passes(SYRIAC, judge(SYRIAC, gold, answers), 2)

    assert passed(2, headword="ܐ")
    assert passed(5, root="ܐ")
    assert not passed(3, headword="ܐ")
    assert not passed(1, category="idiom")
    assert not passed(1, prefix="ܘ")


def test_a_project_on_a_server_supplies_the_sentences(postgres, tmp_path):
    database = postgres.new_database()
    with Store.create(url := postgres.url(database)) as store:
        import_documents(Editor(store, "Ana"), read_documents(SAMPLE))
        planned = design(gold=store.location, training=(store.location,), scheme=store.location)
    write_design(planned, saved := tmp_path / "d.toml")
    assert read_design(saved) == planned
    words = ["--design", str(saved), "--gold", url, "--train", url]
    write_design(design(), saved)
    assert main(["study", "create", str(tmp_path / "s"), *words]) == 0
    with Study.open(tmp_path / "s") as study:
        expected = [each.gold for each in gather(design(), SYRIAC).items]
        assert [each.gold for each in study.all_trials] == expected
        assert f'gold = "{database}"' in study.frozen["design"]
        assert "postgresql" not in study.frozen["design"]


@pytest.mark.parametrize(
    ("name", "level"), [("english-pos", 60), ("named-entities", 90), ("sentiment", 50)]
)
def test_a_study_of_another_task_trains_its_level_and_runs_to_its_timings(tmp_path, name, level):
    scheme, table = find_scheme(name), tmp_path / "gold.tsv"
    table.write_text("\n".join(made_up_sentences(scheme)))
    files = {"scheme": name, "gold": table, "training": (table,)}
    create_study(tmp_path / "s", design("none", f"{level}+cp", "100", main=10, **files))
    simulate(tmp_path / "s", 1)
    rows = study_rows(tmp_path / "s", ["main"])
    assert len(rows) == (10 if scheme.target == "sentence" else 50)
    assert all(row.seconds > 0 and row.category != "none" for row in rows if row.position == 0)
    assert sum(row.accuracy for row in rows) / len(rows) > 0.7
    with Study.open(tmp_path / "s") as study:
        assert study.levels[level].reached == pytest.approx(level, abs=0.5)
        assert "Syriac" not in str(study.design.surveys) + str(study.design.texts)


def test_a_dry_run_exports_balanced_rows_marked_as_simulated(study, tmp_path, capsys):
    path = study.store.location
    out = {name: str(tmp_path / f"{name}.csv") for name in ("main", "all", "surveys", "events")}
    assert main(["study", "simulate", path, "--participants", "2"]) == 0
    assert main(["study", "export", path, "-o", out["main"]]) == 0
    more = ["--surveys", out["surveys"], "--events", out["events"], "--methods", f"{path}.md"]
    assert main(["study", "export", path, "-o", out["all"], "--all", *more]) == 0
    rows = read_timings(tmp_path / "main.csv")
    assert all(row.simulated for row in rows)
    cells = Counter((row.sentence, row.position, row.condition) for row in rows)
    words = sum(len(each.words) for each in study.trials(Phase.MAIN))
    assert (len(cells), set(cells.values())) == (2 * words, {1})
    for row in rows:
        assert row.seconds == pytest.approx(sum(row.field_seconds.values()), abs=1e-4)
    tables = {}
    for name, file in out.items():
        with open(file, encoding="utf-8-sig", newline="") as opened:  # noqa: PTH123
            tables[name] = list(csv.DictReader(opened))
    assert "phase" not in tables["main"][0]
    assert {row["phase"] for row in tables["all"]} >= {"main", "practice"}
    assert [bool(row["exit_paused"]) for row in tables["surveys"]] == [True, True]
    kinds = Counter((row["kind"], row["phase"]) for row in tables["events"])
    assert kinds["sentence_committed", "main"] == 40
    methods = (tmp_path / "study.nuhara-study.md").read_text(encoding="utf-8")
    assert all(part in methods for part in ("simulated", "seed 0", "Latin square", "Nuhara 0."))
    with pytest.raises(NuharaError, match="dry run"):
        enrol(study, "Ana")
    capsys.readouterr()
    assert main(["study", "export", path, "-o", path]) == 1
    assert "Nothing was written" in capsys.readouterr().err


def test_a_study_with_real_participants_takes_no_dry_run(study):
    enrol(study, "Ana")
    with pytest.raises(NuharaError, match=r"study\.nuhara-study has real participants"):
        simulate(study.store.path, 1)
