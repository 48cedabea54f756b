import pytest


def vtt(*cues, step=2):
    timed = (
        f"00:{step * i:02}.000 --> 00:{step * i + 2:02}.000\n{cue}\n" for i, cue in enumerate(cues)
    )
    return "\n".join(["WEBVTT\n", *timed])


def test_sentences_are_rejoined_and_cite_the_time_they_begin(sentences):
    captions = vtt("The pump arrives on", "Friday. We fit it", "<i>next</i> week &amp; test it.")
    expected = {"The pump arrives on Friday.": 0, "We fit it next week & test it.": 2}
    assert sentences("a.vtt", captions) == expected


def test_japanese_is_rejoined_without_spaces_or_readings(turns):
    captions = vtt(
        "田中: 来週の<ruby>会議<rt>かいぎ</rt></ruby>は", "田中: 火曜日です。", "森: はい。"
    )
    assert turns("a.vtt", captions) == [("田中", "来週の会議は火曜日です。"), ("森", "はい。")]


def test_zoom_names_may_be_anything(turns):
    names = ["ann's phone", "15550100", "Bo Park (she/her) | Sales and Service, North"]
    assert turns("a.vtt", vtt(*(f"{name}: I agree." for name in names))) == [
        (name, "I agree.") for name in names
    ]


def test_a_colon_in_speech_is_no_speaker(turns):
    captions = vtt("We start at six.", "Remember: bring boots.", "It will rain.")
    assert turns("a.vtt", captions) == [
        (None, "We start at six. Remember: bring boots. It will rain.")
    ]


def test_teams_sentences_go_on_through_an_interruption(turns):
    captions = """WEBVTT

NOTE made by a machine
over two lines

3f1c/1-0
00:00:01.000 --> 00:00:04.000
<v Ann Lee>I think that the pump
is older</v>

3f1c/2-0
00:00:02.000 --> 00:00:03.000
<v.quiet Bo>Yes.</v>

NOTE a second comment

3f1c/1-1
00:00:04.000 --> 00:00:05.000 align:start
<v Ann Lee>than the tank.</v>"""
    expected = [("Ann Lee", "I think that the pump is older than the tank."), ("Bo", "Yes.")]
    assert turns("a.vtt", captions) == expected


def test_older_teams_transcripts_name_the_speaker_on_a_line(turns):
    said = [("Ann Lee", "Is it fixed?"), ("Bo Park", "Not yet."), ("Ann Lee", "Call me.")]
    text = "".join(
        f"0:0:{i}.0 --> 0:0:{i}.900\n{who}\n{what}\n" for i, (who, what) in enumerate(said)
    )
    assert turns("a.txt", text) == said


def test_rolling_captions_give_each_line_once(turns):
    captions = vtt(
        " \nfirst<00:00:00.500><c> soak</c><00:00:01.000><c> the beans</c>",
        "first soak the beans\n ",
        "first soak the beans\nthen<00:00:04.500><c> boil them</c>",
        "then boil them\n ",
        "then boil them\n[Music]",
    )
    assert turns("a.vtt", captions) == [(None, "first soak the beans\nthen boil them")]


def test_what_was_really_said_twice_is_kept(turns):
    assert turns("a.vtt", vtt("Stop.", "Stop.")) == [(None, "Stop. Stop.")]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r\r\n"])
def test_subrip_with_its_usual_slips(turns, ending):
    captions = """1
00:00:01,000 --> 00:00:02,000
{\\an8}- Where is it? (sighs)
- In the <font color="red">shed</font>...

2
00:00:02,000 --> 00:00:03,000
...built in
1984.
3
00:00:03,000 --> 00:00:04,000
[door slams] My code is [PII].

00:00:04,000 --> 00:00:05,000
It has no number.

Nor a single block.
"""
    answer = "In the shed built in 1984. My code is [PII]. It has no number. Nor a single block."
    assert turns("a.srt", captions.replace("\n", ending)) == [
        (None, "Where is it?"),
        (None, answer),
    ]


def test_subviewer(sentences):
    captions = "0:00:01.500,0:00:03.000\nSoak the\n\n0:00:03.000,0:00:05.000\nbeans first.\n"
    assert sentences("a.sbv", captions) == {"Soak the beans first.": 1.5}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("WEBVTT\n\n00:01.000 --> soon\nHello.\n", "line 3: the times"),
        ("Only prose.", "no captions with times"),
        ("WEBVTT\n", "no text"),
    ],
)
def test_bad_captions(refusal, content, cause):
    assert cause in refusal("a.vtt", content)


@pytest.mark.parametrize(
    ("cues", "speech"),
    [
        (["It is [laughs], I think, dry."], "It is, I think, dry."),
        (["It is", "[Muziki]", "dry."], "It is dry."),
        (["It is\n[a gull]\ndry.", "(gulls cry, wind blows)"], "It is [a gull] dry."),
        (["♪ soft music ♪", "♪♪", "(APPLAUSE) It is dry."], "It is dry."),
        (["[dramatic\nmusic]", "It is dry.", "[inaudible]"], "It is dry."),
        (["今日は（笑）晴れです。[拍手]"], "今日は晴れです。"),
    ],
)
def test_sounds_are_not_speech(turns, cues, speech):
    assert turns("a.vtt", vtt(*cues)) == [(None, speech)]


@pytest.mark.parametrize(
    "cues",
    [
        ["It is [not] safe."],
        ["It is", "[not]", "safe."],
        ["We paid", "[inaudible]", "for it."],
        ["It works", "(in mice)"],
        ["It works. (Only in mice.)"],
        ["It works in some", "(lab animals)"],
        ["[The mayor] said so.", "[MYTH] Bats are blind."],
        ["Lessons (without music) cost less."],
        ["Subtitles by volunteers are better."],
        ["Subtitles on Amara.org are free."],
        ["We need the", "subtitles by Friday"],
        ["Subtitles by Dana", "are always late."],
    ],
)
def test_what_bears_on_the_meaning_stays(turns, cues):
    assert turns("a.vtt", vtt("Listen.", *cues)) == [(None, " ".join(["Listen.", *cues]))]


@pytest.mark.parametrize(
    "credit",
    [
        "Subtitles by the\nAmara.org community",
        "Sous-titres réalisés para la communauté d'Amara.org",
        "Untertitel der Amara.org-Community",
        "Untertitel im Auftrag des ZDF, 2020",
        "Subtítulos realizados por la comunidad de Amara.org",
        "Ondertitels ingediend door de Amara.org gemeenschap",
        "Sottotitoli e revisione a cura di QTSS",
        "Субтитры сделал Некто",
        "字幕由Amara.org社区提供",
        "Transcribed by https://scribe.example",
    ],
)
def test_credits_are_not_speech(turns, credit):
    captions = vtt(credit, "It is dry.", f"It is warm. {credit}")
    assert turns("a.vtt", captions) == [(None, "It is dry. It is warm.")]


def test_a_change_of_voice_outlasts_a_sound(turns):
    captions = vtt("ANN: Is it dry?", ">> [coughs]", "It is.", "(sighs) BO: It is not.")
    assert turns("a.vtt", captions) == [
        ("ANN", "Is it dry?"),
        (None, "It is."),
        ("BO", "It is not."),
    ]


def test_a_label_that_denies_its_words_is_no_speaker(turns):
    said = ["MYTH: Bats are blind.", "FACT: They see."]
    cues = (f"00:0{n}.000 --> 00:0{n + 1}.000\n{text}" for n, text in enumerate(said))
    assert turns("a.vtt", "\n\n".join(["WEBVTT", *cues])) == [(None, " ".join(said))]
