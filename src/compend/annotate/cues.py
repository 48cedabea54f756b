"""Phrases that show what a sentence does in a conversation. The lists are model-written.

English and Japanese share the cues, so what is learned of a cue in one serves in the other.
"""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache
from itertools import pairwise, repeat

import numpy as np

from compend.text import forms
from compend.text.terms import Bools, Terms


class Cue(IntEnum):
    QUESTION = 0
    SELF = auto()
    GROUP = auto()
    ADDRESSEE = auto()
    NEED = auto()
    TROUBLE = auto()
    NEGATION = auto()
    PLEDGE = auto()
    DONE = auto()
    REMEDY = auto()
    ADVICE = auto()
    DECISION = auto()
    RECAP = auto()
    CAUSE = auto()
    TIME = auto()
    MONEY = auto()
    IDENTITY = auto()
    SERVICE = auto()
    COURTESY = auto()
    STALLING = auto()
    HEDGE = auto()
    FILLER = auto()
    ADDRESS = auto()  # a link or a handle


# A word, or two joined by "_". Each stands for every form with the same stem.
_ENGLISH = {
    Cue.SELF: "i i'm i've i'd me my mine myself im",
    Cue.GROUP: "we we're we've we'll we'd us our",
    Cue.ADDRESSEE: "you your you're you've you'll you'd",
    Cue.NEED: """i_need i_want we_need we_want i'd_like we'd_like would_like hoping_to trying_to
        looking_for looking_to calling_about calling_because calling_to wondering interested_in
        can_i how_do help_me just_want just_need was_hoping reason_i here_for""",
    Cue.TROUBLE: """problem issue error fault faulty broken broke damaged fail crash stuck lost
        missing stolen wrong late delayed stopped keeps slow leak dropping declined locked twice
        overcharged unable complaint pain hurt ache fever sick worse worried concern still risk
        not_working blocked dead""",
    Cue.NEGATION: """not no never nothing cannot can't won't don't doesn't didn't isn't hasn't
        haven't wasn't aren't couldn't without cant dont doesnt didnt wont""",
    Cue.PLEDGE: """i'll we'll i_will we_will will_be you'll you_will it'll it_will i'm_going
        we're_going i'm_gonna we're_gonna go_ahead i_can we_can should_arrive should_receive""",
    Cue.DONE: """i've we've has_been have_been is_now are_now i_just went_ahead have_sent have_now
        have_also all_set""",
    Cue.REMEDY: """refund replace replacement cancel canceled credited waive reset resend reship
        send sent ship book rebook schedule reschedule arrange escalate forward raise update
        upgrade fix repair resolve unlock activate apply process transfer exchange discount
        voucher prescribe refer offer removed""",
    Cue.ADVICE: """recommend suggest advise propose should you_can you_need you'll_need
        please_try you_try make_sure have_to need_to must best_to how_about""",
    Cue.DECISION: """decide decision agree go_with going_with settled approve conclusion let's
        plan goal aim deadline action_item next_step motion vote""",
    Cue.RECAP: """recap summarize summarise summary to_review sum_up to_confirm in_short overall
        wrap_up main_thing main_point bottom_line""",
    Cue.CAUSE: "because due_to cause reason means turns_out looks_like that's_why since",
    Cue.TIME: """monday tuesday wednesday thursday friday saturday sunday tomorrow yesterday tonight
        days week month hours minutes january february april june july august september october
        november december""",
    Cue.MONEY: "price cost fee charge pay paid bill budget dollars pounds euros percent free",
    Cue.IDENTITY: """your_name full_name last_name first_name my_name of_birth zip postcode
        postal_code account_number order_number phone_number reference_number digits spell
        security_question verify email_address""",
    Cue.SERVICE: """assist assistance help_you can_help to_help for_you for_calling for_contacting
        reaching_out sorry apologize apologise apologies inconvenience let_me us_know please_try
        please_send please_provide dm_us could_you have_you do_you are_you your_account
        your_order brings_you""",
    Cue.COURTESY: """thank appreciate sorry apologize apologise apologies welcome glad happy
        hope_you hope_this i_hope we_hope pleasure hello hi bye understand frustrating great
        awesome perfect wonderful""",
    Cue.STALLING: """let_me moment bear_with hold_on a_look pull_up let's_see one_second
        next_slide anything_else""",
    Cue.HEDGE: "maybe perhaps probably guess i_think might kind_of sort_of dunno suppose whatever",
    Cue.FILLER: "um uh er erm mm hmm mhm oh ah yeah okay ok you_know i_mean",
}
_JAPANESE = {
    Cue.QUESTION: "ですか ますか でしょうか ませんか ましたか でしたか ましょうか",
    Cue.SELF: "私 わたし 僕 自分 うちの んです のですが",
    Cue.GROUP: "弊社 当社 当店 私ども 我々 私たち",
    Cue.ADDRESSEE: "お客様 お客さま 御社 あなた そちら",
    Cue.NEED: """たいです たいん たいの たいと たくて ほしい 欲しい 希望 探して 考えて んですが
        んですけど のですが でお願い をお願い もらえ 嬉しい うれしい がいい が良い 件で 予定""",
    Cue.TROUBLE: """問題 不具合 エラー 故障 壊れ 割れ 破損 なくし 紛失 落とし 間違 違う 遅れ
        遅い 困っ しまっ しまい しまう 届かな 届いていな 届いてな できな 出来な できません
        動かな 動きません ながらな 繋がらな 使えな おかしい 二重 止ま 痛 熱が 心配 懸念 課題
        まだ""",
    Cue.NEGATION: "ない ません なく なかっ",
    Cue.PLEDGE: """いたします 致します させていただきます ておきます お送りします 伺います
        届きます やります""",
    Cue.DONE: "いたしました 致しました ておきました 完了 承りました 済み いただきました",
    Cue.REMEDY: """返金 交換 解約 キャンセル 取り消 再発行 再送 発送 お送り お届け 手配 予約
        変更 修理 訪問 手続 停止 解除 再設定 割引 処方 対応 折り返 登録""",
    Cue.ADVICE: """おすすめ お勧め 提案 ください 必要 ほうが 方が べき お試し いただけます
        可能です どうでしょう""",
    Cue.DECISION: """決定 決ま 決め ましょう にします ことにし 方針 結論 合意 目標 期限
        締め切り までに 担当""",
    Cue.RECAP: "まとめ 復唱 要するに つまり 改めて 整理 ということで",
    Cue.CAUSE: "ので ため 原因 理由 せいで によ",
    Cue.TIME: "曜 明日 昨日 今週 来週 先週 今月 来月 先月 午前 午後 営業日 週間 時間 日から 日に",
    Cue.MONEY: "円 料金 価格 値段 費用 予算 請求 支払 無料 手数料 金額",
    Cue.IDENTITY: """お名前 氏名 生年月日 電話番号 会員番号 注文番号 郵便番号 ご住所 本人
        と申します フルネーム""",
    Cue.SERVICE: """ございます ございません かしこまり 承知 承り いたし 致し お客様 恐れ入り
        申し訳 でしょうか ご希望 ご利用 ご案内 ご確認 お伺い いかが くださいませ""",
    Cue.COURTESY: "ありがとう 申し訳 すみません よろしく 恐れ入り 失礼 助かり お世話 お疲れ",
    Cue.STALLING: "少々 お待ち お調べ 確認いたします 確認します",
    Cue.HEDGE: "かも たぶん 多分 かな 気がし みたいな とか",
    Cue.FILLER: "えー えっと あのー あの、 まあ なんか うーん",
}
_SHIFTS = np.arange(len(Cue))
# A recogniser may write no question marks.
_ASKS = re.compile(
    r"(?i)(?:(?:what|when|where|which|who|why|how)(?: \w+)? )?"
    r"(?:do|does|did|can|could|would|will|is|are|was|have|has|may) (?:you|i|we|it|there|that)\b"
)


def find_cues(texts: Sequence[str], terms: Terms, lang: str) -> Bools:
    """Whether each sentence has each cue."""
    bits = np.zeros(len(texts), np.int64)
    if lang == "en":
        np.bitwise_or.at(bits, terms.sentence, _english_bits(terms))
    elif lang == "ja":
        bits[:] = list(map(_japanese_bits, texts))
    cues: Bools = (bits[:, None] >> _SHIFTS & 1).astype(np.bool_)
    cues[:, Cue.QUESTION] |= list(map(_is_question, texts))
    cues[:, Cue.ADDRESS] = ["@" in text or "://" in text or "www." in text for text in texts]
    return cues


def _is_question(text: str) -> bool:
    if text[-1].isalpha():
        return _ASKS.match(text) is not None
    return "?" in text[-3:] or text[-1] in "？؟"


def _english_bits(terms: Terms) -> np.ndarray:
    """The cues of the word, and of the pair of words, that ends at each token."""
    table, names = _english_table(), list(terms.vocabulary)
    bits = np.array(list(map(table.get, names, repeat(0))), np.int64)[terms.ids]
    pairs = pairwise(map(names.__getitem__, terms.ids.tolist()))
    bits[1:] |= np.fromiter(map(table.get, pairs, repeat(0)), np.int64) * ~terms.after_mark[1:]
    return bits


@cache
def _english_table() -> dict[str | tuple[str, ...], int]:
    describe = forms.describer("en")
    table: dict[str | tuple[str, ...], int] = {}
    for cue, phrases in _ENGLISH.items():
        for phrase in phrases.split():
            stems = tuple(describe(word).term for word in phrase.split("_"))
            key = stems if len(stems) > 1 else stems[0]
            table[key] = table.get(key, 0) | 1 << cue
    return table


def _japanese_bits(text: str) -> int:
    return sum(1 << cue for cue, pattern in _japanese_patterns() if pattern.search(text))


@cache
def _japanese_patterns() -> list[tuple[Cue, re.Pattern[str]]]:
    """Matched against the text, since normalised forms lose the endings that carry the cues."""
    return [(cue, re.compile("|".join(phrases.split()))) for cue, phrases in _JAPANESE.items()]
