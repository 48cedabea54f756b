"""Captions, call transcripts and chats, as the turns of one document."""
