"""Plain text, passed on as it is."""

import re
from array import array
from collections.abc import Iterator

from compend.document import Document, Places
from compend.readers import limits
from compend.readers.prose.minutes import as_minutes
from compend.readers.source import Source
from compend.text.layout import find_blocks


def read_text(source: Source) -> Iterator[Document]:
    limits.PLAIN_LINES.check(source.text.count("\n"))
    offsets = array("i", [0])
    offsets.extend(ending.end() for ending in re.finditer("\n", source.text))
    places = Places("line", offsets, range(1, len(offsets) + 1))
    document = Document(source.text, id=source.name, places=places, blocks=find_blocks(source.text))
    yield as_minutes(document, source.options)
