"""What the models share: the rows, folds grouped by author, and batches."""

import json
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

FOLDS = 5
SUBJECTS = 6
PARALLEL, COMPLAINT = 4, 5
# A model-written row whose complaint is only inferred from its kind and features, and a real one that is a close call.
INFERRED_WEIGHT, CLOSE_CALL_WEIGHT = 0.3, 0.7


class Rows:
    """rows.json as columns, real rows first. A mask over them says which rows a model may learn from."""

    def __init__(self, work: Path) -> None:
        self.all = json.loads((work / "rows.json").read_text("utf8"))
        self.sets, self.kinds, self.authors, self.is_used = map(self.column, ("set", "kind", "author", "isUsed"))
        labels, self.shapes = (self.column(name).astype(np.float32) for name in ("labels", "shape"))
        self.labels = np.nan_to_num(labels)
        self.is_real = self.authors != ""
        # How much each label counts. Most rows have either the five features or the complaint.
        self.trust = (~np.isnan(labels)).astype(np.float32)
        self.trust[:, COMPLAINT] *= np.select(
            [self.kinds != "", self.column("ambiguous")], [INFERRED_WEIGHT, CLOSE_CALL_WEIGHT], 1
        )

        self.folds = np.zeros(len(self.all), int)
        real = np.flatnonzero(self.is_real)
        for fold, (_, held) in enumerate(GroupKFold(FOLDS).split(real, groups=self.authors[real])):
            self.folds[real[held]] = fold
        # Neighbouring model-written rows resemble each other, so they stay together.
        self.folds[~self.is_real] = np.arange((~self.is_real).sum()) // 25 % FOLDS

    def column(self, name: str) -> np.ndarray:
        return np.array([row[name] for row in self.all])


def batches(indexes: np.ndarray, lengths: np.ndarray, size: int, random: np.random.Generator) -> list:
    """One epoch. Rows of about the same length go together, which saves most of the padding."""
    ordered = indexes[np.argsort(lengths[indexes] * random.uniform(0.7, 1.3, len(indexes)))]
    epoch = np.array_split(ordered, len(ordered) // size)
    return [epoch[index] for index in random.permutation(len(epoch))]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits))
