"""Calls and chats in the JSON of Amazon Transcribe and Contact Lens."""

from datetime import datetime

from compend.document import Places, Turn
from compend.readers.conversations.fields import Fields, objects
from compend.readers.conversations.segments import phrase_of, with_times
from compend.readers.conversations.turns import Phrase, joined, turns_of
from compend.readers.grouping import chained
from compend.text.characters import is_terminated

_PAUSE_SECONDS = 1.0


def transcribe_turns(results: Fields) -> list[Turn]:
    channels = objects((results.get("channel_labels") or {}).get("channels"))
    if not channels and not results.get("items"):
        texts = (part.get("transcript") for part in objects(results["transcripts"]))
        return [Turn(text.strip()) for text in texts if text]
    phrases = [each for part in channels or [results] for each in _sentences(_words(part))]
    return turns_of(sorted(phrases, key=lambda each: each.start) if channels else phrases)


def _words(part: Fields) -> list[Phrase]:
    """The words of one of Transcribe's channels, or of its whole result, with their punctuation."""
    # Older jobs name speakers only in a list of their own, by each word's starting time.
    speakers = {
        item["start_time"]: segment.get("speaker_label")
        for segment in objects((part.get("speaker_labels") or {}).get("segments"))
        for item in objects(segment.get("items"))
        if item.get("start_time")
    }
    words: list[Phrase] = []
    for item in objects(part.get("items")):
        content = next((each.get("content") for each in objects(item.get("alternatives"))), None)
        if content and item.get("type") != "punctuation":
            start = item.get("start_time")
            speaker = part.get("channel_label") or item.get("speaker_label") or speakers.get(start)
            # A word with no time cannot be looked up, and is part of the sentence that it is in.
            if not speaker and not start and words and not is_terminated(words[-1].text):
                speaker = words[-1].speaker
            words.append(phrase_of(content, speaker, start, item.get("end_time")))
        elif content and words:
            words[-1] = words[-1]._replace(text=words[-1].text + content)
    return with_times(words)


def _sentences(words: list[Phrase]) -> list[Phrase]:
    """Words joined up to the end of a sentence, a pause or a change of speaker."""
    runs = chained(words, lambda run, word: _goes_on(run[-1], word))
    return [run[0]._replace(text=joined(w.text for w in run), end=run[-1].end) for run in runs]


def _goes_on(last: Phrase, word: Phrase) -> bool:
    is_paused = word.start - last.end > _PAUSE_SECONDS
    return not is_paused and word.speaker == last.speaker and not is_terminated(last.text)


def contact_turns(contact: Fields) -> list[Turn]:
    """A call or a chat. In real time its turns are among `Segments`, and may nest their `Time`."""
    people = objects(contact.get("Participants"))
    roles = {person.get("ParticipantId"): person.get("ParticipantRole") for person in people}
    live = [segment.get("Transcript") for segment in objects(contact.get("Segments"))]
    items = [item | (item.get("Time") or {}) for item in objects(contact.get("Transcript") or live)]
    chat_start = next(filter(None, (item.get("AbsoluteTime") for item in items)), None)
    phrases = []
    for item in items:
        person = item.get("ParticipantId")
        speaker = item.get("ParticipantRole") or (person and roles.get(person)) or person
        start, end = item.get("BeginOffsetMillis"), item.get("EndOffsetMillis")
        if chat_start and (sent := item.get("AbsoluteTime")):
            waited = datetime.fromisoformat(sent) - datetime.fromisoformat(chat_start)
            start = round(1000 * waited.total_seconds(), 3)
        # A chat also lists events, attachments and menus.
        if (item.get("ContentType") or "text/").startswith("text/") and speaker != "SYSTEM":
            phrases.append(phrase_of(item.get("Content"), speaker, start, end, 1000))
    if not chat_start:
        return turns_of(sorted(with_times(phrases), key=lambda each: each.start))
    said = (each for each in with_times(phrases) if each.text)
    return [Turn(each.text, each.speaker, Places("time", (0,), (each.start,))) for each in said]
