"""Small real data sets. README.md in this folder gives each one's source, licence and credit."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import inputs
from helpers.devices import Floats


class CO2(NamedTuple):
    """Weekly carbon dioxide at Mauna Loa, 1958 to 2001. Both have shape (2225,)."""

    year: Floats  # with a fraction: the middle of 1960 is 1960.5
    ppm: Floats  # parts per million, by volume


class Penguins(NamedTuple):
    """The bills of 342 penguins of the Palmer Archipelago."""

    bill: Floats  # (342, 2): length and depth, in millimetres
    species: NDArray[np.str_]  # (342,): "Adelie", "Chinstrap" or "Gentoo"


class Digits(NamedTuple):
    """1,797 handwritten digits, by 13 people."""

    images: Floats  # (1797, 8, 8): from 0, blank, to 1, full of ink
    labels: NDArray[np.int64]  # (1797,): 0 to 9


class Biopsies(NamedTuple):
    """569 samples of breast lumps, each described by the cell nuclei in its image."""

    X: Floats  # (569, 30)
    malignant: NDArray[np.int64]  # (569,): 1 for malignant, 0 for benign
    features: list[str]  # the names of X's columns


class Protein(NamedTuple):
    """One end of HIV's capsid protein: a chain of 70 amino acids."""

    residues: NDArray[np.str_]  # (70,): three-letter codes; MSE is selenomethionine
    positions: Floats  # (70, 3): of each one's central (alpha) carbon, in ångströms


def co2() -> CO2:
    """Keeling and Whorf's weekly means. Weeks with no measurement are left out."""
    table = _table("co2.csv", str)
    day = table[:, 0].astype("datetime64[D]")
    year = day.astype("datetime64[Y]")
    next_year = (year + np.timedelta64(1, "Y")).astype(day.dtype)
    fraction = (day - year) / (next_year - year)
    return CO2(1970 + year.astype(float) + fraction, table[:, 1].astype(float))


def penguins() -> Penguins:
    """Gorman's measurements. The two birds whose bills were not measured are left out."""
    table = _table("penguins.csv", str)
    return Penguins(table[:, 1:].astype(float), table[:, 0])


def digits() -> Digits:
    """Alpaydin and Kaynak's digits, in their original order. Shuffle before splitting."""
    table = _table("digits.csv", np.int64)
    return Digits(table[:, 1:].reshape(-1, 8, 8) / 16, table[:, 0])


def place_at_random(images: ArrayLike, side: int, seed: int) -> Floats:
    """Each image at a random place on a blank square canvas: shape (N, side, side)."""
    images = inputs.numbers(images, "images")
    if images.ndim != 3:
        raise ValueError(f"images has shape {images.shape}. Pass a stack: (N, height, width).")
    N, height, width = images.shape
    canvases = np.zeros((N, inputs.whole(side, "side", max(height, width)), side))
    corners = np.random.default_rng(seed).integers(
        [side - height + 1, side - width + 1], size=(N, 2)
    )
    for canvas, image, (top, left) in zip(canvases, images, corners, strict=True):
        canvas[top : top + height, left : left + width] = image
    return canvases


def breast_cancer() -> Biopsies:
    """The Wisconsin diagnostic data of Wolberg, Street and Mangasarian."""
    table = _table("breast_cancer.csv", float)
    names = _text("breast_cancer.csv").splitlines()[0].split(",")
    return Biopsies(table[:, 1:], table[:, 0].astype(np.int64), names[1:])


def protein() -> Protein:
    """Protein Data Bank entry 1A8O, found by X-ray crystallography (Gamble et al., 1997)."""
    table = _table("protein.csv", str)
    return Protein(table[:, 0], table[:, 1:].astype(float))


def alice() -> str:
    """The text of Lewis Carroll's *Alice's Adventures in Wonderland* (1865)."""
    return _text("alice.txt")


def _table(name: str, kind: type) -> NDArray[Any]:
    return np.loadtxt(_text(name).splitlines(), kind, delimiter=",", skiprows=1)


def _text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
