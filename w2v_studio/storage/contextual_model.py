"""Where the contextual model is kept, and fetching it from its hub."""

from pathlib import Path

from w2v_studio.embedding.contextual import model_file
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import atomic_write
from w2v_studio.runtime.folders import own_folder
from w2v_studio.runtime.progress import Report
from w2v_studio.runtime.translation import tr

MODEL, MEGABYTES = "Xenova/all-MiniLM-L6-v2", 90
_FILES = ("tokenizer.json", "onnx/model.onnx")


def model_folder() -> Path | None:
    """Return the folder that the user chose or else the one that was fetched, if it holds a model."""
    note = own_folder("contextual") / "folder.txt"
    chosen = [Path(note.read_text("utf-8"))] if note.is_file() else []
    return next((folder for folder in (*chosen, own_folder("contextual")) if model_file(folder)), None)


def use_folder(folder: Path) -> None:
    if model_file(folder) is None:
        raise StorageError(tr("{name} does not hold both tokenizer.json and model.onnx.", name=folder.name))
    own_folder("contextual").mkdir(parents=True, exist_ok=True)
    with atomic_write(own_folder("contextual") / "folder.txt") as file:
        file.write(str(folder.absolute()).encode())


def fetch_model(folder: Path, report: Report) -> None:
    """Download the model. Only the names of its files are sent."""
    from huggingface_hub import hf_hub_download

    for name in _FILES:
        report(0, 0)
        try:
            hf_hub_download(MODEL, name, local_dir=folder, token=False)
        except Exception as error:  # the hub's errors and those of its network library share no base
            raise StorageError(
                tr("Cannot download {name}. Check the connection, and try again. ({error})", name=MODEL, error=error)
            ) from error
