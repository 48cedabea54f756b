"""Summaries built by hand, so that what is tested is how they are shown."""

import re
from dataclasses import replace

from compend import Document, Sentence, Summary, Turn
from compend.document import Places
from compend.summary import Aspect, SolverReport, Theme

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


def quote(document, text, turn=None, start=0, **fields):
    source = document if turn is None else document.turns[turn]
    start = source.text.index(text, start)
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


REFUND = [
    ("Omar", "I was charged twice for the kettle in March.", "reason"),
    ("Omar", "How much will I get back?", ""),
    ("Dana", "Forty pounds.", "outcome"),
    *[("Omar", "Hold on.", None)] * 5,
    ("Dana", "I have refunded it, and will write to you on Friday.", "outcome action"),
]


def note(said=REFUND, **fields):
    """A conversation, from each turn's speaker, words, and labels, which are None if not quoted."""
    turns = [Turn(text, who, at("time", 10.0 * n)) for n, (who, text, _) in enumerate(said)]
    document = Document(id="call.vtt", turns=turns)
    quoted = [
        quote(document, text, turn, labels=tuple(labels.split()))
        for turn, (_, text, labels) in enumerate(said)
        if labels is not None
    ]
    return summary_of(*quoted, **fields), [document]


def reviews(count=3):
    texts = ["The lid leaks.", "The lid is snug. It looks smart.", "The handle is cool."]
    texts += [f"Mug {number} came." for number in range(3, count)]
    documents = [
        Document(text, id=f"mugs.csv:{row}", places=at("row", row))
        for row, text in enumerate(texts, 2)
    ]
    leaks, cool = quote(documents[0], texts[0]), quote(documents[2], texts[2])
    snug = quote(documents[1], "The lid is snug.")
    aspects = Aspect("lid", 3, 12, snug, leaks), Aspect("handle", 6, 0, cool, None)
    quoted = (
        replace(leaks, agree=12, theme="lid", polarity=-1),
        replace(cool, agree=1, theme="handle", polarity=1),
    )
    return summary_of(*quoted, aspects=aspects), documents


POINTS = {
    "The lid leaks.": [("lid", -1)],
    "The lid is snug.": [("lid", 1)],
    "The lid drips and the glaze chips.": [("lid", -1), ("glaze", -1)],
    "It caught fire.": [("fire", -1)],
}
MUGS = [
    "The lid leaks. It was a gift.",
    "The lid is snug.",
    "It came on Monday.",
    "I use it daily. The lid drips and the glaze chips.",
    "It caught fire. The lid leaks.",
]


def themed(documents, points=POINTS, quoted=("The lid leaks.", "It caught fire."), **fields):
    """A summary whose themes are wherever the documents hold the sentences of `points`."""
    found = {}
    for document in documents:
        for text, keys in points.items():
            for match in re.finditer(re.escape(text), document.text):
                labels = ("serious",) * ("fire" in text)
                sentence = quote(document, text, start=match.start(), labels=labels)
                for key in keys:
                    found.setdefault(key, []).append(sentence)
    themes = {
        key: Theme(*key, len(each), tuple(each), key[0], all(s.labels for s in each))
        for key, each in found.items()
    }
    aspects = []
    for name in dict.fromkeys(name for name, _ in themes):
        sides = [found.get((name, polarity), []) for polarity in (1, -1)]
        aspects.append(Aspect(name, *map(len, sides), *(next(iter(each), None) for each in sides)))
    sentences = []
    for text in quoted:
        theme = themes[points[text][0]]
        own = next(each for each in theme.sentences if each.text == text)
        sentences.append(replace(own, agree=theme.count, theme=theme.name, polarity=theme.polarity))
    fields |= {"themes": tuple(themes.values()), "aspects": tuple(aspects[:20])}
    return summary_of(*sentences, **fields), documents


def rows(texts=MUGS, group=None):
    return [
        Document(text, id=f"{group or 'mugs'}.csv:{row}", group=group, places=at("row", row))
        for row, text in enumerate(texts, 2)
    ]


def hostile(text):
    """The text in every place where a user's text can be."""
    turn = Turn(text, text, at("time", 0.0))
    document = Document(id=text, title=text, date=text, group=text, turns=[turn])
    sentence = quote(document, text, 0)
    aspects = (Aspect(text, 1, 1, sentence, sentence),)
    return summary_of(sentence, id=text, aspects=aspects), [document]
