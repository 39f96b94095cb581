"""What a web page's markup says of the article: its title, and where each keyword ends."""

import json
import re
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag

from extractor.readers.localisation import is_english
from extractor.readers.structure.keywords import is_label

_TITLE_FIELDS = ("citation_title", "dc.title", "og:title")
_MOST_TITLES = 6
_SEPARATORS = " \n\t\xa0,;·•|./–"


def stated_titles(soup: BeautifulSoup) -> list[str]:
    """Those meant for citations first."""
    fields = {str(tag.get("name") or tag.get("property")).lower(): tag for tag in soup.find_all("meta")[::-1]}
    titles = [str(fields[name].get("content", "")) for name in _TITLE_FIELDS if name in fields]

    def note_title(item: dict[str, Any]) -> None:
        if "Article" in str(item.get("@type")):
            titles.append(str(item.get("headline") or item.get("name") or ""))

    for script in soup.find_all("script", type="application/ld+json", limit=20):
        with suppress(ValueError, RecursionError):
            json.loads(script.get_text(), object_hook=note_title)
    return [re.sub(r"</?\w+>", "", title) for title in titles[:_MOST_TITLES] if title.strip()]


def join_keywords(soup: BeautifulSoup) -> None:
    """Where each keyword is a link, span or list item, write them as one line after their label."""
    for text in soup.find_all(string=lambda text: len(text) < 200 and is_label(text), limit=10):
        label: PageElement = text
        while (
            label.parent and label.parent.get_text().strip() == text.strip() and label.parent.name != "body"
        ):
            label = label.parent
        following = _filled(list(label.next_siblings))
        items = _alike(following)
        inner = following
        while len(items) < 2 and inner and isinstance(inner[0], Tag):
            inner = _filled(list(inner[0].children))
            items = _alike(inner)
        if keywords := _keywords(items):
            line = soup.new_tag("p")
            line.string = (
                f"{'Keywords' if is_english() else text.strip(_SEPARATORS + ':')}: {'; '.join(keywords)}"
            )
            label.replace_with(line)
            for item in items:
                item.clear()
                if isinstance(gap := item.next_sibling, NavigableString) and not gap.strip(_SEPARATORS):
                    gap.extract()


def _filled(nodes: list[PageElement]) -> list[PageElement]:
    return [
        node
        for node in nodes
        if isinstance(node, Tag | NavigableString) and node.get_text().strip(_SEPARATORS + ":")
    ]


def _alike(nodes: list[PageElement]) -> list[Tag]:
    """The first nodes, as long as they are elements of one kind. A span without a class only formats."""
    items: list[Tag] = []
    for node in nodes:
        if not isinstance(node, Tag) or not (
            node.name in ("a", "li") or (node.name in ("span", "div") and node.get("class"))
        ):
            break
        if items and (
            node.name != items[0].name or (node.name != "li" and node.get("class") != items[0].get("class"))
        ):
            break
        items.append(node)
    return items


def _keywords(items: list[Tag]) -> list[str]:
    """None if the elements cut the line elsewhere than its own commas do."""
    texts = [" ".join(item.get_text().split()) for item in items]
    keywords = [text.strip(_SEPARATORS) for text in texts]
    are_cut_alike = len({bool(re.search("[,;]$", text)) for text in texts[:-1]}) == 1
    are_short = all(len(keyword.split()) <= 12 and ";" not in keyword for keyword in keywords)
    return keywords if are_cut_alike and are_short else []
