"""A text with references, for tests of ranges."""

from nuhara.corpus.document import Document, Sentence, Word
from nuhara.morph.script import ALPHABET


def chapters(title="Chapters", count=8, lengths=lambda: 3):
    """Five verses to a chapter, each a sentence. No two words are alike."""
    forms = (f"ܡ{a}{b}{c}" for a in ALPHABET for b in ALPHABET for c in ALPHABET)
    sentences = []
    for at in range(5 * count):
        ref = f"{at // 5 + 1}:{at % 5 + 1}"
        sentences.append(
            Sentence(str(at + 1), [Word(next(forms), ref=ref) for _ in range(lengths())])
        )
    return Document(title, sentences)
