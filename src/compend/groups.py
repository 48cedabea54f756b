"""Documents from several files, pooled for one summary or split for a summary of each group."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from compend.api import Summarizer
from compend.document import Document, Record, as_documents, with_unique_ids
from compend.errors import (
    BadRecord,
    CompendError,
    DownloadError,
    InputError,
    MissingExtraError,
    ModelError,
)
from compend.masking import with_masked_names
from compend.progress import Progress, silent
from compend.summary import Result


def pooled(files: Mapping[str, Sequence[Document]]) -> list[Document]:
    """A citation must lead to one document, so an id that two files share takes its file's name."""
    counts = Counter(document.id for documents in files.values() for document in documents)
    named = [
        document
        if counts[document.id] == 1 or document.id == name
        else replace(document, id=f"{name}:{document.id}")
        for name, documents in files.items()
        for document in documents
    ]
    return with_unique_ids(named)


def summarize_groups(
    summarizer: Summarizer, documents: Sequence[Document], progress: Progress = silent
) -> list[Result]:
    """A summary of each group of documents, in the order in which the groups first appear.

    A group that cannot be summarized gets a `compend.output.Failure` in its place.

    Args:
        summarizer: What summarizes each group.
        documents: Each must have a `group`, as those from `compend.read` with `group_by` do.
        progress: As for `Summarizer.summarize`.

    Raises:
        InputError: If a document has no group, or no group can be summarized.
        ModelError: If a model is why none can.

    Example:
        >>> mug = Document("The lid leaks badly.", group="mug")
        >>> jug = Document("It pours very well.", group="jug")
        >>> [(each.id, each.text) for each in summarize_groups(Summarizer(), [mug, jug])]
        [('mug', 'The lid leaks badly.'), ('jug', 'It pours very well.')]
    """
    groups: dict[str, list[Document]] = {}
    # Named here, among them all, as a page will name them.
    for document in with_masked_names(as_documents(documents), summarizer.mask):
        if document.group is None:
            raise InputError(
                f"{document.id} is not in a table, so it has no column to be grouped by. "
                "Leave out the file, or --group-by."
            )
        groups.setdefault(document.group, []).append(document)
    results: list[Result] = []
    failure: type[CompendError] = InputError
    for group, members in progress(groups.items(), "Summarizing groups"):
        try:
            results.append(summarizer.summarize_record(Record(group, members), progress))
        except (MissingExtraError, DownloadError):  # the next group would fare no better
            raise
        except CompendError as error:
            results.append(BadRecord(group, str(error)))
            if isinstance(error, ModelError):
                failure = ModelError
    failures = [result for result in results if isinstance(result, BadRecord)]
    if failures and len(failures) == len(results):
        raise failure(f"No group could be summarized. {failures[0].id}: {failures[0].error}")
    return results
