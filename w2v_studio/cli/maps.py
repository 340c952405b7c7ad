"""The command that draws a map."""

from pathlib import Path
from typing import Annotated, Any

import typer

import w2v_studio as w2v
from w2v_studio.cli.app import ModelFile, Only, app, load_model, parse_where
from w2v_studio.cli.options import (
    Values,
    for_picture,
    opening_options,
    picture_options,
    projection_options,
    space_options,
    with_options,
)
from w2v_studio.cli.output import counted, tell
from w2v_studio.runtime.errors import SettingsError

_COLOUR_HELP = "cluster, frequency, similarity or lists; for items, any column."


@app.command("map")
@with_options(opening=opening_options, space=space_options, projection=projection_options, picture=picture_options)
def draw_map(
    model: ModelFile,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .png, .svg, .pdf, .gif, .csv or .xlsx file.")],
    opening: Values,
    space: Values,
    projection: Values,
    picture: Values,
    words: Annotated[Path | None, typer.Option(help="A file of the words to map.", show_default="all")] = None,
    colour: Annotated[str | None, typer.Option("--colour", "--color", help=_COLOUR_HELP)] = None,
    query: Annotated[str | None, typer.Option(help="Mark a query and its neighbours.")] = None,
    search: Annotated[str, typer.Option(help="Map only the items that hold these words.")] = "",
    where: Only = None,
    hide_labels: Annotated[bool, typer.Option("--hide-labels", help="Write no item's name on the map.")] = False,
) -> None:
    """Draw a map of words or of items, with no display."""
    from w2v_studio.api.mapping import check_colour, check_map_file
    from w2v_studio.workflows.outputs import check_destination

    check_map_file(output, picture.get("size"), projection.get("dimensions", 2))
    opened = load_model(model, opening)
    check_destination(output, [*opened.project.input_paths, *filter(None, [words])])
    method: Any = projection.pop("method", "axes" if "axes" in projection else "umap")
    if opened.embedding.table and not (words or query or method == "axes"):
        from w2v_studio.api.items import colour_column

        colour_column(opened, colour)  # refused now, not after the layout
        items = w2v.items(opened, postprocess=space.get("postprocess"))
        drawn: Any = items.map(method, search=search, where=parse_where(where or ()), **projection)
        drawn.save(output, colour=colour, hide_labels=hide_labels, **for_picture(picture))
    elif query and opened.embedding.is_of_items and not (words or method == "axes"):
        raise SettingsError("--query marks words. To see some items apart, use --search or --where.")
    elif search or where or hide_labels:
        raise SettingsError("--search, --where and --hide-labels are for items, with no --words, --query or --axes.")
    else:
        check_colour(colour or "cluster", query)
        if query:
            opened.neighbours(query, **space)
        known = _known_words(opened, words) if words else None
        drawn = opened.map(method, words=known, **projection, **space)
        drawn.save(output, colour=colour or "cluster", query=query, **for_picture(picture))
    tell(f"{drawn.describe()} Saved {output}")


def _known_words(model: w2v.Model, path: Path) -> list[str]:
    from w2v_studio.corpus.word_lists import load_word_list
    from w2v_studio.embedding.query import words_for

    listed = list(words_for(load_word_list(path), model.embedding.vocabulary))
    if missing := [word for word in listed if word not in model]:
        tell(f"{counted(len(missing), 'word')} not in the vocabulary: {', '.join(missing[:12])}")
    return [word for word in listed if word in model]
