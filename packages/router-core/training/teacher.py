"""Fine-tunes the whole multilingual encoder on the same rows and folds, as a ceiling: teacher.py WORK_FOLDER

Reads rows.json. Writes teacher.json with the cross-validated strengths. Nothing of it ships.
"""

import copy
import json
import sys
from pathlib import Path

import numpy as np
import torch
from folds import FEATURES, Rows, batches, calibrate, sigmoid
from torch import nn
from transformers import AutoModel, AutoTokenizer
from vectors import MULTILINGUAL

work = Path(sys.argv[1])
rows = Rows(work)
tokenizer = AutoTokenizer.from_pretrained(MULTILINGUAL)
tokens = tokenizer([row["text"] for row in rows.all], truncation=True, max_length=192).input_ids
lengths, labels = np.array([len(row) for row in tokens]), torch.tensor(rows.labels)
random = np.random.default_rng(0)
torch.manual_seed(0)
torch.set_flush_denormal(True)


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(MULTILINGUAL)
        self.encoder.embeddings.requires_grad_(False)
        self.head = nn.Linear(2 * self.encoder.config.hidden_size, FEATURES)
        nn.init.constant_(self.head.bias, -2)

    def forward(self, batch: np.ndarray) -> torch.Tensor:
        inputs = tokenizer.pad({"input_ids": [tokens[index] for index in batch]}, return_tensors="pt")
        mask = inputs.attention_mask[..., None]
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**inputs).last_hidden_state
        mean, peak = (states * mask).sum(1) / mask.sum(1), states.masked_fill(mask == 0, -99).amax(1)
        return self.head(torch.cat([mean, peak / 2], 1))


def tune(teacher: Teacher, indexes: np.ndarray, rate: float) -> Teacher:
    steps = batches(indexes, lengths, 16, 2, random)
    groups = [{"params": part.parameters()} for part in (teacher.encoder.encoder, teacher.head)]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [rate, 10 * rate], total_steps=len(steps), pct_start=0.1)
    for batch in steps:
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(teacher(batch), labels[batch]).backward()
        optimiser.step()
        schedule.step()
    return teacher


pretrained = tune(Teacher(), rows.written, 1e-4)
held_out = np.zeros((len(rows.real), FEATURES))
for kept, held in rows.folds:
    tuned = tune(copy.deepcopy(pretrained), kept, 4e-5).requires_grad_(False)
    held_out[held] = torch.cat([tuned(batch) for batch in np.array_split(held, 8)])
slope, offsets = calibrate(held_out, rows.labels[rows.real])
(work / "teacher.json").write_text(json.dumps({"heldOut": sigmoid(held_out * slope + offsets).tolist()}))
