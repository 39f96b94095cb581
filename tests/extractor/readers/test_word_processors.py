""".docx, .doc, ODT and RTF."""

import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part

from extractor.document import BlockKind
from extractor.readers import read
from tests.extractor.readers import ole
from tests.extractor.readers.builders import (
    PROSE,
    WORD_NAMESPACES,
    odt,
    refusal,
    rtf,
    run,
    saved,
    texts,
    unzipped,
    word_document,
    zipped,
)


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def kinds(document):
    return [(block.kind, block.text) for block in document.blocks]


@pytest.mark.parametrize(
    "middle",
    [
        f"<w:ins>{run('Egypt')}</w:ins><w:del><w:r><w:delText>Rome</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('Rome')}</w:moveFrom><w:moveTo>{run('Egypt')}</w:moveTo>",
        f"<w:smartTag><w:smartTag>{run('Egypt')}</w:smartTag></w:smartTag>",
        f"<w:sdt><w:sdtContent>{run('Egypt')}</w:sdtContent></w:sdt>",
        f"<w:hyperlink>{run('Eg')}{run('ypt', '<w:i/>')}</w:hyperlink>",
        field("ADDIN CSL_CITATION {}", "Egypt"),
        run("Egypt") + run("Rome", "<w:vanish/>"),
        run("Egypt") + run("12,13", '<w:vertAlign w:val="superscript"/>'),
        f"</w:p><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Egypt')}</w:p><w:p>",
    ],
    ids=["tracked", "moved", "smart tag", "control", "link", "field", "hidden", "citation", "deleted mark"],
)
def test_docx_text_is_read_as_word_shows_it_with_changes_accepted(middle):
    document = read(saved(word_document(f"<w:p>{run('The king of ')}{middle}{run(' died.')}</w:p>")))
    assert " ".join(document.text.split()) == "The king of Egypt died."


def test_a_docx_text_box_is_read_once_after_its_paragraph():
    box = f"<w:txbxContent><w:p>{run('In the box.')}</w:p></w:txbxContent>"
    drawing = (
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    data = saved(word_document(f"<w:p>{run('Before and ')}{drawing}{run('after.')}</w:p>"))
    assert texts(read(data)) == ["Before and after.", "In the box."]


def test_docx_styles_tables_formulas_and_footnotes_give_their_kinds():
    document = word_document(
        f"<w:p>{run('Reading Papers')}</w:p>"
        "<w:p><m:oMathPara><m:r><m:t>energy</m:t></m:r></m:oMathPara></w:p>"
    )
    section = document.styles.add_style("My Section", 1)
    section.base_style = document.styles["Heading 1"]
    document.add_paragraph("Why it matters.", section)
    document.add_paragraph("The scores.", "Caption")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Income", "Standard"], strict=True):
        cell.text = text
    notes = (
        f"<w:footnotes {WORD_NAMESPACES}>"
        f'<w:footnote w:id="2"><w:p>{run("A note.")}</w:p></w:footnote></w:footnotes>'
    )
    part = Part(
        PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert kinds(read(saved(document))) == [
        ("formula", "energy"), ("heading", "Why it matters."), ("caption", "The scores."),
        ("table", "Income"), ("table", "Standard"), ("footnote", "A note."),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "heading", [run("Face Recognition ", "<w:b/>"), run("Face Recognition") + "<w:r><w:br/></w:r>"]
)
def test_a_heading_inside_a_docx_paragraph_is_parted_from_it(heading):
    data = saved(word_document(f"<w:p>{run(PROSE)}</w:p><w:p>{heading}{run(PROSE)}</w:p>"))
    assert kinds(read(data))[1:] == [("heading", "Face Recognition"), ("paragraph", PROSE)]


def test_docx_symbols_and_unbreakable_hyphens_keep_terms_whole():
    body = f'<w:p><w:r><w:sym w:font="Symbol" w:char="F061"/><w:noBreakHyphen/></w:r>{run("synuclein")}</w:p>'
    assert read(saved(word_document(body))).text == "α-synuclein"


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        (b"schemas.openxmlformats.org/wordprocessingml/2006/", b"purl.oclc.org/ooxml/wordprocessingml/"),
        (CONTENT_TYPE.WML_DOCUMENT_MAIN.encode(), b"application/vnd.ms-word.document.macroEnabled.main+xml"),
    ],
    ids=["strict", "with macros"],
)
def test_the_other_flavours_of_docx_open(usual, other):
    members = unzipped(saved(word_document(f"<w:p>{run(PROSE)}</w:p>")))
    assert read(zipped({name: part.replace(usual, other) for name, part in members.items()})).text == PROSE


def test_a_legacy_doc_is_read_without_its_field_codes():
    document = read(ole.word_97(f"Reading Papers\r{PROSE}\rSee \x13 HYPERLINK x \x14the naïve page\x15.\r"))
    assert (document.format, document.text) == ("doc", f"Reading Papers\n\n{PROSE}\n\nSee the naïve page.")


@pytest.mark.parametrize(
    "data",
    [
        ole.word_97("Secret", encrypted=True),
        ole.container({"EncryptedPackage": b"", "EncryptionInfo": b""}),
        zipped(unzipped(odt("")) | {"META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    ],
    ids=["doc", "docx", "odt"],
)
def test_a_password_is_named_as_the_cause(data):
    assert refusal(read, data).code == "password"


def test_odt_gives_headings_cells_frames_and_notes_without_deletions_or_comments():
    body = (
        "<text:tracked-changes><text:deletion><text:p>Deleted</text:p></text:deletion></text:tracked-changes>"
        "<text:h>Reading Papers</text:h><text:h>Why it matters.</text:h><text:p>The<text:s/>king"
        "<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>A note.</text:p></text:note-body></text:note>"
        "<office:annotation><text:p>A comment</text:p></office:annotation>"
        "<draw:frame><draw:text-box><text:p>In the box.</text:p></draw:text-box></draw:frame>"
        ' died<text:span text:style-name="T1">12</text:span>.</text:p>'
        "<table:table><table:table-cell><text:p>Income</text:p></table:table-cell></table:table>"
    )
    raised = (
        '<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/></style:style>'
    )
    assert kinds(read(odt(body, raised))) == [
        ("heading", "Why it matters."), ("paragraph", "The king died."), ("paragraph", "In the box."),
        ("table", "Income"), ("footnote", "A note."),
    ]  # fmt: skip


def test_rtf_gives_its_text_and_none_of_its_markup():
    body = (
        r"{\info{\title Hidden}}{\header Running head\par}"
        r"The na\'efve {\deleted old }{\f1 a}-synuclein \u946?-sheet"
        r"{\*\footnote A note.} is {\field{\*\fldinst HYPERLINK x}{\fldrslt here}}{\pict\bin2 }}}.\par "
        r"\pard\intbl Income\cell Standard\cell\row\pard"
    )
    assert kinds(read(rtf(body))) == [
        ("paragraph", "The naïve α-synuclein β-sheet is here."), ("table", "Income"), ("table", "Standard"),
        ("footnote", "A note."),
    ]  # fmt: skip


def test_an_rtf_style_makes_a_heading():
    body = rf"{{\stylesheet{{\s1\b heading 1;}}}}{PROSE}\par\pard\s1 Why it matters.\par\pard {PROSE}"
    assert texts(read(rtf(body)), BlockKind.HEADING) == ["Why it matters."]
