"""PostgreSQL's conditions for reading that hide colleagues' work on blind texts and ranges."""

from sqlalchemy import Table

from nuhara.corpus.store.assigned_ranges import RANGES
from nuhara.corpus.store.server.journal_triggers import IS_ANNOTATOR

_OWN = "author = current_user"
_NOTHING_BLIND = "NOT EXISTS (SELECT FROM assignments WHERE blind)"
_AS_OWNER = "LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp"

_SUPPORT = """
-- As `assigned_ranges.blind_ranges`. Annotators can move a sentence, so that never narrows a range.
CREATE FUNCTION in_blind_range(home bigint, place bigint) RETURNS boolean {definer} AS $$
BEGIN
    RETURN EXISTS (SELECT FROM {s}.assignments AS given
        LEFT JOIN {s}.settings ON author = '' AND name = '{ranges}' || home || '.' || given.person
        WHERE given.text_id = home AND given.blind AND (value IS NULL OR EXISTS (
            SELECT FROM jsonb_to_recordset(value::jsonb -> 'ranges')
                AS part (start bigint, stop bigint, start_id bigint, stop_id bigint, blind boolean)
            WHERE part.blind
            AND place >= least(start, (SELECT position FROM {s}.sentences WHERE id = start_id))
            AND place < greatest(stop, (SELECT position FROM {s}.sentences WHERE id = stop_id)))));
END $$;

-- A word or a sentence is blind if it ever stood in a blind range, or if its place is unknown.
CREATE FUNCTION is_blind(kind text, wanted bigint) RETURNS boolean {definer} AS $$
DECLARE
    home record;
    is_known boolean := false;
BEGIN
    FOR home IN SELECT text_id, position FROM {s}.words WHERE kind = 'words' AND id = wanted
        UNION ALL
        SELECT text_id, position FROM {s}.sentences WHERE kind = 'sentences' AND id = wanted
        UNION ALL SELECT * FROM {s}.former_places(kind, wanted)
    LOOP
        IF {s}.in_blind_range(home.text_id, home.position) THEN
            RETURN true;
        END IF;
        is_known := true;
    END LOOP;
    RETURN NOT is_known AND EXISTS (SELECT FROM {s}.assignments WHERE blind);
END $$;

-- Whether the history that the reader may see names the analysis.
CREATE FUNCTION was_chosen(analysis bigint) RETURNS boolean {definer} AS $$
BEGIN
    RETURN EXISTS (SELECT FROM {s}.changes
        WHERE table_name = 'annotations' AND after::jsonb -> 'analysis_id' = to_jsonb(analysis)
        AND (after::jsonb ->> 'author' = session_user OR NOT {s}.is_blind('words'::text, word_id)));
END $$;

-- A suggestion that follows one person's corrections would show them to the next.
CREATE FUNCTION keep_blind_suggestion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN {s}.is_blind('words'::text, NEW.word_id) THEN NULL ELSE NEW END;
END $$;
CREATE TRIGGER keep_blind BEFORE INSERT OR UPDATE ON suggestions
FOR EACH ROW WHEN ({is_annotator}) EXECUTE FUNCTION keep_blind_suggestion();

-- For the rule on reading analyses.
CREATE INDEX IF NOT EXISTS suggestions_analysis_id_idx ON suggestions (analysis_id);
CREATE INDEX IF NOT EXISTS annotations_analysis_id_idx ON annotations (analysis_id);
CREATE INDEX IF NOT EXISTS annotations_shown_id_idx ON annotations (shown_id);
CREATE INDEX IF NOT EXISTS changes_by_analysis ON changes ((after::jsonb -> 'analysis_id'))
WHERE table_name = 'annotations';
"""

FUNCTIONS = ("in_blind_range", "is_blind", "was_chosen", "keep_blind_suggestion")

_ROW = "coalesce(after, before)::jsonb"
_MAY_SEE = {
    "commits": f"{_OWN} OR NOT is_blind('sentences', sentence_id)",
    "changes": f"""coalesce({_ROW} ->> 'author', current_user) = current_user
        OR CASE table_name
            WHEN 'commits' THEN NOT is_blind('sentences', ({_ROW} ->> 'sentence_id')::bigint)
            ELSE word_id IS NULL OR NOT is_blind('words', word_id) END""",
    # Its label tells whether a suggestion was accepted. With EXISTS, all changes might be read.
    "gestures": f"{_OWN} OR (SELECT true FROM changes WHERE gesture_id = gestures.id LIMIT 1)",
    "forks": "table_name <> 'commits' AND (word_id IS NULL OR NOT is_blind('words', word_id))",
    # An analysis spells out its word, so that it exists at all would give a choice away.
    "analyses": """EXISTS (SELECT FROM suggestions WHERE analysis_id = analyses.id)
        OR EXISTS (SELECT FROM annotations WHERE analysis_id = analyses.id)
        OR EXISTS (SELECT FROM annotations WHERE shown_id = analyses.id)
        OR was_chosen(id)""",
}


def support(schema: str) -> str:
    return _SUPPORT.format(s=schema, definer=_AS_OWNER, is_annotator=IS_ANNOTATOR, ranges=RANGES)


def may_see(table: Table) -> str:
    """The condition on the table's rows."""
    if table.name in _MAY_SEE:
        return f"{_NOTHING_BLIND} OR {_MAY_SEE[table.name]}"
    if "author" in table.c and "word" in table.info:
        return f"{_OWN} OR {_NOTHING_BLIND} OR NOT is_blind('words', {table.info['word']})"
    return "true"
