from xml.etree import ElementTree

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

import w2v_studio as w2v
from tests.helpers import read_csv, topic_text
from w2v_studio.workflows.maps import ColourBy


def test_a_word_is_shown_in_its_text_by_label_and_beside_another(labelled, settle):
    state, evidence = labelled.studio.state, labelled.query.evidence
    state.set_query("fruit1 + fruit2")
    settle()
    table, expected = evidence.lines.table, w2v.concordance(state.corpus, ["fruit1", "fruit2"], 120)
    assert table.lines == expected[:60]
    assert table.source_of(table.lines[0]).startswith(f"t.csv, row {expected[0].row}  ·  sweet  ·  early")
    table.scrollToBottom()
    settle()
    assert table.lines == expected

    for page in (evidence.shares, evidence.in_common):
        evidence.show_page(page)
        settle()
    assert (evidence.shares.table.cells(), evidence.shares.table.cells(3)) == (["plain", "sweet"], [0, 1])
    assert {word[:5] for word in evidence.in_common.table.cells()[:10]} == {"fruit"}

    labelled.map.colourings.choose(ColourBy("label", "taste", "sweet"))
    settle()
    codes, rows = labelled.map.canvas.scene.colouring.codes, state.space.vocabulary.rows
    assert codes[rows["metal1"]] < codes[rows["没收"]] < codes[rows["fruit1"]]


def test_a_badly_cut_word_is_found_in_the_text_and_kept_whole(labelled, wait, settle):
    state, search = labelled.studio.state, labelled.text.search
    state.seek_text("收到")
    wait(search.keep.isVisible)
    settle()
    assert (search.lines.summary.text(), "收到" in state.corpus.vocabulary) == (
        "800 times in 800 rows, 800 distinct",
        False,
    )
    search.keep.click()
    settle()
    assert "收到" in state.corpus.vocabulary


def test_a_list_is_grown_exported_and_saved_with_the_model(labelled, qtbot, tmp_path, answer_dialogs, settle):
    state, panel = labelled.studio.state, labelled.documents
    state.set_tab("documents")
    qtbot.keyClicks(panel.editor.entry.entry, "Fruit1, fruit2, metal1\r")
    settle()
    assert "odd one out is metal1" in panel.editor.odd_one.text()
    first = panel.editor.suggestions.table.cells()[0]
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Delete):
        panel.editor.suggestions.table.selectRow(0)
        second = panel.editor.suggestions.table.cells()[0]
        qtbot.keyClick(panel.editor.suggestions.table, key)
        settle()
    words = ["fruit1", "fruit2", "metal1", first]
    assert (panel.editor.members.cells(), state.lists.current.rejected) == (words, (second,))

    qtbot.keyClick(panel.filter.value, Qt.Key.Key_Down)
    settle()
    for button, name in ((panel.rows.save, "rows.csv"), (panel.editor.export_list, "list.csv")):
        answer_dialogs(tmp_path / name)
        button.click()
        settle()
    plain = [line.split() for line in topic_text(800).splitlines()]
    expected = [f"r{n}" for n, line in enumerate(plain) if set(line) & set(words) and "fruit" not in line[0]]
    assert [row["id"] for row in read_csv(tmp_path / "rows.csv")] == expected
    assert [(row["Word"], row["plain"]) for row in read_csv(tmp_path / "list.csv")][1:3] == [
        ("fruit2", "0"),
        ("metal1", "1"),
    ]

    lists = state.lists.all
    labelled.studio.files.save(tmp_path / "m.w2vs")
    settle()
    state.lists.delete()
    assert labelled.studio.state.project.has_unsaved_work
    labelled.studio.files.open_project(tmp_path / "m.w2vs")
    settle()
    assert state.lists.all == lists
    assert w2v.load(tmp_path / "m.w2vs").word_lists == {"fruit1": words}


def test_lists_are_pasted_and_loaded(with_model, write, settle):
    chooser, lists = with_model.documents.editor.entry, with_model.studio.state.lists
    QApplication.clipboard().setText("Fruit1\r\n\r\nabsent\r\n")
    chooser.paste.click()
    settle()
    chooser.load_file(write("metals.txt", "METAL1\nmetal2\n", "utf-16"))
    settle()
    assert [(each.name, each.words) for each in lists.all] == [
        ("fruit1", ("fruit1", "absent")),
        ("metals", ("metal1", "metal2")),
    ]


def test_plots_are_saved_and_tables_copied(with_model, qtbot, tmp_path, answer_dialogs, settle):
    with_model.studio.state.set_query("fruit1 - fruit2 + metal1")
    settle()
    outputs = with_model.outputs
    savers = {
        "fruit1": with_model.map.save,
        "the sum": lambda: outputs.save_figure(with_model.query.evidence.analogy.figure),
        "Loss by epoch": lambda: outputs.save_figure(with_model.curves.loss),
    }
    for text, save in savers.items():
        for suffix in (".png", ".svg"):
            answer_dialogs(tmp_path / f"{text}{suffix}")
            save()
            settle()
        assert QImage(str(tmp_path / f"{text}.png")).width() > 400
        assert text in [element.text for element in ElementTree.parse(tmp_path / f"{text}.svg").findall(".//{*}text")]

    qtbot.keyClick(with_model.query.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    settle()
    header, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert (header, [row[0] for row in rows]) == (["Word", "Cosine", "Count", "Rows"], with_model.query.table.cells())
