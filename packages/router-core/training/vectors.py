"""Chooses the vocabulary and gives each word a vector: vectors.py WORK_FOLDER

Reads prompts.json. Writes words.json and vectors.npy. Real prompts hold names, so a word of theirs needs three authors.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import regex
import torch
from transformers import AutoModel, AutoTokenizer

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L12-v2"
DIMENSIONS = 256
NEIGHBOURS, SHARPNESS = 5, 20
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
# Encoders list their commonest tokens first. These quotas keep the weights under 3 MB.
QUOTAS = [
    (ENGLISH, r"[a-z]+", 10_000),
    (MULTILINGUAL, rf"▁?{UNSPACED}{{1,5}}", 10_000),
    (MULTILINGUAL, r"▁\p{Hangul}+", 1_700),
    (MULTILINGUAL, r"▁[а-яё]+", 2_800),
    (MULTILINGUAL, r"▁[a-zß-ÿ]{4,}", 5_500),
]


def repeated_words(rows: list[dict]) -> set[str]:
    sources = defaultdict(set)
    for index, row in enumerate(rows):
        for word in regex.findall(r"[\p{L}\p{M}]+", regex.sub(UNSPACED, " ", row["prompt"][:2000].lower())):
            sources[word].add(row.get("author", index))
    enough = (word for word, found in sources.items() if len(found) >= 3 or sum(type(s) is int for s in found) == 2)
    return {word for word in enough if len(word) <= 20}


def choose_words(rows: list[dict]) -> list[str]:
    words = repeated_words(rows)
    for encoder, pattern, quota in QUOTAS:
        ranks = AutoTokenizer.from_pretrained(encoder).get_vocab()
        fitting = (token.lstrip("▁") for token in sorted(ranks, key=ranks.get) if regex.fullmatch(pattern, token))
        words.update([word for word in fitting if word not in words][:quota])
    return sorted(words)


@torch.inference_mode()
def embed(encoder: str, words: list[str]) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    model = AutoModel.from_pretrained(encoder)
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    by_length = np.argsort([len(ids) for ids in tokenizer(words).input_ids], kind="stable")
    for batch in np.array_split(by_length, len(words) // 256):
        inputs = tokenizer([words[index] for index in batch], padding=True, return_tensors="pt")
        mask = inputs.attention_mask[..., None]
        vectors[batch] = (model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)
    return vectors


def condense(vectors: np.ndarray) -> np.ndarray:
    """The main components, half whitened, at unit length."""
    centred = vectors - vectors.mean(0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    reduced = centred @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25
    return reduced / np.linalg.norm(reduced, axis=1, keepdims=True)


def lend(english: np.ndarray, multilingual: np.ndarray, is_english: np.ndarray) -> None:
    """The English encoder cannot read other words, so each borrows the vectors of its nearest English ones."""
    keys, values = torch.tensor(multilingual[is_english]), torch.tensor(english[is_english])
    for batch in np.array_split(np.flatnonzero(~is_english), 50):
        closeness, nearest = (torch.tensor(multilingual[batch]) @ keys.T).topk(NEIGHBOURS)
        english[batch] = ((closeness * SHARPNESS).softmax(1)[..., None] * values[nearest]).sum(1)


if __name__ == "__main__":
    work = Path(sys.argv[1])
    rows = json.loads((work / "prompts.json").read_text("utf8"))
    words = choose_words(rows)
    known = repeated_words([row for row in rows if row.get("lang", "en") == "en" and row["prompt"].isascii()])
    known.update(AutoTokenizer.from_pretrained(ENGLISH).get_vocab())
    is_english = np.array([word.isascii() and word in known for word in words])
    multilingual = condense(embed(MULTILINGUAL, words))
    english = np.zeros_like(multilingual)
    english[is_english] = condense(embed(ENGLISH, np.array(words)[is_english].tolist()))
    lend(english, multilingual, is_english)
    np.save(work / "vectors.npy", np.hstack([multilingual, english]) * DIMENSIONS**0.5 / 2)
    (work / "words.json").write_text(json.dumps(words))
