"""Editing a text as a user does, and taking out of an export all that Nuhara put in."""

import re
from dataclasses import replace

from lxml import etree

from nuhara.corpus.document import Label, Word
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import consonants

KINDS = ["respell", "split", "join", "insert", "append", "delete", "punctuate"]


def analyse_all(document):
    for word in document.words():
        letters = consonants(word.form)
        values = {"stem": letters, "headword": letters, "category": "noun"}
        word.labels = (Label(Analysis.of(values)),)
    return document


def without_analyses(source):
    root = etree.fromstring(source)
    for element in root.xpath("//*[@type='nuhara-1']"):
        name = etree.QName(element).localname
        if name == "corr":
            element.getparent().tag = element.getprevious().tag = "added"
        element.tag = "removed" if name in ("corr", "note") else "added"
    etree.strip_elements(root, "removed", with_tail=False)
    etree.strip_tags(root, "added")
    return etree.tostring(root, method="c14n")


def tags(source):
    return re.findall(rb"<[^>]+>", without_analyses(source))


def source_letters(source):
    return re.sub(rb"<[^>]+>|\s|&#xD;", b"", without_analyses(source)).decode()


def edit(words, kind, at):
    word = words[at]
    if kind == "respell":
        words[at] = replace(word, form=word.form + "ܬ")
    elif kind == "split" and len(word.form) > 1 and word.form.isalpha():
        halves = [Word(word.form[0], "", place=word.place), Word(word.form[1:], word.after)]
        words[at : at + 1] = halves
    elif kind == "join" and at + 1 < len(words):
        following = words.pop(at + 1)
        word.form, word.after = word.form + following.form, following.after
    elif kind == "insert":
        words.insert(at, Word("ܚܕܬܐ"))
    elif kind == "append":
        words.insert(at + 1, Word("ܬܘܒ", word.after))
        word.after = " "
    elif kind == "delete" and len(words) > 1:
        del words[at]
    elif kind == "punctuate":
        word.after = "܆ " + word.after.lstrip(" .")
