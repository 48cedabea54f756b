import pytest

import compend
from compend.errors import import_extra
from compend.readers import ReadOptions, read_bytes
from compend.server.equipment import Equipment
from compend.server.schemas import Form
from compend.server.settings import Settings
from compend.server.workspace.messages import for_the_page
from compend.server.workspace.replies import Replies

RESAVE = "Save it as Word (.docx), PDF or UTF-8 text, and add it again."


@pytest.mark.parametrize(
    ("name", "data", "ending"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "PDF, Word (.docx) or a table."),
        ("a.rtf", b"{\\rtf1 Hello}", f"is in Rich Text Format. {RESAVE}"),
        ("a.vtt", b"Hello there.", f"has no captions with times. {RESAVE}"),
        ("a.csv", b"a,b\n1,2\n", "Name one with “Text column”: 'a', 'b'."),
        ("my --lang.txt", b"", "my --lang.txt: is empty, so there is no text to summarize."),
    ],
)
def test_a_files_refusal_offers_only_what_the_page_can_do(name, data, ending):
    with pytest.raises(compend.CompendError) as refused:
        read_bytes(name, data, ReadOptions())
    message = for_the_page(refused.value, is_of_file=True)
    assert message.startswith(name)
    assert message.endswith(ending)


def test_a_parser_that_fails_every_group_is_for_whoever_runs_the_server(tmp_path):
    replies = Replies(Equipment(Settings(parser=str(tmp_path))), 10_000)
    rows = "Mug\tThe lid is too loose.\nJug\tThe handle is very good.\n" * 2
    reply = replies.to(Form(text=f"product\treview\n{rows}"))
    assert reply["error"].startswith("This server is not set up for that. Tell whoever runs it:")
    assert (reply["kind"], reply["group_by"]) == ("reviews", "product")


def test_what_the_server_lacks_is_for_whoever_runs_it():
    with pytest.raises(compend.CompendError) as refused:
        import_extra("absent", extra="parse", purpose="Parsing")
    assert "Tell whoever runs it: Parsing needs the 'parse' extra" in for_the_page(refused.value)
