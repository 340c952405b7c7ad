"""The choice of general knowledge, which helps search, themes and suggestions."""

from PySide6.QtWidgets import QWidget

from w2v_studio.gui.controllers.dialogs import Dialogs
from w2v_studio.gui.controllers.studio import Studio
from w2v_studio.gui.widgets.basics import ElidedLabel, button, column, row, stretching
from w2v_studio.gui.widgets.fields import check_box
from w2v_studio.gui.widgets.pages import WhileShown
from w2v_studio.runtime.translation import tr

_KNOWLEDGE_TIP = tr(
    "A small text cannot teach that “cheap” goes with “price”. This adds such knowledge from outside your text, for "
    "search, themes and suggestions. The themes change once you find them again. Words' neighbours never use it."
)
_FILE_TIP = tr("Take general knowledge from a file of word vectors, in any language. The project keeps a copy.")


class KnowledgeChoice(QWidget):
    def __init__(self, studio: Studio, dialogs: Dialogs) -> None:
        super().__init__()
        self._state, self._meaning, self._dialogs = studio.state, studio.meaning, dialogs
        self.is_on, self.source = check_box(tr("Use general knowledge"), _KNOWLEDGE_TIP), ElidedLabel("small")
        self.add_file = button(tr("From a file…"), self._add_file, "link", _FILE_TIP)
        self.remove_file = button(tr("Remove"), lambda: self._meaning.use_knowledge(None), "link")
        source = stretching(row(self.source, self.add_file, self.remove_file), self.source)
        self.setLayout(column(self.is_on, source, spacing=0))
        self.is_on.clicked.connect(self._meaning.use_knowledge)
        WhileShown(self, self._show, self._state.space_changed, self._state.project_changed)

    def _add_file(self) -> None:
        for path in self._dialogs.open_path(tr("Choose a file of word vectors")):
            self._meaning.use_knowledge(path)

    def _show(self) -> None:
        checkpoint, knowledge = self._state.checkpoint, self._state.project.knowledge
        if checkpoint is None:
            return
        source = knowledge.source(checkpoint.embedding.vocabulary)
        self.is_on.setEnabled(bool(source))
        self.is_on.setChecked(knowledge.helps_documents(checkpoint.embedding.vocabulary))
        self.source.setText(source or tr("None for this language"))
        self.add_file.setVisible(knowledge.added is None)
        self.remove_file.setVisible(knowledge.added is not None)
