"""A step as pictures: its sentence, where its outputs came from, the two matrices, and the plane."""

import numpy as np

from w2v_studio.figures.colours import Colours, ramp
from w2v_studio.figures.labels import place_labels
from w2v_studio.figures.shapes import TEXT_HEIGHT, Box, Line, Marker, Measure, Shape, Size, Text, arrow, elided
from w2v_studio.runtime.translation import tr
from w2v_studio.teaching.steps import Stepper

_SHADES = 21
_WIDEST_WORD = 90
_ROLES = {"center": tr("center"), "context": tr("context"), "window": tr("window"), "skipped": tr("skipped")}


def output_name(stepper: Stepper, row: int) -> str:
    """Name an output row: a word, or a node counted from the root."""
    return (
        tr("node {count}", count=len(stepper.words) - 1 - row)
        if stepper.settings.objective == "hierarchical"
        else stepper.words[row]
    )


def matrix_names(stepper: Stepper) -> tuple[str, str]:
    first, second = (tr("Center"), tr("Context")) if stepper.settings.center_is_input else (tr("Context"), tr("Center"))
    return first, tr("Nodes") if stepper.settings.objective == "hierarchical" else second


def draw_sentence(stepper: Stepper, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    example, drawn = stepper.step.example, list[Shape]()
    words = [elided(stepper.words[row], 140, measure, True) for row in example.sentence]
    edges = np.cumsum([0, *(max(measure(word, True) + 14, 62) for word in words)])
    wanted = size[0] / 2 - (edges[example.center] + edges[example.center + 1]) / 2
    edges = edges + ((size[0] - edges[-1]) / 2 if edges[-1] < size[0] else np.clip(wanted, size[0] - edges[-1], 0))
    first, last = min(example.center, *example.window), max(example.center, *example.window)
    drawn.append(Box((edges[first], 2, edges[last + 1] - edges[first], 32), colours.tint, 1, 8))
    for place in np.flatnonzero((edges[1:] > 0) & (edges[:-1] < size[0])).tolist():
        left, width, word = edges[place], edges[place + 1] - edges[place], words[place]
        role = "center" if place == example.center else "context" if place in example.contexts else ""
        role = role or ("skipped" if not example.is_kept[place] else "window" if place in example.window else "")
        fill = {"center": colours.asked, "context": colours.accent}.get(role)
        start = left + (width - measure(word, True)) / 2
        drawn += [Box((left + 3, 5, width - 6, 26), fill, 1, 6)] if fill else []
        drawn.append(
            Text(
                (start, 9),
                word,
                colours.surface if fill else colours.muted if role == "skipped" else colours.text,
                True,
            )
        )
        if role == "skipped":
            drawn.append(Line([(start, 18), (start + measure(word, True), 18)], colours.muted, 1.5))
        role = _ROLES.get(role, "")
        drawn.append(Text((left + (width - measure(role, False)) / 2, 35), role, fill or colours.muted))
    return drawn


def draw_outputs(stepper: Stepper, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    """Draw the tree with the path; or each word's chance, as noise or under the softmax, with those that take part."""
    if stepper.settings.objective == "hierarchical":
        return _draw_tree(stepper, colours, size, measure)
    example, heights = stepper.step.example, stepper.noise
    if stepper.settings.objective == "softmax":
        heights = stepper.step.chances[np.argsort(example.outputs)]
    pitch, base, drawn = size[0] / len(heights), size[1] - _foot(stepper, size, measure), list[Shape]()
    for row, height in enumerate(heights / heights.max() * (base - 4)):
        ink = (
            colours.lines[2] if row == example.target else colours.lines[4] if row in example.outputs else colours.blank
        )
        drawn.append(Box((row * pitch + pitch * 0.1, base - height, pitch * 0.8, height), ink))
        if pitch >= 13 or ink != colours.blank:
            drawn.append(
                _upright(
                    stepper.words[row],
                    (row + 0.5) * pitch,
                    base,
                    size,
                    colours.muted if ink == colours.blank else ink,
                    measure,
                )
            )
    return drawn


def _draw_tree(stepper: Stepper, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    example, links, words = stepper.step.example, stepper.tree.links.tolist(), len(stepper.words)
    children, base = {link: item for item, link in enumerate(links)}, size[1] - _foot(stepper, size, measure)
    on_path = {example.target, *(words + node for node in example.outputs)}
    leaves, drawn, pitch = iter(range(words)), list[Shape](), size[0] / words

    def draw(item: int, depth: int) -> tuple[float, float]:
        ink = colours.lines[2] if item in on_path else colours.muted
        if item < words:
            x = (next(leaves) + 0.5) * pitch
            if pitch >= 13 or item in on_path:
                drawn.append(_upright(stepper.words[item], x, base, size, ink, measure))
            return x, base
        below = {child: draw(child, depth + 1) for child in (children[2 * (item - words) + side] for side in (0, 1))}
        x, y = sum(end[0] for end in below.values()) / 2, 8 + depth * (base - 8) / int(stepper.tree.depths.max())
        for child, end in below.items():
            drawn.append(Line([(x, y), (end[0], y), end], *((ink, 2.5) if child in on_path else (colours.blank, 1))))
        if item in on_path:
            number = output_name(stepper, item - words).split()[-1]
            drawn.append(Text((x - measure(number, True) / 2, y - TEXT_HEIGHT / 2), number, ink, True, 1))
        return x, y

    draw(len(links) - 1, 0)
    return sorted(drawn, key=lambda shape: isinstance(shape, Text))  # so that no line crosses a number


def _foot(stepper: Stepper, size: Size, measure: Measure) -> float:
    return min(max(measure(word, False) for word in stepper.words) + 2, size[1] / 2)


def _upright(word: str, x: float, top: float, size: Size, ink: str, measure: Measure) -> Text:
    word = elided(word, size[1] - top, measure)
    return Text((x - TEXT_HEIGHT / 2, top + measure(word, False)), word, ink, upright=True)


def draw_matrices(stepper: Stepper, is_after: bool, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    """Draw the matrices before or after the step, with the rows of the step framed.

    Where not all rows fit, the commonest others stand with them.
    """
    example, shades = stepper.step.example, ramp(colours.diverging, _SHADES)
    is_tree, words = stepper.settings.objective == "hierarchical", len(stepper.words)
    fitting, half = max(int((size[1] - 2 * TEXT_HEIGHT - 6) // 14), 1), size[0] / 2
    pitch = min((size[1] - 2 * TEXT_HEIGHT - 6) / min(words, fitting), 24)
    scale = max(float(np.abs(stepper.input).max()), float(np.abs(stepper.output).max()), 0.5)
    inputs, outputs = stepper.matrices(is_after)
    sides = (
        (inputs, range(words), example.inputs, stepper.words.__getitem__, tr("input")),
        (
            outputs,
            range(words - 2, -1, -1) if is_tree else range(words),
            example.outputs,
            lambda row: output_name(stepper, row),
            tr("output"),
        ),
    )
    key = tr("From {low:.1f} (blue) to {high:.1f} (orange)", low=-scale, high=scale)
    drawn: list[Shape] = [Text((0, size[1] - TEXT_HEIGHT), elided(key, size[0], measure), colours.muted)]
    for side, ((matrix, order, changed, name, stored), title) in enumerate(
        zip(sides, matrix_names(stepper), strict=True)
    ):
        shown = list(dict.fromkeys([*changed, *order]))[:fitting]
        left = side * half + min(
            max(measure(name(row), False) for row in order), half * (0.54 if is_tree and side else 0.45), _WIDEST_WORD
        )
        cell = ((side + 1) * half - left - 6) / matrix.shape[1]
        drawn.append(Text((side * half, 0), elided(f"{title} ({stored})", half, measure), colours.muted))
        for line, row in enumerate(row for row in order if row in shown):
            top, text = TEXT_HEIGHT + 3 + line * pitch, elided(name(row), left - side * half, measure)
            middle = top + (pitch - TEXT_HEIGHT) / 2
            drawn.append(
                Text((left - measure(text, False), middle), text, colours.text if row in changed else colours.muted)
            )
            for column, value in enumerate(matrix[row].tolist()):
                shade, number = shades[round((value / scale + 1) / 2 * (_SHADES - 1))], _fitted(value, cell, measure)
                drawn.append(
                    Box((left + column * cell, top, cell - 1, pitch - 1), shade, 1 if row in changed else 0.55)
                )
                if row in changed and number:
                    ink = colours.surface if abs(value) > 0.6 * scale else colours.text
                    drawn.append(Text((left + (column + 0.5) * cell - measure(number, False) / 2, middle), number, ink))
            right, bottom = left + cell * matrix.shape[1], top + pitch
            corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            if row in changed:
                drawn.append(Line([(x - 0.5, y - 0.5) for x, y in corners], colours.text, 1.5))
    return drawn


def _fitted(value: float, width: float, measure: Measure) -> str:
    """Spell a number so that it would fit a cell with its minus sign too, or not at all."""
    for digits in (2, 1):
        if measure("-." + "0" * digits, False) - 4 < width:
            return f"{value:z.{digits - (abs(value) >= 1)}f}".replace("0.", ".", abs(value) < 1)
    return ""


def draw_plane(stepper: Stepper, colours: Colours, size: Size, measure: Measure) -> list[Shape]:
    """Draw both numbers of every vector, as they are. An arrow runs from before this step to after it."""
    step, words = stepper.step, len(stepper.words)
    output_rows = words - 1 if stepper.settings.objective == "hierarchical" else words
    example, outputs = step.example, stepper.output[:output_rows]
    points = np.vstack([stepper.input, outputs])
    # The edges go in halves, so that the view seldom jumps.
    low, high = (
        np.floor(points.min(axis=0, initial=0) * 2 - 0.3) / 2,
        np.ceil(points.max(axis=0, initial=0) * 2 + 0.3) / 2,
    )
    room = size[0], size[1] - 2 * TEXT_HEIGHT
    zoom = (room / (high - low)).min()
    middle = np.divide(room, 2) - (low + high) / 2 * (zoom, -zoom)
    pixels = middle + points * (zoom, -zoom)
    moved = [*example.inputs, *(words + row for row in example.outputs)]
    starts = dict(zip(moved, (middle + np.vstack(step.before) * (zoom, -zoom)).tolist(), strict=True))
    kinds = (colours.asked, colours.accent) if stepper.settings.center_is_input else (colours.accent, colours.asked)
    drawn: list[Shape] = [
        Line([(0, middle[1]), (size[0], middle[1])], colours.border),
        Line([(middle[0], 0), (middle[0], room[1])], colours.border),
    ]
    hidden = tuple(pixels[example.inputs].mean(axis=0))
    for row, label in list(zip(example.outputs, example.labels, strict=True))[:8]:
        drawn.append(
            Line(
                [hidden, tuple(pixels[words + row])],
                colours.lines[2] if label else colours.lines[4],
                1.4,
                0.8,
                not label,
            )
        )
    drawn += [
        Marker(tuple(pixel), kinds[at >= words], colours.surface, 5.5 if at in starts else 3.5)
        for at, pixel in enumerate(pixels)
    ]
    for at, start in starts.items():
        drawn += arrow(start, pixels[at].tolist(), colours.text, 0) if np.hypot(*(pixels[at] - start)) > 3 else []
    order = [*starts, *(at for at in range(len(points)) if at not in starts)]
    names = [
        elided(stepper.words[at] if at < words else output_name(stepper, at - words), _WIDEST_WORD, measure)
        for at in order
    ]
    bold = min(len(starts), 8)
    # Each word has two points, so those that take part are named by their matrix too.
    for number, at in enumerate(order[:bold]):
        if at < words or output_rows == words:
            names[number] += f" ({matrix_names(stepper)[at >= words].lower()})"
    for at, dx, dy in place_labels(pixels[order], lambda at: measure(names[at], at < bold), TEXT_HEIGHT, room, bold, 0):
        drawn.append(
            Text(
                tuple(pixels[order[at]] + (dx, dy)),
                names[at],
                kinds[order[at] >= words],
                at < bold,
                0.7 if at < bold else 0.0,
            )
        )
    x, y = 0.0, room[1]
    for name, ink in (
        *zip(matrix_names(stepper), kinds, strict=True),
        (tr("— pulled"), colours.lines[2]),
        (tr("┄ pushed"), colours.lines[4]),
        (tr("→ before to after"), colours.text),
    ):
        text = f"● {name}" if name[0].isalpha() else name
        if x + measure(text, False) > size[0]:
            x, y = 0.0, y + TEXT_HEIGHT
        drawn.append(Text((x, y), text, ink))
        x += measure(text, False) + 4
    return drawn
