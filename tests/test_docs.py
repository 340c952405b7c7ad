import re
from pathlib import Path

import pytest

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
