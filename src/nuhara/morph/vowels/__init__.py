"""Vowels for an analysed word, in the Western or the Eastern tradition.

A conditional random field gives each letter its vowel, from the word's letters and its analysis.
"""

from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels.file import load_vocaliser
from nuhara.morph.vowels.transliteration import transliterate
from nuhara.morph.vowels.vocaliser import Vocaliser

__all__ = ["Tradition", "Vocaliser", "load_vocaliser", "transliterate"]
