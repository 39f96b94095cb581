"""What a publisher prints around a paper: copyright, licence, imprint and the type of article."""

import re

from extractor.readers import wording

_DATE = r"(?:\d{1,2}(?:st|nd|rd|th)? )?[a-z]+\.? (?:\d{1,2}, )?\d{4}"
_NOTICE_OPENINGS = [
    r"(?:copyright:? )?(?:©|\(c\) ?\d{4}|c ?[©○])|copyright:? (?:\(c\)|\d{4}|is held|held by)",
    r"permission to (?:make digital|copy without)|authorized licensed use|downloaded from ",
    r"(?:https?://(?:dx\.)?doi\.org/|doi:? ?)10\.\S+$|(?:digital object|publisher item) identifier",
    r"arxiv:\d{4}\.\d+|(?:acm )?is[bs]n:? ?\d|\d{4}-\d{3}[\dX]/|preprint submitted to",
    rf"(?:manuscript )?(?:received|accepted|published(?: online)?|available online):? (?:on )?{_DATE}",
    r"(?:appearing in )?proceedings of the .{0,150}\b(?:19|20)\d\d\b",
    r"(?-i:[A-Z]\w{1,9}[A-Z]) ?[’']\d\d, [a-z]+ \d",  # a conference and its dates
    r"(?:academic )?editor: |\(dated: |(?:these|both) authors contributed equally",
]
_NOTICE = re.compile("|".join(_NOTICE_OPENINGS), re.IGNORECASE)
_RIGHTS = re.compile(r"all rights reserved|[©ª]\s?(?:19|20)\d\d|\bis ©", re.IGNORECASE)
_LEAD = 80  # characters that may stand before a licence's sentence
_LICENCE = re.compile(
    rf"(?s:.{{0,{_LEAD - 1}}}?)(?:"
    r"(?:\b|(?<=Access))this (?:open[- ]access )?(?:article|work|paper|chapter) is "
    r"(?:an open[- ]access \w+ |(?:licen[sc]ed|distributed|published|made available) under )"
    r"|this is an open[- ]access (?:article|paper)|this (?:web)?site uses cookies|we use cookies (?:to|on))",
    re.IGNORECASE,
)
_IMPRINT = re.compile(
    r"(?i:^journal home ?page|^contents lists available|^arxiv ?(?:eprint)?:|^(?:first )?published on"
    r"|^publication date|^accepted for publication:)|\b[ep]?-?ISSN\b|^(?:www\.|https?://)\S+$"
)
_ISSUE = re.compile(
    r"\b\d+ ?\(\d+\)[:,] ?(?:pp?\.? ?)?\d|\bdoi(?:\.org/|: ?)10\.|\bVol(?:ume|\.)? ?\d", re.IGNORECASE
)
_RUBRIC = re.compile(
    r"(?:[^|]{1,40} \| )?(?:(?:research|original|review|regular|full|length|short|brief|case|clinical|invited"
    r"|special|rapid|technical|open|access)[ -])*(?:articles?|papers?|research|letters?|reviews?|reports?"
    r"|investigation|communications?|perspectives?|commentary|editorial|access)(?: \| [^|]{1,40})?"
    r"|(?:\w+ ){0,2}(?:working|discussion) paper(?: series| (?:no\. ?)?[\d/-]+)?",
    re.IGNORECASE,
)


def is_notice(text: str) -> bool:
    """Whether a block is a copyright, licence or publication notice."""
    words = len(text.split())
    if words < 130 and (_NOTICE.match(text) or _LICENCE.match(text)):
        return True
    return words < 30 and bool(_RIGHTS.search(text))


def is_imprint(text: str) -> bool:
    """Whether a line says where the paper appeared. A reference passes too, so ask only near the start."""
    words = text.split()
    if len(words) > 25 or (len(words) > 8 and wording.ends_sentence(text)):
        return False
    return bool(_IMPRINT.search(text) or (wording.YEAR.search(text) and _ISSUE.search(text)))


def is_rubric(text: str) -> bool:
    """Whether a line names a type of article, such as "Original Research"."""
    return len(text) < 100 and bool(_RUBRIC.fullmatch(text))
