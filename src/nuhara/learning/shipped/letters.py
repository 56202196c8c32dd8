"""The recipe for the model of letter sequences, which tells Syriac from other text."""

from pathlib import Path

from nuhara.corpus.formats.text_fabric.etcbc.words import read_books
from nuhara.learning.shipped.recipe import ETCBC, unanalysed_texts
from nuhara.morph.letter_model import letter_model_bytes


def build_letter_model(corpora: Path) -> bytes:
    texts = unanalysed_texts(corpora, read_books(corpora / ETCBC))
    return letter_model_bytes(word for text in texts for sentence in text for word in sentence)
