"""The reader's network: a row for each word, pooled over the message."""

from pathlib import Path

import numpy as np
import torch
from folds import PARALLEL, SUBJECTS, Rows, batches
from torch import nn
from torch.nn import functional

DETECTORS = 48
EPOCHS, BATCH_SIZE, RATE, OWN_VOTE_RATE, DECAY = 6, 64, 6e-3, 0.04, 0.3
SAMPLED_REPEATS, WRITTEN_SHARE = 3, 0.7
DROP = {"dimension": 0.2, "token": 0.15, "detector": 0.3}
JOINED_SHARE = 0.4
VOTE_WEIGHT = 0.5

torch.set_num_threads(1)
torch.set_flush_denormal(True)


class Network(nn.Module):
    """Each word votes, and sets off detectors whose peaks are pooled. `table` is what ships."""

    def __init__(self, vectors: torch.Tensor, shape_size: int) -> None:
        super().__init__()
        self.vectors = vectors
        self.per_word = nn.Linear(vectors.shape[1], SUBJECTS + DETECTORS)
        self.own_votes = nn.Embedding(len(vectors), SUBJECTS, sparse=True)
        self.head = nn.Linear(DETECTORS + shape_size, SUBJECTS)
        nn.init.zeros_(self.own_votes.weight)
        nn.init.constant_(self.head.bias, -2)

    def table(self, ids: torch.Tensor) -> torch.Tensor:
        """A word's row comes from its vector, plus votes of its own where the vector misses what developers mean."""
        kept = functional.dropout(torch.ones(self.vectors.shape[1]), DROP["dimension"], self.training)
        return self.per_word(self.vectors[ids] * kept) + functional.pad(self.own_votes(ids), (0, DETECTORS))

    def forward(self, ids: torch.Tensor, shape: torch.Tensor) -> torch.Tensor:
        distinct, places = ids.clamp(min=0).unique(return_inverse=True)
        kept = (ids >= 0) & (torch.rand(ids.shape) >= DROP["token"] * self.training)
        words = functional.embedding(places, self.table(distinct)) * kept[..., None]
        votes = words[..., :SUBJECTS].sum(1) / (kept.sum(1, keepdim=True) + 4).sqrt()
        peaks = functional.dropout(words[..., SUBJECTS:].amax(1).relu(), DROP["detector"], self.training)
        return self.head(torch.cat([peaks, shape], 1)) + VOTE_WEIGHT * votes

    def pack(self) -> tuple[np.ndarray, np.ndarray]:
        """The table in bytes, and the heads that read it."""
        table = self.table(torch.arange(len(self.vectors))).numpy()
        table[:, SUBJECTS:] = table[:, SUBJECTS:].clip(0)
        steps = np.abs(table).max(0).clip(1e-6) / 127
        weights = self.head.weight.numpy().copy()
        weights[:, :DETECTORS] *= steps[SUBJECTS:]
        heads = np.column_stack([VOTE_WEIGHT * steps[:SUBJECTS], weights, self.head.bias])
        return (table / steps).round().astype(np.int8), heads


class Trainer:
    def __init__(self, work: Path, rows: Rows) -> None:
        self.rows, self.vectors = rows, torch.tensor(np.load(work / "vectors.npy"))
        self.tokens = [torch.tensor(row["tokens"] or [-1]) for row in rows.all]
        self.lengths = np.array([len(row) for row in self.tokens])
        self.shapes, self.labels, self.trust = map(torch.tensor, (rows.shapes, rows.labels, rows.trust))

    def padded(self, batch: np.ndarray) -> torch.Tensor:
        return nn.utils.rnn.pad_sequence([self.tokens[index] for index in batch], batch_first=True, padding_value=-1)

    def loss(self, network: Network, batch: np.ndarray, others: np.ndarray | None) -> torch.Tensor:
        """Joining two messages teaches that more words cancel no feature. It tells nothing about `parallel`."""
        ids, wanted, weights = self.padded(batch), self.labels[batch], self.trust[batch]
        if others is not None:
            ids, other, other_trust = torch.cat([ids, self.padded(others)], 1), self.labels[others], self.trust[others]
            # One message's "yes" holds for the pair. A "no" needs both.
            trust_in_yes = torch.maximum(wanted * weights, other * other_trust)
            wanted = torch.maximum(wanted, other)
            weights = torch.where(wanted > 0, trust_in_yes, torch.minimum(weights, other_trust))
            weights[:, PARALLEL] = 0
        return functional.binary_cross_entropy_with_logits(network(ids, self.shapes[batch]), wanted, weights)

    def epoch(self, mask: np.ndarray, random: np.random.Generator) -> list:
        rows = self.rows
        is_bare_follow_up = np.isin(rows.kinds, ["continuation", "stuck"]) & (self.lengths < 8)
        chances = np.select([~rows.is_real, is_bare_follow_up], [WRITTEN_SHARE, 1 / 3], 1)
        counts = mask * (random.random(len(mask)) < chances) * np.where(rows.sets == "sampled", SAMPLED_REPEATS, 1)
        return batches(np.repeat(np.arange(len(mask)), counts), self.lengths, BATCH_SIZE, random)

    def fit(self, mask: np.ndarray) -> Network:
        torch.manual_seed(0)
        random, network = np.random.default_rng(0), Network(self.vectors, self.shapes.shape[1])
        # A batch has rows of one sort, so that two joined messages have labels for the same subjects.
        sorts = [mask & (self.rows.kinds != ""), mask & (self.rows.kinds == "")]
        pools = [[batch for _ in range(EPOCHS) for batch in self.epoch(sort, random)] for sort in sorts]
        places = [(at / len(pool), batch, pool) for pool in pools for at, batch in enumerate(pool)]
        steps = sorted(places, key=lambda place: place[0])
        dense = [*network.per_word.parameters(), *network.head.parameters()]
        optimisers = {
            torch.optim.AdamW(dense, weight_decay=DECAY, fused=True): RATE,
            torch.optim.SparseAdam(network.own_votes.parameters()): OWN_VOTE_RATE,
        }
        schedules = [
            torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=len(steps), pct_start=0.1)
            for optimiser, rate in optimisers.items()
        ]
        for _, batch, pool in steps:
            others = random.choice(pool[random.integers(len(pool))], len(batch))
            network.zero_grad()
            self.loss(network, batch, others if random.random() < JOINED_SHARE else None).backward()
            for each in (*optimisers, *schedules):
                each.step()
        return network.eval().requires_grad_(False)

    def logits(self, network: Network, mask: np.ndarray) -> np.ndarray:
        result = np.zeros(self.labels.shape, np.float32)
        for batch in batches(np.flatnonzero(mask), self.lengths, BATCH_SIZE, np.random.default_rng(0)):
            result[batch] = network(self.padded(batch), self.shapes[batch]).numpy()
        return result
