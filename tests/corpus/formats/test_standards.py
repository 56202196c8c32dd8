import re
from urllib.parse import unquote

import conllu
import pytest
from lxml import etree

from nuhara.corpus.document import Flag, Label
from nuhara.corpus.formats import read_documents, read_pasted, write_documents
from tests.corpus.formats.samples import SAID

SOURCE = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc/><revisionDesc/></teiHeader>
<text><body><p>ܘܐܡܪ</p></body></text></TEI>"""


@pytest.mark.parametrize("source", ["ܘܐܡܪ", SOURCE], ids=["new", "written back"])
def test_tei_defines_each_private_prefix_once(tmp_path, source):
    [text], path = read_pasted(source), tmp_path / "out.xml"
    write_documents([text], path)
    assert b"prefixDef" not in path.read_bytes()

    [word] = text.words()
    word.labels, word.flags = (Label(SAID, annotator="Ada ܐ"),), (Flag.DOUBT,)
    write_documents([text], path)
    write_documents(read_documents(path), path)
    tei = etree.parse(path)
    assert etree.QName(tei.find("{*}teiHeader")[1]).localname == "encodingDesc"
    definitions = tei.findall("{*}teiHeader/{*}encodingDesc/{*}listPrefixDef/{*}prefixDef")
    expanded = []
    for definition, name in zip(definitions, ("resp", "ana"), strict=True):
        prefix, _, rest = tei.find(".//{*}w").get(name).partition(":")
        assert definition.get("ident") == prefix
        group = re.fullmatch(definition.get("matchPattern"), rest)[1]
        expanded.append(unquote(definition.get("replacementPattern").replace("$1", group)))
    assert expanded == [f"data:text/plain;charset=utf-8,{each}" for each in ("Ada ܐ", "doubt")]


@pytest.mark.parametrize(
    ("aspect", "mood"),
    [("perfect", "Ind"), ("imperfect", "Ind"), ("imperative", "Imp"), ("participle", None)],
)
def test_just_the_finite_verbs_have_a_mood(tmp_path, aspect, mood):
    [text], path = read_pasted("ܘܐܡܪ"), tmp_path / "out.conllu"
    next(text.words()).labels = (Label(SAID.replace({"aspect": aspect})),)
    write_documents([text], path)
    [verb] = conllu.parse(path.read_text(encoding="utf-8"))[0].filter(upos="VERB")
    assert verb["feats"].get("Mood") == mood
    assert (verb["feats"]["VerbForm"] == "Fin") == bool(mood)
