"""The templates of the pages. Every value put into one is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from compend.output.inert import label, one_line, quotation
from compend.output.layout import parts_of, shown_cells
from compend.output.wording import clock, source_name

TEMPLATES = Environment(
    loader=PackageLoader("compend.output"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
TEMPLATES.filters.update(label=label, quotation=quotation, clock=clock, source_name=source_name)
TEMPLATES.filters.update(cells=shown_cells, parts=parts_of, one_line=one_line)
