import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.helpers import topic_text
from w2v_studio.corpus.request import Request
from w2v_studio.gui.tabs.learn.answers import AnswersView
from w2v_studio.gui.tabs.learn.step_settings import StepSettings


def test_the_step_through_takes_the_users_sentences_and_goes_both_ways(window, settle, wait):
    window.studio.state.set_tab("learn")
    steps = window.learn.steps
    steps.settings.sentences.setPlainText("<b>red</b> fox runs\nred fox hides")
    steps.settings.thins.click()
    wait(lambda: steps.stepping.stepper and "hides" in steps.stepping.stepper.words)
    steps.stepping.restart = lambda *_: None  # the pause in typing is still to end
    first = steps.table.cells(), steps.story.text()
    steps.next.click()
    assert "step 2" in steps.count.text()
    steps.back.click()
    assert (steps.table.cells(), steps.story.text()) == first
    assert steps.table.cells(3)[0] == "0.50"  # the output vectors start at zero
    steps.stepping.set_speed(1000)
    steps.play.click()
    wait(lambda: steps.stepping.stepper.step.number > 100)
    window.studio.state.set_tab("explore")
    assert not steps.stepping.is_playing


def test_a_lesson_leaves_the_users_work_alone_and_follows_its_slider(trained, settle, write):
    state, lessons = trained.studio.state, trained.learn.lessons
    state.lists.create("mine", ["fruit1"])
    before = state.corpus, state.checkpoint, state.settings, state.lists.all, list(state.runs.all)
    state.set_tab("learn")
    trained.learn.pages.show_page(trained.learn.lessons_page)
    settle()
    assert lessons.exhibits[1].exhibit.content.rows[0] == "oil"
    lessons.open_lesson(list(lessons.lessons.values())[3])
    assert lessons.controls[0].slider.minimum() == 0
    lessons.controls[0].slider.setValue(0)
    settle()
    assert lessons.exhibits[1].table.cells()[0] == state.corpus.word(0)
    assert len(set(lessons.exhibits[1].table.cells(2))) == 1
    assert (state.corpus, state.checkpoint, state.settings, state.lists.all, state.runs.all) == before
    lessons.add(lambda: [write("bad.toml", "title = 1")])
    settle()
    assert "bad.toml" in state.message


HOMEWORK = r"""
title = "Homework"
[texts.own]
file = "topics.txt"
[runs]
fresh = { text = "own", epochs = 2 }
saved = { model = "topics.w2vs" }
[[pages]]
title = "Look"
text = "Words."
formulas = ['\sigma(x) = \frac{1}{1 + e^{-x}}']
ask = ["What do you see?", "Why?"]
show = [{ kind = "map", run = "saved", dimensions = 3 }, { kind = "neighbours", runs = ["fresh"], query = "fruit1" }]
"""


def test_homework_opens_from_the_file_menu_and_its_answers_are_kept_and_saved(
    window, settle, write, topics_path, model_path, answer_dialogs, tmp_path, new_user
):
    for path in (topics_path, model_path):
        write(path.name, path.read_bytes())
    window.commands.open([write("homework.toml", HOMEWORK)])
    settle()
    lessons = window.learn.lessons
    assert (lessons.isVisible(), lessons.heading.text(), len(lessons.lessons)) == (True, "Look", 11)
    assert lessons.exhibits[0].map.scene.points.shape == (60, 3)
    assert "topics.txt" in lessons.exhibits[1].note.text()
    assert lessons.formulas.height() > 30
    lessons.answers.boxes[1].setPlainText("因为 <b>so</b>")
    settle()
    answer_dialogs(tmp_path / "answers.txt")
    lessons.answers.save.click()
    settle()
    saved = (tmp_path / "answers.txt").read_text("utf-8-sig")
    assert saved.endswith("What do you see?\n\n(no answer)\n\n2. Look: Why?\n\n因为 <b>so</b>\n")
    next_launch = AnswersView(window.studio, window.commands.dialogs)
    next_launch.show_page(*lessons.pages[lessons.at])
    assert next_launch.boxes[1].toPlainText() == "因为 <b>so</b>"


def test_any_lessons_question_can_be_answered_and_the_arrow_keys_open_lessons(
    window, settle, qtbot, answer_dialogs, tmp_path, new_user, monkeypatch
):
    monkeypatch.setattr("w2v_studio.gui.tabs.learn.lessons.exhibits", lambda *_: [])  # no experiment is needed
    window.studio.state.set_tab("learn")
    lessons = window.learn.lessons
    window.learn.pages.show_page(lessons.parentWidget())
    settle()
    question = lessons.question.text()
    assert not lessons.answers.isVisible()
    lessons.answer.click()
    qtbot.keyClicks(lessons.answers.boxes[0], "the")
    qtbot.keyClick(lessons.list, Qt.Key.Key_Down)
    assert (lessons.place.text()[:8], lessons.answers.isVisible()) == ("Lesson 2", False)
    qtbot.keyClick(lessons.list, Qt.Key.Key_Up)
    assert (lessons.answers.isVisible(), lessons.question.isVisible()) == (True, False)
    answer_dialogs(tmp_path / "answers.txt")
    lessons.answers.save.click()
    settle()
    assert (tmp_path / "answers.txt").read_text("utf-8-sig").endswith(f"{question}\n\nthe\n")


def test_the_step_through_remembers_its_sentences_and_shows_before_after_and_the_mathematics(window, settle):
    window.studio.state.set_tab("learn")
    steps = window.learn.steps
    settle()
    for _ in range(100):
        steps.next.click()
    before = steps.matrices.picture().svg()
    steps.after.click()
    assert steps.matrices.picture().svg() != before
    steps.shows_mathematics.click()
    settle()
    assert {"Objective", "Sigmoid", "Gradient", "Update"} <= set(steps.mathematics.formulas.titles)
    assert "np.outer" in steps.mathematics.code.toPlainText()
    steps.settings.sentences.setPlainText("我的 own, sentence")
    assert StepSettings().sentences.toPlainText() == "我的 own, sentence"


def test_presenting_keeps_the_warnings_and_grows_with_the_screen(with_model, settle):
    window, state = with_model, with_model.studio.state
    window.setWindowState = lambda _: None
    state.set_query("5*fruit1 - metal1 + metal2")
    state.set_presenting(True)
    settle()
    stage = window.presenter.stage
    assert stage.caveat.isVisible()
    assert "The nearest word is really" in stage.caveat.text()
    small = stage.answer.fontMetrics().height()
    window.resize(3840, 2160)
    settle()
    assert window.map.canvas.zoom == 4.5
    assert stage.answer.fontMetrics().height() == pytest.approx(3 * small, rel=0.1)


def test_presenting_is_driven_from_the_keyboard_and_gives_the_views_back(trained, settle, qtbot):
    state, canvas = trained.studio.state, trained.map.canvas
    trained.activateWindow()
    qtbot.waitUntil(trained.isActiveWindow)

    def press(*keys):
        for key in keys:
            qtbot.keyClick(QApplication.focusWidget() or trained, key)
            settle()

    press(Qt.Key.Key_F5)
    assert canvas.isVisible()
    assert canvas.zoom == 1.5
    assert not any(each.isVisible() for each in (trained.sidebar, trained.query, trained.menuBar()))
    assert trained.minimumSizeHint().width() <= 1280
    assert trained.minimumSizeHint().height() <= 720
    press(Qt.Key.Key_Left)
    assert state.shown is state.timeline.checkpoints[-2]
    press(Qt.Key.Key_Slash, *"fruit1", Qt.Key.Key_Return)
    assert trained.presenter.stage.answer.text().startswith("fruit")
    press(Qt.Key.Key_A)
    assert state.checkpoint.settings.arch == "skipgram"
    press(Qt.Key.Key_2, Qt.Key.Key_O, Qt.Key.Key_PageDown)
    assert trained.learn.steps.table.cells()[0] == "node 1"
    assert trained.learn.steps.stepping.stepper.step.number == 2
    press(Qt.Key.Key_Escape)
    assert canvas.isVisible()
    assert trained.sidebar.isVisible()
    assert canvas.zoom == 1


def test_the_timeline_saves_as_an_animation(trained, settle, answer_dialogs, tmp_path):
    state = trained.studio.state
    state.project.follow(type(state.timeline)(state.timeline.checkpoints[::11]))
    answer_dialogs(tmp_path / "run.gif")
    trained.map.save_timeline()
    settle()
    with Image.open(tmp_path / "run.gif") as image:
        assert image.n_frames == 2 * len(state.timeline.checkpoints) - 1 > 1
        assert image.size == (1280, 720)


def test_a_tree_is_chosen_under_advanced_and_views_of_two_matrices_say_why_not(trained, settle):
    state, panel = trained.studio.state, trained.sidebar.settings
    state.set_view("output", "demean")
    state.set_query("fruit1")
    panel.toggle.click()
    panel.switches["tied"].click()
    panel.choices["objective"].choose("hierarchical")
    assert not panel.switches["tied"].isVisible()
    state.set_tab("center and context")
    trained.sidebar.train.click()
    settle()
    assert (state.checkpoint.settings.objective, state.space.choice) == ("hierarchical", "input")
    assert "tree's nodes" in trained.center_context.no_output_reason.text()
    panel.choices["objective"].choose("counts")
    for seek in (state.seek_findings, state.seek_comparison):
        trained.quality.pages.show_page(trained.quality.scores)
        seek()
        settle()
        trained.sidebar.train.click()
        settle()
    assert trained.quality.compare.changes.table.cells()
    assert not state.message


def test_a_saved_model_goes_on_with_another_text(with_model, write, settle):
    state = with_model.studio.state
    with_model.studio.text.read(Request((write("more.txt", topic_text(400).replace("dance", "music")),)))
    settle()
    assert with_model.sidebar.go_on.isVisible()
    with_model.sidebar.go_on.click()
    settle()
    assert {"music1", "dance1"} <= set(state.space.vocabulary.words)
    assert len(state.runs.all) == 2


def test_any_word_has_usage_groups_whose_number_the_user_chooses(window, write, settle):
    lines = [f"{line} bank" for line in topic_text(800).splitlines()]
    window.studio.text.read(Request((write("t.txt", "\n".join(lines)),)), window.commands.train)
    window.studio.state.set_query("bank")
    settle()
    usage = window.query.evidence.usage
    usage.count.choose(4)
    window.query.evidence.show_page(usage)
    settle()
    assert sorted({word[:5] for word in group.words}.pop() for group in usage.groups) == [
        "dance",
        "fruit",
        "metal",
        "river",
    ]
    assert usage.lines.summary.text() == "200 times in 200 rows, 200 distinct"
