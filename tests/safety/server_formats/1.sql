-- pg_dump of a project in format 1, with that format's own rules and rights. Never edit it.
-- On a blind text, john analysed one word and wrote a note on another, which anna then deleted.
SET check_function_bodies = false;
CREATE FUNCTION public.is_blind(word bigint) RETURNS boolean
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    SELECT EXISTS (
        SELECT FROM assignments WHERE blind AND text_id IN (
            SELECT text_id FROM words WHERE id = word
            UNION ALL SELECT text_id FROM annotations WHERE word_id = word))
$$;
CREATE FUNCTION public.keep_blind_suggestion() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN CASE WHEN row_security_active('annotations') AND is_blind(NEW.word_id)
        THEN NULL ELSE NEW END;
END $$;
CREATE TABLE public.alembic_version (
    version_num text NOT NULL
);
CREATE TABLE public.analyses (
    id bigint NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.annotations (
    word_id bigint NOT NULL,
    author text NOT NULL,
    slot integer NOT NULL,
    analysis_id bigint NOT NULL,
    status text NOT NULL,
    fixed text NOT NULL,
    length integer NOT NULL,
    entry text NOT NULL,
    shown_id bigint,
    model text NOT NULL,
    confidence double precision,
    review boolean NOT NULL,
    made_at bigint NOT NULL,
    text_id bigint NOT NULL,
    spelling text NOT NULL,
    form text NOT NULL
);
CREATE TABLE public.assignments (
    text_id bigint NOT NULL,
    person text NOT NULL,
    blind boolean NOT NULL
);
CREATE TABLE public.changes (
    gesture_id bigint NOT NULL,
    number integer NOT NULL,
    table_name text NOT NULL,
    word_id bigint,
    before text,
    after text
);
CREATE TABLE public.commits (
    sentence_id bigint NOT NULL,
    author text NOT NULL,
    made_at bigint NOT NULL
);
CREATE TABLE public.doubts (
    word_id bigint NOT NULL,
    author text NOT NULL
);
CREATE TABLE public.editions (
    text_id bigint NOT NULL,
    format text NOT NULL,
    source text NOT NULL
);
CREATE TABLE public.entries (
    headword text NOT NULL,
    key text NOT NULL,
    vocalised text NOT NULL,
    root text NOT NULL,
    category text NOT NULL,
    glosses text NOT NULL,
    note text NOT NULL
);
CREATE TABLE public.events (
    sitting bigint NOT NULL,
    number integer NOT NULL,
    author text NOT NULL,
    monotonic_ns bigint NOT NULL,
    wall_ns bigint NOT NULL,
    kind text NOT NULL,
    sentence_id bigint,
    word_id bigint,
    field text NOT NULL,
    detail text NOT NULL
);
CREATE TABLE public.forks (
    table_name text NOT NULL,
    key text NOT NULL,
    word_id bigint
);
CREATE TABLE public.gestures (
    id bigint NOT NULL,
    author text NOT NULL,
    label text NOT NULL,
    made_at bigint NOT NULL,
    word_id bigint
);
CREATE TABLE public.merged_entries (
    headword text NOT NULL,
    key text NOT NULL,
    into_headword text NOT NULL,
    into_key text NOT NULL
);
CREATE TABLE public.models (
    author text NOT NULL,
    name text NOT NULL,
    made_at bigint NOT NULL,
    words integer NOT NULL,
    file_name text NOT NULL,
    content bytea
);
CREATE TABLE public.notes (
    word_id bigint NOT NULL,
    id bigint NOT NULL,
    author text NOT NULL,
    text text NOT NULL,
    made_at bigint NOT NULL
);
CREATE TABLE public.overruled (
    gesture_id bigint NOT NULL,
    number integer NOT NULL
);
CREATE TABLE public.sentences (
    id bigint NOT NULL,
    text_id bigint NOT NULL,
    "position" bigint NOT NULL,
    label text NOT NULL
);
CREATE TABLE public.settings (
    author text NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.sources (
    text_id bigint NOT NULL,
    format text NOT NULL,
    compressed bytea NOT NULL
);
CREATE TABLE public.stamps (
    block bigint NOT NULL,
    stamp integer NOT NULL
);
CREATE TABLE public.suggestions (
    word_id bigint NOT NULL,
    analysis_id bigint NOT NULL,
    confidence double precision,
    model text NOT NULL,
    guessed boolean NOT NULL,
    length integer NOT NULL
);
CREATE TABLE public.text_sizes (
    text_id bigint NOT NULL,
    words integer NOT NULL
);
CREATE TABLE public.texts (
    id bigint NOT NULL,
    title text NOT NULL,
    before text NOT NULL,
    state text NOT NULL,
    weight double precision NOT NULL,
    added_at bigint NOT NULL
);
CREATE TABLE public.undo_steps (
    author text NOT NULL,
    depth integer NOT NULL,
    gesture_id bigint NOT NULL,
    undone boolean NOT NULL
);
CREATE TABLE public.word_flags (
    word_id bigint NOT NULL,
    flag text NOT NULL
);
CREATE TABLE public.words (
    id bigint NOT NULL,
    text_id bigint NOT NULL,
    "position" bigint NOT NULL,
    form text NOT NULL,
    after text NOT NULL,
    ref text NOT NULL,
    place text NOT NULL,
    spelling text NOT NULL,
    extra text NOT NULL
);
INSERT INTO public.alembic_version VALUES
	('1');
INSERT INTO public.analyses VALUES
	(3448927337319464460, '{"category":"noun","headword":"ܐܡܪ","stem":"ܐܡܪ"}');
INSERT INTO public.annotations VALUES
	(4369106151503138595, 'john', 0, 3448927337319464460, 'corrected', '', 1, '', NULL, '', NULL, false, 1798890981870246919, 4369106151503138595, 'ܐܡܪ', 'ܐܡܪ');
INSERT INTO public.assignments VALUES
	(4369106151503138595, 'john', true),
	(4369106151503138595, 'anna', true);
INSERT INTO public.changes VALUES
	(341388233578255170, 0, 'texts', NULL, '{"id":4369106151503138595,"title":"A letter","before":"","state":"loading","weight":1.0,"added_at":1798890981798749832}', '{"id":4369106151503138595,"title":"A letter","before":"","state":"present","weight":1.0,"added_at":1798890981798749832}'),
	(3336687450262364973, 0, 'assignments', NULL, NULL, '{"text_id":4369106151503138595,"person":"john","blind":true}'),
	(3336687450262364973, 1, 'assignments', NULL, NULL, '{"text_id":4369106151503138595,"person":"anna","blind":true}'),
	(812255077772141682, 0, 'annotations', 4369106151503138595, NULL, '{"word_id":4369106151503138595,"author":"john","slot":0,"analysis_id":3448927337319464460,"status":"corrected","fixed":"","length":1,"entry":"","shown_id":null,"model":"","confidence":null,"review":false,"made_at":1798890981870246919,"text_id":4369106151503138595,"spelling":"ܐܡܪ","form":"ܐܡܪ"}'),
	(812255077772141682, 1, 'commits', NULL, NULL, '{"sentence_id":4369106151503138595,"author":"john","made_at":1798890981870246919}'),
	(393325625356063969, 0, 'notes', 4369106151503138599, NULL, '{"word_id":4369106151503138599,"id":3809919365507142715,"author":"john","text":"A scribe, surely","made_at":1798890981878131796}'),
	(2001549729980198047, 0, 'words', 4369106151503138599, '{"id":4369106151503138599,"text_id":4369106151503138595,"position":67108864,"form":"ܣܦܪܐ","after":" ","ref":"","place":"","spelling":"ܣܦܪܐ","extra":""}', NULL);
INSERT INTO public.commits VALUES
	(4369106151503138595, 'john', 1798890981870246919);
INSERT INTO public.gestures VALUES
	(341388233578255170, 'Mary', 'Import', 1798890981803154885, NULL),
	(3336687450262364973, 'Mary', 'Assign text', 1798890981865715357, NULL),
	(812255077772141682, 'john', 'Accept', 1798890981870246919, 4369106151503138595),
	(393325625356063969, 'john', 'Add note', 1798890981880694009, 4369106151503138599),
	(2001549729980198047, 'anna', 'Delete word', 1798890981892706655, 4369106151503138600);
INSERT INTO public.notes VALUES
	(4369106151503138599, 3809919365507142715, 'john', 'A scribe, surely', 1798890981878131796);
INSERT INTO public.sentences VALUES
	(4369106151503138595, 4369106151503138595, 0, '1'),
	(4369106151503138598, 4369106151503138595, 50331648, '2'),
	(4369106151503138602, 4369106151503138595, 117440512, '3');
INSERT INTO public.settings VALUES
	('', 'kind', '"project"'),
	('', 'id', '2428851016333797066'),
	('', 'scheme', '"# The tags are those of SEDRA, as the ETCBC''s analysed New Testament has them.\nformat = 1\nname = \"syriac\"\ntitle = \"Syriac morphology\"\ntarget = \"word\"\ndirection = \"rtl\"\ncaption = \"category\"\ncolumns = [\n    \"prefix\", \"stem\", \"suffix\", \"headword\", \"root\", \"category\", \"conjugation\", \"aspect\", \"state\",\n    \"number\", \"person\", \"gender\", \"pronoun_type\", \"demonstrative\", \"noun_type\", \"numeral_type\",\n    \"participle_type\", \"suffix_kind\", \"suffix_person\", \"suffix_gender\", \"suffix_number\",\n]\n\n[[field]]\nname = \"prefix\"\nkind = \"segment\"\nstep = \"Segmentation\"\n\n[[field]]\nname = \"stem\"\nkind = \"segment\"\nstep = \"Segmentation\"\nrequired = true\n\n[[field]]\nname = \"suffix\"\nkind = \"segment\"\nstep = \"Segmentation\"\n\n[[field]]\nname = \"category\"\nstep = \"Category\"\nrequired = true\nvalues = [\"noun\", \"verb\", \"particle\", \"pronoun\", \"adjective\", \"numeral\", \"adverb\", \"idiom\"]\nshort = { particle = \"part\", pronoun = \"pron\", adjective = \"adj\", numeral = \"num\", adverb = \"adv\" }\n\n[[field]]\nname = \"noun_type\"\nstep = \"Stem tags\"\nvalues = [\"common\", \"proper\"]\nshort = { common = \"\" }\nwhen = [{ category = [\"noun\"] }]\n\n[[field]]\nname = \"pronoun_type\"\nstep = \"Stem tags\"\nvalues = [\"personal\", \"demonstrative\", \"interrogative\"]\nshort = { personal = \"pers\", demonstrative = \"dem\", interrogative = \"interr\" }\nwhen = [{ category = [\"pronoun\"] }]\n\n[[field]]\nname = \"demonstrative\"\nlabel = \"Distance\"\nstep = \"Stem tags\"\nvalues = [\"near\", \"far\"]\nwhen = [{ pronoun_type = [\"demonstrative\"] }]\n\n[[field]]\nname = \"numeral_type\"\nstep = \"Stem tags\"\nvalues = [\"cardinal\"]\nshort = { cardinal = \"card\" }\nwhen = [{ category = [\"numeral\"] }]\n\n[[field]]\nname = \"conjugation\"\nstep = \"Stem tags\"\nvalues = [\n    \"peal\", \"pael\", \"aphel\", \"ethpeal\", \"ethpael\", \"ettaphal\", \"shaphel\", \"eshtaphal\", \"saphel\",\n    \"estaphal\", \"paiel\", \"ethpaial\", \"palpel\", \"ethpalpal\", \"pamel\", \"parel\", \"ethparal\", \"taphel\",\n    \"ethaphal\", \"ethpali\", \"ethpaual\",\n]\nwhen = [{ category = [\"verb\"] }]\n\n[[field]]\nname = \"aspect\"\nstep = \"Stem tags\"\nvalues = [\"perfect\", \"imperfect\", \"participle\", \"imperative\", \"infinitive\"]\nshort = { perfect = \"pf\", imperfect = \"impf\", participle = \"ptc\", imperative = \"impv\", infinitive = \"inf\" }\nwhen = [{ category = [\"verb\"] }]\n\n# A participle used as a noun has no aspect and no person, but a state.\n[[field]]\nname = \"participle_type\"\nstep = \"Stem tags\"\nvalues = [\"active\", \"passive\"]\nshort = { active = \"act\", passive = \"pass\" }\nwhen = [{ category = [\"verb\"], aspect = [\"participle\", \"\"] }]\n\n[[field]]\nname = \"state\"\nstep = \"Stem tags\"\nvalues = [\"emphatic\", \"absolute\", \"construct\"]\nshort = { emphatic = \"emph\", absolute = \"abs\", construct = \"cst\" }\nwhen = [\n    { noun_type = [\"common\"] },\n    { category = [\"adjective\"] },\n    { category = [\"verb\"], aspect = [\"\"] },\n]\n\n[[field]]\nname = \"person\"\nstep = \"Stem tags\"\nvalues = [\"first\", \"second\", \"third\"]\nshort = { first = \"1\", second = \"2\", third = \"3\" }\nwhen = [\n    { category = [\"verb\"], aspect = [\"perfect\", \"imperfect\", \"participle\"] },\n    { pronoun_type = [\"personal\"] },\n    { demonstrative = [\"far\"] },\n]\n\n[[field]]\nname = \"gender\"\nstep = \"Stem tags\"\nvalues = [\"masculine\", \"feminine\", \"common\"]\nshort = { masculine = \"m\", feminine = \"f\", common = \"c\" }\nwhen = [\n    { noun_type = [\"common\"] },\n    { category = [\"adjective\", \"pronoun\", \"numeral\"] },\n    { category = [\"verb\"], aspect = [\"perfect\", \"imperfect\", \"participle\", \"imperative\", \"\"] },\n]\n\n[[field]]\nname = \"number\"\nstep = \"Stem tags\"\nvalues = [\"singular\", \"plural\"]\nshort = { singular = \"sg\", plural = \"pl\" }\nwhen = [\n    { noun_type = [\"common\"] },\n    { category = [\"adjective\", \"pronoun\"] },\n    { category = [\"verb\"], aspect = [\"perfect\", \"imperfect\", \"participle\", \"imperative\", \"\"] },\n]\n\n[[field]]\nname = \"suffix_kind\"\nlabel = \"Suffix kind\"\nstep = \"Suffix tags\"\nvalues = [\"suffix\", \"contraction\"]\nshort = { suffix = \"sfx\", contraction = \"contr\" }\nwhen = [{ suffix = [\"*\"] }]\n\n[[field]]\nname = \"suffix_person\"\nstep = \"Suffix tags\"\nvalues = [\"first\", \"second\", \"third\"]\nshort = { first = \"1\", second = \"2\", third = \"3\" }\nwhen = [{ suffix = [\"*\"] }]\n\n[[field]]\nname = \"suffix_gender\"\nstep = \"Suffix tags\"\nvalues = [\"masculine\", \"feminine\", \"common\"]\nshort = { masculine = \"m\", feminine = \"f\", common = \"c\" }\nwhen = [{ suffix = [\"*\"] }, { suffix_kind = [\"*\"] }]\n\n[[field]]\nname = \"suffix_number\"\nstep = \"Suffix tags\"\nvalues = [\"singular\", \"plural\"]\nshort = { singular = \"sg\", plural = \"pl\" }\nwhen = [{ suffix = [\"*\"] }]\n\n[[field]]\nname = \"headword\"\nkind = \"text\"\nstep = \"Headword\"\nrequired = true\n\n[[field]]\nname = \"root\"\nkind = \"text\"\nstep = \"Headword\"\nscored = false\n"');
INSERT INTO public.sources VALUES
	(4369106151503138595, '', '\x7801030000000001');
INSERT INTO public.text_sizes VALUES
	(4369106151503138595, 8);
INSERT INTO public.texts VALUES
	(4369106151503138595, 'A letter', '', 'present', 1, 1798890981798749832);
INSERT INTO public.undo_steps VALUES
	('Mary', 1, 341388233578255170, false),
	('Mary', 2, 3336687450262364973, false),
	('john', 1, 812255077772141682, false),
	('john', 2, 393325625356063969, false),
	('anna', 1, 2001549729980198047, false);
INSERT INTO public.words VALUES
	(4369106151503138595, 4369106151503138595, 0, 'ܐܡܪ', ' ', '', '', 'ܐܡܪ', ''),
	(4369106151503138596, 4369106151503138595, 16777216, 'ܡܠܟܐ', ' ', '', '', 'ܡܠܟܐ', ''),
	(4369106151503138597, 4369106151503138595, 33554432, 'ܠܗ', ' ', '', '', 'ܠܗ', ''),
	(4369106151503138598, 4369106151503138595, 50331648, 'ܟܬܒ', ' ', '', '', 'ܟܬܒ', ''),
	(4369106151503138600, 4369106151503138595, 83886080, 'ܐܓܪܬܐ', ' ', '', '', 'ܐܓܪܬܐ', ''),
	(4369106151503138601, 4369106151503138595, 100663296, 'ܠܡܠܟܐ', ' ', '', '', 'ܠܡܠܟܐ', ''),
	(4369106151503138602, 4369106151503138595, 117440512, 'ܘܩܪܐ', ' ', '', '', 'ܘܩܪܐ', ''),
	(4369106151503138603, 4369106151503138595, 134217728, 'ܡܠܟܐ', ' ', '', '', 'ܡܠܟܐ', '');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT analyses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_pkey PRIMARY KEY (word_id, author, slot);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (text_id, person);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (gesture_id, number);
ALTER TABLE ONLY public.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (sentence_id, author);
ALTER TABLE ONLY public.doubts
    ADD CONSTRAINT doubts_pkey PRIMARY KEY (word_id, author);
ALTER TABLE ONLY public.editions
    ADD CONSTRAINT editions_pkey PRIMARY KEY (text_id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (headword, key);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (sitting, number);
ALTER TABLE ONLY public.forks
    ADD CONSTRAINT forks_pkey PRIMARY KEY (table_name, key);
ALTER TABLE ONLY public.gestures
    ADD CONSTRAINT gestures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.merged_entries
    ADD CONSTRAINT merged_entries_pkey PRIMARY KEY (headword, key);
ALTER TABLE ONLY public.models
    ADD CONSTRAINT models_pkey PRIMARY KEY (author, name);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (word_id, id);
ALTER TABLE ONLY public.overruled
    ADD CONSTRAINT overruled_pkey PRIMARY KEY (gesture_id, number);
ALTER TABLE ONLY public.sentences
    ADD CONSTRAINT sentences_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (author, name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (text_id);
ALTER TABLE ONLY public.stamps
    ADD CONSTRAINT stamps_pkey PRIMARY KEY (block);
ALTER TABLE ONLY public.suggestions
    ADD CONSTRAINT suggestions_pkey PRIMARY KEY (word_id);
ALTER TABLE ONLY public.text_sizes
    ADD CONSTRAINT text_sizes_pkey PRIMARY KEY (text_id);
ALTER TABLE ONLY public.texts
    ADD CONSTRAINT texts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.undo_steps
    ADD CONSTRAINT undo_steps_pkey PRIMARY KEY (author, depth);
ALTER TABLE ONLY public.word_flags
    ADD CONSTRAINT word_flags_pkey PRIMARY KEY (word_id, flag);
ALTER TABLE ONLY public.words
    ADD CONSTRAINT words_pkey PRIMARY KEY (id);
CREATE INDEX annotations_analysis_id_idx ON public.annotations USING btree (analysis_id);
CREATE INDEX annotations_by_spelling_author_made_at ON public.annotations USING btree (spelling, author, made_at);
CREATE INDEX annotations_by_text_id_author_slot_status ON public.annotations USING btree (text_id, author, slot, status);
CREATE INDEX annotations_shown_id_idx ON public.annotations USING btree (shown_id);
CREATE INDEX changes_by_word_id ON public.changes USING btree (word_id);
CREATE INDEX events_by_author ON public.events USING btree (author);
CREATE INDEX gestures_by_made_at ON public.gestures USING btree (made_at);
CREATE INDEX sentences_by_label ON public.sentences USING btree (label);
CREATE INDEX sentences_by_text_id_position ON public.sentences USING btree (text_id, "position");
CREATE INDEX suggestions_analysis_id_idx ON public.suggestions USING btree (analysis_id);
CREATE INDEX undo_steps_by_author_undone_depth ON public.undo_steps USING btree (author, undone, depth);
CREATE INDEX words_by_text_id_position ON public.words USING btree (text_id, "position");
CREATE TRIGGER keep_blind BEFORE INSERT OR UPDATE ON public.suggestions FOR EACH ROW EXECUTE FUNCTION public.keep_blind_suggestion();
CREATE POLICY adds ON public.analyses FOR INSERT WITH CHECK (true);
CREATE POLICY adds ON public.annotations FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.changes FOR INSERT WITH CHECK (((EXISTS ( SELECT
   FROM public.gestures
  WHERE ((gestures.id = changes.gesture_id) AND (gestures.author = CURRENT_USER)))) AND (table_name <> ALL (ARRAY['assignments'::text, 'alembic_version'::text, 'changes'::text, 'gestures'::text])) AND (COALESCE(((before)::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER) AND (COALESCE(((after)::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER)));
CREATE POLICY adds ON public.commits FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.doubts FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.events FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.gestures FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.models FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.notes FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.settings FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY adds ON public.undo_steps FOR INSERT WITH CHECK ((author = CURRENT_USER));
CREATE POLICY alters ON public.analyses FOR UPDATE USING (true);
CREATE POLICY alters ON public.annotations FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.changes FOR UPDATE USING (((EXISTS ( SELECT
   FROM public.gestures
  WHERE ((gestures.id = changes.gesture_id) AND (gestures.author = CURRENT_USER)))) AND (table_name <> ALL (ARRAY['assignments'::text, 'alembic_version'::text, 'changes'::text, 'gestures'::text])) AND (COALESCE(((before)::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER) AND (COALESCE(((after)::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER)));
CREATE POLICY alters ON public.commits FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.doubts FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.events FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.gestures FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.models FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.notes FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.settings FOR UPDATE USING ((author = CURRENT_USER));
CREATE POLICY alters ON public.undo_steps FOR UPDATE USING ((author = CURRENT_USER));
ALTER TABLE public.analyses ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.annotations ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.changes ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.commits ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.doubts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.events ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.gestures ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.models ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.notes ENABLE ROW LEVEL SECURITY;
CREATE POLICY reads ON public.analyses FOR SELECT USING (((NOT (EXISTS ( SELECT
   FROM public.assignments
  WHERE assignments.blind))) OR (EXISTS ( SELECT
   FROM public.suggestions
  WHERE (suggestions.analysis_id = analyses.id))) OR (EXISTS ( SELECT
   FROM public.annotations
  WHERE (annotations.analysis_id = analyses.id))) OR (EXISTS ( SELECT
   FROM public.annotations
  WHERE (annotations.shown_id = analyses.id)))));
CREATE POLICY reads ON public.annotations FOR SELECT USING (((author = CURRENT_USER) OR (NOT (EXISTS ( SELECT
   FROM public.assignments
  WHERE assignments.blind))) OR (NOT public.is_blind(word_id))));
CREATE POLICY reads ON public.changes FOR SELECT USING (((NOT (EXISTS ( SELECT
   FROM public.assignments
  WHERE assignments.blind))) OR (NOT public.is_blind(word_id)) OR (COALESCE(((COALESCE(after, before))::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER)));
CREATE POLICY reads ON public.commits FOR SELECT USING (true);
CREATE POLICY reads ON public.doubts FOR SELECT USING (((author = CURRENT_USER) OR (NOT (EXISTS ( SELECT
   FROM public.assignments
  WHERE assignments.blind))) OR (NOT public.is_blind(word_id))));
CREATE POLICY reads ON public.events FOR SELECT USING ((author = CURRENT_USER));
CREATE POLICY reads ON public.gestures FOR SELECT USING (true);
CREATE POLICY reads ON public.models FOR SELECT USING ((author = CURRENT_USER));
CREATE POLICY reads ON public.notes FOR SELECT USING (((author = CURRENT_USER) OR (NOT (EXISTS ( SELECT
   FROM public.assignments
  WHERE assignments.blind))) OR (NOT public.is_blind(word_id))));
CREATE POLICY reads ON public.settings FOR SELECT USING (((author = ''::text) OR (author = CURRENT_USER)));
CREATE POLICY reads ON public.undo_steps FOR SELECT USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.analyses FOR DELETE USING (true);
CREATE POLICY removes ON public.annotations FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.changes FOR DELETE USING (((EXISTS ( SELECT
   FROM public.gestures
  WHERE ((gestures.id = changes.gesture_id) AND (gestures.author = CURRENT_USER)))) AND (table_name <> ALL (ARRAY['assignments'::text, 'alembic_version'::text, 'changes'::text, 'gestures'::text])) AND (COALESCE(((before)::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER) AND (COALESCE(((after)::jsonb ->> 'author'::text), (CURRENT_USER)::text) = CURRENT_USER)));
CREATE POLICY removes ON public.commits FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.doubts FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.events FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.gestures FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.models FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.notes FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.settings FOR DELETE USING ((author = CURRENT_USER));
CREATE POLICY removes ON public.undo_steps FOR DELETE USING ((author = CURRENT_USER));
ALTER TABLE public.settings ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.undo_steps ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA public TO john;
GRANT USAGE ON SCHEMA public TO anna;
GRANT SELECT ON TABLE public.alembic_version TO john;
GRANT SELECT ON TABLE public.alembic_version TO anna;
GRANT SELECT,INSERT ON TABLE public.analyses TO john;
GRANT SELECT,INSERT ON TABLE public.analyses TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.annotations TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.annotations TO anna;
GRANT SELECT ON TABLE public.assignments TO john;
GRANT SELECT ON TABLE public.assignments TO anna;
GRANT SELECT,INSERT ON TABLE public.changes TO john;
GRANT SELECT,INSERT ON TABLE public.changes TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.commits TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.commits TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.doubts TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.doubts TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.editions TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.editions TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.entries TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.entries TO anna;
GRANT SELECT,INSERT ON TABLE public.events TO john;
GRANT SELECT,INSERT ON TABLE public.events TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.forks TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.forks TO anna;
GRANT SELECT,INSERT ON TABLE public.gestures TO john;
GRANT SELECT,INSERT ON TABLE public.gestures TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.merged_entries TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.merged_entries TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.models TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.models TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.notes TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.notes TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.overruled TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.overruled TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.sentences TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.sentences TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.settings TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.settings TO anna;
GRANT SELECT,INSERT ON TABLE public.sources TO john;
GRANT SELECT,INSERT ON TABLE public.sources TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.stamps TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.stamps TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.suggestions TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.suggestions TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.text_sizes TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.text_sizes TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.texts TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.texts TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.undo_steps TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.undo_steps TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.word_flags TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.word_flags TO anna;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.words TO john;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.words TO anna;
