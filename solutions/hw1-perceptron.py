"""Cases, hints and known mistakes for Homework 1."""

from functools import partial

import numpy as np

from course.questions import Question
from helpers import data

A = np.array
THE_BOOKS_PERCEPTRON = ["helpers.neurons.learn", "helpers.neurons.next_mistake"]


def points(seed, N, D, flipped=0):
    """Points on a grid of quarters, so that no score is near zero only by rounding."""
    rng = np.random.default_rng(seed)
    X = data.with_bias(rng.integers(-12, 13, (N, D)) / 4)
    t = np.where(X @ rng.normal(size=D + 1) > 0, 1.0, -1.0)
    t[rng.permutation(N)[:flipped]] *= -1
    return X, t


def weights(seed, D):
    return np.random.default_rng(seed).integers(-8, 9, D + 1) / 4


def labelled(seed, N, D):
    X, t = points(seed, N, D, flipped=2)
    return X, (t > 0).astype(int)


PAIR = A([[1.0, 2], [1, -1]]), A([1.0, -1])
LINE = A([[1.0, 1], [1, 2], [1, 3]]), A([-1.0, 1, 1])
TANGLE = A([[1.0, 1], [1, 2], [1, 3], [1, 4]]), A([-1.0, 1, -1, 1])
TRAINING = [(*PAIR, 5), (*LINE, 20), (*TANGLE, 3), (*data.xor(), 4)]
TRAINING += [(*points(1, 12, 2, flipped=2), 6), (*points(2, 10, 3), 30)]
UNSEEN = [
    (*points(500 + k, 20 + 7 * k, 1 + k % 4, k % 3 * 2), 5 + 4 * k) for k in range(6)
]

prepare = Question(
    "prepare",
    public=[
        (A([[5.0], [7]]), A([0, 1])),
        (A([[0.5, 2], [1, -3], [4, 4]]), A([1, 1, 0])),
    ],
    hidden=[(X[:, 1:], c) for X, c in (labelled(510 + D, 9, D) for D in (1, 3, 5))],
    barred=["helpers.data.with_bias"],
    hints=[
        "You need a column of N ones, and a way to join it to the left of features.",
        "Look up np.ones and np.column_stack. For t, which straight line sends 0 to "
        "−1 and 1 to +1?",
    ],
)


@prepare.also_right
def _(features, labels):
    return [[1, *row] for row in features], [1 if label else -1 for label in labels]


@prepare.mistake(
    "no bias",
    "Without a leading 1 there is no bias, and every boundary has to pass through "
    "the origin.",
)
def _(features, labels):
    return features, 2 * labels - 1


@prepare.mistake(
    "labels 0 and 1",
    "With a target of 0 the update t·x is zero, so that class could never move the "
    "weights. Label 0 must become −1.",
)
def _(features, labels):
    return np.insert(features, 0, 1, axis=1), labels


@prepare.mistake(
    "the 1 at the wrong end", "In this book the bias comes first, as w[0]."
)
def _(features, labels):
    return np.c_[features, np.ones(len(labels))], 2 * labels - 1


classify = Question(
    "classify",
    public=[
        (A([-3.0, 1]), A([[1.0, 1], [1, 5]])),
        (A([-2.0, 1]), A([[1.0, 2], [1, 3]])),
        (A([0.5, -1, 2]), A([[1.0, 0, 0], [1, 3, 1], [1, -1, -1], [1, 0.5, 0]])),
    ],
    hidden=[(weights(520 + D, D), points(525 + D, 60, D)[0]) for D in (1, 2, 4)],
    hints=[
        "One product of X and w gives the pre-activations of all the rows.",
        "np.where(condition, a, b) picks a where the condition holds, and b elsewhere.",
    ],
)


@classify.also_right
def _(w, X):
    return [1.0 if sum(w * x) > 0 else -1.0 for x in X]


@classify.mistake("labels 0 and 1", "The negative class is −1, not 0 or False.")
def _(w, X):
    return X @ w > 0


@classify.mistake("no bias", "w[0] belongs in the sum. It multiplies the leading 1.")
def _(w, X):
    return np.where(X[:, 1:] @ w[1:] > 0, 1, -1)


@classify.mistake("0 on the boundary", "np.sign(0) is 0, but a tie must answer −1.")
def _(w, X):
    return np.sign(X @ w)


@classify.mistake("≥ for >", "A point exactly on the boundary gets the answer −1.")
def _(w, X):
    return np.where(X @ w >= 0, 1, -1)


# The rule, and the ways in which it goes wrong in any function that uses it.


def rule(w, x, t):
    """Whether the point is a mistake, and the weights after it."""
    mistake = t * np.dot(w, x) <= 0
    return mistake, w + mistake * t * x


def strict(w, x, t):
    return rule(w, x, t) if w @ x != 0 else (False, w)


def by_answer(w, x, t):
    return (False, w) if w @ x == 0 and t < 0 else rule(w, x, t)


def always(w, x, t):
    return rule(w, x, t)[0], w + t * x


def unbiased(w, x, t):
    return rule(w, np.r_[0, x[1:]], t)


WRONG_RULES = [
    (
        "< for ≤",
        "A score of exactly zero is a mistake too. Otherwise training never leaves "
        "w = 0, where every score is zero.",
        strict,
    ),
    (
        "comparing the answer with the target",
        "On the boundary the answer is −1, which can equal the target, but a score of "
        "zero still counts as a mistake. Test the score.",
        by_answer,
    ),
    (
        "updating on correct points",
        "The weights change only after a mistake.",
        always,
    ),
    (
        "no bias",
        "The bias w[0] never moves. It learns like any other weight, from the leading 1.",
        unbiased,
    ),
]


def with_each_rule(question, answer):
    """`answer(…, rule=…)` is right with the right rule, and a mistake with any other."""
    question.also_right(partial(answer, rule=rule))
    for name, advice, wrong_rule in WRONG_RULES:
        question.mistake(name, advice)(partial(answer, rule=wrong_rule))


def visits(X, t, passes, rule=rule, stop=True):
    """For each pass, a list of (whether it was a mistake, the weights after it)."""
    w, history = 0 * X[0], []
    while len(history) < passes:
        history.append([])
        for n in range(len(t)):
            mistake, w = rule(w, X[n], t[n])
            history[-1].append((mistake, w))
        if stop and not any(mistake for mistake, _ in history[-1]):
            break
    return history


update = Question(
    "update",
    public=[
        (A([0.0, 1]), A([1.0, -2]), 1),
        (A([0.0, 1]), A([1.0, 2]), 1),
        (A([0.0, 0]), A([1.0, 2]), 1),
        (A([0.0, 0]), A([1.0, 2]), -1),
        (A([0.5, 1, -1]), A([1.0, 3, 1]), -1),
        (A([0.5, 1, -1]), A([1.0, 0, 2]), -1),
    ],
    hidden=[
        (weights(530 + n, 3), x, int(t_n))
        for n, (x, t_n) in enumerate(zip(*points(531, 16, 3), strict=True))
    ]
    + [(A([3.0, -1, 2]), A([1.0, 5, 1]), t_n) for t_n in (-1, 1)],
    barred=THE_BOOKS_PERCEPTRON,
    hints=[
        "Compute the score first. It is one number.",
        "There are two cases, and both must return weights. Which one has a score of 0?",
    ],
)
with_each_rule(update, lambda w, x, t, rule: rule(w, x, t)[1])


@update.mistake(
    "labels 0 and 1",
    "Adding (t − y)·x is the rule for targets of 0 and 1. With −1 and +1 it takes a "
    "double step.",
)
def _(w, x, t):
    return w + (t - (1 if w @ x > 0 else -1)) * x


train_perceptron = Question(
    "train_perceptron",
    public=TRAINING,
    hidden=UNSEEN,
    barred=THE_BOOKS_PERCEPTRON,
    hints=[
        "Use two loops: the outer over passes, and the inner over the rows of X with "
        "their targets.",
        "Count a mistake before you update, and reset the count at the start of a pass.",
        "Add the count to the list first, and then decide whether to stop.",
    ],
)


def trained(X, t, passes, **options):
    history = visits(X, t, passes, **options)
    return history[-1][-1][1], [sum(m for m, _ in one_pass) for one_pass in history]


with_each_rule(train_perceptron, trained)
train_perceptron.mistake(
    "no stop", "After a clean pass nothing can change, so training should end there."
)(partial(trained, stop=False))


@train_perceptron.mistake(
    "the clean pass left out", "The list has an entry for every pass, even the last 0."
)
def _(X, t, max_passes):
    w, mistakes = trained(X, t, max_passes)
    return w, [count for count in mistakes if count]


delta_step = Question(
    "delta_step",
    public=[
        (A([0.0, 0]), A([[1.0, 2]]), A([1]), 1.0),
        (A([0.5, -1]), A([[1.0, 2], [1, -1]]), A([1, 0]), 0.5),
        (weights(3, 2), *labelled(3, 5, 2), 0.1),
    ],
    hidden=[
        (weights(540 + D, D), *labelled(545 + D, 15, D), 0.3 / D) for D in (1, 2, 5)
    ],
    hints=[
        "Compute y for all the points at once. It has shape (N,).",
        "The three factors before x make one number for each point. Which product "
        "with X adds up its rows, each weighted by such a number?",
    ],
)


def stepped(w, X, labels, eta, slope=lambda y: y * (1 - y)):
    outputs = [(1 + np.tanh(w @ x / 2)) / 2 for x in X]
    terms = zip(labels, outputs, X, strict=True)
    return w + eta * sum((t - y) * slope(y) * x for t, y, x in terms)


delta_step.also_right(stepped)
delta_step.mistake(
    "the slope left out",
    "Without the factor y(1 − y) this is the step for cross-entropy, not for squares.",
)(partial(stepped, slope=lambda y: 1))
delta_step.mistake(
    "half of the slope",
    "The sigmoid's slope is y(1 − y). Your step has the y, but not the 1 − y.",
)(partial(stepped, slope=lambda y: y))


@delta_step.mistake("stepping uphill", "Check the sign: the residual here is t − y.")
def _(w, X, labels, eta):
    return stepped(w, X, labels, -eta)


@delta_step.mistake(
    "a mean for a sum", "The rule adds up the points. Do not divide by N."
)
def _(w, X, labels, eta):
    return stepped(w, X, labels, eta / len(X))


@delta_step.mistake(
    "one point at a time", "Every y must come from the weights before the step."
)
def _(w, X, labels, eta):
    for n in range(len(X)):
        w = stepped(w, X[n : n + 1], labels[n : n + 1], eta)
    return w


train_pocket = Question(
    "train_pocket",
    public=TRAINING,
    hidden=UNSEEN,
    barred=THE_BOOKS_PERCEPTRON,
    hints=[
        "Keep three things: the current weights, the pocket's weights and its count.",
        "The comparison goes inside the inner loop, just after an update.",
        "If you update with +=, the pocket must hold a copy, or it changes with w.",
    ],
)


def counted(X, t, candidates):
    return [(w, np.count_nonzero(t * (X @ w) <= 0)) for w in [0 * X[0], *candidates]]


def fewest(pairs):
    return min(pairs, key=lambda pair: pair[1])


def every_w(*arguments, **options):
    return [w for one_pass in visits(*arguments, **options) for _, w in one_pass]


with_each_rule(
    train_pocket, lambda X, t, P, rule: fewest(counted(X, t, every_w(X, t, P, rule)))
)


@train_pocket.mistake(
    "replacing on a tie", "Only strictly fewer mistakes win the pocket."
)
def _(X, t, max_passes):
    return fewest(counted(X, t, every_w(X, t, max_passes))[::-1])


@train_pocket.mistake(
    "looking once a pass",
    "Good weights can come and go within a pass. Look after every update.",
)
def _(X, t, max_passes):
    return fewest(counted(X, t, [one[-1][1] for one in visits(X, t, max_passes)]))


@train_pocket.mistake(
    "the pocket is not a copy",
    "The count is right, but the weights are the last ones. After pocket = w both names "
    "mean one array, and w += … changes it.",
)
def _(X, t, max_passes):
    pairs = counted(X, t, every_w(X, t, max_passes))
    return pairs[-1][0], fewest(pairs)[1]


train_averaged = Question(
    "train_averaged",
    public=TRAINING,
    hidden=UNSEEN,
    barred=THE_BOOKS_PERCEPTRON,
    hints=[
        "You need not store all the weights. A running total is enough.",
        "Add to the total after every visit, outside the test for a mistake.",
    ],
)
with_each_rule(
    train_averaged, lambda X, t, P, rule: np.mean(every_w(X, t, P, rule, stop=False), 0)
)


@train_averaged.mistake(
    "stopping early", "Make every pass. Weights that last should count for more."
)
def _(X, t, passes):
    return np.mean(every_w(X, t, passes), axis=0)


@train_averaged.mistake(
    "averaging over updates", "The weights count once for each visit, mistake or not."
)
def _(X, t, passes):
    return np.mean([w for one in visits(X, t, passes) for m, w in one if m], axis=0)


@train_averaged.mistake(
    "adding before the update", "Each term is the weights just after a visit."
)
def _(X, t, passes):
    return np.mean([0 * X[0], *every_w(X, t, passes, stop=False)[:-1]], axis=0)


@train_averaged.mistake(
    "a sum for a mean", "Divide by the number of visits, N times P."
)
def _(X, t, passes):
    return np.sum(every_w(X, t, passes, stop=False), axis=0)
