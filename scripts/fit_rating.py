"""Fit the rating's weights to levelled figures, and cross-validate them.

    python scripts/fit_rating.py ../shared/corpus/levels.geojson

It prints `WEIGHTS` for tangram_tools/figures/rating/score.py. The model is a logistic regression of
"level 2 or 3" against "level 1". Its cross-validated AUC (0.816) is optimistic, as the measures
were chosen from about 150 candidates on the same figures. The AUC in docs/rating.md is from other
figures, scored with four further measures; the scores with and without those correlate at 0.996.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.stats import mannwhitneyu

from tangram_tools import library, read_figures
from tangram_tools.figures.rating.score import TERMS, measures_of
from tangram_tools.parallel import in_parallel

FOLDS, REPEATS = 5, 10


def table(figures):
    measured = in_parallel(measures_of, figures, jobs=None)
    return np.array([[term.value(m) for term in TERMS.values()] for m in measured], float)


def fit(values, hard):
    standard = (values - values.mean(axis=0)) / values.std(axis=0)

    def loss(weights):
        odds = standard @ weights[1:] + weights[0]
        return np.logaddexp(0, np.where(hard, -odds, odds)).sum() + weights[1:] @ weights[1:] / 2

    return minimize(loss, np.ones(1 + len(TERMS))).x[1:] / values.std(axis=0)


def auc(scores, hard):
    return mannwhitneyu(scores[hard], scores[~hard]).statistic / hard.sum() / (~hard).sum()


def cross_validated(values, hard):
    rng = np.random.default_rng(0)
    for _ in range(REPEATS):
        folds = rng.permutation(len(hard)) % FOLDS
        for held in (folds == fold for fold in range(FOLDS)):
            yield auc(values[held] @ fit(values[~held], hard[~held]), hard[held])


def levelled(path):
    """Each figure's terms, and whether its level is above 1."""
    features = json.loads(path.read_text())["features"]
    return table(read_figures(path)), np.array([f["properties"]["level"] > 1 for f in features])


if __name__ == "__main__":
    values, hard = levelled(Path(sys.argv[1]))
    weights = fit(values, hard)
    print("WEIGHTS = {")
    for name, weight, typical in zip(TERMS, weights, table(library()).mean(axis=0), strict=True):
        print(f'    "{name}": ({weight:.3f}, {typical:.3f}),')
    print("}")
    for name, column in zip(TERMS, values.T, strict=True):
        print(f"AUC of {name} alone: {auc(column, hard):.3f}")
    print(f"AUC on all {len(hard)} figures: {auc(values @ weights, hard):.3f}")
    print(f"AUC, cross-validated: {np.mean(list(cross_validated(values, hard))):.3f}")
