"""An entry among the desktop's applications."""

import plistlib
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from platformdirs import user_data_path

from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.resources import resource_path

NAME, DESKTOP_ID = "W2V Studio", "w2v-studio"
_COMMAND = (sys.executable, "-P", "-m", "w2v_studio", "open")


def launcher_path() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Applications" / f"{NAME}.app"
    if sys.platform == "win32":
        return user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"
    return user_data_path() / "applications" / f"{DESKTOP_ID}.desktop"


def add_launcher() -> Path:
    path = remove_launcher()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        {".app": _write_bundle, ".lnk": _write_shortcut, ".desktop": _write_entry}[path.suffix](path)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from error
    return path


def remove_launcher() -> Path:
    if (path := launcher_path()).is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
    return path


def _write_entry(path: Path) -> None:
    """Write a desktop entry. Its specification escapes an argument once for its quotes, and again as a string."""
    quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", each).replace("%", "%%") + '"' for each in _COMMAND)
    entries = {
        "Type": "Application",
        "Name": NAME,
        "Comment": "Train word vectors on your own text, and explore them",
        "Comment[zh_CN]": "用自己的文本训练词向量，并加以探索",
        "Exec": f"{' '.join(quoted)} %F",
        "Icon": str(resource_path("icons/app.svg")),
        "Categories": "Science;ArtificialIntelligence;",
        "StartupWMClass": NAME,
    }
    lines = (f"{key}={value}".replace("\\", "\\\\") for key, value in entries.items())
    path.write_text("\n".join(["[Desktop Entry]", *lines, ""]), encoding="utf-8")


def _write_bundle(path: Path) -> None:
    import io

    from PIL import Image

    from w2v_studio.figures.svg import as_png

    program, icon = path / "Contents/MacOS" / DESKTOP_ID, path / "Contents/Resources/app.icns"
    for each in (program, icon):
        each.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\nexec {shlex.join(_COMMAND)}\n", encoding="utf-8")
    program.chmod(0o755)
    drawing = resource_path("icons/app.svg").read_text(encoding="utf-8")
    Image.open(io.BytesIO(as_png(drawing, 16))).save(icon)  # 1,024 pixels a side
    facts = {"Name": NAME, "Executable": DESKTOP_ID, "IconFile": icon.name, "PackageType": "APPL"}
    (path / "Contents/Info.plist").write_bytes(
        plistlib.dumps({f"CFBundle{key}": value for key, value in facts.items()})
    )


def _write_shortcut(path: Path) -> None:
    from PySide6.QtCore import QFile

    if not QFile.link(str(Path(sysconfig.get_path("scripts"), "w2v-studio-window.exe")), str(path)):
        raise OSError("Windows made no shortcut")
