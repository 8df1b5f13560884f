"""What the reader and its teacher share: the rows, folds grouped by author, batches and calibration."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

FOLDS = 5
FEATURES = 5


class Rows:
    """rows.json, real rows first. `folds` holds each fold's training and held-out indexes among those."""

    def __init__(self, work: Path) -> None:
        self.all = json.loads((work / "rows.json").read_text("utf8"))
        self.labels = np.array([row["labels"] for row in self.all], np.float32)
        authors = [row["author"] for row in self.all if "author" in row]
        self.real, self.written = np.arange(len(authors)), np.arange(len(authors), len(self.all))
        self.folds = list(GroupKFold(FOLDS).split(self.real, groups=authors))


def batches(indexes: np.ndarray, lengths: np.ndarray, size: int, epochs: int, random: np.random.Generator) -> list:
    """Rows of about the same length go together, which saves most of the padding."""
    result = []
    for _ in range(epochs):
        ordered = indexes[np.argsort(lengths[indexes] * random.uniform(0.6, 1.4, len(indexes)))]
        epoch = np.array_split(ordered, len(ordered) // size)
        result += [epoch[index] for index in random.permutation(len(epoch))]
    return result


def calibrate(logits: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
    """Platt scaling of held-out logits: one slope, since a feature has few examples, and an offset for each."""
    which = np.tile(np.eye(FEATURES), (len(logits), 1))
    inputs = np.column_stack([logits.ravel(), which])
    fit = LogisticRegression(C=1000, fit_intercept=False).fit(inputs, labels.ravel())
    return float(fit.coef_[0, 0]), fit.coef_[0, 1:]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits))
