"""Record the size and checksum of each file of the public corpora.

Give it a folder with unaltered copies at the pinned commits, laid out as `nuhara download` does.

    python packaging/list_corpora.py FOLDER src/nuhara/resources/corpora.tsv
"""

import argparse
import hashlib
from pathlib import Path

from nuhara.corpus.sources.catalogue import corpora

PATTERNS = (
    "tei/*.xml",
    "syrnt/LICENSE",
    "syrnt/tf/0.1/*.tf",
    *(f"etcbc-syriac/tf/0.7/{name}.tf" for name in ("gloss", "lex", "sp")),
    "sedra3/*",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("manifest", type=Path)
    args = parser.parse_args()
    lines = ["file\tbytes\tsha256\n"]
    for pattern in PATTERNS:
        for path in sorted(args.folder.glob(pattern)):
            name = path.relative_to(args.folder).as_posix()
            content = corpora()[name.partition("/")[0]].kept(path.read_bytes())
            lines.append(f"{name}\t{len(content)}\t{hashlib.sha256(content).hexdigest()}\n")
    args.manifest.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
