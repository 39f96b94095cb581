"""From raw text: terms come out whole, and their pieces do not come out."""

import pytest

import extractor
from extractor.phrases import phrase_key


def listed(text):
    return {phrase_key(phrase.text) for phrase in extractor.extract(text, "jury", top=None)}


@pytest.mark.parametrize(
    ("text", "wholes", "pieces"),
    [
        (
            "Glaucoma with cataract is common. We compared farmers who had glaucoma with cataract.",
            ["glaucoma with cataract"],
            ["compared farmers"],
        ),
        ("Return to school took weeks, and return to school depended on age.", ["return to school"], []),
        (
            "We dissolve poly(lactic acid) in 1,4-dioxane. Then (diacetoxyiodo)benzene is added.",
            ["poly(lactic acid)", "1,4-dioxane", "(diacetoxyiodo)benzene"],
            ["lactic acid", "benzene", "diacetoxyiodo"],
        ),
        (
            "Short-range storm tracking is hard. Radar helps short-range storm tracking. "
            "Pilots rely on short-range storm tracking.",
            ["short-range storm tracking"],
            ["short-range storm"],
        ),
        ("We vary batch_size and keep drop_rate fixed for each x_i.", ["batch_size", "drop_rate"], ["x_i"]),
        (
            "The general opposed the generator. A generation later, the generator was everywhere.",
            ["generator", "generation"],
            [],
        ),
        (
            "im told that we’ve a new mill. I’m sure river transport helps.",
            ["river transport"],
            ["im", "ve", "sure river transport"],
        ),
        (
            "The route avoids costly chlorinating reagents. "
            "We added 2 equiv of salt, 1 equiv of soda and 3 equiv of lime (left panel).",
            ["salt"],
            ["costly chlorinating", "equiv", "left panel"],
        ),
        (
            "She read Far from the Madding Crowd. In Far from the Madding Crowd the sheep die. "
            "Critics of Far from the Madding Crowd noticed.",
            ["Far from the Madding Crowd"],
            ["Madding Crowd"],
        ),
    ],
)
def test_phrases_are_whole(text, wholes, pieces):
    found = listed(text)
    assert [phrase for phrase in wholes if phrase_key(phrase) not in found] == []
    assert [phrase for phrase in pieces if phrase_key(phrase) in found] == []
