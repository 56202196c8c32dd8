"""A study's methods in words, for the paper that reports it."""

from collections import Counter
from collections.abc import Iterator

from nuhara.corpus.events import HEARTBEAT_SECONDS, SUSPENSION_SECONDS
from nuhara.messages import counted
from nuhara.study.design.conditions import practice_conditions
from nuhara.study.design.counterbalancing import Order
from nuhara.study.design.design import Selection
from nuhara.study.participants.roster import (
    ParticipantStatus,
    counted_and_finished,
    erasures,
    list_participants,
)
from nuhara.study.preparation.clauses import has_stops
from nuhara.study.preparation.create import versions
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.scores import essentials, judge
from nuhara.study.session.progress import ATTEMPTS_REQUIRED, did_not_pass
from nuhara.study.study import Study
from nuhara.study.timing.rows import trials_including_away
from nuhara.study.timing_table import away_caution

_SELECTIONS = {
    Selection.FIRST: "the first sentences",
    Selection.RANDOM: "sentences drawn at random",
    Selection.CLAUSES: "clauses drawn at random",
}
_AT_RANDOM = "the same conditions, in a new random order"
_UNCOUNTED = ", and any that Nuhara 0.1.0 erased without counting"
_AIDS = {
    "ranked": "listed numbered whole analyses",
    "confidence": "marked doubtful words",
    "gloss": "showed the glossary's meaning of the headword",
    "root": "added a field for the root",
    "learning": "made suggestions follow the participant's earlier answers",
    "vowels": "showed words with the vowels of the analysis on screen, whether right or wrong",
}
_ORDERS = {
    Order.LATIN: "a Latin square whose rows and then columns were permuted",
    Order.WILLIAMS: "a Williams design, which also balances which condition follows which",
}


def methods_summary(study: Study) -> str:
    """In Markdown."""
    sections = {
        "Participants": _participants,
        "Sentences": _sentences,
        "Conditions": _conditions,
        "Models": _models,
        "Timing": _timing,
        "Software": _software,
    }
    parts = [f"# {' '.join(study.design.title.split())}: methods"]
    for heading, write in sections.items():
        if paragraphs := list(write(study)):
            parts += [f"## {heading}", *paragraphs]
    return "\n\n".join(parts) + "\n"


def _participants(study: Study) -> Iterator[str]:
    people = list_participants(study)
    counts = Counter(each.standing for each in people)
    finished = len(counted_and_finished(study))
    if any(each.simulated for each in people):
        yield "**This is a dry run. Every participant is simulated.**"
    yield (
        f"Counted: {counts[ParticipantStatus.COUNTED]}, "
        f"of whom {finished} finished the main sentences. "
        f"Left out: {counted(counts[ParticipantStatus.PILOT], 'pilot')} and "
        f"{counts[ParticipantStatus.WITHDRAWN]} withdrawn. "
        f"Erased: {erasures(study)}{'' if study.frozen['format'] > 1 else _UNCOUNTED}."
    )


def _sentences(study: Study) -> Iterator[str]:
    design, main = study.design, study.trials(Phase.MAIN)
    words = sum(len(each.words) for each in main)
    limit = f" with at most {design.longest} words" if design.longest else ""
    if study.is_for_experts:
        yield (
            f"To make gold answers, each expert annotated {counted(len(main), 'clause')} "
            f"({words:,} words) alone, drawn at random from {design.gold}{limit}."
        )
        return
    decisions = sum(len(v.decisions) for t in main for v in judge(study.scheme, t.gold, t.gold))
    yield (
        f"The task was {study.scheme.title}. Everyone met the same {counted(len(main), 'sentence')}"
        f" in the same order: {words:,} words ({words / len(main):.1f} a sentence) and "
        f"{decisions:,} decisions. They were {_selection(study)} from "
        f"{design.gold}{limit}, shown with up to {design.context_words} words on either side."
    )
    if design.practice:
        people = (p for p in list_participants(study) if p.standing is ParticipantStatus.COUNTED)
        unpassed = len(did_not_pass(study) & {each.author for each in people})
        conditions = ", ".join(map(str, practice_conditions(design.conditions, design.practice)))
        yield (
            f"Training on the controls and {counted(design.practice, 'practice sentence')} with "
            f"feedback came first (conditions: {conditions}). The last was repeated until every "
            f"{essentials(study.scheme)} was right, with other mistakes in at most "
            f"{counted(design.words_with_mistakes, 'word')}."
        )
        # Those who sat under the first release had no such choice.
        if unpassed or study.frozen["format"] > 1:
            yield (
                f"After {ATTEMPTS_REQUIRED} failed attempts a participant could go on without "
                f"passing, as {unpassed} of those counted did."
            )
    if design.extra:
        under = design.extra_conditions[0]
        yield (
            f"After the exit survey, up to {counted(design.extra, 'further sentence')} could be "
            f"annotated under {_AT_RANDOM if design.extras_at_random else under}."
        )


def _selection(study: Study) -> str:
    """What was done, which the source may not have allowed to be what was asked."""
    selection = study.design.selection
    words = (word for each in study.trials(Phase.MAIN) for word in each.words)
    if selection is Selection.CLAUSES and (
        study.scheme.target == "sentence" or not has_stops(words)
    ):
        selection = Selection.RANDOM
    return _SELECTIONS[selection]


def _conditions(study: Study) -> Iterator[str]:
    design = study.design
    yield (
        f"{counted(len(design.conditions), 'condition')}: {', '.join(map(str, design.conditions))}."
        " A number is the suggestions' decision accuracy in per cent, 100 being the gold answers, "
        "and +cp is correction propagation."
    )
    used = {aid for each in design.all_conditions for aid in each.aids}
    if meanings := [f"+{aid} {meaning}" for aid, meaning in _AIDS.items() if aid in used]:
        yield f"Of the aids, {'; '.join(meanings)}."
    yield (
        f"They were assigned by {_ORDERS[design.order]}, with seed {design.seed}. A round is "
        f"{counted(study.round_size, 'participant')}. The order of a pilot or of someone who "
        "withdrew went to the next person enrolled."
    )


def _models(study: Study) -> Iterator[str]:
    frozen = study.frozen
    if study.levels or study.dictionaries:
        yield (
            f"The training corpus ({', '.join(map(str, study.design.training)) or 'none'}) had "
            f"{frozen['training_sentences']:,} sentences and {frozen['training_words']:,} words, "
            f"after leaving out {frozen['held_out']:,} that share their wording with the study's."
        )
    if study.levels:
        column, weakened = (
            (
                "Misread words",
                "a share of the words were given wrong analyses, made of affixes and tags "
                "that occur together in the training corpus",
            )
            if "misreadings" in frozen
            else ("Slips", "a better model was made to slip on a share of its decisions")
        )
        yield (
            "Each level's model was trained on a random subset and scored on the main sentences. "
            f"Where no subset came within half a point, {weakened}."
        )
        yield "\n".join(
            [
                f"| Level | Accuracy reached | Training sentences | Training words | {column} |",
                "|---|---|---|---|---|",
                *(
                    f"| {each.level} | {each.reached:.2f}% | {each.sentences:,} | {each.words:,} "
                    f"| {each.weakening:.1%} |"
                    for each in study.levels.values()
                ),
            ]
        )
    if study.dictionaries:
        reached = (f"dict{key}: {each.reached:.1f}%" for key, each in study.dictionaries.items())
        yield (
            "A tag dictionary's coverage is the share of the main sentences' words for which it "
            f"offers all the gold tags. Reached: {', '.join(reached)}."
        )


def _timing(study: Study) -> Iterator[str]:
    includes_away = trials_including_away(study)
    caution = away_caution(includes_away, "sentences")
    apart = "Pauses" if caution else "Pauses, time in other windows,"
    yield (
        "A sentence's clock, a monotonic one, ran from its first paint to its commit. Each moment "
        f"went to the one word and field in focus. {apart} and gaps of over "
        f"{SUSPENSION_SECONDS} s in a {HEARTBEAT_SECONDS} s heartbeat (suspension) were recorded "
        f"apart. Stretches of over {study.design.idle_seconds} s without input were flagged and "
        "kept, as were sentences that were interrupted and resumed."
    )
    if caution:
        yield f"**{caution}**" + " For the others it was recorded apart." * (not all(includes_away))


def _software(study: Study) -> Iterator[str]:
    made, now = (
        ", ".join(f"{name} {number}" for name, number in each.items())
        for each in (study.frozen["versions"], versions())
    )
    yield f"Made on {study.frozen['made_on']} with {made}. Summarised with {now}."
