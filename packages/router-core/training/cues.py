"""Linear models over a message's cues: the odds of its kind, and those of a complaint."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from folds import COMPLAINT, Rows
from scipy import sparse
from sklearn.linear_model import LogisticRegression

KIND_CUES, COMPLAINT_CUES = 24_000, 40_000


@dataclass
class Linear:
    """Rounded as they ship: each output is `whole` times its step, plus its bias."""

    whole: np.ndarray
    steps: np.ndarray
    biases: np.ndarray


def rounded(fits: list[tuple[np.ndarray, float]], kept: int, levels: int) -> Linear:
    weights = np.column_stack([weights for weights, _ in fits])
    weights[np.argsort(-np.abs(weights / weights.std(0)).max(1))[kept:]] = 0
    steps = np.quantile(np.abs(weights), 0.9998, axis=0) / levels
    return Linear((weights / steps).round().clip(-levels, levels), steps, np.array([bias for _, bias in fits]))


class Cues:
    def __init__(self, rows: Rows, column: str) -> None:
        cues = [row[column] for row in rows.all]
        # Real text holds names, so a cue is kept only if it has two sources. Each model-written row is one.
        sources = defaultdict(set)
        for index in np.flatnonzero(rows.is_used):
            for cue, _ in cues[index]:
                sources[cue].add(rows.authors[index] or index)
        self.rows = rows
        self.hashes = sorted(cue for cue, found in sources.items() if len(found) >= 2)
        column_of = {cue: column for column, cue in enumerate(self.hashes)}
        cells = np.array([(at, column_of[cue], w) for at, row in enumerate(cues) for cue, w in row if cue in column_of])
        places = (cells[:, 0].astype(np.int32), cells[:, 1].astype(np.int32))
        self.matrix = sparse.csr_matrix((cells[:, 2], places), (len(rows.all), len(self.hashes)))

    def fit_one(self, wanted: np.ndarray, weights: np.ndarray, freedom: float) -> tuple[np.ndarray, float]:
        """A cue that leans one way by its counts alone is held back less."""
        used = weights > 0
        matrix, wanted, weights = self.matrix[used], wanted[used], weights[used]
        with_it, without = ((matrix > 0).T @ (weights * side) + 1 for side in (wanted, ~wanted))
        without += 3 * (wanted.mean() < 0.1)
        lean = 0.4 + 0.65 * np.abs(np.log(with_it / with_it.sum() * without.sum() / without))
        model = LogisticRegression(C=freedom, solver="liblinear", random_state=0)
        model.fit(matrix.multiply(lean).tocsr(), wanted, weights)
        return model.coef_[0] * lean, model.intercept_[0]

    def fit_kinds(self, mask: np.ndarray) -> Linear:
        """The odds of `KindOdds` in kind.ts, in their order."""
        rows, used = self.rows, mask & (self.rows.kinds != "")
        is_task, is_stuck = rows.kinds == "task", rows.kinds == "stuck"
        is_written, is_dialogue = rows.sets == "written", rows.sets == "dialogue"
        needs_advice = is_task & rows.labels[:, :COMPLAINT].any(1)
        # Many real tasks read like follow-ups, and would blur the line. Short ones that stand alone hold it in place.
        stands_alone = is_dialogue & is_task & ~needs_advice
        of_task = np.select([is_written, stands_alone, is_dialogue, is_task], [0.5, 4, 1.5, 0.3], 1)
        of_advised = np.select([is_task & ~needs_advice, ~rows.is_real, rows.sets == "sampled"], [0, 0.4, 2], 1)
        of_stuck = np.select([is_written, is_dialogue], [0.3, 1.5], 1) * np.select([is_task, is_stuck], [0, 2], 1)
        lessons = [(is_task, of_task, 1), (is_task, of_advised, 1), (is_stuck, of_stuck, 3)]
        return rounded([self.fit_one(wanted, used * each, freedom) for wanted, each, freedom in lessons], KIND_CUES, 31)

    def fit_complaint(self, mask: np.ndarray) -> Linear:
        wanted, weights = self.rows.labels[:, COMPLAINT] > 0, mask * self.rows.trust[:, COMPLAINT]
        return rounded([self.fit_one(wanted, weights, 1.5)], COMPLAINT_CUES, 127)

    def logits(self, model: Linear) -> np.ndarray:
        return self.matrix @ model.whole * model.steps + model.biases

    def table(self, model: Linear) -> list:
        return [[self.hashes[at], model.whole[at].astype(int).tolist()] for at in np.flatnonzero(model.whole.any(1))]
