"""Quotations as others may see them."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import replace

from w2v_studio.analysis.themes.quotations import quotable_passages
from w2v_studio.analysis.themes.summary import ThemeSummary
from w2v_studio.analysis.themes.theme_set import OTHER
from w2v_studio.corpus.corpus import Corpus

# E-mail addresses, user names, links, and numbers as long as a telephone's or an account's.
_PERSONAL = re.compile(r"[A-Za-z0-9._+-]*@[A-Za-z0-9._-]*[A-Za-z0-9_]|https?://[!-~]+|\+?\d(?:[ ()-]{0,2}\d){5,}")


def masked(quotation: str) -> str:
    """Hide what could lead to a person. It cannot know a name, so the user still has to read what is quoted."""
    return _PERSONAL.sub("[…]", quotation)


def key_of(quotation: str) -> str:
    """Return what a project keeps of a quotation that the user has withheld, since it must not keep the text."""
    return hashlib.sha256(quotation.strip().encode(errors="replace")).hexdigest()[:16]


def as_quoted(summary: ThemeSummary, withheld: Collection[str]) -> ThemeSummary:
    """Keep the quotations that may be shown. Other has no subject, and so needs none."""
    shown = [each._replace(text=masked(each.text)) for each in summary.quotations if summary.number != OTHER]
    return replace(summary, quotations=[each for each in shown if key_of(each.text) not in withheld])


def is_withheld(corpus: Corpus, record: int, withheld: Collection[str]) -> bool:
    """Say whether a record holds a passage that the user has withheld."""
    return bool(withheld) and any(key_of(masked(each)) in withheld for each in quotable_passages(corpus, record))
