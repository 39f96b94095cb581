import pytest

PAPER = "Naïve Readers\n\nThey lose the\nligatures.\n\nKeywords: text mining, user studies\n"


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "paper.pdf"
    path.write_text(PAPER, encoding="utf-16")
    return path


def test_text_prints_what_the_extractors_get(keyjury, paper):
    result = keyjury("text", paper, cold=True)
    assert (result.returncode, result.stdout, result.stderr) == (
        0,
        "Naïve Readers\n\nThey lose the ligatures.\n",
        "",
    )


def test_blocks_names_each_kind_and_shows_what_is_left_out(keyjury, paper):
    assert keyjury("text", paper, "--blocks").stdout.strip().split("\n\n") == [
        "[title] Naïve Readers",
        "[paragraph] They lose the ligatures.",
        "[keywords, left out] Keywords: text mining, user studies",
    ]


@pytest.mark.parametrize(("content", "cause"), [(b"%PDF-1.4\n1 0 obj", "truncated"), (None, "No such file")])
def test_a_refusal_is_one_line_on_standard_error(keyjury, tmp_path, content, cause):
    if content:
        (tmp_path / "bad.pdf").write_bytes(content)
    result = keyjury("text", tmp_path / "bad.pdf")
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1
