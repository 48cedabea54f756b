"""Documents from several files, pooled for one summary or split for a summary of each group."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from compend.api import Summarizer
from compend.document import Document, Record, as_documents, with_unique_ids
from compend.errors import BadRecord, CompendError, InputError, MissingExtraError
from compend.output import Result
from compend.progress import Progress, silent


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
    """A result for each group, in the order of their first documents. One at least is a summary."""
    groups: dict[str, list[Document]] = {}
    for document in as_documents(documents):
        if document.group is None:
            raise InputError(
                f"{document.id} is not in a table, so it has no column to be grouped by. "
                "Leave out the file, or --group-by."
            )
        groups.setdefault(document.group, []).append(document)
    results: list[Result] = []
    for group, members in progress(groups.items(), "Summarizing groups"):
        try:
            results.append(summarizer.summarize_record(Record(group, members), progress))
        except MissingExtraError:
            raise
        except CompendError as error:
            results.append(BadRecord(group, str(error)))
    failures = [result for result in results if isinstance(result, BadRecord)]
    if failures and len(failures) == len(results):
        raise InputError(f"No group could be summarized. {failures[0].id}: {failures[0].error}")
    return results
