"""What is sent, kept and given up. A stopped worker or a held request stands for a slow one."""

import os
import pickle

import pytest
from playwright.sync_api import expect
from server.page.using import ARTICLE, add, paste, said, slide
from server.running import stopped, wait_for

from compend.workers import _Worker


@pytest.fixture
def held(page):
    """The page's requests, none of which goes on until it is told to."""
    routes = []
    page.route("**/page", lambda route: routes.append(route))
    return routes


def until(page, condition):
    wait_for(lambda: page.evaluate("true") and condition())  # which lets the page's events in


def test_the_input_is_sent_once_whichever_worker_is_next_in_line(page, client, sent):
    add(page, "bridge.txt")
    for words in (30, 60):
        # The other worker is then the last one used.
        other = {"Authorization": "Bearer sesame"}
        for seat in "01" if words == 30 else "10":
            client.post("/page", json={}, headers=other | {"Compend-Seat": seat})
        slide(page, words)
        expect(page.get_by_role("status")).to_contain_text(f"of {words} words")
    assert ["files" in form for form in sent] == [True, False, False]


def test_what_is_no_longer_kept_is_sent_again_in_silence(page, client, sent):
    add(page, "bridge.txt")
    slide(page, 30)
    from_kept = said(page)
    slide(page, 60)
    for seat in "01":
        headers = {"Authorization": "Bearer sesame", "Compend-Seat": seat}
        client.post("/page", json={"secret": sent[0]["secret"]}, headers=headers)
    slide(page, 30)
    assert said(page) == from_kept
    assert ["files" in form for form in sent] == [True, False, False, False, True]
    expect(page.locator("#error")).to_be_empty()


def test_removing_the_input_removes_it_from_the_server(page, client, sent):
    add(page, "bridge.txt")
    slide(page, 30)
    with page.expect_response("**/page"):
        page.get_by_label("Remove bridge.txt").click()
    for seat in "01":
        headers = {"Authorization": "Bearer sesame", "Compend-Seat": seat}
        assert client.post("/page", json=sent[1], headers=headers).status_code == 410


def test_an_earlier_version_in_another_worker_is_removed_too(page, client, sent):
    headers = [{"Authorization": "Bearer sesame", "Compend-Seat": seat} for seat in "01"]
    for each, text in zip(headers, ["Dogs ride free.", "Cats pay a pound."], strict=True):
        page.route(
            "**/page",
            lambda route, request, own=each: route.continue_(
                headers=request.headers | {"compend-seat": own["Compend-Seat"]}
            ),
        )
        paste(page, text)
    page.unroute_all()
    answered = []
    page.on("response", lambda each: answered.append(each))
    paste(page, "")
    until(page, lambda: len(answered) == 2)
    for form, each in zip(sent[:2], headers, strict=True):
        assert client.post("/page", json=form | {"is_kept": True}, headers=each).status_code == 410


def test_an_old_answer_is_never_painted_under_a_new_budget(page, held, sent):
    page.get_by_label("Text to summarize").fill(ARTICLE)
    until(page, lambda: held)
    for words in ("20", "30", "40"):
        page.get_by_label("At most").fill(words)
    held[0].continue_()
    until(page, lambda: len(held) == 2)
    expect(page.locator("#results")).to_be_empty()
    expect(page.get_by_label("Budget")).to_have_value("40")
    held[1].continue_()
    expect(page.get_by_role("status")).to_contain_text("of 40 words")
    assert [form["options"].get("words") for form in sent] == [None, 40]


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
def test_work_on_a_large_file_that_is_removed_is_stopped(page, client, monkeypatch):
    begun, send = [], _Worker._send

    def noting(worker, message):
        if len(pickle.dumps(message)) > 300_000:
            begun.append(worker._process.pid)
        send(worker, message)

    monkeypatch.setattr(_Worker, "_send", noting)
    large = {"name": "large.txt", "mimeType": "", "buffer": b"The tide came in. " * 20_000}
    with stopped(client.workers()):
        page.set_input_files("#picker", large)
        until(page, lambda: begun)
        with page.expect_event("requestfailed"):
            page.get_by_label("Remove large.txt").click()
        wait_for(lambda: begun[0] not in {each.pid for each in client.workers()})
    paste(page, "Dogs ride free.")
    assert said(page) == ["Dogs ride free."]
    # Only one large request runs at a time, so this one has the turn that the other gave up.
    add(page, "padded.txt", "Cats pay a pound." + " " * 300_000)
    expect(page.locator(".sources")).to_contain_text("Cats pay a pound.")
