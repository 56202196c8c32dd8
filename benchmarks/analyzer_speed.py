"""The analyzer's speed beside UDPipe 1 and spaCy, in one run on one core.

Nuhara is timed as `nuhara annotate`, from its start to its written table. The peers are timed on
tagging alone: loaded, given words, and writing nothing. The texts are unpointed ones from the TEI
corpus, on whose sentences no model was trained. Train the peers first with `benchmarks.peers`.
"""

import argparse
import contextlib
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.common import corpus, hold_out_tenth, new_testament, print_table, write_verses
from benchmarks.formats import annotate, plain_text
from benchmarks.peers import PEERS, add_models_option
from nuhara.learning.shipped.recipe import texts_in
from nuhara.learning.shipped.self_training import is_pointed
from nuhara.morph.mark_levels import Marking
from nuhara.morph.script import consonants

_WORDS = (25_000, 500_000)
_LONG_SENTENCE = 26_000
_HEADER = ("nuhara annotate", "Words", "Processes", "Seconds", "Words/s", "Peak MB")


@contextlib.contextmanager
def one_core():
    """Child processes inherit it. macOS has no way to ask."""
    process = psutil.Process()
    cores = process.cpu_affinity() if hasattr(process, "cpu_affinity") else None
    if cores:
        process.cpu_affinity(cores[:1])
    yield
    if cores:
        process.cpu_affinity(cores)


def first(sentences, words):
    """As many whole sentences as reach that many words."""
    taken = []
    for sentence in sentences:
        if words <= 0:
            break
        taken.append(sentence)
        words -= len(sentence)
    return taken


def write_text(path, sentences):
    path.write_text("".join(" ".join(each) + ".\n" for each in sentences), encoding="utf-8")
    return path, sum(map(len, sentences))


def peer_speed(peer, models, sentences):
    tagger = peer.load(models / peer.file)
    bare = [[consonants(word) for word in sentence] for sentence in sentences]
    tagger(bare[:20])
    start = time.perf_counter()
    tagger(bare)
    return sum(map(len, bare)) / (time.perf_counter() - start)


def side_by_side(sentences, peers, models, folder):
    sample = first(sentences, max(_WORDS))
    rows = [(p.name, sum(map(len, sample)), peer_speed(p, models, sample)) for p in peers]
    fastest = max(speed for *_, speed in rows)
    for words in _WORDS:
        text, count = write_text(folder / "text.txt", first(sentences, words))
        rows.append(("nuhara annotate", count, annotate("", text, count, folder, 1)[4]))
    print_table(
        ("One core", "Words", "Words/s", "Times the faster peer"),
        [(name, words, round(speed), speed / fastest) for name, words, speed in rows],
    )


def training(peers, models, folder):
    table = write_verses(folder / "train.tsv", hold_out_tenth(new_testament())[0])
    command = [sys.executable, "-m", "nuhara", "train", table, "-o", folder / "model"]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    own = time.perf_counter() - start
    times = [(f"{peer.name} (CPU time, recorded)", peer.training_seconds(models)) for peer in peers]
    rows = [(name, seconds, seconds / own) for name, seconds in [*times, ("nuhara train", own)]]
    print_table(("Training on nine tenths of the verses", "Seconds", "Times Nuhara's"), rows)


def large_inputs(sentences, tei_words, folder, ten_million):
    short = first(sentences, _LONG_SENTENCE)
    long = [[word for sentence in short for word in sentence]]
    runs = [
        ("Short sentences", *write_text(folder / "short.txt", short), folder, 1),
        ("The same as one sentence", *write_text(folder / "long.txt", long), folder, 1),
        ("The TEI corpus", corpus("tei"), tei_words, folder, 2),
    ]
    if ten_million:
        runs.append(("Ten million words", *plain_text(folder / "all.txt", 10**7), folder, 2))
    print_table(_HEADER, [annotate(*run) for run in runs])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_models_option(parser)
    parser.add_argument("--ten-million", action="store_true", help="takes some minutes more")
    options = parser.parse_args()
    peers = [peer for peer in PEERS if peer.training_seconds(options.models)]
    if not peers:
        raise SystemExit(f"No peer is trained in {options.models}. Run benchmarks.peers first.")
    for peer in set(PEERS) - set(peers):
        print(f"{peer.name} is not trained yet, and is left out.\n")
    texts = [text for path in sorted(corpus("tei").glob("*.xml")) for text in texts_in(path)]
    tei_words = sum(len(sentence) for text in texts for sentence in text)
    plain = [text for text in texts if not is_pointed(Marking.of(w for s in text for w in s))]
    sentences = [sentence for text in plain for sentence in text]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with one_core():
            side_by_side(sentences, peers, options.models, folder)
            training(peers, options.models, folder)
        large_inputs(sentences, tei_words, folder, options.ten_million)


if __name__ == "__main__":
    main()
