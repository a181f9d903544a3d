"""The book's colours and style, and the things that many of its figures draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.rcsetup import cycler
from numpy.typing import ArrayLike

from helpers import data
from helpers.polynomial import predict

# One colour for each role, throughout the book. They follow the palettes of Okabe and Ito
# and of Paul Tol, which colour-blind readers can tell apart, darkened to serve as text.
TRUTH = "#00866b"
TRAINING = "#0072b2"
VALIDATION = "#aa4499"
TEST = "#c98200"
FIT = "#b3261e"
POSITIVE = "#332288"
NEGATIVE = "#3d9fd6"
INK = "#22272e"
GREY = "#6e7781"
FAINT = "#d0d7de"

STYLE: dict[Any, Any] = {
    "font.size": 11.5,
    "axes.titlesize": 11.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[INK, GREY]),  # any other colour means something
    "text.color": INK,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 10.5,
    "ytick.labelsize": 10.5,
    "lines.linewidth": 2,
    "lines.markersize": 5,
    "legend.frameon": False,
    "legend.fontsize": 10.5,
    "image.cmap": "cividis",
}

GRID = np.linspace(-1, 1, 401)


def label(ax: Axes, x: float, y: float, text: str, color: str = INK, **options: Any) -> None:
    """Write `text` centred on (x, y), with a halo that keeps it legible over lines."""
    halo = [withStroke(linewidth=3, foreground="white")]
    defaults: dict[str, Any] = {"ha": "center", "va": "center", "path_effects": halo, "zorder": 9}
    ax.text(x, y, text, color=color, **defaults | options)


def key(ax: Axes, **options: Any) -> None:
    """A one-line legend under the figure, for marks that move too much to label in place."""
    defaults: dict[str, Any] = {
        "loc": "outside lower center",
        "ncols": 4,
        "handlelength": 1.5,
        "handletextpad": 0.4,
        "columnspacing": 1.2,
        "borderpad": 0,
    }
    ax.figure.legend(*ax.get_legend_handles_labels(), **defaults | options)


def points(
    ax: Axes, x: ArrayLike, t: ArrayLike, color: str = TRAINING, name: str = "training points"
) -> None:
    """Data as dots, smaller when there are many."""
    size = np.clip(2000 / max(np.size(x), 1), 5, 42)
    ax.scatter(x, t, size, color, edgecolors="white", linewidths=size / 60, zorder=4, label=name)


def trend(ax: Axes) -> None:
    """The tutorial's true trend, on the axes that all its figures share."""
    ax.plot(GRID, data.trend(GRID), "--", color=TRUTH, linewidth=1.6, label="trend")
    ax.set(xlim=(-1.03, 1.03), ylim=(-1.6, 1.6), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    ax.set(xlabel="input $x$", ylabel="target $t$")


def fit(ax: Axes, w: ArrayLike, x: ArrayLike, t: ArrayLike) -> None:
    """The polynomial w over the trend and the points that it was fitted to."""
    points(ax, x, t)
    trend(ax)
    ax.plot(GRID, predict(w, GRID), color=FIT, label="fit")


def noise_floor(ax: Axes, x: float) -> None:
    """A line at σ, the test error of the trend itself, labelled beneath it at x."""
    ax.axhline(data.SIGMA, color=TRUTH, linestyle="--", linewidth=1.2, zorder=1)
    ax.annotate(
        "noise floor", (x, data.SIGMA), (0, -4), textcoords="offset points",
        color=TRUTH, ha="center", va="top",
    )  # fmt: skip


def classes(
    ax: Axes, X: ArrayLike, t: ArrayLike, names: Sequence[str] = ("t = −1", "t = +1")
) -> None:
    """Points of two classes, placed by X's last two columns: squares where t ≤ 0, else dots."""
    X, t = np.asarray(X), np.asarray(t)
    size = np.clip(2400 / max(len(X), 1), 12, 110)
    kinds = zip([t <= 0, t > 0], [NEGATIVE, POSITIVE], "so", names, strict=True)
    for members, color, marker, name in kinds:
        x1, x2 = X[members, -2:].T
        ax.scatter(
            x1, x2, size, color, marker=marker, edgecolors="white", linewidths=0.5,
            zorder=4, label=name,
        )  # fmt: skip


def boundary(ax: Axes, w: ArrayLike) -> None:
    """The line w₀ + w₁x₁ + w₂x₂ = 0, with its positive side shaded. Set the limits first."""
    w0, w1, w2 = np.asarray(w)
    x1, x2 = np.meshgrid(ax.get_xlim(), ax.get_ylim())
    a = w0 + w1 * x1 + w2 * x2
    if a.max() > 0:
        ax.contourf(x1, x2, a, [0, a.max() + 1], colors=POSITIVE, alpha=0.1)
    if a.min() < 0 < a.max():
        ax.contour(x1, x2, a, [0], colors=FIT)
