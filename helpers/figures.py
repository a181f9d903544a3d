"""Show one matplotlib function as a figure, with controls for its arguments if it has any.

In a running notebook the controls are ipywidgets, and moving one calls the function again.
For the website the function is called ahead of time, once for each setting of the controls.
"""

import base64
import html
import inspect
import io
import itertools
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots import STYLE

FRAMES_SWITCH = "HELPERS_FRAMES"  # the environment variable that the website's build sets
FRAMES_TYPE = "application/x-figure-frames+json"
MAX_FRAMES = 200
WIDTH = 5.4  # inches: narrow, so that text is still legible on a phone
CSS_DPI = 110

Draw = TypeVar("Draw", bound=Callable[..., None])


@dataclass(frozen=True)
class Slider:
    """A control that steps through `values`, shown with `format`. `play` adds a play button."""

    label: str
    values: Sequence[Any]
    format: str = ""
    play: bool = False

    @property
    def texts(self) -> list[str]:
        texts = [format(value, self.format) for value in self.values]
        return ["−" + text[1:] if text.startswith("-") else text for text in texts]


class Choice(Slider):
    """A control for values that have no order: a menu."""


def figure(
    alt: str, *, rows: int = 1, cols: int = 1, height: float = 3.4, **controls: Slider
) -> Callable[[Draw], Draw]:
    """Show the decorated function, `draw(ax, …)`, as a figure that `alt` describes.

    `ax` is one Axes, or an array of `rows` by `cols` of them. Each control sets the argument
    of its own name, and starts at that argument's default:

        @figure("A line through the origin.", slope=Slider("slope", [0, 1, 2]))
        def line(ax, slope=1):
            ax.plot([0, 1], [0, slope])
    """

    def show(draw: Draw) -> Draw:
        from IPython.display import display

        drawing = Drawing(draw, alt, (rows, cols), height, controls)
        if os.environ.get(FRAMES_SWITCH):
            display({FRAMES_TYPE: drawing.frames()}, raw=True)
            return draw
        # The picture is what a reader sees where no kernel runs, as on GitHub.
        shown: dict[str, Any] = {"image/png": drawing.encoded(drawing.start), "text/plain": alt}
        if controls:
            view = {"version_major": 2, "version_minor": 0, "model_id": drawing.widget().model_id}
            shown["application/vnd.jupyter.widget-view+json"] = view
        display(shown, metadata={"image/png": {"width": round(WIDTH * CSS_DPI)}}, raw=True)
        return draw

    return show


class Drawing:
    """A drawing function and its controls. A *setting* is one index into each control's values."""

    def __init__(
        self,
        draw: Callable[..., None],
        alt: str,
        panels: tuple[int, int],
        height: float,
        controls: dict[str, Slider],
    ) -> None:
        self.draw, self.alt, self.panels, self.height = draw, alt, panels, height
        self.controls = controls
        self.start = tuple(_start(draw, name, control) for name, control in controls.items())
        self.places: list[Any] = []
        self.canvas = FigureCanvasAgg()  # one for all frames, as it remembers typeset labels
        self.encoded = lru_cache(MAX_FRAMES)(self._encode)

    def picture(self, setting: tuple[int, ...]) -> Image.Image:
        """The figure at one setting. The first call lays the panels out, and there they stay."""
        chosen = zip(self.controls.items(), setting, strict=True)
        arguments = {name: control.values[i] for (name, control), i in chosen}
        with matplotlib.rc_context(STYLE):
            fig = Figure((WIDTH, self.height), dpi=150, layout="constrained", facecolor="white")
            self.canvas.figure = fig
            fig.set_canvas(self.canvas)
            self.draw(fig.subplots(*self.panels), **arguments)
            if len(self.places) == len(fig.axes):
                fig.set_layout_engine("none")
                for ax, place in zip(fig.axes, self.places, strict=True):
                    ax.set_position(place)
            pixels, size = self.canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        self.places = self.places or [ax.get_position(original=True) for ax in fig.axes]
        return Image.frombytes("RGBA", size, pixels).convert("RGB")

    def frames(self) -> dict[str, Any]:
        """What the website needs: the controls, and a picture for every setting, last fastest."""
        counts = [len(control.values) for control in self.controls.values()]
        if math.prod(counts) > MAX_FRAMES:
            raise ValueError(
                f"These controls have {math.prod(counts)} settings, and the website holds "
                f"{MAX_FRAMES} for a figure. Give them fewer values."
            )
        self.encoded(self.start, "webp")
        return {
            "alt": self.alt,
            "size": [round(WIDTH * CSS_DPI), round(self.height * CSS_DPI)],
            "controls": [
                {"label": c.label, "texts": c.texts, "start": i, "play": c.play}
                | {"menu": isinstance(c, Choice)}
                for c, i in zip(self.controls.values(), self.start, strict=True)
            ],
            "frames": [self.encoded(s, "webp") for s in itertools.product(*map(range, counts))],
        }

    def widget(self) -> Any:
        """The picture above its controls, built from widgets that Colab has too."""
        import ipywidgets

        image, lines = ipywidgets.HTML(), []
        selectors: list[Any] = []

        def redraw(_: object = None) -> None:
            png = self.encoded(tuple(selector.index for selector in selectors))
            image.value = (
                f'<img src="data:image/png;base64,{png}" alt="{html.escape(self.alt)}" '
                f'style="width: {WIDTH * CSS_DPI:.0f}px; max-width: 100%">'
            )

        for control, start in zip(self.controls.values(), self.start, strict=True):
            kind = (
                ipywidgets.Dropdown if isinstance(control, Choice) else ipywidgets.SelectionSlider
            )
            selector = kind(
                options=[(text, i) for i, text in enumerate(control.texts)],
                value=start,
                description=control.label,
                style={"description_width": "9em"},
                layout={"width": "30em"},
                # Redrawing is slower than dragging, so every stop on the way would queue up.
                **({} if isinstance(control, Choice) else {"continuous_update": False}),
            )
            selector.observe(redraw, "index")
            selectors.append(selector)
            line = [selector]
            if control.play:
                line.append(ipywidgets.Play(start, max=len(control.values) - 1, interval=400))
                ipywidgets.link((line[1], "value"), (selector, "index"))
            lines.append(ipywidgets.HBox(line))
        redraw()
        return ipywidgets.VBox([image, *lines])

    def _encode(self, setting: tuple[int, ...], kind: str = "png") -> str:
        file = io.BytesIO()
        _few_colours(self.picture(setting)).save(file, kind, lossless=True)
        return base64.b64encode(file.getvalue()).decode()


def _few_colours(picture: Image.Image) -> Image.Image:
    """Halve a file's size by merging the rare colours along edges. Filled areas keep theirs."""
    pixels = np.asarray(picture.convert("RGBA")).view(np.uint32)[..., 0]
    colours, counts = np.unique(pixels, return_counts=True)
    # Work on a strip with one pixel of each colour, which is far smaller than the picture.
    strip = Image.fromarray(colours.view(np.uint8).reshape(1, -1, 4)).convert("RGB")
    merged = strip.quantize(40, Image.Quantize.MAXCOVERAGE).convert("RGB")
    filled = Image.fromarray(counts[None] > 400)
    chosen = Image.composite(strip, merged, filled).quantize(256, Image.Quantize.MAXCOVERAGE)
    result = Image.fromarray(np.asarray(chosen).take(np.searchsorted(colours, pixels)))
    result.putpalette(chosen.getpalette() or [])
    return result


def _start(draw: Callable[..., None], name: str, control: Slider) -> int:
    """Where the default of `draw`'s argument `name` is among its control's values."""
    argument = inspect.signature(draw).parameters.get(name)
    if argument is None or argument.default not in list(control.values):
        raise ValueError(
            f"Give {draw.__name__} an argument {name} whose default is one of its control's "
            f"values: {', '.join(control.texts)}."
        )
    return list(control.values).index(argument.default)
