"""Fits intake's kinds and the reader: fit.py WORK_FOLDER

Reads rows.json and vectors.npy. Writes table.bin and fit.json.
"""

import json
import sys
from pathlib import Path

import numpy as np
from cues import Cues, Linear
from folds import COMPLAINT, FOLDS, Rows, sigmoid
from network import Network, Trainer

work = Path(sys.argv[1])
rows = Rows(work)
kind_cues, complaint_cues, trainer = Cues(rows, "cues"), Cues(rows, "complaintCues"), Trainer(work, rows)


def fit(mask: np.ndarray) -> tuple[Network, Linear, Linear]:
    return trainer.fit(mask), complaint_cues.fit_complaint(mask), kind_cues.fit_kinds(mask)


def strengths(network: Network, votes: Linear, mask: np.ndarray) -> np.ndarray:
    """This mirrors `read` in builtin-reader.ts."""
    logits = trainer.logits(network, mask)
    logits[:, COMPLAINT] = (logits[:, COMPLAINT] + 2 * complaint_cues.logits(votes)[:, 0]) / 3
    return sigmoid(logits)


held_out = 0
for fold in range(FOLDS):
    held = rows.folds == fold
    network, votes, kinds = fit(rows.is_used & ~held)
    held_out += np.column_stack([strengths(network, votes, held), kind_cues.logits(kinds)]) * held[:, None]

network, votes, kinds = fit(rows.is_used)
table, heads = network.pack()
table.tofile(work / "table.bin")
result = {
    "heads": heads.ravel().tolist(),
    "cueScale": [*votes.steps, *votes.biases],
    "cues": complaint_cues.table(votes),
    "kinds": {"cues": kind_cues.table(kinds), "steps": kinds.steps.tolist(), "biases": kinds.biases.tolist()},
    "heldOut": held_out[rows.is_real].tolist(),
    "fitted": strengths(network, votes, rows.is_real)[rows.is_real].tolist(),
}
(work / "fit.json").write_text(json.dumps(result))
