"""Install gensim, and jieba to cut Chinese for it, with uv."""

import os
import subprocess

from benchmarks.gensim_peer.client import ENVIRONMENT, PYTHON

uv = os.environ.get("UV", "uv")  # `uv run` sets it
subprocess.run([uv, "venv", "--quiet", "--clear", "--no-project", "--python", ">=3.11,<3.14", ENVIRONMENT], check=True)
subprocess.run([uv, "pip", "install", "--quiet", "--python", PYTHON, "gensim>=4.4", "jieba>=0.42.1"], check=True)
