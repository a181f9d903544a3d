"""Copy what was handed in to the output folder, and read who sent it from Canvas's file names."""

import contextlib
import io
import itertools
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from course import CourseError
from course.files import write_whole
from course.grading import BATCH_BYTES, BATCH_FILES, FILE_BYTES, MB

CANVAS_NAMES = [
    re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_\d+_.+", re.S),
    re.compile(
        r"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>[1-9]\d*)_([1-9]\d*_.+|(text|link)\.html)", re.S
    ),
]


class Sender(NamedTuple):
    student: str
    canvas_id: str = ""  # empty if the name does not say
    late: bool = False


class Entry(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def sender_of(file: str) -> Sender:
    for pattern in CANVAS_NAMES:
        if "/" not in file and (found := pattern.fullmatch(file)):
            known = found["id"] if pattern is CANVAS_NAMES[1] else ""
            return Sender(f"{found['name']}_{found['id']}", known, bool(found["late"]))
    return Sender(file.removesuffix(PurePosixPath(file).suffix))


def kept_files(store: Path) -> dict[str, Path]:
    files = {_tidy(p.relative_to(store).as_posix()): p for p in store.rglob("*") if p.is_file()}
    return {name: files[name] for name in sorted(files, key=_alphabetical) if _is_work(name)}


def take_in(source: Path, store: Path, marked: Collection[str]) -> None:
    """Add the files of a zip, a folder or one file to `store`. Those `marked` are not replaced."""
    with contextlib.ExitStack() as stack:
        entries = [e for e in _entries(source, store, stack) if _is_work(e.name)]
        if not entries:
            raise CourseError(f"There are no files to grade in {source}.")
        if len(entries) > BATCH_FILES or sum(e.size for e in entries) > BATCH_BYTES:
            raise CourseError(
                f"{source} holds more than {BATCH_FILES} files or {BATCH_BYTES // MB} MB. Split it."
            )
        names = [_tidy(entry.name) for entry in entries]
        folders = {name.rpartition("/")[0] for name in names}
        bare = [name.rpartition("/")[2] for name in names]
        if len(folders) == 1 and all(any(p.fullmatch(n) for p in CANVAS_NAMES) for n in bare):
            names = bare  # Canvas's files, zipped again inside a folder
        # One file alone may be anyone's, so it never replaces another of its name.
        is_alone = source.is_file() and source.suffix.lower() != ".zip"
        fixed = {name.casefold() for name in (kept_files(store) if is_alone else marked)}
        for entry, name in zip(entries, names, strict=True):
            fixed.add(_keep(_content(entry), store, name, fixed).casefold())


def _entries(source: Path, store: Path, stack: contextlib.ExitStack) -> Iterator[Entry]:
    if source.suffix.lower() == ".zip" and source.is_file():
        try:
            archive = stack.enter_context(zipfile.ZipFile(source, metadata_encoding="utf-8"))
        except (zipfile.BadZipFile, UnicodeError) as error:
            raise CourseError(f"{source} cannot be read ({error}). Download it again.") from None
        for member in archive.infolist():
            if not member.is_dir():
                yield Entry(member.filename, member.file_size, partial(archive.open, member))
    elif source.is_file():
        yield Entry(source.name, source.stat().st_size, partial(io.FileIO, source))
    elif source.is_dir():
        if source.resolve() == store.parent.resolve():
            raise CourseError("--out must not be the folder of submissions itself.")
        inside = store.parent.resolve().is_relative_to(source.resolve())
        for path in sorted(source.rglob("*")):
            if path.is_file() and not (inside and store.parent.resolve() in path.resolve().parents):
                name = path.relative_to(source).as_posix()
                yield Entry(name, path.stat().st_size, partial(io.FileIO, path))


def _content(entry: Entry) -> bytes:
    """A file that is too large or damaged is kept as one that grading will flag as such."""
    try:
        with entry.open() as file:
            return file.read(FILE_BYTES + 1)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return b""


def _keep(content: bytes, store: Path, name: str, fixed: set[str]) -> str:
    """Store a file under its name, or a numbered one if that is `fixed` to other content.

    An empty file, which is what a damaged one becomes, replaces nothing.
    """
    suffix = PurePosixPath(name).suffix
    for count in itertools.count(1):
        chosen = name if count == 1 else f"{name.removesuffix(suffix)} ({count}){suffix}"
        target = store / chosen
        if target.is_file() and target.read_bytes() == content:
            return chosen
        if chosen.casefold() not in fixed and (content or not target.exists()):
            break
    if count > 1:
        print(f"There is already a different {name}. This one is graded as {chosen}.")
    elif target.exists():
        print(f"{name} replaces the earlier file of that name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(target, content)
    return chosen


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", name) if part.strip(".")]


def _is_work(name: str) -> bool:
    parts = _parts(name)
    return bool(parts) and not any(p.startswith(".") or p == "__MACOSX" for p in parts)


def _tidy(name: str) -> str:
    """A name that any disk can hold, inside the store."""
    parts = []
    for part in _parts(unicodedata.normalize("NFC", name)):
        part = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "_", part)
        short = f"{part[:50]}…{zlib.crc32(part.encode()):x}{part[-6:]}"
        parts.append(part if len(part.encode()) < 240 else short)
    return "/".join(parts)


def _alphabetical(name: str) -> str:
    return unicodedata.normalize("NFD", name.casefold())
