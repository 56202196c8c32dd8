"""Simulated English, from a few patterns, labelled for each of the shipped tasks."""

import random

from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example

# Each is a noun after "the" and a verb after "they", so only its neighbours can tell.
BOTH = ("watch", "answer", "seal", "copy", "guard", "light")
PEOPLE = ("Mary Smith", "John Baker", "Thomas", "Anna van Dam", "Peter Hill")
PLACES = ("Edessa", "New York", "Antioch", "Tur Abdin")
MOODS = {"positive": ("fine", "lovely"), "negative": ("poor", "dreadful"), "neutral": ("grey",)}


def tagged(rng):
    verb, noun = rng.sample(BOTH, 2)
    pairs = [("they", "PRP"), (verb, "VBP"), ("the", "DT"), (noun, "NN")]
    pairs += [(rng.choice(("slowly", "gladly", "rarely")), "RB")] * rng.randrange(2)
    return [Example.gold(word, Analysis.of({"pos": tag})) for word, tag in pairs]


def named(rng):
    def plain(text):
        return [Example.gold(word, Analysis()) for word in text.split()]

    def span(text, kind):
        first, *rest = text.split()
        whole = Analysis.of({"entity": kind, "length": str(1 + len(rest))})
        return [Example.gold(first, whole), *plain(" ".join(rest))]

    who, where = span(rng.choice(PEOPLE), "person"), span(rng.choice(PLACES), "location")
    return [*plain("we met"), *who, *plain("near"), *where, *plain("today" * rng.randrange(2))]


def judged(rng):
    mood = rng.choice(list(MOODS))
    first, *rest = f"the {rng.choice(BOTH)} was {rng.choice(MOODS[mood])}".split()
    return [Example.gold(first, Analysis.of({"sentiment": mood})), *map(Example, rest)]


MAKERS = {"english-pos": tagged, "named-entities": named, "sentiment": judged}


def invented(task, count, seed=0):
    rng = random.Random(seed)
    return [MAKERS[task](rng) for _ in range(count)]
