import re
from pathlib import Path

import pytest

from w2v_studio.teaching.exhibits.kinds import exhibits
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.lessons import parse_lesson
from w2v_studio.text.rule import TokenRule

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(("page", "output"), [("README.md", "speeches.w2vs"), ("docs/api.md", "speeches.npz")])
def test_the_python_examples_run(page, output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)), {})
    assert (tmp_path / output).exists()


def test_the_table_of_tokens_is_true():
    section = (ROOT / "docs/inputs.md").read_text(encoding="utf-8").split("## Words")[1].split("## Options")[0]
    rows = [re.findall("`(.*?)`", line) for line in section.splitlines() if line.startswith("| `")]
    assert len(rows) == 4
    assert all(TokenRule().tokens(text) == tokens for text, *tokens in rows)


def test_the_example_lesson_runs():
    lesson = parse_lesson(
        re.findall(r"```toml\n(.*?)```", (ROOT / "docs/teaching.md").read_text("utf-8"), re.DOTALL)[0]
    )
    [shown] = exhibits(Lab(lesson, lesson.pages[0].start), lesson.pages[0])
    assert "army" in " ".join(row[0] for row in shown.content.rows)
