"""What the report says of its own worth, and of its methods."""

from collections.abc import Collection, Sequence
from importlib.metadata import version

from w2v_studio.analysis.groups.breakdown import SMALL_BELOW, Breakdown
from w2v_studio.analysis.themes.summary import verdict
from w2v_studio.runtime.translation import tr
from w2v_studio.training.events import Checkpoint
from w2v_studio.workflows.handover.results import Results

# Each is listed if the paragraph of methods names its first author.
REFERENCES = {
    "Mikolov": "Mikolov, T., Chen, K., Corrado, G., & Dean, J. (2013). Efficient estimation of word representations in "
    "vector space. arXiv:1301.3781.",
    "Monroe": "Monroe, B. L., Colaresi, M. P., & Quinn, K. M. (2008). Fightin' words. Political Analysis, 16(4), "
    "372–403.",
    "Rodriguez": "Rodriguez, P. L., Spirling, A., & Stewart, B. M. (2023). Embedding regression. American Political "
    "Science Review, 117(4), 1255–1274.",
    "Wilson": "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of "
    "the American Statistical Association, 22(158), 209–212.",
}


def trust_points(results: Results | None, charts: Sequence[Breakdown]) -> list[str]:
    """List, in plain words, what a reader should know before relying on the findings."""
    if results is None:
        return [tr("The text was not at hand, so it was not checked for repeats.")]
    rows, points = results.corpus.rows, list[str]()
    if results.themed and results.has_themes:
        points.append(
            tr(
                "A program sorted the rows into themes by their words. It finds what a row is about, and not whether "
                "it praises or complains. Some rows will be in the wrong theme, so take each share as approximate."
            )
        )
        if results.themed.theme_set.is_edited:
            points.append(tr("The themes were then edited by the report's author."))
    if results.themed:
        points.append(verdict(results.themed))
    if charts:
        points.append(
            tr(
                "An interval shows how far a number could move with other rows like these. Where two intervals "
                "overlap widely, the difference may be chance. They do not allow for who chose to write."
            )
        )
    if any(chart.is_small.any() for chart in charts):
        points.append(
            tr("Some groups are small, with fewer than {count} rows. The charts mark them.", count=SMALL_BELOW)
        )
    if rows.distinct < rows.rows:
        points.append(
            tr(
                "{count:,} of the {all:,} rows repeat another. Each still counts.",
                count=rows.rows - rows.distinct,
                all=rows.rows,
            )
        )
    return list(filter(None, points))


def methods_paragraph(
    checkpoint: Checkpoint, results: Results | None, parts: Collection[str], has_meaning: bool
) -> str:
    """Describe what was done, in a paragraph that a paper could cite."""
    vocabulary, settings = checkpoint.embedding.vocabulary, checkpoint.settings
    said = [tr("The analysis was done with W2V Studio {version}.", version=version("w2v-studio"))]
    if settings:
        said.append(
            tr(
                "Word vectors (Mikolov et al., 2013) were learned from the text's {tokens:,} words, for the {count:,} "
                "different ones that occur at least {least} times ({method}, {dimensions} dimensions, seed {seed}).",
                tokens=vocabulary.tokens,
                count=len(vocabulary),
                least=vocabulary.min_count,
                method=settings.method,
                dimensions=settings.dim,
                seed=settings.seed,
            )
        )
    else:
        said.append(tr("The word vectors are those of {name}.", name=checkpoint.origin.name))
    if checkpoint.embedding.offers("blend"):
        said.append(tr("Several runs with other settings were blended with it."))
    if has_meaning:
        said.append(
            tr(
                "Each occurrence of a word was given a vector from its context, and groups were compared by permuting "
                "whole documents (Rodriguez et al., 2023)."
            )
        )
    return " ".join([*said, *(_of_results(results, parts) if results else ())])


def _of_results(results: Results, parts: Collection[str]) -> list[str]:
    said, vocabulary = [], results.space.vocabulary
    if results.has_themes and "themes" in parts:
        said.append(
            tr(
                "Each row was represented by the weighted sum of its words' vectors, and the rows were clustered by "
                "k-means. The steadiness of each theme was tested by clustering random draws of the rows again."
            )
        )
        if results.knowledge.helps_documents(vocabulary):
            said.append(
                tr("Vectors from outside the text were added ({source}).", source=results.knowledge.source(vocabulary))
            )
    if results.labels and "charts" in parts:
        said.append(tr("Shares have 95% score intervals (Wilson, 1927)."))
    if results.labels and "typical" in parts:
        said.append(
            tr(
                "What is typical of a group was ranked by log-odds with an informative prior (Monroe et al., 2008), "
                "at a false discovery rate of 5%."
            )
        )
    if results.scales and "scales" in parts:
        said.append(
            tr(
                "A scale is the difference between the mean vectors of its two ends. A row's score is the mean of "
                "its words' positions on that, shrunk towards the average for short rows, and standardised."
            )
        )
    return said
