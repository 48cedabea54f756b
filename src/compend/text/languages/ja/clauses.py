"""Where a Japanese sentence may be cut short. The patterns are model-written.

The predicate comes last, and its negation, mood and source after it. They reach back over every
earlier clause, so a clause stands alone only if the sentence ends by plainly telling what happened.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from compend.text import forms
from compend.text.languages.clauses import Clauses
from compend.text.languages.ja import words

_LIGHT_VERBS = ("為る", "有る", "居る", "成る", "行く", "来る", "出来る", "れる", "られる")
_CONTINUES = "[いきぎしちびみりえけげせてでねべめれ]"
# These look like verbs, and serve as particles.
_PARTICLE = (
    r"(?:に(?:対し|関し|つい|つき|よ[りっ]|おい|際し|向け|加え|伴い|基づき|続き|わたり|比べ|あたり)"
    r"|を(?:受け|めぐ[りっ]|巡[りっ]|通[じし]|[も持]っ|はじめ|含め|除き)|とし)て?$"
)
_PLAIN_ENDING = r"(?:た|[んい]だ|て(?:いる|います))[。．]?$"
_QUALIFIER = (
    r"場合|[えけせてねめれ]ば|なら|たら|限り|のみ|だけ|除[いきく]|以外|条件|ただし|しかし|ものの"
    r"|[ただるす]が|けれど|のに|疑い|容疑|可能性|恐れ|おそれ|否定|否認|撤回|誤|虚偽|デマ|主張|よう"
    r"|らし|そうだ|[たるだい」]との?(?![きこ])|という|とされ|とみ|と見|によ(?:ると|れば)"
)


class JapaneseClauses(Clauses):
    warning = (
        r"警告|注意|危険|重要|禁止|非推奨|廃止|ないで|てはいけ|てはな[らり]|元に戻せ|取り消せ"
        r"|失われ|^※"
    )

    def ends(self, sentence: str) -> Iterator[int]:
        if not re.search(_PLAIN_ENDING, sentence):
            return
        tagged = _tagged(sentence)
        for index, (end, form) in enumerate(tagged[:-1]):
            start = sentence[:end]
            is_verb = _is_verb(form) or (form.term == "て" and _is_verb(tagged[index - 1][1]))
            if (
                is_verb
                and re.match(f"{_CONTINUES}[、，]", sentence[end - 1 : end + 1])
                and not re.search(_PARTICLE, start)
                and any(each.term in ("は", "が") for _, each in tagged[:index])
                and not _modifies_noun([each for _, each in tagged[index + 2 :]])
            ):
                yield end

    def qualifies(self, start: str, rest: str) -> bool:
        return re.search(_QUALIFIER, rest) is not None

    def first_verb(self, sentence: str) -> int | None:
        """It is taken to begin after the particle before it, as "逮捕" does in "を逮捕した"."""
        opening = 0
        for end, form in _tagged(sentence):
            if _is_verb(form):
                return opening
            if form.kind & (forms.STOP | forms.PUNCTUATION):
                opening = end
        return None


def _tagged(sentence: str) -> list[tuple[int, forms.Form]]:
    """Each word, after the offset of its end."""
    found = (words.describe(*each) for each in words.morphemes(sentence) if each[0].strip())
    return list(zip(words.word_ends(sentence), found, strict=False))


def _is_verb(form: forms.Form) -> bool:
    return form.kind == forms.VERB or form.term in _LIGHT_VERBS


def _modifies_noun(rest: list[forms.Form]) -> bool:
    """Whether the clause may be part of a longer one, as in "…し、逃げた男を" or "…したことを"."""
    for form, following in pairwise(rest):
        if form.term == "は":  # a new topic is outside any such clause
            return False
        is_noun = not following.kind & (forms.STOP | forms.PUNCTUATION | forms.VERB)
        is_adjective = form.term.endswith("い")
        if ((_is_verb(form) and not is_adjective) or form.term == "た") and (
            is_noun or following.term in ("こと", "事", "の", "物", "為", "ため")
        ):
            return True
    return False


CLAUSES = JapaneseClauses()
