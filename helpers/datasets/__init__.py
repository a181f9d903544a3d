"""Small real data sets. README.md in this folder gives each one's source, licence and credit."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import inputs
from helpers.devices import Floats


class CO2(NamedTuple):
    year: Floats  # with a fraction, so that the middle of 1960 is 1960.5; shape (2225,)
    ppm: Floats  # parts per million, by volume; shape (2225,)


class Penguins(NamedTuple):
    bill: Floats  # length and depth, in millimetres; shape (342, 2)
    species: NDArray[np.str_]  # "Adelie", "Chinstrap" or "Gentoo"; shape (342,)


class Digits(NamedTuple):
    images: Floats  # from 0, blank, to 1, full of ink; shape (1797, 8, 8)
    labels: NDArray[np.int64]  # 0 to 9; shape (1797,)


class Biopsies(NamedTuple):
    X: Floats  # measurements of the cell nuclei in each sample's image; shape (569, 30)
    malignant: NDArray[np.int64]  # 1 for malignant, 0 for benign; shape (569,)
    features: list[str]  # the names of X's columns


class Protein(NamedTuple):
    residues: NDArray[np.str_]  # three-letter codes, where MSE is selenomethionine; shape (70,)
    positions: Floats  # of each one's central (alpha) carbon, in ångströms; shape (70, 3)


def co2() -> CO2:
    """Weekly carbon dioxide at Mauna Loa, 1958 to 2001, as measured by Keeling and Whorf.

    Weeks with no measurement are left out.
    """
    table = _table("co2.csv", str)
    day = table[:, 0].astype("datetime64[D]")
    year = day.astype("datetime64[Y]")
    next_year = (year + np.timedelta64(1, "Y")).astype(day.dtype)
    fraction = (day - year) / (next_year - year)
    return CO2(1970 + year.astype(float) + fraction, table[:, 1].astype(float))


def penguins() -> Penguins:
    """The bills of 342 penguins of the Palmer Archipelago, as measured by Gorman.

    The two birds whose bills were not measured are left out.
    """
    table = _table("penguins.csv", str)
    return Penguins(table[:, 1:].astype(float), table[:, 0])


def digits() -> Digits:
    """1,797 digits handwritten by 13 people, from Alpaydin and Kaynak.

    They are in their original order, so shuffle them before splitting.
    """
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
    """569 samples of breast lumps: the Wisconsin data of Wolberg, Street and Mangasarian."""
    table = _table("breast_cancer.csv", float)
    names = _text("breast_cancer.csv").splitlines()[0].split(",")
    return Biopsies(table[:, 1:], table[:, 0].astype(np.int64), names[1:])


def protein() -> Protein:
    """One end of HIV's capsid protein, a chain of 70 amino acids.

    This is Protein Data Bank entry 1A8O, found by X-ray crystallography (Gamble et al., 1997).
    """
    table = _table("protein.csv", str)
    return Protein(table[:, 0], table[:, 1:].astype(float))


def alice() -> str:
    """The text of Lewis Carroll's *Alice's Adventures in Wonderland* (1865)."""
    return _text("alice.txt")


def _table(name: str, kind: type) -> NDArray[Any]:
    return np.loadtxt(_text(name).splitlines(), kind, delimiter=",", skiprows=1)


def _text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
