"""Web pages: the article, without the menus and banners around it."""

import re
import warnings
from collections import Counter

from bs4 import BeautifulSoup

from extractor.document import LEFT_OUT, Block, BlockKind, Document
from extractor.readers import limits, markup, wording
from extractor.readers.cleaning import clean_text
from extractor.readers.html_metadata import join_keywords, stated_titles
from extractor.readers.markup import Passage
from extractor.readers.stated_title import agreement
from extractor.readers.structure import assemble
from extractor.readers.structure.notices import is_notice
from extractor.readers.wording import letters

_LONGEST_TO_SEARCH = 3_000_000  # characters; on longer pages trafilatura takes minutes
_TITLE_WITHIN = 1_000  # passages
_REPEATED = 3  # times


def read(text: str) -> Document:
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", clean_text(text))
    limits.check_markup(text.encode(), limits.MAX_HTML_TAGS)
    soup = markup.parse(text)
    join_keywords(soup)
    passages = markup.passages(soup)
    article = _article(passages, text)
    title_at = _stated_title_position(passages, article, stated_titles(soup))
    if title_at is None:
        title_at = _title_position(passages, article, soup)
    else:
        article -= set(range(title_at))
    article -= _repeated_lines(passages)
    blocks = [
        passage.block if at in article else Block(BlockKind.FURNITURE, passage.block.text)
        for at, passage in enumerate(passages)
        if at != title_at
    ]
    return assemble(blocks, "html", title="" if title_at is None else passages[title_at].block.text)


def _article(passages: list[Passage], page: str) -> set[int]:
    """The positions of the article's passages: the markup rules out some, and trafilatura finds its ends."""
    wrappers = _wrappers(passages)
    content = [at for at, passage in enumerate(passages) if wrappers.issuperset(passage.chrome)]
    link_lists = {at for at in content if _is_link(passages[at])}
    content = [at for at in content if at not in link_lists]
    if len(link_lists) < 5 or len(page) > _LONGEST_TO_SEARCH:
        return set(content or range(len(passages)))
    found = _main_text(page)
    sure = [at for at in content if _is_long(passages[at]) and letters(passages[at].block.text)[:60] in found]
    if not sure:
        return set(content or range(len(passages)))
    first, last = _reach(passages, content, sure[0], -1, found), _reach(passages, content, sure[-1], 1, found)
    return {at for at in content if first <= at <= last or passages[at].block.kind in LEFT_OUT}


def _wrappers(passages: list[Passage]) -> set[int]:
    """Elements named like a menu or banner that hold most of the prose, such as <div class="has-sidebar">."""
    prose = [
        (passage, len(passage.block.text))
        for passage in passages
        if _is_long(passage) and not _is_link(passage)
    ]
    held: Counter[int] = Counter()
    for passage, length in prose:
        held.update(dict.fromkeys(passage.chrome, length))
    total = sum(length for _, length in prose)
    headed = {element for passage in passages if passage.tag == "h1" for element in passage.chrome}
    return {
        element for element, length in held.items() if length > (0.4 if element in headed else 0.9) * total
    }


def _is_link(passage: Passage) -> bool:
    is_running_text = passage.block.kind is BlockKind.PARAGRAPH and not passage.block.text.rstrip().endswith(
        "."
    )
    return passage.link_share > 0.7 and is_running_text


def _is_long(passage: Passage) -> bool:
    return len(passage.block.text) > 80


def _main_text(page: str) -> str:
    with warnings.catch_warnings(action="ignore"):  # its download code, unused here, warns on import
        import trafilatura

    return letters(trafilatura.extract(page, include_comments=False) or "")


def _reach(passages: list[Passage], content: list[int], end: int, step: int, found: str) -> int:
    """Move an end of the article over what trafilatura kept, and over a lead or heading that it dropped."""
    beyond = [at for at in content if (at - end) * step > 0][::step]
    for at in beyond:
        passage = passages[at]
        is_lead = step < 0 and (_is_long(passage) or passage.block.kind is BlockKind.HEADING)
        if abs(at - end) > 12:
            break
        if is_lead or (abs(at - end) == 1 and letters(passage.block.text) in found):
            end = at
        if passage.tag == "h1":
            break
    return end


def _repeated_lines(passages: list[Passage]) -> set[int]:
    """The headers of a text that once had pages, and the controls that stand at every figure or section."""
    lines = {
        at: letters(text)
        for at, passage in enumerate(passages)
        if passage.block.kind in (BlockKind.PARAGRAPH, BlockKind.HEADING) and passage.tag != "li"
        if 3 <= len((text := passage.block.text).split()) <= 20
        and not wording.ends_sentence(text)
        and not wording.hangs(text)
    }
    counts = Counter(lines.values())
    return {at for at, line in lines.items() if counts[line] >= _REPEATED}


def _stated_title_position(passages: list[Passage], article: set[int], titles: list[str]) -> int | None:
    """Where the page shows a title that its metadata states, ahead of most of the article."""
    prose = sorted(at for at in article if _is_long(passages[at]))
    ahead = range(min(prose[len(prose) // 2] + 1, _TITLE_WITHIN) if prose else 0)
    for title in titles:
        if shown := [at for at in ahead if agreement(title, passages[at].block.text)]:
            return max(
                shown,
                key=lambda at: (
                    passages[at].tag == "h1",
                    passages[at].block.kind is BlockKind.HEADING,
                    at in article,
                ),
            )
    return None


def _title_position(passages: list[Passage], article: set[int], soup: BeautifulSoup) -> int | None:
    """The heading before the article's prose that the page's <title> repeats, or else its only <h1>."""
    prose = [
        at
        for at in article
        if _is_long(passages[at])
        and passages[at].tag not in ("h1", "h2")
        and not is_notice(passages[at].block.text)
    ]
    headings = [at for at in range(min(prose, default=len(passages))) if passages[at].tag in ("h1", "h2")]
    stated = letters(soup.title.get_text()) if soup.title else ""
    repeated = [at for at in headings if (key := letters(passages[at].block.text)) and key in stated]
    if repeated:
        return max(repeated, key=lambda at: (at in article, len(passages[at].block.text)))
    inside = [at for at in article if passages[at].tag == "h1"]
    if not inside:
        return next((at for at in reversed(headings) if passages[at].tag == "h1"), None)
    # One that opens the article may be "1 Introduction", so it is left to the rule that all formats share.
    return inside[0] if len(inside) == 1 and inside[0] in headings and inside[0] != min(article) else None
