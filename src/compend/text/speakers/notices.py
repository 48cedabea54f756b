"""What a chat program writes in a person's name. The phrases are model-written.

A phrase counts only if it is the whole message, since people use the same words.
"""

import re

from compend.text.layout import breaks_off

_DELETED = """
    this message was deleted|this message has been deleted|you deleted this message
    this message was deleted by (?:an )?admin.{0,60}|you deleted this message as admin
    se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado
    (?:esta )?mensagem (?:foi )?(?:apagada|eliminada)|(?:você apagou|eliminou) esta mensagem
    diese nachricht wurde gelöscht|du hast diese nachricht gelöscht
    ce message a été supprimé|vous avez supprimé ce message
    questo messaggio è stato eliminato|hai eliminato questo messaggio
    dit bericht is verwijderd|(?:u|je) hebt dit bericht verwijderd
    ta wiadomość została usunięta|usunąłeś/aś tę wiadomość|tato zpráva byla odstraněna
    det här meddelandet har raderats|detta meddelande (?:har raderats|raderades)
    denne meldingen ble slettet|denne besked blev slettet|tämä viesti (?:poistettiin|on poistettu)
    bu mesaj silindi|bu mesajı sildiniz|pesan ini (?:telah )?dihapus|anda menghapus pesan ini
    (?:данное |это )?сообщение удалено|вы удалили (?:данное|это) сообщение|це повідомлення видалено
    تم حذف هذه الرسالة|(?:لقد )?حذفت هذه الرسالة|הודעה זו נמחקה|מחקת את ההודעה הזו
    यह मैसेज (?:हटा|डिलीट कर) दिया गया(?: है)?
    (?:この)?メッセージ[はをが]削除(?:され|し)ました
    (?:此|这条|這則)[消信訊]息已被?[删刪]除
    [你您]已?[删刪]除了?(?:此|这条|這則)[消信訊]息
    삭제된 메시지입니다|이 메시지[는를] 삭제(?:되었|했)습니다
"""
_CALLS = """
    missed (?:group )?(?:voice|video) call(?:[.,] tap to call back)?
    (?:voice|video) call[.,] (?:\\d+ (?:sec|min|hr)|no answer)
    (?:video)?llamada (?:de voz |de video )?perdida
    chamada de (?:voz|vídeo) perdida|verpasster (?:sprach|video)anruf|appel (?:vocal|vidéo) manqué
    (?:video)?chiamata (?:vocale )?persa|gemiste (?:spraak|video)oproep|cevapsız \\w+ arama
    пропущенный (?:аудио|видео)звонок|panggilan (?:suara|video) tak terjawab
    (?:音声|ビデオ)通話の不在着信|不在着信|未接(?:语音|視訊|视频|語音)(?:通话|來電|通話)
    부재중 \\w+ ?통화
"""
_ATTACHED = """
    file attached|archivo adjunto|arquivo anexado|ficheiro anexado|datei angehängt|fichier joint
    file allegato|bestand bijgevoegd|файл добавлен|file terlampir|dosya ekli|ファイル添付|文件附件
"""
_OTHERS = r"""
    (?:image|video|audio|sticker|gif|document|contact card|video note) omitted|null|poll:
    (?:view once )?(?:photo|voice message) omitted|option: .{1,100} \(\d+ votes?\)
    waiting for this message(?:\. this may take a while)?|live location shared
    \w+: https://maps\.google\.com/\?q=\S+|\[(?:スタンプ|写真|動画|ファイル)\]
    .{1,40}がメッセージの送信を取り消しました|メッセージの送信を取り消しました
"""


def _any_of(lines: str) -> str:
    return "|".join(line.strip() for line in lines.strip().split("\n"))


_WHOLE = re.compile(
    rf"(?i)(?:🚫 ?)?(?:{_any_of(_DELETED)}|{_any_of(_CALLS)}|{_any_of(_OTHERS)})[.。]?"
    # Angle brackets and WhatsApp's own file names tell a placeholder in any language.
    r"|<[^\W\d][^<>@]{1,200}>|[a-z]{3}-\d{8}-WA\d+\.\w* \([^()]+\)"
    rf"|.{{1,200}}\.\w{{1,5}} \((?:{_any_of(_ATTACHED)})\)"
)
_EDITED = re.compile(r" (?:<(?P<words>[^\W\d][^<>@=]{3,60})>|\(edited\)|（編集済み?）)$")
_EDITING = re.compile("edit|bearbeit|modifi|bewerkt")


def without_notice(line: str) -> str:
    """What a person wrote on one line of a message."""
    if _WHOLE.fullmatch(line):
        return ""
    mark = _EDITED.search(line, max(0, len(line) - 70))
    if not mark or (mark["words"] and not _is_statement(mark["words"])):
        return line
    said = line[: mark.start()]
    # In "Ask for <Ann in accounts>" the sentence needs what is in the brackets.
    if mark["words"] and breaks_off(said) and not _EDITING.search(mark["words"]):
        return line
    return "" if _WHOLE.fullmatch(said) else said


def _is_statement(words: str) -> bool:
    """Whether words read like "This message was edited", and not "div" or "First Name"."""
    *others, last = words.split()
    return not words[0].islower() and not last[0].isupper() and (bool(others) or not last.isascii())
