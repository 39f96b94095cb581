"""How many phrases a review requires, and what that costs a judge."""

import math

from studyapp.models import ListPolicy

# The 2008 study: a median paper of 5,128 words, a core list of 47 for it, just over 3 minutes.
TYPICAL_WORDS = 5_000
TYPICAL_CANDIDATES = 450
SECONDS_A_PHRASE = 4


def core_size(words: int) -> int:
    """The length of the 2008 system's list for a document of this many words."""
    return min(max(round(0.66 * math.sqrt(words)), 10), 100)


def list_size(policy: str, top_n: int, words: int, candidates: int) -> int:
    """How many of one extractor's candidates are core phrases."""
    wanted = {ListPolicy.CORE: core_size(words), ListPolicy.TOP: top_n, ListPolicy.ALL: candidates}
    return min(wanted[ListPolicy(policy)], candidates)


def typical_phrases(policy: str, top_n: int) -> int:
    return list_size(policy, top_n, TYPICAL_WORDS, TYPICAL_CANDIDATES)


def minutes(phrases: int) -> int:
    return max(round(phrases * SECONDS_A_PHRASE / 60), 1)
