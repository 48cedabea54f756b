import base64
import gzip
import io
import json
import zipfile
from pathlib import Path

import lxml.html
import pytest
from readers.binary_files import column, pdf
from server.running import TEXT, running

import compend
from compend.models import load_model, save_model

MOST = 50_000
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client():
    with running(workers=1, max_bytes=MOST, time_limit=5, allow_host=("notes.test",)) as client:
        yield client


def upload(client, *files, **form):
    encoded = [{"name": name, "data": base64.b64encode(data).decode()} for name, data in files]
    return client.post("/page", json={"files": encoded, **form})


def test_a_record_gets_the_summary_that_the_library_gives(client):
    record = {"id": "r1", "documents": [{"id": "a", "text": TEXT}], "options": {"words": 20}}
    expected = compend.summarize(compend.Document(TEXT, id="a"), words=20).to_dict()
    reply = client.post("/summaries", json=record)
    assert reply.json() == expected | {"id": "r1"}
    assert reply.headers["cache-control"] == "no-store"


def test_no_answer_is_an_ordinary_reply(client):
    reply = client.summarize(query="walrus")
    summary = reply.json()
    assert reply.status_code == 200
    assert (summary["query"], summary["matched"], summary["text"]) == ("walrus", False, "")


def test_a_request_can_ask_for_a_brief(client):
    text = f"# Ferry\n\n{TEXT}\n\n# Bridge\n\nThe bridge closes for repairs in May."
    reply = client.post("/summaries", json={"text": text, "options": {"by_section": True}})
    assert [section["heading"] for section in reply.json()["sections"]] == ["Ferry", "Bridge"]


def test_only_the_pages_asked_for_are_read_from_an_upload(client):
    data = pdf([column(["The ferry sails again."]), column(["The bridge closes in May."])])
    page = upload(client, ("a.pdf", data), pages="2").json()["html"]
    assert "bridge closes" in page
    assert "ferry sails" not in page
    assert "“Pages” must be like" in upload(client, ("a.pdf", data), pages="x").json()["error"]


def test_the_docs_describe_a_request_that_works(client):
    spec = client.get("/openapi.json").json()
    body = spec["paths"]["/summaries"]["post"]["requestBody"]["content"]["application/json"]
    schemas = spec["components"]["schemas"]
    assert "options" in schemas[body["schema"]["$ref"].rpartition("/")[2]]["properties"]
    reply = client.post("/summaries", json=body["example"]).json()
    assert {*schemas["Summary"]["required"], "query", "matched"} == set(reply)
    assert set(reply) <= set(schemas["Summary"]["properties"])
    described = schemas["Sentence"]["properties"]
    assert described["best_answer"]["type"] == "boolean"
    assert {"block", "section", "labels"} <= set(reply["sentences"][0]) <= set(described)
    assert described["section"]["type"] == described["labels"]["type"] == "array"
    assert {"agree", "theme", "polarity"} <= set(described)
    assert schemas["Summary"]["properties"]["themes"]["items"]["$ref"].endswith("/Theme")
    assert set(schemas["Theme"]["required"]) == {
        "name",
        "polarity",
        "count",
        "sentences",
        "aspect",
        "serious",
    }


@pytest.mark.parametrize(
    "name", ["model", "tokenizer", "encoder", "lexicon", "parser", "path", "url", "_model"]
)
def test_a_request_names_nothing_to_load(client, name):
    for reply in client.summarize(**{name: "x"}), upload(client, text=TEXT, options={name: "x"}):
        assert reply.status_code == 422
        assert "cannot set" in reply.json()["error"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"text": TEXT, "model": "x"}, "not part of a record"),
        ({"text": TEXT, "words": 5}, 'Options go in "options"'),
        ({"text": TEXT, "option": {"words": 5}}, '"option" is not part of a record'),
        ({"documents": [{"text": TEXT, "titel": "x"}]}, '"titel" is not part of a document'),
        ({"turns": [{"text": TEXT, "Speaker": "x"}]}, '"Speaker" is not part of a turn'),
        ({"documents": [{"turns": [{"text": TEXT, "who": "x"}]}]}, '"who" is not part of a turn'),
        ({"text": TEXT, "turns": [{"text": TEXT}]}, "both given"),
        ({"text": TEXT, "documents": [{"text": TEXT}]}, "both given"),
        ({"text": TEXT, "options": []}, '"options"'),
        ({"text": TEXT, "options": {"words": 0}}, "1 or more"),
        ({"text": TEXT, "options": {"words": True}}, "integer"),
        ({"text": TEXT, "options": {"words": 5, "chars": 9}}, "only one"),
        ({"text": TEXT, "options": {"ratio": float("nan")}}, "--ratio"),
        ({"text": TEXT, "options": {"tokens": 5}}, "no --tokenizer"),
        ({"text": TEXT, "options": {"rounds": 10**9}}, "1000"),
        ({"text": TEXT, "options": {"cap": "references"}}, '"cap"'),
        ({"text": TEXT, "options": {"solver": "exact", "time_limit": 6}}, "at most 5 s"),
        ({"text": TEXT, "options": {"time_limit": 6}}, "at most 5 s"),
        ({"text": TEXT, "lang": "../en"}, "not a language"),
        ({"text": " "}, "no text"),
        ({"text": "half \ud83d"}, "surrogate"),
        ({"\ud83d": 1}, '"documents" or "text"'),
        ({"documents": [{"text": 7}]}, "documents[0].text"),
        ([TEXT], "one record"),
        (b'{"text": ', "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[" * 40_000, "not valid JSON"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_request_is_told_why(client, body, message):
    content = body if isinstance(body, bytes) else json.dumps(body)
    reply = client.post("/summaries", content=content, headers=JSON)
    assert reply.status_code == 422
    assert message in reply.json()["error"]


def test_a_corpus_record_is_taken_with_its_ids_told_apart(client):
    documents = [{"id": 1, "text": "The mill has shut."}, {"text": "Rain fell all week."}]
    record = {"documents": documents, "references": 3, "extracts": "x", "options": {"words": 50}}
    sentences = client.post("/summaries", json=record).json()["sentences"]
    assert [sentence["document"] for sentence in sentences] == ["1", "1#2"]


def test_an_option_in_the_url_is_not_silently_ignored(client):
    assert client.post("/summaries?words=5", json={"text": TEXT}).status_code == 422


def test_the_exact_solver_is_allowed_within_its_limit(client):
    reply = client.summarize(words=20, method="coverage", solver="exact", time_limit=5)
    assert reply.json()["solver"]["name"] == "exact"


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_may_reach_the_limit_and_not_pass_it(client, is_chunked):
    for size, status in (MOST + 1, 413), (MOST, 200):
        body = json.dumps({"text": TEXT}).encode().ljust(size)
        content = iter([body[:1000], body[1000:]]) if is_chunked else body
        reply = client.post("/summaries", content=content, headers=JSON)
        assert ("content-length" in reply.request.headers) != is_chunked
        assert reply.status_code == status


def word_file(size):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * size)
    return packed.getvalue()


WORDS = b"Dogs ride free. "


@pytest.mark.parametrize(
    "files",
    [
        [("a.txt.gz", gzip.compress(WORDS * MOST))],
        [("a.txt.gz", gzip.compress(WORDS * (MOST // 10)))],
        [(f"{name}.txt.gz", gzip.compress(WORDS * (MOST // 20))) for name in "ab"],
        [("a.docx", word_file(20 * MOST))],
    ],
)
def test_a_file_may_not_unpack_past_the_limit(client, files):
    reply = upload(client, *files)
    assert reply.status_code == 413
    assert reply.json()["error"].startswith(files[-1][0])


def test_a_file_name_is_only_a_label(client, tmp_path):
    (path := tmp_path / "private.txt").write_text("The safe is behind the clock.")
    for name in (str(path), "-"):
        page = lxml.html.fromstring(upload(client, (name, TEXT.encode())).json()["html"])
        assert page.find(".//article/p").text_content() == TEXT


def test_uploads_are_read_as_files_are(client):
    table = "product;review\nMug;The café lid leaks.\nJug;It pours well.\n".encode("utf-16")
    form = {"group_by": "product", "options": {"kind": "documents"}}
    page = upload(client, ("r.csv.gz", gzip.compress(table)), **form).json()["html"]
    marks = [mark.text_content() for mark in lxml.html.fromstring(page).iter("mark")]
    assert marks == ["The café lid leaks.", "It pours well."]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "NOTES.test"}, 200),
        ({"Host": "other.test"}, 400),
        ({"Host": "localhost.other.test"}, 400),
        ({"Host": "localhost:80@other.test"}, 400),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Content-Type": "application/json; charset=utf-8"}, 200),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Encoding": "gzip"}, 415),
    ],
)
def test_who_may_ask(client, headers, status):
    reply = client.summarize(headers=headers)
    assert reply.status_code == status
    assert "access-control-allow-origin" not in reply.headers


def test_the_host_is_checked_on_every_path(client):
    for path in ("/", "/docs", "/openapi.json", "/health"):
        assert client.get(path).status_code == 200
        assert client.get(path, headers={"Host": "other.test"}).status_code == 400


def test_a_key_guards_all_the_work_and_not_the_health_check():
    with running(workers=1, host="server.test", api_key="sesame") as client:
        for given in ("", "Bearer sesam", "Basic sesame", "Bearer sésame"):
            headers = {"Authorization": given.encode()}
            assert client.summarize(headers=headers).status_code == 401
            assert client.post("/page", json={"text": TEXT}, headers=headers).status_code == 401
        headers = {"Authorization": "Bearer sesame", "Host": "any.test"}
        assert client.summarize(headers=headers).status_code == 200
        assert client.get("/health").json() == {"status": "ok"}
        assert "sesame" not in client.get("/").text + client.get("/openapi.json").text


def test_the_servers_own_tokenizer_counts_tokens(tmp_path):
    from tokenizers import Tokenizer, models, pre_tokenizers

    tokenizer = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    (tmp_path / "words").touch()
    # The lexicon suits only reviews, and must not spoil other requests.
    with running(workers=1, tokenizer=str(tmp_path), lexicon=str(tmp_path / "words")) as client:
        summary = client.summarize(tokens=8, method="lead").json()
        assert (summary["length"], summary["unit"]) == (8, "tokens")
        assert client.summarize(words=8).json()["unit"] == "words"


def test_the_servers_own_model_serves_the_requests_that_it_suits(tmp_path):
    shipped = load_model(Path(compend.__file__).parent / "models" / "weights" / "gain.model")
    save_model(shipped, path := tmp_path / "own.model")
    with running(workers=1, model=str(path)) as client:
        path.unlink()
        assert client.summarize(kind="dialogue", words=20).json()["method"] == "gain"
        assert client.summarize(method="lead", words=20).json()["method"] == "lead"


def test_the_servers_own_encoder_spoils_no_request(tmp_path):
    from text.tiny_encoders import tiny_encoder

    call = {"turns": [{"speaker": "Oda", "text": "My ferry was late again."}]}
    with running(workers=1, encoder=str(tiny_encoder(tmp_path))) as client:
        assert "ferry" in client.summarize(query="ferry").json()["text"]
        assert client.summarize(method="lead").status_code == 200
        assert client.post("/summaries", json=call).status_code == 200


def test_a_request_may_keep_its_own_lines(client):
    lines = ["Motto: I sail at nine. Be early", "Moral: you can bring your dog"] * 2
    options = {"split": "lines", "method": "lead", "sentences": 1}
    assert client.summarize("\n".join(lines), **options).json()["text"] == lines[0]
    page = upload(client, text="\n".join(lines), options=options).json()["html"]
    assert f"{lines[0]}</mark>" in page


@pytest.mark.parametrize(("mask", "shown"), [(None, 1), ("all", 0), ("none", 2)])
def test_a_request_and_the_page_say_what_is_masked(client, mask, shown):
    body = {"text": "Refund 4539 1488 0343 6467 and ring 020 7946 0958.", "options": {"mask": mask}}
    for path in ("/summaries", "/page"):
        reply = client.post(path, json=body).text
        assert ("0343 6467" in reply) + ("7946 0958" in reply) == shown


def test_a_refusal_holds_no_card(client):
    reply = client.post("/summaries", json={"text": TEXT, "date": "4539 1488 0343 6467"})
    assert "•" * 19 in reply.json()["error"]
