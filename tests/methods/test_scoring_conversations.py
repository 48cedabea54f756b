"""Each part of the scoring of conversations, on a model-written call whose summary needs it."""

import json
import subprocess
import sys

from compend import Document, Turn, summarize

FAULT = "My oven stopped heating on Sunday and the display shows an error."


def turns(transcript):
    lines = (line.strip().partition(": ") for line in transcript.strip().splitlines())
    return [Turn(said, speaker) for speaker, _, said in lines]


def test_spare_words_do_not_go_to_scraps():
    remedy = "I have booked an engineer to replace the element on Friday morning."
    call = turns(f"""
        a: Larkmoor Stoves, how can I help?
        b: {FAULT}
        a: Can I take your name?
        b: My name is Ines Varrow.
        b: The fan turns, but the oven stays cold however long I leave it on.
        b: My kitchen is quite small.
        a: The heating element has probably failed, and the warranty covers a new one.
        a: That model sells well.
        a: {remedy}
        b: The weather has been awful.
        a: Thanks for calling.
    """)
    assert summarize(Document(turns=call), words=31).text == f"{FAULT} {remedy}"


def test_a_large_budget_is_spent_though_little_would_be_worth_a_short_note():
    chat = turns(f"""
        a: Larkmoor Stoves, how can I help?
        b: {FAULT}
        a: The oven was made at our old factory.
        a: Please send us a private message with your order number.
        a: Please follow the link on our help page.
        b: I sent a message an hour ago.
        a: Our team reads every message in turn.
        a: The workshop is closed on the first Monday.
        b: Nobody has answered my message yet.
        a: Spare parts come by road from our depot up north.
        b: The link on the help page is fine.
        a: The grill runs on a separate inner circuit.
        b: I guess that will have to do.
        a: The manual lists every code on its back page.
    """)
    assert summarize(Document(turns=chat), words=90).length >= 77


def test_the_helper_is_heard_as_well_as_the_caller():
    call = turns(f"""
        a: Larkmoor Stoves, how can I help?
        b: {FAULT}
        a: Our ovens show an error when the heating element has stopped working.
        a: Could you read me the code on the display?
        b: I will send the warranty form back to the shop tomorrow.
        b: I have checked the fuse and reset the timer.
        a: I can see that the oven is still under warranty.
        b: The fan turns, but the oven stays cold.
        a: We can send an engineer on Friday.
        a: The heating element needs replacing.
        b: My neighbour can let the engineer in on Friday.
        b: I need the oven for a party on Saturday.
        a: We have had a problem with a faulty batch of elements.
        a: You should switch the oven off at the wall.
        a: Thanks for calling.
    """)
    summary = summarize(Document(turns=call), sentences=2)
    assert [sentence.speaker for sentence in summary.sentences] == ["b", "a"]


def test_each_domain_gets_what_its_own_notes_record(tmp_path):
    def call(thing):
        return turns(f"""
            a: Larkmoor Stoves, how can I help?
            b: My {thing} stopped heating on Sunday.
            a: An engineer will repair the {thing} on Friday morning.
            a: The bill for the {thing} comes to ninety pounds.
            b: Thank you very much.
        """)

    noted = {"workshop": 2, "accounts": 3}  # the turn that each office writes down
    with (tmp_path / "calls.jsonl").open("w") as stream:
        for thing in "oven grill hob kettle toaster boiler heater iron".split():
            said = [{"speaker": turn.speaker, "text": turn.text} for turn in call(thing)]
            for domain, turn in noted.items():
                record = {"domain": domain, "documents": [{"turns": said}], "extracts": [[turn]]}
                print(json.dumps(record), file=stream)
    command = ["train", "calls.jsonl", "--method", "structured", "-o", "calls.model"]
    subprocess.run([sys.executable, "-m", "compend", *command], cwd=tmp_path, check=True)

    new_call = Document(turns=call("stove"))
    for domain, turn in noted.items():
        summary = summarize(new_call, model=tmp_path / "calls.model", domain=domain, sentences=1)
        assert summary.sentences[0].turn == turn
