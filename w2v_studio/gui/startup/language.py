"""The interface's language. It is fixed at launch, before any text is made."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from w2v_studio.runtime import translation

AT_NEXT_LAUNCH = "The language changes at the next launch.  下次启动时更换语言。"  # in both, for either reader


def chosen() -> str:
    """Return the code of the chosen language. It is empty if the language follows the system."""
    return code if (code := str(QSettings().value("language", ""))) in translation.LANGUAGES else ""


def choose(code: str) -> None:
    QSettings().setValue("language", code)


def wanted() -> str:
    return chosen() or ("zh_CN" if QLocale.system().language() == QLocale.Language.Chinese else "en")


def translate_qt(application: QCoreApplication) -> None:
    """Translate Qt's own buttons, menus and dialogs."""
    translator = QTranslator(application)
    if translator.load(f"qtbase_{translation.language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
