"""The public corpora: where each is published, on what terms, and which files it has."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nuhara.places import data_folder
from nuhara.resources import RESOURCES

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
        "sedra3",
        "SEDRA III, a lexicon with English meanings",
        SEDRA_TERMS,
        "ETCBC/linksyr",
        "3ba42432b0ed95c1ad65eb06865c3a5f7175f8b6",
        "data/sedra/",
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


@cache
def _manifest() -> dict[str, list[PublishedFile]]:
    files: dict[str, list[PublishedFile]] = {}
    for line in (RESOURCES / "corpora.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        path, size, sha256 = line.split("\t")
        corpus, name = path.split("/", 1)
        files.setdefault(corpus, []).append(PublishedFile(name, int(size), sha256))
    return files
