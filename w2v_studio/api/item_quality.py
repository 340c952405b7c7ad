"""How far an embedding of items can be trusted, and how two of them differ."""

from w2v_studio.analysis.listing import Listing
from w2v_studio.api.frames import ResultTable, Tabular
from w2v_studio.quality.item_comparison import ItemComparison
from w2v_studio.quality.items import ItemQuality


class JudgedItems(Tabular):
    """What the neighbours say of some items. In each table, `row` counts from 1."""

    def __init__(self, quality: ItemQuality) -> None:
        self._quality = quality
        self.label = quality.label.title if quality.label else None
        self.agreement, self.chance = quality.agreement, quality.chance

    def __repr__(self) -> str:
        return f"<JudgedItems: {self.describe()}>"

    def describe(self) -> str:
        return self._quality.describe()

    def listing(self) -> Listing:
        """Return the table of the labels, the one that holds together worst first."""
        return self._quality.labels()

    def _note(self) -> str:
        return self.describe()

    def confusions(self) -> ResultTable:
        return ResultTable(self._quality.confusions())

    def duplicates(self) -> ResultTable:
        return ResultTable(self._quality.duplicates())

    def outliers(self) -> ResultTable:
        return ResultTable(self._quality.outliers())

    def mislabelled(self) -> ResultTable:
        return ResultTable(self._quality.mislabelled())


class ComparedItems(Tabular):
    """Two embeddings of the same items. `shared` is the mean share of an item's neighbours that both give it."""

    def __init__(self, comparison: ItemComparison) -> None:
        self._comparison, self.names, self.shared = comparison, comparison.names, float(comparison.shared.mean())
        self.first, self.second = JudgedItems(comparison.first), JudgedItems(comparison.second)

    def __repr__(self) -> str:
        return f"<ComparedItems: {self.describe()}>"

    def describe(self) -> str:
        return self._comparison.describe()

    def listing(self) -> Listing:
        """Return each label's agreement on both sides, the greatest difference first."""
        return self._comparison.labels()

    def _note(self) -> str:
        return self.describe()

    def changes(self, n: int = 25) -> ResultTable:
        """List the items whose neighbours differ most, each with its nearest on either side."""
        titles, rows = self._comparison.changes()
        return ResultTable(Listing(titles, rows[:n]))
