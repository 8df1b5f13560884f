"""Fits the reader's network: fit.py WORK_FOLDER

Reads rows.json and vectors.npy. Writes table.bin, and fit.json with the heads and the cross-validated strengths.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from folds import FEATURES, Rows, batches, calibrate, sigmoid
from torch import nn
from torch.nn import functional

DETECTORS, SHAPE_SIZE = 64, 3
PARALLEL = 4
EPOCHS, BATCH_SIZE, RATE, DECAY = 6, 64, 6e-3, 0.3
REAL_REPEATS = 4
DROP = {"dimension": 0.2, "token": 0.15, "detector": 0.3}
JOINED_SHARE = 0.4
VOTE_WEIGHT = 0.5
OWN_VOTE_RATE = 6

work = Path(sys.argv[1])
rows = Rows(work)
vectors = torch.tensor(np.load(work / "vectors.npy"))
tokens = [torch.tensor(row["tokens"] or [-1]) for row in rows.all]
lengths = np.array([len(row) for row in tokens])
shapes, labels = torch.tensor([row["shape"] for row in rows.all]), torch.tensor(rows.labels)
torch.set_num_threads(1)
torch.set_flush_denormal(True)


class Network(nn.Module):
    """Each word votes, and sets off detectors whose peaks are pooled. `table` is what ships."""

    def __init__(self) -> None:
        super().__init__()
        self.per_word = nn.Linear(vectors.shape[1], FEATURES + DETECTORS)
        self.own_votes = nn.Parameter(torch.zeros(len(vectors), FEATURES))
        self.head = nn.Linear(DETECTORS + SHAPE_SIZE, FEATURES)
        nn.init.constant_(self.head.bias, -2)

    def table(self, ids: torch.Tensor) -> torch.Tensor:
        """A word's row comes from its vector, plus votes of its own where the vector misses what developers mean."""
        learned = functional.pad(self.own_votes[ids] * OWN_VOTE_RATE, (0, DETECTORS))
        return self.per_word(functional.dropout(vectors[ids], DROP["dimension"], self.training)) + learned

    def forward(self, ids: torch.Tensor, shape: torch.Tensor) -> torch.Tensor:
        distinct, places = ids.unique(return_inverse=True)
        kept = (ids >= 0) & (torch.rand(ids.shape) >= DROP["token"] * self.training)
        words = functional.embedding(places, self.table(distinct)) * kept[..., None]
        votes = words[..., :FEATURES].sum(1) / (kept.sum(1, keepdim=True) + 4).sqrt()
        peaks = functional.dropout(words[..., FEATURES:].amax(1).relu(), DROP["detector"], self.training)
        return self.head(torch.cat([peaks, shape], 1)) + VOTE_WEIGHT * votes


def padded(batch: np.ndarray) -> torch.Tensor:
    return nn.utils.rnn.pad_sequence([tokens[index] for index in batch], batch_first=True, padding_value=-1)


def loss_of(network: Network, batch: np.ndarray, others: np.ndarray | None) -> torch.Tensor:
    """Joining two messages teaches that more words cancel no feature. It tells nothing about `parallel`."""
    ids, shape, wanted, weights = padded(batch), shapes[batch], labels[batch], torch.ones(FEATURES)
    if others is not None:
        ids, wanted = torch.cat([ids, padded(others)], 1), torch.maximum(wanted, labels[others])
        weights[PARALLEL] = 0
    return functional.binary_cross_entropy_with_logits(network(ids, shape), wanted, weights)


def fit(real: np.ndarray) -> Network:
    torch.manual_seed(0)
    random, network = np.random.default_rng(0), Network()
    steps = batches(np.concatenate([rows.written, np.tile(real, REAL_REPEATS)]), lengths, BATCH_SIZE, EPOCHS, random)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(steps), pct_start=0.1)
    for batch in steps:
        others = random.choice(steps[random.integers(len(steps))], len(batch))
        optimiser.zero_grad()
        loss_of(network, batch, others if random.random() < JOINED_SHARE else None).backward()
        optimiser.step()
        schedule.step()
    return network.eval().requires_grad_(False)


def logits_of(network: Network, indexes: np.ndarray) -> np.ndarray:
    return network(padded(indexes), shapes[indexes]).numpy()


held_out = np.zeros((len(rows.real), FEATURES))
for kept, held in rows.folds:
    held_out[held] = logits_of(fit(kept), held)
slope, offsets = calibrate(held_out, rows.labels[rows.real])

final = fit(rows.real)
table = final.table(torch.arange(len(vectors))).numpy()
table[:, FEATURES:] = table[:, FEATURES:].clip(0)
steps = np.abs(table).max(0).clip(1e-6) / 127
(table / steps).round().astype(np.int8).tofile(work / "table.bin")
weights = final.head.weight.numpy() * np.append(steps[FEATURES:], np.ones(SHAPE_SIZE))
heads = np.column_stack([VOTE_WEIGHT * steps[:FEATURES], weights, final.head.bias]) * slope
heads[:, -1] += offsets
result = {
    "heads": heads.ravel(),
    "heldOut": sigmoid(held_out * slope + offsets),
    "fitted": sigmoid(logits_of(final, rows.real) * slope + offsets),
}
(work / "fit.json").write_text(json.dumps({name: values.tolist() for name, values in result.items()}))
