"""Do the forecast's 80% intervals hold what happens in simulated projects?

The texts, the analyzer's errors, its confidence and its learning are real (`forecast_projects`).
The people are simulated, in ways that the forecast does not model: they differ in what slows them,
have good and bad days, speed up with practice, take breaks, and trust a confident analyzer.
The forecast's constants were chosen on the projects that `--development` uses.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import print_table
from benchmarks.forecast_projects import project
from nuhara.analysis.planning.budget_forecast import Situation, forecast
from nuhara.analysis.planning.error_model import ErrorEvidence, Tally
from nuhara.analysis.planning.workload import Way, Workload, stages_of
from nuhara.analysis.timing.pace_model import PaceModel
from nuhara.corpus.team.staffing import Person
from nuhara.study.timing.recent_work import TIMED_WORD

PILOTS = {"Nothing": 0, "12 sentences each": 12, "150 sentences each": 150}
DEVELOPMENT, TEST = [*range(6), *range(100, 116)], range(200, 216)
ASSUMED_PACE = 90
SENTENCES_A_DAY = 15


@dataclass
class Annotator:
    person: Person
    reading: float
    correcting: float
    practice: float
    trust: float
    slips: float
    attendance: float
    done: int = 0
    form: float = 1.0

    @classmethod
    def random(cls, name, team_pace, team_care, rng):
        person = Person(name, rng.uniform(15, 45), rng.choice([4, 10, 20]))
        correcting = np.exp(rng.uniform(np.log(0.7), np.log(8)))
        reading = team_pace * rng.gamma(8, 1 / 8) / (1.3 + 0.2 * correcting)
        care = team_care * rng.gamma(8, 1 / 8)
        traits = rng.uniform(0, 0.08), 0.22 * care, rng.uniform(0.002, 0.015) * care
        return cls(person, reading, reading * correcting, *traits, rng.uniform(0.8, 1.15))

    def answer(self, is_wrong, doubt, hardness, rng):
        """Whether each word is left wrong. All people find the same words hard."""
        missed = self.trust * (1.3 - doubt) * hardness
        return rng.random(len(doubt)) < np.where(is_wrong, missed, self.slips * hardness)

    def seconds(self, corrected, doubt, rng, context=0.0):
        """For each word of one sentence, with the time to take it in on the first."""
        if self.done % SENTENCES_A_DAY == 0:
            self.form = rng.gamma(25, 1 / 25)
        self.done += 1
        usual = self.reading * (0.8 + doubt) + self.correcting * corrected
        usual[0] += self.reading * (rng.uniform(1, 5) + context)
        spent = usual * rng.lognormal(-0.32, 0.8, len(usual)) * self.form
        return spent * (1 + self.done / 20) ** -self.practice


def pilot(team, text, sentences, hardness, rng):
    """Timed work on sentences with the first suggestions, and gold questions among them."""
    first, work, measured = text.ways["once"][0], {}, {}
    for each in team if sentences else ():
        rows, mistakes = [], []
        for number in range(sentences):
            at = np.flatnonzero(text.sentence == rng.integers(text.sentence[-1] + 1))
            is_wrong, doubt = first.is_wrong[at], first.doubt[at]
            left = each.answer(is_wrong, doubt, hardness[at], rng)
            seconds = each.seconds(is_wrong != left, doubt, rng)
            seconds[-1] += (rng.random() < 0.005) * 7200  # The clock runs through lunch.
            day, mistakes = number // SENTENCES_A_DAY, mistakes + list(left) * (number % 5 == 0)
            timed = zip(seconds, is_wrong != left, doubt, strict=True)
            rows += [(day, number, s, True, c, d, False) for s, c, d in timed]
        work[each.person.name] = np.array(rows, TIMED_WORD)
        measured[each.person.name] = (float(np.mean(mistakes)), len(mistakes))
    words = np.concatenate([np.zeros(0, TIMED_WORD), *work.values()])
    corrected = Tally.of(words["doubt"], int(words["corrected"].sum()))
    return work, ErrorEvidence(measured=measured, corrected=corrected)


class Run:
    """One way of working, to its end. `log` has the hours, cost, weeks and accuracy as it goes."""

    def __init__(self, team, text, way, hardness, rng):
        self.team, self.hardness, self.rng = team, hardness, rng
        self.weeks, self.hours, self.cost = np.zeros(len(team)), 0.0, 0.0
        rounds, size = text.ways["once" if way is Way.TWICE else way], len(text.sentence)
        is_read, mistakes = np.zeros(size, bool), 0
        context = rng.uniform(0.05, 0.6) * (way is Way.DOUBTFUL_WORDS)
        self.log = [(0, 0, 0, 100 * (1 - rounds[0].is_wrong.mean()))]
        for now, following in pairwise(rounds):
            visits = np.split(now.read, np.flatnonzero(np.diff(text.sentence[now.read])) + 1)
            for number, at in enumerate(visits if len(now.read) else (), 1):
                around = context * (
                    np.count_nonzero(text.sentence == text.sentence[at[0]]) - len(at)
                )
                left = self.read(now, at, around)
                if way is Way.TWICE and (differ := left != self.read(now, at)).any():
                    left[differ] = self.read(now, at[differ], 2)
                is_read[at], mistakes, part = True, mistakes + left.sum(), number / len(visits)
                # Between two retrainings, the unread words are taken to improve evenly.
                unread = [each.is_wrong[~is_read].sum() for each in (now, following)]
                wrong = mistakes + np.dot(unread, [1 - part, part])
                self.log.append((self.hours, self.cost, self.weeks.max(), 100 * (1 - wrong / size)))

    def read(self, now, at, context=0.0):
        who = int(self.weeks.argmin())
        each, is_wrong, doubt = self.team[who], now.is_wrong[at], now.doubt[at]
        left = each.answer(is_wrong, doubt, self.hardness[at], self.rng)
        hours = each.seconds(is_wrong != left, doubt, self.rng, context).sum() / 3600
        self.hours, self.cost = self.hours + hours, self.cost + hours * each.person.rate
        self.weeks[who] += hours / (each.person.hours * each.attendance)
        return left


def trial(text, sentences, rng):
    """For each way and quantity, the forecast's draws and the outcome."""
    pace, care = np.exp(rng.uniform(np.log(20), np.log(250))), rng.uniform(0.4, 1.8)
    team = [Annotator.random(f"P{n}", pace, care, rng) for n in range(rng.integers(1, 6))]
    doubt, hardness = text.ways["once"][0].doubt, rng.gamma(1.5, 1 / 1.5, len(text.sentence))
    # One person of a larger team is yet to be hired, and so has no times.
    work, evidence = pilot(team[: max(len(team) - 1, 2)], text, sentences, hardness, rng)
    starts = np.flatnonzero(np.diff(text.sentence, prepend=-1))
    shape = len(doubt) / len(starts), float(doubt.mean())
    workload = Workload(len(doubt), *shape, stages_of(starts, doubt, np.ones(len(doubt), bool)))
    people, paces = [each.person for each in team], PaceModel(work, ASSUMED_PACE, *shape)
    found = forecast(Situation(workload, people, paces, evidence, date.today()))
    practised = [each.done for each in team]
    for way, course in found.courses.items():
        for each, done in zip(team, practised, strict=True):
            each.done = done
        _, cost, weeks, accuracy = np.array(Run(team, text, way, hardness, rng).log).T
        budget = rng.uniform(0.1, 0.7) * np.median(course.cost[:, -1])
        yield way, "Cost", course.cost[:, -1], cost[-1]
        yield way, "Finishing date", course.weeks[:, -1], weeks[-1]
        yield way, "Accuracy at the end", course.accuracy[:, -1], accuracy[-1]
        bought = np.interp(budget, cost, accuracy)
        yield way, "Accuracy for a sum", course.until(cost=budget).accuracy, bought


def report(heading, ranks):
    quantities = list(dict.fromkeys(quantity for _, quantity in ranks))

    def cell(own):
        below, above = 100 * np.mean(np.array(own) < 0.1), 100 * np.mean(np.array(own) > 0.9)
        return f"{100 - below - above:.0f} ({below:.0f} below, {above:.0f} above)"

    rows = dict.fromkeys(row for row, _ in ranks)
    print_table(
        [heading, *quantities], ([r, *(cell(ranks[r, q]) for q in quantities)] for r in rows)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--teams", type=int, default=6, help="for each project and pilot")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the projects")
    args = parser.parse_args()
    by_pilot, by_way = defaultdict(list), defaultdict(list)
    with TemporaryDirectory() as scratch:
        for seed in DEVELOPMENT if args.development else TEST:
            text, rng = project(seed, args.keep or Path(scratch)), np.random.default_rng(seed)
            for name, sentences in list(PILOTS.items()) * args.teams:
                for way, quantity, draws, outcome in trial(text, sentences, rng):
                    rank = np.mean(draws < outcome)
                    for ranks in (by_pilot[name, quantity], by_pilot["All", quantity]):
                        ranks.append(rank)
                    by_way[way.label, quantity].append(rank)
    report("Inside, %, having timed", by_pilot)
    report("Inside, %, by way of working", by_way)


if __name__ == "__main__":
    main()
