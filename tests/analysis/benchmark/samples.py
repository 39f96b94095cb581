"""Small datasets, written for these tests."""

import json

TEXTS = {
    "tides": (
        "Tidal turbines",
        "Tidal turbines turn coastal water into electric power. Marine growth slows the rotor blades of "
        "tidal turbines, and salt water attacks the main bearing.",
        ["tidal turbine", "marine growth", "renewable energy"],
    ),
    "bees": (
        "Honey bees in cities",
        "Honey bees find more flowers in city gardens than on farm land. Roof hives give honey bees a warm "
        "winter, but wild pollinators lose food.",
        ["honey bees", "wild pollinators"],
    ),
    "bread": (
        "Sourdough bread and its microbes",
        "Wild yeast and lactic acid give sourdough bread its taste. A long fermentation weakens the gluten "
        "network, so bakers choose strong flour.",
        ["sourdough bread", "wild yeast", "gluten network", "baking"],
    ),
}

FRENCH = {
    "eau": (
        "La qualité de l’eau",
        "Les stations d’épuration améliorent la qualité de l’eau des rivières. Les eaux usées des villes "
        "passent dans des bassins, où des bactéries dégradent les matières organiques.",
        ["qualité de l'eau", "station d'épuration", "santé publique"],
    ),
    "journaux": (
        "Les journaux régionaux",
        "Les journaux régionaux perdent des lecteurs depuis vingt ans. Le traitement de l'information locale "
        "coûte cher, et les annonces ne financent plus les rédactions.",
        ["journal régional", "traitement de l'information"],
    ),
}


def record(name, **fields):
    title, text, gold = (TEXTS | FRENCH)[name]
    return {"id": name, "title": title, "text": text, "keyphrases": {"author": gold}} | fields


def tagged_record(name, nouns, gold=None):
    """A pre-tagged document whose only candidates are `nouns`, in that order."""
    sentences = [[*([word, "NN"] for word in noun.split()), [".", "."]] for noun in nouns]
    return {"id": name, "sentences": sentences, "keyphrases": {"author": gold or nouns[:1]}}


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def write_lines(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(rows), encoding="utf-8")
    return path


def write_predictions(path, **by_document):
    return write_lines(path, [{"id": name, "predictions": found} for name, found in by_document.items()])


def write_dataset(folder):
    write_lines(folder / "test.jsonl", map(record, TEXTS))
    return folder
