import subprocess
import sys

from nltk.stem.porter import PorterStemmer
from spellchecker import SpellChecker

from extractor.stemming import stem, stem_phrase


def test_stems_equal_nltks_despite_the_short_cuts():
    porter = PorterStemmer()
    words = [
        *sorted(SpellChecker().word_frequency.dictionary)[::20],
        *porter.pool,
        "proceeds",
        "howes",
        "1990s",
    ]
    assert [word for word in words if stem(word.title()) != porter.stem(word)] == []


def test_stemmed_gold_is_not_stemmed_again():
    assert stem_phrase("Agreed  Databases") == "agre databas"
    assert stem_phrase("agre databas", stemmed=True) == "agre databas"


def test_the_default_model_ranks_without_nltk():
    code = "import sys, extractor; extractor.extract('Neural networks learn.'); print('nltk' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_importing_the_package_and_the_stemmer_loads_no_heavy_library():
    code = (
        "import sys, extractor.registry, extractor.stemming;"
        "print([name for name in ('nltk', 'spacy', 'numpy', 'scipy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
