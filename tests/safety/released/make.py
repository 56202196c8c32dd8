"""Made `format-1.tar.xz`, with the release `c1853bb` first on the path. It is never made again.

Everything comes from the shipped sample, and the people and their work are simulated.
`expected.json` in the archive is what the release itself read back from the files.
"""

import json
import multiprocessing
import os
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from nuhara.corpus.dictionary.editing import new_entry, save_entry
from nuhara.corpus.revising import remarks, wording
from nuhara.study.creating import create_study
from nuhara.study.demo import SAMPLE
from nuhara.study.packets import export_packet, owner_of
from nuhara.study.passphrase import set_passphrase
from nuhara.study.roster import enrol
from tests.study.running.building import at_end, at_main, design, go_until

from nuhara.corpus import retraining, structure
from nuhara.corpus.document import Document, Flag, Status
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import Kind
from nuhara.corpus.examples import read_examples
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team import adjudicating, assigning, conflicts, merging
from nuhara.morph.analysis import Analysis
from nuhara.morph.any_model import to_bytes, train_for
from nuhara.morph.examples import Example
from nuhara.morph.scheme_file import find_scheme, syriac_scheme
from nuhara.study.study import PACKET, Study
from tests.safety import contents

[TEXT] = read_documents(SAMPLE)
GOLD = [word.labels[0].analysis for word in TEXT.words()]
EXAMPLES = read_examples([SAMPLE])
PROJECT, KILLED = Path("project.nuhara"), Path("killed.nuhara")
STUDY, FAR = Path("study.nuhara-study"), Path("far.nuhara-packet")
MODEL, SUGGESTER = Path("small.nuhara-model"), Path("suggester.nuhara-model")


def make_models():
    model = train_for(syriac_scheme(), EXAMPLES[:20])
    MODEL.write_bytes(to_bytes(model))
    scheme, tags = find_scheme("english-pos"), {"noun": "NN", "verb": "VB", "adjective": "JJ"}
    name = scheme.fields[0].name
    labels = (Analysis.of({name: tags.get(each["category"], "FW")}) for each in GOLD)
    tagged = [[Example.gold(word, next(labels)) for word in each] for each in contents.SENTENCES]
    SUGGESTER.write_bytes(to_bytes(train_for(scheme, tagged[:20])))
    return model


def add_texts(editor, model):
    bare = [replace(s, words=[replace(w, labels=()) for w in s.words]) for s in TEXT.sentences]
    texts = [Document("The scribe", bare[:56]), Document("The end", bare[56:])]
    return import_documents(editor, texts, model).text_ids


def sentences_in(store):
    with store.read() as db:
        return [sentence for text in list_texts(db) for sentence in stream_text(db, text.id)]


def decide(editor, sentences):
    right = iter(GOLD)
    for sentence in sentences:
        made = {}
        for word, gold in zip(sentence.words, right, strict=False):
            status = Status.ACCEPTED if word.suggestion.analysis == gold else Status.CORRECTED
            made[word.id] = Annotation(gold, status, shown=word.suggestion)
        editor.events.log(Kind.SENTENCE_SHOWN, sentence.head.id)
        editor.events.log(Kind.KEY, sentence.head.id, sentence.words[0].id, "category")
        editor.events.log(Kind.SENTENCE_COMMITTED, sentence.head.id)
        editor.annotate("Commit", made, commit=sentence.head.id)


def make_project(model):
    with Store.create(PROJECT) as store:
        mary = Editor(store, "Mary")
        first, second = add_texts(mary, model)
        sentences = sentences_in(store)
        ids = [word.id for sentence in sentences for word in sentence.words]
        decide(mary, sentences[:54])
        # A small base, in place of the shipped model's seven megabytes.
        with patch.object(retraining, "starting_model", lambda scheme: model):
            assert retraining.retrain(store, "Mary").took_over
            retraining.refresh_suggestions(store, "Mary")
        assigning.assign(mary, [second], ["John"], blind=True)
        store.save_copy(Path("john"))
        with Store.open("john") as copy:
            john = Editor(copy, "John")
            decide(john, sentences[:3])
            other = Annotation(GOLD[0].replace({"number": "plural"}), Status.CORRECTED)
            john.annotate("Correct", {ids[0]: other})
            remarks.write_note(john, ids[0], "Plural, I think.")
            remarks.set_flag(john, ids[2], Flag.DOUBT, True)
            for editor, words in ((mary, "ܕܝܢ ܛܒ"), (john, "ܓܝܪ")):
                wording.insert_words(editor, ids[30], words)
                wording.insert_words(editor, ids[40], words)
                wording.rewrite_word(editor, ids[50], words.split()[0])
                wording.rewrite_word(editor, ids[60], words.split()[0])
            assert merging.merge(mary, [copy]).conflicts == 4
        Path("john").unlink()
        with store.read() as db:
            rivals = conflicts.open_conflicts(db)
        for is_insertion in (False, True):
            chosen = next(each for each in rivals if bool(each.runs) == is_insertion)
            conflicts.settle_conflict(mary, chosen, chosen.sides[0])
        adjudicating.settle(mary, {ids[0]: other})
        wording.delete_word(mary, ids[70])
        wording.rewrite_word(mary, ids[80], "ܘ ܡܠܟܐ", ". ")
        wording.join_with_next(mary, sentences[20].words[0].id)
        structure.split_sentence(mary, sentences[22].words[3].id)
        structure.join_with_previous(mary, sentences[25].words[0].id)
        structure.weigh_text(mary, first, 2.0)
        entry = replace(new_entry("ܣܳܦܪܳܐ"), category="noun", glosses="scribe", note="A title.")
        save_entry(mary, entry)
        save_entry(mary, replace(new_entry("ܢܗܪܐ"), root="ܢܗܪ", glosses="river; stream"))
        mary.annotate("Link", {ids[0]: Annotation(GOLD[0], Status.CORRECTED, entry=entry.key)})
        draft = Annotation(GOLD[-1], Status.DRAFT, frozenset({"category"}))
        mary.annotate("Choose", {ids[-1]: draft})
        remarks.set_second_analysis(mary, ids[1], GOLD[1].replace({"category": "noun"}))
        remarks.set_flag(mary, ids[3], Flag.DOUBT, True)
        remarks.set_flag(mary, ids[4], Flag.ILLEGIBLE, True)
        remarks.write_note(mary, ids[0], "Compare ܟܬܒܐ.\nSee the next line.")
        remarks.write_note(mary, ids[5], "Undone.")
        mary.bookmark = ids[5]
        mary.undo()


def work_and_die():
    store = Store.open(KILLED)
    decide(Editor(store, "Mary"), sentences_in(store)[:10])
    os._exit(0)


def make_killed(model):
    with Store.create(KILLED) as store:
        add_texts(Editor(store, "Mary"), model)
    worker = multiprocessing.get_context("fork").Process(target=work_and_die)
    worker.start()
    worker.join()


def make_study():
    conditions = ("none", "25+cp", "68+ranked+dict100", "100")
    create_study(STUDY, design(*conditions, title="The scribe", practice=1, main=8, extra=1))
    with Study.open(STUDY) as study:
        assert {bool(each.weakening) for each in study.levels.values()} == {False, True}
        set_passphrase(study, "open sesame")
        go_until(study, enrol(study, "Ana"), at_end)
        go_until(study, enrol(study, "Ben", pilot=True), at_main(2))
        enrol(study, "Far")
        export_packet(study, "Far", FAR)
        with Study.open(FAR, PACKET) as packet:
            packet.all_trials = study.all_trials  # The simulated participant needs the answers.
            go_until(packet, owner_of(packet), at_main(3))


def read_back():
    return {
        "project": contents.of_project(PROJECT),
        "project model": contents.of_project_model(PROJECT),
        "killed": contents.of_project(KILLED, ["Mary"]),
        "study": contents.of_study(STUDY),
        "timings": contents.timings(STUDY),
        "frozen models": contents.of_frozen_models(STUDY),
        "packet": contents.of_study(FAR, PACKET),
        "model": contents.of_model(MODEL),
        "suggester": contents.of_model(SUGGESTER),
    }


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    archive = Path(__file__).absolute().with_name("format-1.tar.xz")
    with TemporaryDirectory() as made, TemporaryDirectory() as copies:
        os.chdir(made)
        small = make_models()
        make_project(small)
        make_killed(small)
        make_study()
        os.chdir(shutil.copytree(made, copies, dirs_exist_ok=True))
        Path(made, "expected.json").write_text(json.dumps(read_back()), encoding="utf-8")
        with tarfile.open(archive, "x:xz") as tar:
            for path in sorted(Path(made).iterdir()):
                tar.add(path, path.name, filter=anonymous)
