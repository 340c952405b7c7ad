"""The sets that come with the program, and the standard ones that come with gensim."""

from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from w2v_studio.embedding.vocabulary import Vocabulary
from w2v_studio.quality.question_files import load_questions, parse_questions
from w2v_studio.quality.questions import QuestionSet
from w2v_studio.runtime.errors import SettingsError
from w2v_studio.runtime.resources import resource_path
from w2v_studio.runtime.translation import tr

_LANGUAGES = {"en": tr("English"), "zh": tr("Chinese")}
_STANDARD = {
    tr("Google analogies"): "questions-words.txt",
    "WordSim-353": "wordsim353.tsv",
    "SimLex-999": "simlex999.txt",
}


def built_in_sets(vocabulary: Vocabulary) -> list[QuestionSet]:
    """Return the Chinese sets if a third of the commonest words are Chinese, and otherwise the English ones."""
    common = vocabulary.words[:500]
    return _built_in("zh" if 3 * sum("\u4e00" <= word[:1] <= "\u9fff" for word in common) > len(common) else "en")


@cache
def _built_in(language: str) -> list[QuestionSet]:
    sets = []
    for kind, name in {"groups": tr("groups"), "pairs": tr("pairs"), "analogies": tr("analogies")}.items():
        text = resource_path(f"questions/{language}-{kind}.txt").read_text(encoding="utf-8")
        sets.append(replace(parse_questions(text, f"{_LANGUAGES[language]} {name}"), is_model_labelled=True))
    return sets


def standard_folder() -> Path | None:
    """Find the folder of gensim's sets without importing gensim, which is slow."""
    spec = find_spec("gensim")
    folder = Path(spec.origin).parent / "test" / "test_data" if spec and spec.origin else None
    return folder if folder and all((folder / name).exists() for name in _STANDARD.values()) else None


@cache
def standard_sets() -> list[QuestionSet]:
    if (folder := standard_folder()) is None:
        raise SettingsError(tr("The standard sets come with gensim:  conda install -c conda-forge gensim"))
    return [replace(load_questions(folder / file), name=name) for name, file in _STANDARD.items()]
