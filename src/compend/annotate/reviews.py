"""Reviews, analysed: prose in which a line break often stands for a full stop."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from compend.annotate.prose import Prose
from compend.arrays import Bools
from compend.attributes import cached_property
from compend.document import Document
from compend.models import Model
from compend.text.reviews import divided, review_numbers


class Reviewing(Prose):
    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        lang: str | None = None,
        *,
        listings: bool = False,
        by_lines: bool = False,
        model: Model | None = None,
    ) -> Self:
        lined = documents if by_lines else [each.document for each in divided(documents)]
        analysis = super().of(lined, lang, listings=listings, by_lines=by_lines, model=model)
        # It keeps the documents as they came, which are what says where the reviews are.
        given = {each.id: each for each in documents}
        return replace(analysis, documents=[given[each.id] for each in analysis.documents])

    @cached_property
    def opens_document(self) -> Bools:
        """Each review is a text of its own, so that none leans on the one above it in a file."""
        return np.diff(review_numbers(self), prepend=-1) > 0
