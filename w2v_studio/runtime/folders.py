"""Where the program keeps what is the user's but is no document: logs, lessons, and runs to recover."""

import os
from pathlib import Path

from platformdirs import user_data_path


def own_folder(name: str) -> Path:
    return Path(os.environ.get("W2V_STUDIO_DATA") or user_data_path("w2v-studio", appauthor=False)).absolute() / name
