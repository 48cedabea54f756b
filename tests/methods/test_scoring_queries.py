"""Each part of the scoring under a query, on a model-written text whose answer needs it."""

from compend import summarize

FERRY = (
    "The Ostwick ferry crosses the river Lenn every half hour. "
    "The ferry carries up to forty passengers and six cars. "
    "The ferry has a heated cabin and a small cafe. "
    "Tickets for the ferry are sold at the kiosk on the quay. "
    "The crossing takes about ten minutes in calm weather. "
    "The first ferry leaves Ostwick at six in the morning."
)


def test_a_short_answer_beats_the_main_subject_of_the_text():
    answer = "Dogs travel free."
    summary = summarize(f"{FERRY} {answer}", query="Can dogs go on the ferry?", words=10)
    assert summary.text == answer


def test_a_word_that_is_all_over_the_text_is_no_answer():
    answer = "Children travel free with an adult."
    summary = summarize(f"{FERRY} {answer}", query="children on the ferry", sentences=1)
    assert summary.text == answer


def test_a_rare_word_of_the_query_counts_for_more_than_a_common_one():
    answer = "Kayaks go on the stern rack."
    text = f"Many people in Ostwick take the ferry to work. {answer} {FERRY}"
    assert summarize(text, query="Where do people stow kayaks?", sentences=1).text == answer


def test_an_answer_brings_the_sentence_that_goes_on_with_it():
    answer = "Dogs are welcome on board. A short lead is required on the open deck."
    assert summarize(f"{FERRY} {answer}", query="dogs", words=18).text == answer


def test_an_answer_brings_no_neighbour_from_the_next_section():
    animals = (
        "A short lead is required on the open deck. Water bowls stand by the door. "
        "The crew keep biscuits in the cabin. Dogs are welcome on board."
    )
    summary = summarize(f"# Animals\n\n{animals}\n\n# Times\n\n{FERRY}", query="dogs", words=26)
    assert all(sentence.text in animals for sentence in summary.sentences)


def test_a_reply_is_found_by_the_words_of_its_question():
    reply = "Racks on the lower deck hold twelve, at no charge."
    text = f"{FERRY} Can I bring a bicycle? {reply} Bicycle thefts are rare in Ostwick."
    assert summarize(text, query="bring a bicycle", words=11).text == reply


def test_a_heading_speaks_for_its_whole_section():
    steps = (
        "Unplug every cable from the back panel. Wait until the green lamp goes dark. "
        "Find the small hole under the label. Push a straightened paper clip into the hole. "
        "Count slowly to ten. Let go when the amber lamp blinks twice. "
        "Plug the power cable in again. Sign in with the password on the label."
    )
    manual = (
        "# Heron router\n\nThe Heron router gives a home fast wireless internet.\n\n"
        f"# Factory reset\n\n{steps}\n\n"
        "# Care\n\nKeep the router away from radiators. Wipe the router with a dry cloth.\n\n"
        "# Warranty\n\nFaults are mended free for two years from the day of sale."
    )
    assert summarize(manual, query="factory reset", words=59).text == steps


def test_a_side_of_the_story_that_is_asked_for_displaces_the_main_event():
    reports = [
        "Floodwater broke the Ostwick dam on Monday and thousands fled. Rescue boats reached the "
        "town by noon. Soldiers brought food and tents. Insurers expect claims of ninety million "
        "pounds.",
        "Thousands fled on Monday when floodwater broke the Ostwick dam. Engineers blamed poor "
        "concrete. Soldiers are patrolling the empty streets. Many homes had no cover, insurers "
        "said.",
        "The Ostwick dam broke on Monday, and thousands fled the floodwater. The mayor cut short a "
        "holiday. Schools will stay shut for a week. Insurers have opened an office for claims.",
    ]
    summary = summarize(reports, query="insurers", sentences=2)
    assert summary.text.lower().count("insurers") == 2


def test_a_topic_that_every_report_names_is_summarized_and_not_merely_matched():
    reports = [
        "Floodwater broke the Ostwick dam on Monday and thousands fled. "
        "A painting of the dam hangs in the bakery.",
        "Thousands fled on Monday when floodwater broke through at Ostwick. "
        "The dam was built of poor concrete.",
        "Anglers liked to picnic by the dam. Poor concrete was blamed for the flood at Ostwick.",
        "Engineers blamed poor concrete for the failure. The dam had a gift shop.",
    ]
    text = summarize(reports, query="the dam", words=21).text
    assert "fled" in text
    assert "concrete" in text
