"""The public corpora: where each is published, on what terms, and which files it has."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nuhara.places import data_folder
from nuhara.resources import RESOURCES

SEDRA, ETCBC = "sedra3", "etcbc-syriac"
MEANINGS = (SEDRA, ETCBC)
"""The corpora that give the dictionary its meanings."""

ETCBC_CREDIT = (
    "Further meanings are the English glosses of the Syriac corpus of the Eep Talstra Centre for "
    "Bible and Computer (ETCBC), © 2025, under the MIT licence. Those of some later words "
    "were written for Nuhara by a language model."
)
SEDRA_CREDIT = (
    "This work makes use of the Syriac Electronic Data Retrieval Archive (SEDRA) by George A. "
    "Kiraz, distributed by the Syriac Computing Institute."
)
SEDRA_TERMS = (
    "For personal and academic use. You may not pass on altered copies, nor any copy for profit. "
    f"A publication that uses it must say so, in words like these: “{SEDRA_CREDIT}” It should "
    "also cite G. Kiraz, “Automatic Concordance Generation of Syriac Texts”, VI Symposium "
    "Syriacum 1992, Rome 1994."
)


class PublishedFile(NamedTuple):
    name: str
    """Its path within the corpus."""
    size: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    """Also the name of its folder."""
    title: str
    terms: str
    repository: str
    commit: str
    within: str
    """Its folder in the repository."""
    credit: str = ""
    """What must stand beside its meanings."""
    left_out: tuple[range, ...] = ()
    """Lines of each file, counted from 0 below its header, that are emptied on arrival."""

    def kept(self, content: bytes) -> bytes:
        """As much of a file as is used, which is what its size and checksum are of."""
        if not self.left_out:
            return content
        header, gap, body = content.partition(b"\n\n")
        lines = body.split(b"\n")
        for each in self.left_out:
            lines[each.start : each.stop] = [b""] * len(lines[each.start : each.stop])
        return header + gap + b"\n".join(lines)

    @property
    def files(self) -> list[PublishedFile]:
        return _manifest()[self.name]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


_CORPORA = (
    Corpus(
        "tei",
        "Texts of the Digital Syriac Corpus",
        "CC BY 4.0. Credit the Digital Syriac Corpus, and the editors named in each text.",
        "srophe/syriac-corpus",
        "833adc148cc356a6c70c16f81b22df9188df717a",
        "data/tei/",
    ),
    Corpus(
        "syrnt",
        "The Peshitta New Testament, analysed",
        "MIT licence. The ETCBC made it from SEDRA, so credit both.",
        "ETCBC/syrnt",
        "dae3eb6ff62b9b272fb503646796c25d248175ce",
        "",
    ),
    Corpus(
        SEDRA,
        "SEDRA III, a lexicon with English meanings",
        SEDRA_TERMS,
        "ETCBC/linksyr",
        "3ba42432b0ed95c1ad65eb06865c3a5f7175f8b6",
        "data/sedra/",
        SEDRA_CREDIT,
    ),
    Corpus(
        ETCBC,
        "The ETCBC's English glosses",
        "MIT licence. Credit the Eep Talstra Centre for Bible and Computer (ETCBC).",
        "ETCBC/syriac",
        "ded39ecaa145d3a6b0ec83fe24d0e00699cddb19",
        "",
        ETCBC_CREDIT,
        # The four works that are reserved for evaluating the analyzer.
        (range(265_313, 280_074), range(290_876, 299_398)),
    ),
)


def corpora() -> dict[str, Corpus]:
    return {corpus.name: corpus for corpus in _CORPORA}


def corpora_folder() -> Path:
    return data_folder() / "corpora"


def is_present(name: str, folder: Path | None = None) -> bool:
    """A file gets its name only once it has been verified, so it is enough that each is there."""
    home = (folder or corpora_folder()) / name
    return all((home / file.name).is_file() for file in corpora()[name].files)


def missing_meanings() -> list[str]:
    return [name for name in MEANINGS if not is_present(name)]


def meaning_credits() -> str:
    """For those sources of meanings that are here."""
    return " ".join(corpora()[name].credit for name in MEANINGS if is_present(name))


@cache
def _manifest() -> dict[str, list[PublishedFile]]:
    files: dict[str, list[PublishedFile]] = {}
    for line in (RESOURCES / "corpora.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        path, size, sha256 = line.split("\t")
        corpus, name = path.split("/", 1)
        files.setdefault(corpus, []).append(PublishedFile(name, int(size), sha256))
    return files
