"""The analyzer's speed beside UDPipe 1 and spaCy, in CPU time, with Nuhara's default settings.

Nuhara is timed as `nuhara annotate`, from its start to its written table. The peers are timed on
tagging alone: loaded, given words, and writing nothing. The texts are unpointed ones from the TEI
corpus, on whose sentences no model was trained. Train the peers first with `benchmarks.peers`.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from benchmarks.common import corpus, hold_out_tenth, new_testament, print_table, write_verses
from benchmarks.formats import annotate, plain_text
from benchmarks.peers import PEERS, add_models_option
from nuhara.learning.shipped.recipe import texts_in
from nuhara.learning.shipped.self_training import is_pointed
from nuhara.morph.mark_levels import Marking
from nuhara.morph.script import consonants
from nuhara.parallel import usable_cores

_WORDS = (25_000, 100_000, 500_000)
_ANALYSE = "import sys, nuhara; nuhara.analyse_file(sys.argv[1])"
_TRAIN = """
import sys, pathlib
from nuhara.corpus.examples import read_examples
from nuhara.morph.training import train
train(read_examples([pathlib.Path(sys.argv[1])]))
"""
_LONG_SENTENCE = 26_000
_HEADER = ("nuhara annotate", "Words", "Processes", "Seconds", "Words/s", "Peak MB")


def cpu_seconds(*arguments):
    """Of `python ARGUMENTS` and all its threads and processes, with no limit set on threads."""
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    before = os.times()
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


@contextlib.contextmanager
def busy_cores():
    others = [subprocess.Popen([sys.executable, "-c", "while 1: 0"]) for _ in range(usable_cores())]
    try:
        yield
    finally:
        for each in others:
            each.kill()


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
    start = time.process_time()
    with threadpool_limits(1):
        tagger(bare)
    return sum(map(len, bare)) / (time.process_time() - start)


def side_by_side(sentences, peers, models, folder):
    rows = []
    for words in _WORDS:
        sample = first(sentences, words)
        text, count = write_text(folder / "text.txt", sample)
        speeds = {peer.name: peer_speed(peer, models, sample) for peer in peers}
        fastest = max(speeds.values())
        for name, arguments in {
            "nuhara annotate": ("-m", "nuhara", "annotate", text, "-o", folder / "out.tsv"),
            "nuhara.analyse_file": ("-c", _ANALYSE, text),
        }.items():
            speeds[name] = count / median(cpu_seconds(*arguments) for _ in range(3))
        rows += [(name, count, round(speed), speed / fastest) for name, speed in speeds.items()]
    print_table(("", "Words", "Words a second of CPU", "Times the faster peer"), rows)


def training(peers, models, folder):
    table = write_verses(folder / "train.tsv", hold_out_tenth(new_testament())[0])
    command = ("-m", "nuhara", "train", table, "-o", folder / "model")
    times = {f"{peer.name} (recorded)": peer.training_seconds(models) for peer in peers}
    times["nuhara train"] = own = cpu_seconds(*command)
    with busy_cores():
        times["nuhara train, with every core busy"] = cpu_seconds(*command)
        times["train() in a script, with every core busy"] = cpu_seconds("-c", _TRAIN, table)
    rows = [(name, seconds, seconds / own) for name, seconds in times.items()]
    print_table(("Training on nine tenths of the verses", "CPU seconds", "Times Nuhara's"), rows)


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
        side_by_side(sentences, peers, options.models, folder)
        training(peers, options.models, folder)
        large_inputs(sentences, tei_words, folder, options.ten_million)


if __name__ == "__main__":
    main()
