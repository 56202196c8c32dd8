"""Gestures on a text's words: correcting, splitting, joining, inserting and deleting."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from nuhara.corpus.editing.apparatus import hand_on_apparatus
from nuhara.corpus.editing.sentence_range import NewWord, SentenceRange, load_range, replace_range
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.tokeniser import tokenise, tokeniser_for
from nuhara.corpus.records import Changed, spelling_of
from nuhara.corpus.store.journal import Gesture, current_rows
from nuhara.corpus.store.tables.editing import notes
from nuhara.corpus.store.texts import sentence_of, sentences_after, sentences_before
from nuhara.corpus.verse import ends_line
from nuhara.errors import NuharaError

LONGEST_TYPED = 5000
_LEAST_ROOM = 16


def rewrite_word(editor: Editor, word_id: int, text: str, after: str | None = None) -> Changed:
    """Give a word other letters, and perhaps other punctuation. Spaces split it."""
    typed = _new_words(editor, text)

    def edit(gesture: Gesture, new_words: list[NewWord], at: int) -> None:
        old = new_words[at]
        for new_word in typed:
            new_word.ref, new_word.part_of = old.ref, old.id
        typed[-1].after += old.after if after is None else after
        _take_over(typed, [old])
        new_words[at : at + 1] = typed

    return _edit(editor, "Split word" if len(typed) > 1 else "Edit word", word_id, edit)


def join_with_next(editor: Editor, word_id: int) -> Changed:
    """Make one word of two. Whatever stood between them goes."""

    def edit(gesture: Gesture, new_words: list[NewWord], at: int) -> None:
        if at + 1 == len(new_words):
            raise NuharaError("This is the text's last word. Join the word before it to this one.")
        first, second = new_words[at : at + 2]
        joined = NewWord(first.form + second.form, second.after, first.ref)
        _take_over([joined], [first, second])
        gesture.focus = joined.id
        rows = current_rows(gesture.db, notes, [(first.id,), (second.id,)]).values()
        movable = (row for row in rows if editor.store.is_lead or row["author"] == editor.author)
        gesture.put(notes, [{**row, "word_id": joined.id} for row in movable])
        hand_on_apparatus(gesture, [first.id, second.id], joined.id)
        _remove(new_words, at + 1)
        new_words[at] = joined

    return _edit(editor, "Join words", word_id, edit)


def insert_words(editor: Editor, word_id: int, text: str, *, before: bool = False) -> Changed:
    """In the word's sentence. Inserted after it, they come before its punctuation."""
    typed = _new_words(editor, text)

    def edit(gesture: Gesture, new_words: list[NewWord], at: int) -> None:
        word = new_words[at]
        for new_word in typed:
            new_word.ref = word.ref
        if before:
            typed[-1].after += " "
            _hand_on_sentence(word, typed[0])
        else:
            typed[-1].after += word.after
            word.after = " "
        at += not before
        new_words[at:at] = typed

    return _edit(editor, "Insert words" if len(typed) > 1 else "Insert word", word_id, edit)


def delete_word(editor: Editor, word_id: int) -> Changed:
    """Its punctuation passes to the word before it in the sentence."""

    def edit(gesture: Gesture, new_words: list[NewWord], at: int) -> None:
        if len(new_words) == 1:
            raise NuharaError("You cannot delete a text's only word. Remove the text under Texts.")
        word = new_words[at]
        if word.opens is None and word.after != " ":
            previous = new_words[at - 1]
            if ends_line(previous) and not ends_line(word):
                previous.after = previous.after.rstrip() + word.after.rstrip() + "\n"
            else:
                previous.after = previous.after.rstrip() + word.after
        _remove(new_words, at)
        gesture.focus = new_words[min(at, len(new_words) - 1)].id
        hand_on_apparatus(gesture, [word.id, gesture.focus], gesture.focus)

    return _edit(editor, "Delete word", word_id, edit)


def _edit(
    editor: Editor, label: str, word_id: int, edit: Callable[[Gesture, list[NewWord], int], None]
) -> Changed:
    with editor.gesture(label, word_id) as gesture:
        old = _range_around(gesture.db, word_id)
        new_words = old.as_new_words()
        edit(gesture, new_words, [new_word.id for new_word in new_words].index(word_id))
        replace_range(gesture, old, new_words, for_everyone=editor.store.is_lead)
    return gesture.changed


def _range_around(db: Connection, word_id: int) -> SentenceRange:
    """The word's sentence and its neighbours: as many as leave room for all that can be typed."""
    head = sentence_of(db, word_id)
    if head is None:
        raise NuharaError("That word has been deleted. Open the sentence again.")
    reach = 1
    while True:
        earlier = sentences_before(db, head.text_id, head.position, reach)
        later = sentences_after(db, head.text_id, head.position, reach + 1)[reach:]
        start, stop = [*earlier, head][0].position, later[0].position if later else None
        old = load_range(db, head.text_id, start, stop)
        if old.high - old.low > _LEAST_ROOM * (len(old.words) + LONGEST_TYPED):
            return old
        reach *= 4


def _new_words(editor: Editor, text: str) -> list[NewWord]:
    if len(text) > LONGEST_TYPED:
        raise NuharaError(
            f"That is more than {LONGEST_TYPED:,} characters, so nothing was changed. Correct the "
            "text's file instead, and import it as a corrected edition."
        )
    scheme = editor.store.scheme
    lead, words = tokenise(" ".join(text.split()), scheme)
    if not words:
        language = tokeniser_for(scheme).language
        raise NuharaError(f"“{text}” has no {language} in it, so nothing was changed. Type a word.")
    if any(map(str.isprintable, lead.strip())):
        raise NuharaError(
            f"“{lead.strip()}” is not part of a word, so nothing was changed. Put it in the "
            "punctuation of the word before."
        )
    return [NewWord(word.form, word.after) for word in words]


def _take_over(new: Sequence[NewWord], old: Sequence[NewWord]) -> None:
    """The longest word inherits the identity, and the first the place in the source."""
    giver = max(old, key=_letters)
    same = (each for each in new if each.form == giver.form)
    heir = next(same, max(new, key=_letters))
    heir.id, heir.position, heir.extra = giver.id, giver.position, giver.extra
    new[0].place = old[0].place or giver.place
    _hand_on_sentence(old[0], new[0])


def _letters(new_word: NewWord) -> int:
    return len(spelling_of(new_word.form))


def _hand_on_sentence(giver: NewWord, taker: NewWord) -> None:
    taker.opens, taker.sentence_id = giver.opens, giver.sentence_id
    giver.opens = giver.sentence_id = None


def _remove(new_words: list[NewWord], at: int) -> None:
    gone = new_words.pop(at)
    if gone.opens is not None and at < len(new_words) and new_words[at].opens is None:
        _hand_on_sentence(gone, new_words[at])
