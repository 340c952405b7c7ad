import os
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.answers import ODD_ANSWERS, answers, as_table

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])  # so that other processes find the tests' helpers
os.environ["NUMBA_THREADING_LAYER"] = "workqueue"  # the only one on some systems, and the one that aborts

import w2v_studio as w2v
from benchmarks.gensim_peer.client import make_importable
from tests.helpers import survey_text, topic_text
from w2v_studio.cli.main import main
from w2v_studio.training import automatic

make_importable()
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["W2V_STUDIO_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["W2V_STUDIO_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session", autouse=True)
def one_thread_unless_stated():
    """A run on one thread repeats exactly, so no result depends on the machine's cores. Tests of threads name them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(automatic, "usable_cores", lambda: 1)
        yield


@pytest.fixture(autouse=True)
def no_leaked_trainer():
    yield
    assert not [thread for thread in threading.enumerate() if thread.name == "trainer"]


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def new_user(monkeypatch, tmp_path_factory):
    """Start with an empty data folder. Calling the fixture gives another, as if the files were sent to a colleague."""

    def change_folder():
        monkeypatch.setenv("W2V_STUDIO_DATA", str(tmp_path_factory.mktemp("data")))

    change_folder()
    return change_folder


@pytest.fixture
def survey(write, new_user):
    return write("survey.csv", survey_text())


@pytest.fixture(scope="session")
def topics_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "topics.txt"
    path.write_text(topic_text() + "seldom seldom seldom\n")
    return path


@pytest.fixture(scope="session")
def topics(topics_path, private_cache):
    return w2v.read_corpus(topics_path)


@pytest.fixture(scope="session")
def model(topics):
    return w2v.train(topics, epochs=5, threads=1, sample=0)


@pytest.fixture(scope="session")
def model_path(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "topics.w2vs"
    model.save(path)
    return path


@pytest.fixture(scope="session")
def sample(private_cache):
    return w2v.read_corpus(w2v.sample_path())


@pytest.fixture(scope="session")
def sample_model(sample):
    return w2v.train(sample)


@pytest.fixture(scope="session")
def speeches(private_cache):
    """A small real text."""
    return w2v.read_corpus(w2v.sample_path(), where={"year": "2000..2020"})


@pytest.fixture(scope="session")
def speeches_model(speeches):
    return w2v.train(speeches, threads=1)


@pytest.fixture
def run(capsys):
    """Run the command line, and return its exit code, its output and its messages."""

    def run(*arguments):
        with pytest.raises(SystemExit) as caught:
            main([str(argument) for argument in arguments])
        return caught.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def _answers_checkpoint(tmp_path_factory, private_cache):
    path = tmp_path_factory.mktemp("answers") / "answers.csv"
    path.write_text(as_table([*answers(400), *ODD_ANSWERS]), encoding="utf-8")
    corpus = w2v.read_corpus(path, text_column="answer")
    return w2v.train(corpus, threads=1).checkpoint, corpus


@pytest.fixture
def answered(_answers_checkpoint):
    """A model with a project of its own, and its 400 answers on four subjects with a few odd ones after them."""
    checkpoint, corpus = _answers_checkpoint
    return w2v.Model(checkpoint), corpus
