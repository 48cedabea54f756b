from base64 import b64encode
from email.message import EmailMessage

import pytest

from compend.document import UNSHOWN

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
    assert "damaged" in refusal("a.eml", "Content-Type: multipart/mixed; boundary=A\n\nHi.")
    message = refusal("a.eml", b"Content-Type: text/plain; charset=utf-8\n\nIt\x92s late.")
    assert "byte 0x92" in message
    assert "damaged" not in message


def part(kind, body, *headers):
    body = body.encode() if isinstance(body, str) else body
    return "\n".join([f"Content-Type: {kind}", *headers, "", ""]).encode() + body


def multipart(kind, *parts):
    edge = f"{kind}{sum(map(len, parts))}".encode()
    body = b"".join(b"--%s\n%s\n" % (edge, inner) for inner in parts) + b"--%s--" % edge
    return part(f"multipart/{kind}; boundary={edge.decode()}", body)


FREE = "It is free."
FIRST, SECOND = part("text/plain", OWN), part("text/plain", FREE)
PAGE = part("text/html", f"<p>{FREE}</p>")
PHOTO = part("image/png", "AAAA", "Content-Disposition: inline; filename=a.png")
LAYOUTS = {
    "signed": multipart(
        "signed", multipart("mixed", FIRST, PHOTO, SECOND), part("application/pgp-signature", "x")
    ),
    "related": multipart("related", multipart("alternative", FIRST, PAGE), PHOTO, PAGE),
    "split page": multipart(
        "alternative", part("text/plain", " "), multipart("mixed", FIRST, PHOTO, PAGE)
    ),
    "stub": multipart(
        "alternative", part("text/plain", "See HTML."), part("text/html", f"<p>{OWN}<p>{FREE}")
    ),
    "enclosed": multipart(
        "mixed", part("text/plain", f"{OWN}\n-- \nAnn"), part("message/rfc822", SECOND)
    ),
    "enclosed in base64": multipart(
        "mixed",
        FIRST,
        part("message/rfc822", b64encode(SECOND), "Content-Transfer-Encoding: base64"),
    ),
    "digest": multipart("digest", b"\n" + FIRST, b"\n" + SECOND),
    "through Exchange": multipart(
        "mixed",
        FIRST,
        PHOTO,
        part("text/plain", FREE, "Content-Disposition: attachment; filename=ATT00001.txt"),
    ),
    "placeholders": part("text/plain", f"{OWN}{UNSHOWN}\n[cid:image001.png@01D]\n{FREE}"),
    "signed in line": part(
        "text/plain",
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{OWN}\n{FREE}\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEB\n-----END PGP SIGNATURE-----\n",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_all_the_text_parts_are_read_once(sentences, caplog, layout):
    assert list(sentences("a.eml", LAYOUTS[layout])) == [OWN, FREE]
    assert not caplog.text


def test_a_picture_inside_a_sentence_is_marked(texts):
    halves = part("text/plain", "Press the"), PHOTO, part("text/plain", "button twice.")
    (text,) = texts("a.eml", multipart("mixed", *halves))
    assert text.split() == ["Press", "the", UNSHOWN, "button", "twice."]


def test_a_file_shown_in_line_is_named(texts, caplog):
    file = part("application/pdf", "x", "Content-Disposition: inline; filename=plan.pdf")
    assert texts("a.eml", multipart("mixed", FIRST, file)) == [OWN]
    assert "'plan.pdf' is left out" in caplog.text


@pytest.mark.parametrize(
    ("plain", "page", "text"),
    [
        ("It lasts 105 hours.", "It lasts 10<sup>5</sup> hours.", "It lasts 10⁵ hours."),
        ("It costs 90 80 pounds.", "It costs <s>90</s> 80 pounds.", "It costs 80 pounds."),
        ("It is *free*.", "It is <b>free</b>.", "It is *free*."),
    ],
)
def test_the_page_is_read_where_its_plain_twin_misleads(texts, plain, page, text):
    versions = part("text/plain", plain), part("text/html", page)
    assert texts("a.eml", multipart("alternative", *versions)) == [text]


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        ("ISO-2022-JP", b"\x1b$B|b66\x1b(J9\x1b(I6\x1b(B", "髙橋9ｶ"),
        ("EUC-JP", b"\xad\xa1\xfc\xe2\xb6\xb6", "①髙橋"),
        ("Windows-31J", "㈱港".encode("cp932"), "㈱港"),
        ("ks_c_5601-1987", "똠얌".encode("cp949"), "똠얌"),
        ("gb2312", "喆".encode("gbk") + b"\x805 yuan", "喆€5 yuan"),
        ("windows-874", "ทะเล".encode("cp874"), "ทะเล"),
        ("iso-8859-1", b"\x93Hi\x94", "“Hi”"),
        ("iso-2022-kr", "바다".encode("iso2022_kr"), "바다"),
        ("unknown-8bit", "Café".encode(), "Café"),
    ],
)
def test_labels_mean_what_they_do_on_the_web(read, label, data, text):
    # A program may cut a subject into words in the middle of a character.
    words = "\n ".join(f"=?{label}?B?{b64encode(half).decode()}?=" for half in (data[:1], data[1:]))
    (document,) = read("a.eml", part(f"text/plain; charset={label}", data, f"Subject: A {words} b"))
    assert (document.title, document.text) == (f"A {text} b", text)


@pytest.mark.parametrize("label", ["us-ascii", "utf-8"])
def test_plain_utf8_in_a_subject_and_a_body(read, label):
    (document,) = read("a.eml", part(f"text/plain; charset={label}", "Café.", "Subject: Thé"))
    assert (document.title, document.text) == ("Thé", "Café.")


def test_a_mail_saved_again_as_unicode(texts):
    saved = part("text/plain; charset=iso-8859-1", "Café.").decode().encode("utf-16")
    assert texts("a.eml", saved) == ["Café."]


@pytest.mark.parametrize(
    ("zone", "offset"), [("+0900", "+09:00"), ("-0000", "+00:00"), ("JST", "+09:00")]
)
def test_a_date_keeps_its_zone(read, zone, offset):
    (document,) = read("a.eml", part("text/plain", OWN, f"Date: Wed, 1 May 2024 00:00:00 {zone}"))
    assert document.date == f"2024-05-01T00:00:00{offset}"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("> When will \n> it ship? \nWe ship \non Friday.\n", {OWN: 3}),
        (">> Soon? \n> When? \nWe ship on Friday. \n\nIt is free.\n", {OWN: 3, FREE: 5}),
        (
            "Loads of \n >5 kg and \n From Hull go free.\n",
            {"Loads of >5 kg and From Hull go free.": 1},
        ),
        ("We ship on Friday. \n-- \nAnn sells pumps.\n", {OWN: 1}),
    ],
)
def test_flowed_text_by_quote_depth_and_stuffing(sentences, body, expected):
    assert sentences("a.eml", part("text/plain; format=Flowed", body)) == expected
