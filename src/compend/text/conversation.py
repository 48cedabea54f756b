"""Conversations, analysed."""

from compend.text.analysis import Analysis


class Conversation(Analysis):
    """What people said."""
