"""The short word lists that the rules use. Everything else that jury knows about words is learned."""

# Taggers call these adjectives, nouns or participles, but they belong in no keyphrase.
FILLERS = frozenset({
    "a", "an", "the", "i", "ii", "iii", "iv", "vs", "vs.", "v.", "et", "al", "al.", "etc", "etc.", "e.g",
    "e.g.", "i.e", "i.e.", "cf", "cf.", "eg", "ie", "pp", "pp.", "vol", "vol.", "fig", "fig.", "figs",
    "figs.", "eq", "eq.", "eqs", "eqn", "sec.", "ref.", "refs", "resp", "resp.", "mr", "mr.", "mrs", "mrs.",
    "ms.", "dr", "dr.", "prof.", "jr.", "sr.", "other", "others", "such", "same", "more", "most", "less",
    "own", "few", "fewer", "many", "much", "several", "various", "above", "below", "further", "only",
    "former", "latter", "aforementioned", "following", "using", "used", "being", "been", "having",
    "including", "according", "regarding", "concerning", "given", "said", "saying", "something", "anything",
    "nothing", "everything", "someone", "anyone", "everyone", "ones", "lot", "lots", "http", "https", "www",
    "doi",
})  # fmt: skip

# Any paper could use these. They are refused by themselves, not in "hash table" or "use case".
EMPTY_NOUNS = frozenset({
    "paper", "article", "chapter", "section", "subsection", "appendix", "figure", "table", "page", "abstract",
    "introduction", "conclusion", "summary", "discussion", "result", "finding", "reference", "acknowledgment",
    "acknowledgement", "author", "keyword", "copyright", "proceeding", "theorem", "lemma", "corollary",
    "proposition", "proof", "definition", "equation", "remark", "example", "case", "step", "part", "number",
    "set", "work", "study", "experiment", "approach", "method", "technique", "problem", "issue", "way",
    "thing", "fact", "kind", "type", "order", "term", "use", "time", "year", "day", "week", "month",
    "percent", "value", "effect", "analysis", "analyse", "evaluation", "detail", "purpose", "objective",
    "background", "version", "role", "aspect", "need",
})  # fmt: skip

# These add nothing to an empty noun: "experimental results", "proposed method".
EMPTY_MODIFIERS = frozenset({
    "proposed", "present", "previous", "prior", "related", "future", "recent", "current", "new", "novel",
    "different", "experimental", "main", "first", "second", "third", "last", "next", "total", "large",
    "small", "good", "best", "important", "possible", "existing", "supplementary", "working", "published",
    "received", "accepted", "revised", "original", "similar", "certain", "of",
})  # fmt: skip

# These adjectives say something of a subject, and do not start a term: "I am sure | home dialysis helps".
PREDICATES = frozenset({"sure", "aware", "able", "unable", "afraid", "glad", "likely", "unlikely", "due"})

ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth"})

# Names of days and months.
DATES = frozenset({
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "today", "yesterday", "mon",
    "tue", "wed", "thu", "fri", "january", "february", "march", "april", "may", "june", "july", "august",
    "september", "october", "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep",
    "sept", "oct", "nov", "dec",
})  # fmt: skip

# With a number after them, these point to a place in the document.
LABELS = frozenset({
    "figure", "table", "section", "chapter", "appendix", "page", "theorem", "lemma", "equation", "step",
    "line", "example", "algorithm", "paper", "volume",
})  # fmt: skip

# "vehicle routing problem" says no more than "vehicle routing" does.
VAGUE_HEADS = frozenset({
    "algorithm", "approach", "data", "framework", "measure", "method", "methodology", "problem", "process",
    "procedure", "scheme", "strategy", "system", "task", "technique",
})  # fmt: skip

# These mark a sentence of acknowledgments.
THANKS = frozenset({
    "thank", "grateful", "indebted", "gratefully",
})  # fmt: skip

# Alone or with one of PLACES, these point to a part of the publication.
APPARATUS = frozenset({
    "panel", "inset", "supplemental", "supplementary", "supporting", "abstract", "highlight", "bar",
})  # fmt: skip
PLACES = frozenset({
    "left", "right", "top", "bottom", "upper", "lower", "middle", "graphical", "material", "information",
    "additional", "figure", "table", "file", "content", "error", "scale",
})  # fmt: skip
