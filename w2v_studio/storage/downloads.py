"""Public text and vectors, through gensim's downloader."""

import io
import re
import shutil
import tempfile
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.progress import Report, ignore_progress
from w2v_studio.runtime.translation import tr

DOWNLOADS = {
    "text8": tr("text8: Wikipedia text to train on"),
    "glove-wiki-gigaword-50": tr("GloVe vectors, 50 dimensions"),
    "glove-wiki-gigaword-100": tr("GloVe vectors, 100 dimensions"),
    "glove-wiki-gigaword-300": tr("GloVe vectors, 300 dimensions"),
}


def can_download() -> bool:
    return find_spec("gensim") is not None


class _Progress(io.StringIO):
    """The downloader tells its progress only by printing it."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def write(self, text: str) -> int:
        if percent := re.search(r"([\d.]+)%", text):
            self._report(round(10 * float(percent[1])), 1000)
        return len(text)


def download(name: str, report: Report = ignore_progress) -> Path:
    """Download a file into gensim's own folder.

    Only its path is asked for: loading would run the code that comes with it.
    """
    from http.client import HTTPException

    from gensim import downloader

    drafts, usual = Path(downloader.BASE_DIR, "w2v-studio-drafts"), tempfile.tempdir
    shutil.rmtree(drafts, ignore_errors=True)  # of a download that was cancelled
    try:
        drafts.mkdir(parents=True)
        tempfile.tempdir = str(drafts)
        with redirect_stdout(_Progress(report)):
            return Path(downloader.load(name, return_path=True))
    except Exception as error:
        if isinstance(error, OSError | ValueError | HTTPException) or type(error) is Exception:  # a wrong checksum
            raise StorageError(
                tr("Cannot download {name}. Check the connection, and try again. ({error})", name=name, error=error)
            ) from error
        raise
    finally:
        tempfile.tempdir = usual
        shutil.rmtree(drafts, ignore_errors=True)
