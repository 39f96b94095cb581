"""Files made to exhaust, confuse or misuse a reader."""

import re
import socket
import zlib

import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import UnreadableDocument
from extractor.isolation import Sandbox
from extractor.readers import limits, read, read_file, read_text
from tests.extractor.readers import ole
from tests.extractor.readers.builders import (
    PROSE,
    column,
    odt,
    pdf,
    refusal,
    rtf,
    run,
    saved,
    show,
    unzipped,
    word_document,
    zipped,
)

FOOTNOTES = RELATIONSHIP_TYPE.FOOTNOTES
DOCX = unzipped(saved(word_document(f"<w:p>{run(PROSE)}</w:p>")))
ENTITIES = (
    '<!DOCTYPE d [<!ENTITY e0 "ha">'
    + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    + "]>"
)


def docx_with(old, new):
    return zipped(DOCX | {"word/document.xml": DOCX["word/document.xml"].replace(old.encode(), new.encode())})


@pytest.fixture(scope="module")
def capped():
    """Read under a cap far below what the files would take if they were believed."""
    with Sandbox(seconds=120, megabytes=400) as sandbox:
        yield lambda data: sandbox.call(read, data)


def test_the_limits_are_well_above_real_use():
    assert limits.MAX_BYTES >= 50 * 2**20 and limits.MAX_WORDS >= 300_000


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    assert f"{limits.MAX_MEGABYTES} MB" in refusal(read_file, tmp_path / "huge.pdf").message


def test_too_many_words_are_refused(capped):
    assert f"{limits.MAX_WORDS:,} words" in refusal(capped, b"word " * (limits.MAX_WORDS + 1)).message


@pytest.mark.slow
@pytest.mark.parametrize(("piece", "limit"), [(b"<p>a few more words", "words"), (b"<br><br><br>", "tags")])
def test_an_overlong_page_is_refused_before_its_tree_is_built(piece, limit, capped):
    assert f"000 {limit}" in refusal(capped, b"<html>" + piece * limits.MAX_WORDS).message


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    assert "3 pages" in refusal(read, pdf("", "", "")).message


@pytest.mark.slow
def test_a_zip_bomb_is_refused_without_being_unpacked(capped):
    bomb = zipped(DOCX | {"word/document.xml": b" " * (limits.MAX_MARKUP_BYTES + 1)})
    assert refusal(capped, bomb).code == "too_large"


@pytest.mark.slow
def test_a_pdf_stream_bomb_is_stopped(capped):
    packer = zlib.compressobj(1)
    bomb = b"".join(packer.compress(bytes(2**20)) for _ in range(450)) + packer.flush()
    data = pdf(bomb.decode("latin-1")).replace(b"<<  /Length", b"<< /Filter /FlateDecode /Length")
    assert refusal(capped, data).code == "memory"


@pytest.mark.parametrize(
    "data",
    [odt("<text:p>&e9;</text:p>", prologue=ENTITIES), docx_with("<w:document", ENTITIES + "<w:document")],
    ids=["odt", "docx"],
)
def test_an_xml_bomb_is_refused(data, capped):
    assert refusal(capped, data).code == "unsafe"


@pytest.mark.parametrize(
    "data",
    [
        b"<html>" + b"<div>" * 20_000 + b"text",
        rtf("{" * 20_000 + "text" + "}" * 20_000),
        odt("<text:section>" * 20_000 + "</text:section>" * 20_000),
        docx_with("<w:p>", "<w:sdt>" * 20_000 + "</w:sdt>" * 20_000 + "<w:p>"),
        b"# Title\n\n" + b">" * 20_000 + b" text",
    ],
    ids=["html", "rtf", "odt", "docx", "markdown"],
)
def test_deep_nesting_is_refused_as_such(data, capped):
    assert refusal(capped, data).code == "too_deep"


def test_a_form_that_draws_itself_is_read_once():
    assert read(pdf("/Form Do", form=column(PROSE) + "/Form Do")).text == PROSE


def test_a_member_whose_path_climbs_out_is_never_written(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert read(zipped(DOCX | {"../escaped.txt": "text"})).text == PROSE
    assert [path.name for path in tmp_path.rglob("*")] == ["inner"]


def test_no_reader_fetches_what_a_document_points_to():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/bait"
        links = f'<li><a href="{url}">A link</a></li>' * 6
        embedded = f'<link rel=stylesheet href="{url}"><img src="{url}"><iframe src="{url}"></iframe>'
        relationship = f'<Relationship Id="x" Type="{FOOTNOTES}" Target="{url}" TargetMode="External"/></Rel'
        rels = "word/_rels/document.xml.rels"
        for data in [
            f'<!DOCTYPE html SYSTEM "{url}">{embedded}{links}<p>{PROSE}'.encode(),
            f"# Title\n\n![]({url})\n\n{PROSE}".encode(),
            odt(f"<text:p>{PROSE}</text:p>", prologue=f'<!DOCTYPE d SYSTEM "{url}">'),
            zipped(DOCX | {rels: DOCX[rels].replace(b"</Rel", relationship.encode())}),
            rtf(rf'{{\*\template {url}}}{{\field{{\*\fldinst INCLUDETEXT "{url}"}}}}{PROSE}'),
            pdf(column(PROSE), page_entries=f"/AA << /O << /S /URI /URI ({url}) >> >>"),
        ]:
            assert PROSE in read(data).text
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def assert_read_cleanly_or_refused(reader, content):
    """Well-formed files must not be called damaged: that would hide a crash of our own code."""
    try:
        document = reader(content)
    except UnreadableDocument as error:
        assert error.__cause__ is None
        return
    for text in [document.title, *document.keywords, *(block.text for block in document.blocks)]:
        assert not re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff\U000f0000-\U000fffff]", text)


def mixtures(*pieces):
    words = [
        "the ",
        "Word",
        "a",
        "1",
        "2. ",
        "-",
        "\n",
        "\n\n",
        " ",
        ".",
        ",",
        ":",
        "=",
        "•",
        "Keywords",
        "References",
        "Abstract",
        "Table 1",
    ]
    return st.lists(st.sampled_from([*words, *pieces]), max_size=40).map("".join)


@settings(max_examples=200)
@given(
    mixtures("\f", "\r", "\0", "\ud800", "\xad", "\t", "(cid:12)", "[Page 1]", "---", "    ")
    | mixtures("# ", "**", "`", "```", "|", "$$", "[^1]", "> ", "---\ntitle:").map("# Title\n\n".__add__)
    | mixtures(
        "<p>",
        "</p>",
        "<h1>",
        "<b>",
        "<sup>",
        "<br>",
        "<td>",
        "<pre>",
        "<nav>",
        "<a href=x>",
        "&#0;",
        "&#xd800;",
    ).map("<html>".__add__)
    | st.text()
)
def test_any_text_is_read_cleanly_or_refused(text):
    assert_read_cleanly_or_refused(read_text, text)


@given(
    st.binary()
    | mixtures(
        "{",
        "}",
        "\\par ",
        "\\u-10179?",
        "\\'e",
        "\\bin9 ",
        "\\*",
        "\\cell ",
        "\\super ",
        "\\footnote ",
        "\\b ",
    ).map(lambda body: rtf(body.replace("•", "")))
)
def test_any_bytes_are_read_cleanly_or_refused(data):
    assert_read_cleanly_or_refused(read, data)


STRINGS = st.builds(
    show,
    mixtures("´", "\x0c"),
    st.integers(0, 30).map(lambda n: 20 * n),
    st.integers(0, 60).map(lambda n: 12 * n),
    st.sampled_from("RBITS"),
    st.sampled_from([0, 0.01, 7, 10, 10, 10, 30, -10]),
    st.sampled_from(["", "3 Tr", "0 Tz", "5 Tc"]),
)


@given(st.lists(st.lists(STRINGS, max_size=15).map("".join), min_size=1, max_size=3))
def test_any_page_layout_is_read_cleanly_or_refused(pages):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")  # no OCR
        assert_read_cleanly_or_refused(read, pdf(*pages))


@given(
    st.sampled_from([pdf(column(PROSE)), odt(f"<text:p>{PROSE}</text:p>"), zipped(DOCX), ole.word_97(PROSE)]),
    st.floats(0, 1),
    st.binary(max_size=8),
)
def test_a_file_with_bytes_overwritten_is_read_or_refused(data, where, noise):
    at = int(where * len(data))
    try:
        assert read(data[:at] + noise + data[at + len(noise) :]).text
    except UnreadableDocument as error:
        assert error.message
