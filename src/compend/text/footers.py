"""The footers that mail apps add, such as "Sent from my phone". The words are model-written.

Patterns are compiled on first use, since most texts have no line that could be one.
"""

import re

from compend.text.characters import has_cjk

LINK = r"[<(\[] ?(?:https?://|www\.)[^\s>)\]]*+ ?[>)\]]|https?://\S+"
_SENT = (
    r"(?i)^(?:sent (?:from|with|via|using)|(?:get|download) (?=\w+ for )|envoyé|enviad[oa]|inviato"
    r"|gesendet|verzonden|verstuurd|skickat|sendt|lähetetty|wysłane|odesláno|отправлено"
    r"|(?:obtenir|télécharger|obtener|obter|ottieni)(?: o)? (?=outlook)|发自|從我的|从)"
    r"|(?:gesendet|verzonden|gönderildi|herunterladen|downloaden|から送信|を取得|を入手|보냄)$"
)
_APP = (
    r"(?i)iphone|ipad|\bios\b|android|outlook|windows|galaxy|samsung|blackberry|xperia|huawei|yahoo"
    r"|proton|\baol\b|\bspark$|superhuman|thunderbird|(?-i:\b(?!E-?mail)[A-Z]\w+[Mm]ail$|Gmail)"
    r"|(?:zoho|apple|edison|canary|k-9|libero|gmx|web\.de) mail|smartphone|スマートフォン"
    r"|(?-i:\bmy [A-Z])|\bmy (?:mobile|phone|tablet)"
)
# The only longer words in lower case that a footer has: the rest are names.
_FOOTER_WORDS = frozenset(
    "from with using secure email mail mobile phone smartphone tablet device wireless network"
    " meinem meiner depuis partir pour appareil desde para vanaf voor mijn från mojego моего"
    " dispositivo teléfono téléphone telefono telefone móvil celular correo".split()
)
_APOLOGY = r"(?i)[-–—,.;] ?(?:so )?(?:please )?(?:excuse|pardon|forgive) [a-z ,]+$"


def is_app_footer(line: str) -> bool:
    """True of "Sent from Mail for Windows", but not of "Sent from our depot".

    A mail's reader deletes such a line, so one that says anything more must not match.
    """
    if len(line) > 500:
        return False
    text = re.sub(_APOLOGY, "", re.sub(LINK, " ", line).strip(" .!。*_-\t"))
    text = " ".join(re.sub(r"[\[\]]", "", text).split())
    rest, is_sent = re.subn(_SENT, " ", text)
    if not is_sent or len(rest) > (25 if has_cjk(rest) else 70) or re.search("[.!?] [A-Z]", rest):
        return False
    words = re.findall(r"[^\W\d_]{4,}", rest)
    is_terse = all(word in _FOOTER_WORDS or not word.islower() or has_cjk(word) for word in words)
    return is_terse and bool(re.search(_APP, text) or re.search(r"\w\]? ?[<(\[] ?https?://", line))
