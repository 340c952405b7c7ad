"""How a space is to be flattened into a map: the method and its settings."""

from dataclasses import dataclass
from typing import Literal

from w2v_studio.runtime.declarations import declarations, declare
from w2v_studio.runtime.errors import SettingsError, require_choice
from w2v_studio.runtime.translation import listed, tr

Method = Literal["umap", "pca", "tsne", "axes"]
_GROUP = "Layout"


@dataclass(frozen=True)
class Projection:
    method: Method = declare(
        "umap",
        listed("Map method"),
        listed(
            "UMAP and t-SNE keep each word beside its neighbours, but the distances between their groups mean "
            "little. PCA shows the directions in which the vectors differ most, and query axes show two that you "
            "choose. Each flattens many dimensions into two: trust the list of neighbours over the picture."
        ),
        choices={"umap": "UMAP", "pca": "PCA", "tsne": "t-SNE", "axes": listed("Query axes")},
        group=_GROUP,
    )
    dimensions: int = declare(2, "Dimensions", "2, or 3 for a map that can be turned.", group=_GROUP)
    neighbours: int = declare(
        15,
        listed("Neighbours"),
        listed("For UMAP: how many neighbours of each word count. More keeps more of the whole shape."),
        limits=(3, 100),
        step=5,
        group=_GROUP,
    )
    min_dist: float = declare(
        0.1,
        listed("Least distance"),
        listed("For UMAP: how close two words may stand. Less packs each group more tightly."),
        limits=(0.0, 1.0),
        step=0.1,
        group=_GROUP,
    )
    perplexity: int = declare(
        30,
        listed("Perplexity"),
        listed("For t-SNE: about how many neighbours of each word count."),
        limits=(2, 100),
        step=5,
        group=_GROUP,
    )
    components: tuple[int, int] = declare((1, 2), "Components", "For PCA: which two, from 1.", group=_GROUP)
    axes: tuple[str, str] = declare(
        ("", ""), "Axes", "Two queries, such as 'war - peace' 'north - south'.", unset="none", group=_GROUP
    )

    def __post_init__(self) -> None:
        require_choice("method", self.method, Method)
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise SettingsError(
                    tr(
                        "{name} is {value}. Choose from {low} to {high}.",
                        name=name,
                        value=getattr(self, name),
                        low=low,
                        high=high,
                    )
                )
        if [*map(type, self.axes)] != [str, str] or len(self.components) != 2:
            raise SettingsError(tr("A map has two components, and two axes that are each a query."))
        if min(self.components) < 1:
            raise SettingsError(tr("Principal components count from 1."))
        if self.dimensions not in (2, 3):
            raise SettingsError(tr("A map has 2 or 3 dimensions."))

    @property
    def drawn_dimensions(self) -> int:
        """The map's dimensions. Two query axes are flat, whatever was asked for."""
        return 2 if self.method == "axes" else self.dimensions


MAP_SETTINGS = declarations(Projection)
METHOD_NAMES = MAP_SETTINGS["method"].choice_names
LIMITS = {name: each.limits for name, each in MAP_SETTINGS.items() if each.limits}
