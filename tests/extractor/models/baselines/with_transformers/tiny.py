"""A generator and a token classifier that are trained in a second or two."""

import json
import shutil

TEXT = "Tidal turbines need regular inspection of rotor blades."
LINE = "tidal turbines <sep> rotor blades ; marine energy"
FILLER = "We need regular inspection of it. "
WINDOW = 32
_WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] . ; tidal turb ##ines need regular inspection of rotor blades"
_VOCABULARY = [*_WORDS.split(), "marine", "energy", "we", "it"]
_LABELS = {"tidal": 0, "turb": 1, "rotor": 0, "blades": 1}  # "##ines" is O, as if it were left untrained


def tokenizer():
    from transformers import BertTokenizer

    made = BertTokenizer({word: number for number, word in enumerate(_VOCABULARY)}, eos_token="[SEP]")
    made.add_special_tokens({"extra_special_tokens": ["<sep>"]})
    return made


def generator(folder):
    import torch
    from transformers import BartConfig, BartForConditionalGeneration

    torch.manual_seed(0)
    words = tokenizer()
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 32}
    config = BartConfig(
        vocab_size=len(words), d_model=32, max_position_embeddings=WINDOW, dropout=0.0,
        pad_token_id=0, bos_token_id=2, eos_token_id=3, decoder_start_token_id=2, forced_eos_token_id=3,
        **{f"{half}_{key}": size for half in ("encoder", "decoder") for key, size in sizes.items()},
    )  # fmt: skip
    answer = words(LINE, return_tensors="pt").input_ids[:, 1:].contiguous()
    batch = {"input_ids": words(TEXT, return_tensors="pt").input_ids, "labels": answer}
    return _trained(BartForConditionalGeneration(config), batch, words, folder)


def classifier(folder):
    import torch
    from transformers import BertConfig, BertForTokenClassification

    torch.manual_seed(0)
    words = tokenizer()
    config = BertConfig(
        vocab_size=len(words), hidden_size=32, num_hidden_layers=1, num_attention_heads=1,
        intermediate_size=32, max_position_embeddings=WINDOW, id2label={0: "B-KEY", 1: "I-KEY", 2: "O"},
    )  # fmt: skip
    ids = torch.randint(len(_VOCABULARY), (32, WINDOW))
    labels = torch.tensor([_LABELS.get(word, 2) for word in _VOCABULARY])[ids]
    return _trained(BertForTokenClassification(config), {"input_ids": ids, "labels": labels}, words, folder)


def altered(model, folder, file="config.json", **settings):
    """A copy of a model, with other settings."""
    shutil.copytree(model, folder)
    (folder / file).write_text(json.dumps(json.loads((model / file).read_text()) | settings))
    return folder


def _trained(network, batch, words, folder):
    import torch

    optimiser = torch.optim.Adam(network.parameters(), lr=0.01)
    for _ in range(60):
        optimiser.zero_grad()
        network(**batch).loss.backward()
        optimiser.step()
    network.save_pretrained(folder)
    words.save_pretrained(folder)
    return folder
