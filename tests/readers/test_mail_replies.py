"""Telling what a sender wrote from earlier mail, signatures and small print."""

import html

import pytest

OWN = "We ship on Friday."
EARLIER = "You promised the pump for Monday."
BO, ANN = "Bo Park <bo@example.org>", "Ann Lee <ann@example.com>"


@pytest.fixture
def lines(texts):
    def lines(body, subject="RE: Pump", kind="plain"):
        head = f"From: {ANN}\nTo: {BO}\nSubject: {subject}\nDate: 1 May 2024 10:00 +0000\n"
        (text,) = texts("a.eml", f"{head}Content-Type: text/{kind}; charset=utf-8\n\n{body}\n")
        return written(text)

    return lines


def written(text):
    return [line for line in text.split("\n") if line]


def quoted(text):
    return "\n".join(f"> {line}" for line in text.split("\n"))


HEADERS = [
    f"Van: {BO}\nVerzonden: maandag 29 april 2024 16:12\nAan: {ANN}\nOnderwerp: Pump",
    "Van: Park, Bo\nVerzonden: maandag 29 april 2024 16:12\nAan: Sales\nOnderwerp: Other",
    "Från: Kundtjänst\nSkickat: den 29 april 2024 16:12\nTill: Lager\nÄmne: SV: Pump",
    f"De\xa0: {BO}\nDate\xa0: lundi 29 avril 2024 à 16h12\nÀ\xa0: Ann\nObjet\xa0: Pompe",
    f"*Da:* {BO}\n*Inviato:* lunedì 29 aprile 2024 16:12\n*A:* {ANN}\n*Oggetto:* Pompa",
    f"Lähettäjä: {BO}\nLähetetty: 29. huhtikuuta 2024 16.12\nAihe: Pumppu",
    f"发件人：{BO}\n发送时间：2024年4月29日 16:12\n收件人：Ann\n主题：水泵",
    f"보낸 사람: {BO}\n보낸 날짜: 2024년 4월 29일 월요일 오후 4:12\n받는 사람: Ann\n제목: 펌프",
    f"\u200fמאת: {BO}\n\u200fנשלח: 29 אפריל 2024 16:12\n\u200fאל: {ANN}",
    "-----Исходное сообщение-----\nОт: Bo [mailto:bo@example.org]\nДата: 29.04.24\nКому: Ann",
    f"{'_' * 32}\nOd: {BO}\nDo: {ANN};\nCy <cy@example.com>\nWysłano: 29 kwietnia 2024\nTemat: X",
    f"-------- Mensaje original --------\nAsunto: Pump\nFecha: 29/4/24\nDe: {BO}\nPara: {ANN}",
    "-----Original Message-----",
]
ATTRIBUTIONS = [
    f"Op ma 29 apr. 2024 om 16:12 schreef {BO}:",
    "Op 29-04-2024 om 16:12 schreef bo@example.org:",
    f"пн, 29 апр. 2024 г. в 16:12, {BO}:",
    f"{BO} 于2024年4月29日周一 16:12写道：",
    f"2024년 4월 29일 (월) 오후 4:12, {BO}님이 작성:",
    f"Em seg., 29 de abr. de 2024 às 16:12, {BO}\nescreveu:",
    "Il giorno lun 29 apr 2024 alle ore 16:12 Bo Park <\nbo@example.org> ha scritto:",
    f"On Mon, 29 Apr 2024 16:12:00 +0900\n{BO} wrote:",
    "On 29 Apr 2024, at 16:12, Cy Wren wrote:",
    f"---- On Mon, 29 Apr 2024 16:12:00 +0000 {BO} wrote ----",
]
BEFORE_QUOTES = ["Bo Park schreef:", "Den 29.04.2024 kl. 16:12 skrev Cy:", f"2024/4/29 {BO}"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("header", [*HEADERS, *ATTRIBUTIONS, f">>> {BO} 4/29/2024 4:12 PM >>>"])
def test_the_earlier_mail_is_left_out_in_any_language(lines, header, gap):
    assert lines(f"{OWN}{gap}{header}{gap}{EARLIER}") == [OWN]


@pytest.mark.parametrize("line", ["{}<br>", "<p>{}</p>"])
@pytest.mark.parametrize("header", HEADERS[:5])
def test_a_header_in_html(lines, header, line):
    fields = "".join(map(line.format, html.escape(header).split("\n")))
    assert lines(f"<p>{OWN}</p><hr><div>{fields}</div><p>{EARLIER}</p>", kind="html") == [OWN]


@pytest.mark.parametrize("header", [*HEADERS, *ATTRIBUTIONS, *BEFORE_QUOTES])
def test_answers_between_and_below_quotations_are_kept(lines, header):
    body = f"Hello Bo\n{header}\n\n> When?\n{OWN}\n\n> Who drives?\nAnn\n> Bye.\n\nPS: It is free."
    assert lines(body) == ["Hello Bo", OWN, "Ann", "PS: It is free."]


@pytest.mark.parametrize(
    "own",
    [
        "Yes, 4 May 2024 at 10:00 works. On your other point:",
        "4 May 2024 at 10:00 suits us, but as for this:",
        "Please write to cy@example.com about this:",
        "That is not what the inspector wrote:",
        "Bo is wrong about this:",
    ],
)
def test_the_sender_s_own_lead_in_to_a_quotation_is_kept(lines, own):
    assert lines(f"{own}\n> When?\n{OWN}") == [own, OWN]


def test_only_a_cited_block_is_a_quotation(lines):
    page = (
        f"<p>The terms are:</p><blockquote>{OWN}</blockquote>"
        f"<div>{html.escape(ATTRIBUTIONS[0])}</div><blockquote><p>{EARLIER}</p></blockquote>"
        "<pre>It is\nfree.\n-- \nAnn</pre>"
    )
    assert lines(page, kind="html") == ["The terms are:", OWN, "It is", "free."]


def test_a_message_typed_inside_the_signature_s_box_is_kept(lines):
    assert lines(f'<div id="Signature"><p>{OWN}</p></div>', kind="html") == [OWN]


def test_the_end_of_a_quoted_line_that_was_wrapped_again_is_not_the_sender_s(lines):
    long = "> We were told by your driver last week that the new pump would be with us on"
    assert lines(f"{long}\nthe Monday\n> at the latest.\n{OWN}") == [OWN]


@pytest.mark.parametrize("subject", ["Fwd: Pump", "WG: Pump", "[crew] TR : Pump"])
@pytest.mark.parametrize(
    "forward",
    [
        f"{HEADERS[0]}\n\n{EARLIER}",
        f"{HEADERS[11]}\n\n{EARLIER}\n\n{ATTRIBUTIONS[0]}\n> When?",
        "Anfang der weitergeleiteten Nachricht:\n\n"
        + quoted(f"{HEADERS[0]}\n\n{EARLIER}\n> When?"),
        quoted(f"Begin forwarded message:\n\n{HEADERS[0]}\n\n{EARLIER}"),
        f"{ATTRIBUTIONS[0]}\n{quoted(EARLIER)}",
        HEADERS[0].replace("Pump", "FW: Pump") + f"\n\n{HEADERS[3]}\n\n{EARLIER}",
        f"{HEADERS[0]}\n\n{EARLIER}\n\n{HEADERS[3]}\n\nWhen?",
    ],
)
def test_a_forward_is_kept_without_its_header_or_what_it_answered(lines, subject, forward):
    assert lines(f"{OWN}\n\n{forward}", subject) == [OWN, EARLIER]


def test_under_an_unknown_prefix_a_stranger_s_mail_is_a_forward(lines):
    body = f"{OWN}\n\n{HEADERS[0]}\n\n{EARLIER}"
    assert lines(body, "YNT: Pump") == [OWN]
    assert lines(body.replace(BO, "Cy <cy@example.net>"), "İLT: Pump") == [OWN, EARLIER]


def test_a_memo_or_a_pasted_mail_is_kept(lines):
    assert lines(f"From: The board\nTo: All\nSubject: Pumps\n\n{OWN}", "Memo: pumps") == [OWN]
    assert lines(f"I got this:\n\n{HEADERS[0]}\n\n{EARLIER}", "Odd") == ["I got this:", EARLIER]


SMALL_PRINT = (
    "NOTICE: This e-mail and its attachments are confidential. If you have received it in\n"
    "error, tell the sender.\n\nWe accept no liability for viruses."
)


@pytest.mark.parametrize(
    "signature",
    [
        "Sent from Mail<https://example.com/?id=1> for Windows 10",
        "Get Outlook for Android <https://example.com/a>",
        "Sent with [Proton Mail](https://example.com/) secure email.",
        "Sent from Quill (https://example.com/quill)",
        "Sent via Quill ( https://example.com/quill )",
        "Sent from QuillMail",
        "Enviado desde mi teléfono Huawei",
        "Sent via the Samsung Galaxy S22, an AT&T 5G smartphone",
        "Sent from my Fairphone - please excuse typos",
        "Von meinem iPad gesendet",
        "Envoyé de mon iPhone",
        "Outlook for iOS<https://example.com/o> を取得",
        "iPhoneから送信",
        "Met vriendelijke groet,\nAnn",
        "Best,\n\nAnn Lee\nSenior account manager\n\nQuay Pumps | +44 20 7946 0000",
        "Ann Lee | Sales\nwww.example.com",
        "--\nAnn Lee\nWe make the best pumps in town.",
        SMALL_PRINT,
        "Regards,\nAnn\n\nThis message is confidential.",
        f"{'_' * 40}\nCrew mailing list\ncrew@example.org",
    ],
)
def test_a_signature_is_left_out_and_a_postscript_kept(lines, signature):
    assert lines(f"{OWN}\n\n{signature}") == [OWN]
    assert lines(f"{OWN}\n\n{signature}\n\nP.S. bring cash") == [OWN, "P.S. bring cash"]
    assert lines(f"{OWN}\n\n{signature}\n\n> How much?\nIt is free.") == [OWN, "It is free."]


@pytest.mark.parametrize(
    "own",
    [
        "Date: 4 May 2024, 10:00\nVenue: Quay Hall\nContact: cy@example.com\n\nBring a coat.",
        "Host: Cy <cy@example.com>\nWhen: 4 May 2024 10:00\nWhere: Quay Hall\n\nBring a coat.",
        "Name: Cy Wren\nEmail: cy@example.com\nJoined: 4 April 2024 10:00\n\nHe is new.",
        "From: Hull\nTo: Leeds\nDate: 4 April 2024 10:00\n\nThe fare is paid.",
        "Send these to cy@example.com by 4 May 2024 17:00:\n\nThe forms and the deposit.",
        "On 4 April 2024 I sent this to bo@example.org:\n\nThe pump is ready.",
        "On 4 April 2024 the inspector wrote:\n\nThe pump is safe.",
        ">5 kg goes by road.",
        "Sent from our Leeds depot on Monday.",
        "Sent from my iPhone by mistake, so ignore the price.",
        "Sent from Hull",
        f"Please send these by 30 April 2024 at 17:00 to {BO}:\nthe lease",
        f"Host: {BO}\nTime: 10:00\nPlace: Room 4\nBring boots.",
        "Get Outlook for the new starters.",
        "倉庫から送信",
        "This email is confidential, so please do not forward it. The depot shuts in June.",
        "This message was sent in error. Please delete it.",
        "Disclaimer: I have not tested the valve.",
        "--\nThe valve is extra. It comes in June.",
        "Thanks\nCall me on 020 7946 0000.",
        "Thanks\nsee you at five",
        "Thanks\n\nGate code 4471",
        "Regards,\nAnn\n\nBring cash",
        "Ask our fitter.\n\nCy Wren\nTel: 020 7946 0001",
        "━━━━━━━━\n日時：5月4日\n場所：https://example.com",
        "Regards,\nAnn\n\nThe code is 4471 0091 22",
        "Coming:\n\nAnn\nBo",
    ],
)
def test_nothing_that_the_sender_wrote_is_taken_out(lines, own):
    assert lines(f"{OWN}\n\n{own}") == [OWN, *written(own)]


def test_the_fields_of_a_web_form_are_no_reply_header(lines):
    form = "Name: Ann Lee\nEmail: ann@example.com\nWhen: 2024-05-01 09:58\nTopic: Leak"
    body = f"A new enquiry came in.\n\n{form}\n\nThe pump leaks."
    assert lines(body, subject="Leak") == written(body)


def test_small_print_takes_nothing_else_with_it(lines):
    assert lines(f"{SMALL_PRINT}\n\n{OWN}") == [OWN]
    assert lines(f"{OWN}\nThis email is confidential. If you are not the addressee, stop.") == [OWN]


def test_a_mail_that_is_only_a_sign_off_is_read(lines):
    assert lines("Thanks,\nAnn") == ["Thanks,", "Ann"]
