"""Web pages from the program's own templates. Each is one file, which asks the network for nothing."""

from pathlib import Path

from w2v_studio.analysis.listing import spelled
from w2v_studio.figures.colours import LIGHT
from w2v_studio.runtime.errors import StorageError
from w2v_studio.runtime.files import PathLike, atomic_write
from w2v_studio.runtime.resources import resource_path
from w2v_studio.runtime.translation import tr


def check_page_name(path: PathLike) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise StorageError(tr("A web page's name ends in .html, not {name}.", name=Path(path).name))


def write_page(path: PathLike, template: str, language: str, **values: object) -> None:
    """Fill a template and write it. Every value is escaped, unless the template says that it is the program's own."""
    import jinja2  # slow to import

    check_page_name(path)
    loader = jinja2.FileSystemLoader(resource_path("pages"))
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    shared = {"tr": tr, "spelled": spelled, "colours": LIGHT, "language": language.replace("_", "-")}
    page = environment.get_template(template).render(shared | values)
    with atomic_write(path) as file:
        file.write(page.encode(errors="replace"))
