from email.message import EmailMessage

import pytest

OWN = "We ship on Friday."
OUTLOOK = "From: Bo\nSent: Monday\nTo: Ann\nSubject: Pump\n\n"


def mail(body, subject="Pump", **content):
    message = EmailMessage()
    message["Subject"], message["Date"] = subject, "Wed, 01 May 2024 10:00:00 +0000"
    message.set_content(body, **content)
    return message


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, Apr 29, 2024 at 9:00 AM Bo Park <bo@example.com>\nwrote:\n\n> When?",
        "Bo Park wrote:\n> When?",
        f"________________________________\n{OUTLOOK}When?",
        f"-----Original Message-----\n{OUTLOOK}When?",
        "2024年4月29日(月) 9:00 森 <mori@example.com>:\n\n> いつですか。",
        "差出人: 森\n送信日時: 2024年4月29日\n宛先: 田中\n\nいつですか。",
        "-- \nAnn Lee\nWe make the best pumps in town.",
        "Sent from my iPhone",
        "Kind regards,\nAnn Lee\nHead of Sales",
        "Ann Lee\nQuay Pumps Ltd.\nTel: +44 20 7946 0000",
        "Thanks\nAnn\n\nThis email is confidential. If it is not for you, please delete it.",
        "━━━━━━━━\n株式会社みなと 田中\nTEL: 03-0000-0000\n━━━━━━━━",
    ],
)
def test_quoted_replies_and_signatures_are_left_out(texts, rest):
    assert texts("a.eml", bytes(mail(f"{OWN}\n\n{rest}\n"))) == [OWN]


@pytest.mark.parametrize(
    "rest",
    [
        "Date: 4 May\nTo: Lisbon\n\nThe hotel is paid for.",
        "Agenda\n------\n- Budget\n- Hiring",
        "Send it here:\n\nQuay Pumps Ltd\nwww.example.com",
        "Thanks\n\nThe invoice follows next week.",
        "日時：5月4日\n場所：https://example.com",
    ],
)
def test_what_only_looks_like_them_is_kept(texts, rest):
    assert texts("a.eml", bytes(mail(f"{OWN}\n\n{rest}\n"))) == [f"{OWN}\n\n{rest}"]


def test_answers_between_quotations_cite_their_lines(sentences):
    body = f"On 29 April 2024, Bo wrote:\n> When?\n{OWN}\n> How much?\nIt is free.\n"
    assert sentences("a.eml", bytes(mail(body))) == {OWN: 3, "It is free.": 5}


@pytest.mark.parametrize("mark", ["---------- Forwarded message ---------\n", ""])
def test_a_forwarded_mail_is_kept(sentences, mark):
    body = f"See below.\n\nRegards,\nAnn\n\n{mark}{OUTLOOK}{OWN}\n"
    assert list(sentences("a.eml", bytes(mail(body, "FW: Pump")))) == ["See below.", OWN]


@pytest.mark.parametrize(
    "quoted",
    [
        '<div>On 29 Apr 2024, Bo wrote:</div><blockquote type="cite">When?</blockquote>',
        '<div style="display: none">Preview.</div><div class="gmail_signature">Ann sells.</div>',
    ],
)
def test_html_mail(sentences, quoted):
    message = mail(f"<p>{OWN}</p>{quoted}<div>It is <b>free</b>.</div>", subtype="html")
    assert list(sentences("a.eml", bytes(message))) == [OWN, "It is free."]


@pytest.mark.parametrize("charset", ["utf-8", "iso-2022-jp", "shift_jis"])
def test_japanese_mail_with_its_subject_and_date(read, charset):
    (document,) = read("a.eml", bytes(mail("金曜日に出荷します。", "出荷の件", charset=charset)))
    assert document.text == "金曜日に出荷します。"
    assert (document.title, document.date) == ("出荷の件", "2024-05-01T10:00:00+00:00")


def test_windows_characters_in_iso_2022_jp(texts):
    head = b"Content-Type: text/plain; charset=ISO-2022-JP\n\n"
    assert texts("a.eml", head + b"\x1b$B-!" + "出荷".encode("iso2022_jp")[3:]) == ["①出荷"]


def test_flowed_lines_are_joined(texts):
    head = "Content-Type: text/plain; format=flowed; delsp=yes\n\n"
    assert texts("a.eml", head + "We sh \nip on  \nFriday.\n") == [OWN]


def test_every_part_of_the_message_is_read_and_attachments_are_named(sentences, caplog):
    message = mail(OWN)
    message.add_attachment(b"%PDF-", "application", "pdf", filename="invoice.pdf")
    message.add_attachment("It is free.", disposition="inline")
    assert list(sentences("a.eml", bytes(message))) == [OWN, "It is free."]
    assert "'invoice.pdf' is left out" in caplog.text


def test_mail_that_cannot_be_read(refusal):
    assert "only attachments" in refusal("a.eml", "Content-Type: application/pkcs7-mime\n\nabcd")
    assert "unknown encoding" in refusal("a.eml", "Content-Type: text/plain; charset=x-9\n\nHi.")
