"""Start the worker process, inside bubblewrap unless the instructor says otherwise."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

from course import CourseError
from course.files import HELPERS
from course.grading import DISK_BYTES, MEMORY_BYTES

INSIDE = Path(__file__).parent / "inside"
ADVICE = (
    "On Debian or Ubuntu: sudo apt install bubblewrap. On Windows, grade inside WSL 2, and on "
    "macOS inside a Linux virtual machine: see docs/teaching.md. With --unconfined, students' "
    "code runs as you, and can read the solutions and your files."
)


class Sandbox:
    """How to start a worker. Making one checks that it works, and can see nothing `private`."""

    def __init__(self, confined: bool, private: list[Path]) -> None:
        packages = site.getsitepackages()
        if site.ENABLE_USER_SITE:
            packages.insert(0, site.getusersitepackages())
        ours = ["/course", "/course/inside"] if confined else [str(HELPERS.parent), str(INSIDE)]
        self.environment = {
            "PYTHONPATH": os.pathsep.join(ours + packages),
            "PYTHONUTF8": "1",
            "PYTHONHASHSEED": "0",
            "MPLBACKEND": "module://kept_figures",
            "OPENBLAS_NUM_THREADS": "1",
            "HELPERS_DEVICE": "cpu",
        }
        # Outside a sandbox, a limit on processes would count all of the instructor's own.
        start = f"__import__('worker').main({MEMORY_BYTES}, {16 if confined else 0})"
        self.command = [str(Path(sys.executable).resolve()), "-S", "-P", "-c", start]
        if not confined:
            self.environment = os.environ | self.environment
            return
        if not (bwrap := shutil.which("bwrap")):
            raise CourseError(f"Grading needs bubblewrap, to confine students' code. {ADVICE}")
        self.environment |= {"HOME": "/tmp", "MPLCONFIGDIR": "/tmp/.matplotlib"}
        self.command = [bwrap, *_walls(packages, private), *self.command]
        trial = subprocess.run(self.command, env=self.environment, input=b"", capture_output=True)
        if trial.returncode:
            said = trial.stderr.decode(errors="replace").strip()
            raise CourseError(f"bubblewrap cannot run here. It says:\n{said}\n\n{ADVICE}")

    def start(self, folder: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self.command, env=self.environment, cwd=folder, start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        )  # fmt: skip


def _walls(packages: list[str], private: list[Path]) -> list[str]:
    """No network, no other process, and no file but Python, its libraries and `helpers`."""
    import matplotlib.font_manager  # makes the list of fonts, which is slow to make each time

    python = Path(sys.executable).resolve()
    visible = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/etc/alternatives"]
    visible += ["/usr/share/fonts", str(python), *packages]
    visible += {str(Path(sys.base_prefix, lib).resolve()) for lib in ("lib", sys.platlibdir)}
    for path in private:
        if any(path.resolve().is_relative_to(Path(seen).resolve()) for seen in visible):
            raise CourseError(f"Students' code could read {path}, among Python's files. Move it.")

    walls = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--dev", "/dev"]
    walls += ["--size", str(DISK_BYTES), "--tmpfs", "/tmp", "--chdir", "/tmp"]
    mounts: list[tuple[object, object]] = [(path, path) for path in visible]
    mounts += [(HELPERS, "/course/helpers"), (INSIDE, "/course/inside")]
    for fonts in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):
        mounts.append((fonts, f"/tmp/.matplotlib/{fonts.name}"))
    for source, target in mounts:
        walls += ["--ro-bind-try", str(source), str(target)]
    return [*walls, "--remount-ro", "/dev", "--remount-ro", "/"]
