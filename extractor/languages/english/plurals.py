"""English singulars by rule. Where a rule would be unsure, the word stays as it is."""

import re

_NOT_PLURAL = {
    "aids", "alias", "always", "atlas", "bayes", "bias", "canvas", "chaos", "diabetes", "https", "lens",
    "means", "news", "pancreas", "rabies", "sars", "series", "species", "whereas",
}  # fmt: skip
_IRREGULAR = {
    "analyses": "analysis", "antennae": "antenna", "apis": "api", "appendices": "appendix",
    "automata": "automaton", "axes": "axis", "bacteria": "bacterium", "children": "child",
    "corpora": "corpus", "cpus": "cpu", "crises": "crisis", "criteria": "criterion",
    "diagnoses": "diagnosis", "echoes": "echo", "feet": "foot", "formulae": "formula", "fungi": "fungus",
    "gpus": "gpu", "halves": "half", "heroes": "hero", "hypotheses": "hypothesis", "indices": "index",
    "knives": "knife", "larvae": "larva", "leaves": "leaf", "lives": "life", "loci": "locus",
    "matrices": "matrix", "maxima": "maximum", "men": "man", "menus": "menu", "metastases": "metastasis",
    "mice": "mouse", "minima": "minimum", "mosquitoes": "mosquito", "nuclei": "nucleus",
    "optima": "optimum", "phenomena": "phenomenon", "potatoes": "potato", "quizzes": "quiz",
    "radii": "radius", "schemata": "schema", "shelves": "shelf", "spectra": "spectrum",
    "stimuli": "stimulus", "taxis": "taxi", "teeth": "tooth", "theses": "thesis", "tomatoes": "tomato",
    "tornadoes": "tornado", "vertices": "vertex", "volcanoes": "volcano", "wikis": "wiki",
    "wives": "wife", "wolves": "wolf", "women": "woman",
}  # fmt: skip
_ONLY_ADD_S = re.compile(
    r"(?:[^eot]ache|niche|avalanche|tranche|movie|cookie|calorie|zombie|selfie|\b[dlpt]ie|\btrie"
    r"|(?:\b|[aeo]|ab|f|exc|mis)use)s$"
)
_ADD_ES = re.compile(r"(?:ss|sh|ch|x|zz|us|\bbias|\balias|\bgas|\blens|\batlas)es$")


def singular(word: str) -> str:
    """Return the singular of a lower-case word."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or not word.isalpha():
        return word
    if word in _NOT_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    if _ONLY_ADD_S.search(word):
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if _ADD_ES.search(word) else word[:-1]
