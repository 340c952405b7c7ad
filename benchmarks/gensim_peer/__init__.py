"""gensim, which the tests and the benchmarks compare with, in an environment of its own.

PyPI has no build of it for this project's Python. `python -m benchmarks.gensim_peer` installs it for an earlier one.
After `make_importable`, `import gensim` gives a stand-in that forwards each use to a process of that Python.
"""
