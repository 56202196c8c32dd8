"""Make a simulated team's project from an analysed one, or add a day's work to it.

    python -m benchmarks.simulated_team make ten-million.nuhara team.nuhara --words 2000000
    python -m benchmarks.simulated_team day team.nuhara

Five people take turns at a day's portion, and a colleague does a tenth of each portion again. A
suggestion is taken to be right as often as its confidence says. Rows are written directly, with
their history and their events, since the editor would take hours.
"""

import argparse
import json
import random
import shutil
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import create_engine, func, select

from nuhara.corpus.events import AWAY_RECORDED, HEARTBEAT_SECONDS, SECOND
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import annotations
from nuhara.corpus.store.tables.history import gestures
from nuhara.corpus.store.texts import list_texts, sentences_after


class Person(NamedTuple):
    name: str
    ability: float
    reliance: float
    """The share of suggestions that are taken unchecked."""
    seconds: float
    """On a word whose suggestion is accepted."""


PEOPLE = [
    Person("Addai", 0.99, 0.05, 3.5),
    Person("Barsauma", 0.98, 0.15, 3.0),
    Person("Cyrillona", 0.97, 0.25, 2.5),
    Person("Daniel", 0.95, 0.35, 4.0),
    Person("Ephrem", 0.92, 0.5, 2.0),
]
WORDS_A_DAY, OVERLAP = 3000, 0.1
TEAM_DAY = WORDS_A_DAY * len(PEOPLE)
_SLIPS = [("gender", "masculine", "feminine"), ("number", "singular", "plural")]
_SLIPS += [("state", "emphatic", "absolute"), ("category", "noun", "adjective")]
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_SHOWN = json.dumps({AWAY_RECORDED: True})
_WORDS = """SELECT id, position, form, spelling, analysis_id, confidence, model FROM words
    JOIN suggestions ON word_id = id WHERE text_id = ? AND NOT EXISTS
    (SELECT 1 FROM annotations WHERE annotations.word_id = id) ORDER BY position"""


class Team:
    def __init__(self, db, days):
        self.db, self.rows = db, defaultdict(list)
        latest = db.scalar(select(func.max(gestures.c.made_at)))
        self.random = random.Random(db.scalar(select(func.count()).select_from(gestures)))
        self.now = max(latest, time.time_ns() - days * 86_400 * SECOND)
        # Counted, since an index takes ids in order many times as fast.
        self.gesture = self.random.getrandbits(61)
        self.slip = cache(self._slip)
        self.assigned = set(db.exec_driver_sql("SELECT text_id, person FROM assignments"))

    def open_sentences(self):
        """Each with its text, its id and its words, from the text that was last worked on."""
        last = select(gestures.c.word_id).order_by(gestures.c.made_at.desc()).limit(1)
        begun = self.db.scalar(
            select(annotations.c.text_id).where(annotations.c.word_id == last.scalar_subquery())
        )
        ids = [text.id for text in list_texts(self.db)]
        for text_id in ids[ids.index(begun) if begun else 0 :]:
            left = self.db.exec_driver_sql(_WORDS, (text_id,)).all()
            found = []
            for head in reversed(sentences_after(self.db, text_id)):
                words = []
                while left and left[-1][1] >= head.position:
                    words.append(left.pop())
                if words:
                    found.append((text_id, head.id, words[::-1]))
            yield from reversed(found)

    def work(self, words):
        portion, size, turn = [], 0, 0
        for text_id, sentence_id, rows in self.open_sentences():
            chance = self.random.random
            truths = [r[4] if chance() < (r[5] or 0) else self.slip(r[4], 0) for r in rows]
            portion.append((text_id, sentence_id, rows, truths))
            size += len(rows)
            if size >= min(WORDS_A_DAY, words):
                second = turn + self.random.randrange(1, len(PEOPLE))
                self.sit(PEOPLE[turn % len(PEOPLE)], portion)
                self.sit(PEOPLE[second % len(PEOPLE)], portion[: round(len(portion) * OVERLAP)])
                self.write()
                portion, size, turn, words = [], 0, turn + 1, words - size
                if words <= 0:
                    return
        raise SystemExit("The project has too few words that nobody has decided.")

    def sit(self, person, sentences):
        name, events, rand = person.name, self.rows["events"], self.random
        sitting, first, start = rand.getrandbits(62), len(events), self.now
        beat = start + HEARTBEAT_SECONDS * SECOND

        def log(kind, sentence, word, detail="", at=None):
            at, number = at or self.now, len(events) - first + 1
            events.append((sitting, number, name, at - start, at, kind, sentence, word, "", detail))

        for text_id, sentence_id, rows, truths in sentences:
            log("sentence_shown", sentence_id, rows[0][0], _SHOWN)
            pace, made = person.seconds * rand.lognormvariate(0, 0.25), []
            for row, truth in zip(rows, truths, strict=True):
                word, shown = row[0], row[4]
                said = shown if rand.random() < person.reliance else self.answer(person, truth)
                log("focus", sentence_id, word)
                seconds = pace * rand.gammavariate(3, 1 / 3) * (1 if said == shown else 5)
                self.now += int(seconds * SECOND)
                while beat < self.now:
                    log("heartbeat", sentence_id, word, at=beat)
                    beat += HEARTBEAT_SECONDS * SECOND
                log("key", sentence_id, word)
                log("word_accepted", sentence_id, word)
                made.append((row, said))
            log("sentence_committed", sentence_id, rows[-1][0])
            self.record(name, text_id, sentence_id, made)

    def answer(self, person, truth):
        is_right = self.random.random() < person.ability
        return truth if is_right else self.slip(truth, self.random.randrange(1, len(_SLIPS)))

    def record(self, name, text_id, sentence_id, made):
        rows, now, names = self.rows, self.now, annotations.c.keys()
        self.gesture += 1
        rows["gestures"].append((self.gesture, name, "Accept", now, made[0][0][0], ""))
        changed = [("commits", None, {"sentence_id": sentence_id, "author": name, "made_at": now})]
        if (text_id, name) not in self.assigned:
            self.assigned.add((text_id, name))
            given = {"text_id": text_id, "person": name, "blind": False}
            changed.append(("assignments", None, given))
        for (word, _, form, spelling, shown, confidence, model), said in made:
            status = "accepted" if said == shown else "corrected"
            row = (word, name, 0, said, status, "", 1, "", shown, model, confidence, False, now)
            row += (text_id, spelling, form)
            changed.append(("annotations", word, dict(zip(names, row, strict=True))))
        for number, (table, word, row) in enumerate(changed):
            rows[table].append(tuple(row.values()))
            rows["changes"].append((self.gesture, number, table, word, None, _JSON(row)))

    def _slip(self, analysis_id, kind):
        """The id of the analysis with one tag changed."""
        self.write_table("analyses")
        query = "SELECT content FROM analyses WHERE id = ?"
        values = json.loads(self.db.exec_driver_sql(query, (analysis_id,)).scalar())
        field, usual, other = _SLIPS[kind]
        values[field] = other if values.get(field) == usual else usual
        content = _JSON(dict(sorted(values.items())))
        self.rows["analyses"].append((content_id(content), content))
        return content_id(content)

    def write(self):
        for table in list(self.rows):
            self.write_table(table)

    def write_table(self, table):
        if rows := self.rows.pop(table, None):
            places = ",".join("?" * len(rows[0]))
            self.db.exec_driver_sql(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows)


def make(source, target, words):
    shutil.copyfile(source, target)
    engine = create_engine(f"sqlite:///{target}")
    with engine.begin() as db:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-600000"):
            db.exec_driver_sql(f"PRAGMA {pragma}")
        Team(db, words // WORDS_A_DAY + 1).work(words)
    engine.dispose()


def add_day(store, words=TEAM_DAY):
    with store.write() as db:
        Team(db, 1).work(words)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    making, day = commands.add_parser("make"), commands.add_parser("day")
    making.add_argument("source", type=Path)
    for command, words in ((making, 2_000_000), (day, TEAM_DAY)):
        command.add_argument("project", type=Path)
        command.add_argument("--words", type=int, default=words)
    options = parser.parse_args()
    if options.command == "make":
        make(options.source, options.project, options.words)
    else:
        with Store.open(options.project) as store:
            add_day(store, options.words)


if __name__ == "__main__":
    main()
