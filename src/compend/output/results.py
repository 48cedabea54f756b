"""What there is to show for each group: its summary, or why it has none."""

from compend.errors import BadRecord
from compend.summary import Summary

# The most discussed aspects, as many as are taken in at a glance. JSON holds them all.
ASPECTS_SHOWN = 10

Result = Summary | BadRecord
