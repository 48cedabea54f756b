"""What each directive of docutils and Sphinx does with its argument and its content."""

import re
from enum import Enum, auto


class Kind(Enum):
    NOTE = auto()  # its name labels its content
    CHANGE = auto()  # so does its name with a version
    TITLED = auto()  # so does its argument
    DESCRIPTION = auto()  # its argument is the signature of what its content describes
    BOX = auto()  # only its content is seen
    CODE = auto()
    FORMULA = auto()
    INSERTION = auto()  # stands for text that is not in the file
    UNSEEN = auto()
    OTHER = auto()  # an extension's, whose argument and content are both taken for text


# As Sphinx shows them.
LABELS = {
    name: name.capitalize()
    for name in "attention caution danger error hint important note tip todo warning".split()
} | {"seealso": "See also"}
CHANGES = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
    "versiondeprecated": "Deprecated since version",
}
_NAMES = {
    Kind.NOTE: "|".join(LABELS),
    Kind.CHANGE: "|".join(CHANGES),
    Kind.TITLED: "admonition|topic|sidebar|rubric",
    Kind.UNSEEN: "contents|toctree|index|meta|image|header|footer|role|default-.*|highlight"
    "|test(setup|cleanup)|autosummary|.*author|tabularcolumns|graphviz|(di)?graph|mermaid|uml",
    Kind.INSERTION: r"raw|.*include|auto.*",
    Kind.BOX: r"only|ifconfig|container|compound|rst-class|cssclass|figure|table|hlist|glossary"
    r"|grid|grid-item|(\w+:)?(current)?module|program|title",
    Kind.CODE: r".*code.*|parsed-literal|doctest|testoutput|productionlist|ipython|jupyter-.*"
    r"|plot|prompt|console",
    Kind.FORMULA: "math",
    Kind.DESCRIPTION: r"\w+:[\w:-]+|.*(function|method|option)|class|exception|attribute|data"
    r"|property|decorator|envvar|confval|describe|object|type",
}


def kind_of(name: str) -> Kind:
    return next((kind for kind, names in _NAMES.items() if re.fullmatch(names, name)), Kind.OTHER)
