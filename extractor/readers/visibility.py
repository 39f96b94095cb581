"""Which elements of a web page a reader sees."""

import re

from bs4 import BeautifulSoup, Tag

_UNSEEN = re.compile(
    r"head|title|script|style|template|noscript|iframe|object|embed|svg|canvas|video|audio|select|button"
    r"|textarea|del|rt|annotation(?:-xml)?"
)
_UNSEEN_CLASS = re.compile(
    r"edit-?section|header-?link|sr-only|visually-?hidden|screen-reader|footnote-(?:back-?)?ref|cite-backlink"
)
_POP_UP = re.compile(
    r"drop-?down|pop-?(?:up|over)|(?:\w+-)?overlay|(?:tool-?tip|pop-?(?:up|over))[-_]*(?:text|content|body|box)"
)
_UNSEEN_STYLE = re.compile(
    r"display: *none|visibility: *hidden|mso-hide: *all|(?<![\w-])opacity: *0(?:\.0+)? *(?:;|$)",
    re.IGNORECASE,
)
_WHITE = r"(?:white|#fff(?:fff)?|rgb\(255, *255, *255\))(?!\w)"
_WHITE_TEXT = re.compile(rf"(?<![\w-])color: *{_WHITE}", re.IGNORECASE)
_GROUND = re.compile(rf"background(?:-color|-image)?: *+(?!{_WHITE}|transparent|none)", re.IGNORECASE)


def labels(tag: Tag) -> str:
    """Its classes, a space and its id, with "cookieBanner" written "cookie-banner"."""
    names = " ".join([*tag.get_attribute_list("class"), str(tag.get("id", ""))])
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()


class Visibility:
    def __init__(self, soup: BeautifulSoup) -> None:
        self._may_be_dark = bool(soup.find("link", rel="stylesheet") or soup.find("style", string=_GROUND))

    def shows(self, tag: Tag) -> bool:
        if _UNSEEN.fullmatch(tag.name):
            return False
        if not tag.attrs or tag.name in ("html", "body"):
            return True
        style, names = str(tag.get("style", "")), labels(tag)
        if tag.has_attr("hidden") or _UNSEEN_STYLE.search(style) or _UNSEEN_CLASS.search(names):
            return False
        if tag.get("role") == "tooltip" or (
            tag.name == "span" and any(map(_POP_UP.fullmatch, names.split()))
        ):
            return False
        is_white = _WHITE_TEXT.search(style) or _WHITE_TEXT.match(f"color:{tag.get('color')}")
        return not is_white or self._may_be_dark or any(map(_has_ground, [tag, *tag.parents]))


def _has_ground(tag: Tag) -> bool:
    colour = tag.get("bgcolor") or tag.get("background") or "none"
    return bool(_GROUND.search(f"{tag.get('style', '')};background:{colour}"))
