import re
import shlex
from pathlib import Path

import pytest

from tests.helpers import topic_text
from w2v_studio.cli.main import main
from w2v_studio.teaching.exhibits.kinds import exhibits
from w2v_studio.teaching.lab import Lab
from w2v_studio.teaching.lessons import parse_lesson
from w2v_studio.text.rule import TokenRule

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("page", "output"),
    [("README.md", "speeches.w2vs"), ("docs/api.md", "speeches.npz"), ("docs/items.md", "items.csv")],
)
def test_the_python_examples_run(page, output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)), {})
    assert (tmp_path / output).exists()


def test_the_table_of_tokens_is_true():
    section = (ROOT / "docs/inputs.md").read_text(encoding="utf-8").split("## Words")[1].split("## Options")[0]
    rows = [re.findall("`(.*?)`", line) for line in section.splitlines() if line.startswith("| `")]
    assert len(rows) == 6
    assert all(TokenRule().tokens(text) == tokens for text, *tokens in rows)


def test_the_example_lesson_runs():
    lesson = parse_lesson(
        re.findall(r"```toml\n(.*?)```", (ROOT / "docs/teaching.md").read_text("utf-8"), re.DOTALL)[0]
    )
    [shown] = exhibits(Lab(lesson, lesson.pages[0].start), lesson.pages[0])
    assert "army" in " ".join(row[0] for row in shown.content.rows)


def test_the_readmes_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = topic_text(300).replace("fruit1", "delivery").splitlines()
    (tmp_path / "reviews.csv").write_text(
        "stars,review\n" + "".join(f"{n % 5},{line}\n" for n, line in enumerate(lines))
    )
    commands = re.findall(r"^w2v-studio (\w+ reviews\..*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    for command in commands:
        with pytest.raises(SystemExit, match=r"^0$"):
            main(
                shlex.split(command) + ["--method=pca"] * command.startswith(("map", "report"))
            )  # UMAP is slow to load
    assert all(
        (tmp_path / name).exists()
        for name in (
            "reviews.w2vs",
            "themes.pdf",
            "themes.xlsx",
            "delivery.xlsx",
            "report.html",
            "map.png",
            "vectors.bin",
        )
    )


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
