"""Summaries built by hand, so that what is tested is how they are shown."""

from dataclasses import replace

from compend import Document, Sentence, Summary, Turn
from compend.document import Places
from compend.summary import Aspect, SolverReport

QUESTION = "What does a dog pay?"
SCRIPT = "<script>window.hacked = 1</script>"
HOSTILE = [
    SCRIPT,
    '"><img src=x onerror="window.hacked = 1">',
    "[bold red]loud[/] [link=https://example.invalid]here[/link] :smile:",
    "[click](https://example.invalid/a) ![p](p.png) <https://example.invalid>",
    "See www.example.invalid, shop.example.com or ann@example.invalid.",
    "# *one* _two_ ~~three~~ `four` a|b \\ &amp; {{ 7 * 7 }}",
    "1. first",
    "- second",
    "> third",
    "=1+2",
]


def quote(document, text, turn=None, **fields):
    source = document if turn is None else document.turns[turn]
    start = source.text.index(text)
    if source.places:
        fields[source.places.unit] = source.places.at(start)
    speaker = None if turn is None else source.speaker
    return Sentence(text, document.id, turn, start, start + len(text), speaker, **fields)


def summary_of(*sentences, **fields):
    text = " ".join(sentence.text for sentence in sentences)
    report = SolverReport("search", 1.0)
    plain = Summary(None, text, len(text.split()), 100, "words", "gain", sentences, report)
    return replace(plain, **fields)


def at(unit, value):
    return Places(unit, (0,), (value,))


def article():
    # Before each quotation are characters that UTF-16 counts as two.
    text = "# Ferry 🛳️ news\n\n𠮷田 waved 👋. The ferry sails again.\n\n"
    text += "1. Fares 🎫 rise. Dogs ride free."
    document = Document(text, id="ferry.txt", places=Places("line", (0, 17, 53), (1, 3, 5)))
    quoted = [quote(document, each) for each in ("The ferry sails again.", "Dogs ride free.")]
    return summary_of(*quoted), [document]


def answered():
    summary, documents = article()
    first, second = summary.sentences
    marked = first, replace(second, best_answer=True)
    return summary_of(*marked, query=QUESTION, matched=True), documents


def unanswered():
    return summary_of(query="Who feeds the walrus?", matched=False), article()[1]


def call():
    turns = [
        Turn("Hello. My card is lost.", "Dana", at("time", 65.9)),
        Turn("A new one is on its way.", "Agent", at("time", 3725.0)),
    ]
    document = Document(id="call.vtt", turns=turns)
    quoted = quote(document, "My card is lost.", 0), quote(document, turns[1].text, 1)
    return summary_of(*quoted), [document]


def reviews(count=3):
    texts = ["The lid leaks.", "The lid is snug. It looks smart.", "The handle is cool."]
    texts += [f"Mug {number} came." for number in range(3, count)]
    documents = [
        Document(text, id=f"mugs.csv:{row}", places=at("row", row))
        for row, text in enumerate(texts, 2)
    ]
    leaks, cool = quote(documents[0], texts[0], agree=12), quote(documents[2], texts[2], agree=1)
    snug = quote(documents[1], "The lid is snug.")
    aspects = Aspect("lid", 3, 12, snug, leaks), Aspect("handle", 6, 0, cool, None)
    return summary_of(leaks, cool, aspects=aspects), documents


def hostile(text):
    """The text in every place where a user's text can be."""
    turn = Turn(text, text, at("time", 0.0))
    document = Document(id=text, title=text, date=text, group=text, turns=[turn])
    sentence = quote(document, text, 0)
    aspects = (Aspect(text, 1, 1, sentence, sentence),)
    return summary_of(sentence, id=text, aspects=aspects), [document]
