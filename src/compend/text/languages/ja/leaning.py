"""Japanese sentences that need a neighbour. The patterns are model-written."""

from compend.text.patterns import Pattern, only, screened

_OPENING = Pattern(
    r"^(?:そ[のれこうし]|こ(?:れ(?!から|まで)|の(?!度|たび|ほど|頃|ごろ|記事|項|文書|論文)|うし|こ[でにか]|ちら)"
    r"|あれ|彼(?:[はがのもをにらと]|女)|同(?:氏|社|紙|誌|年|月|日|校|市|町|県|国|寺|書|省|庁|署|様に|時に|じく)"
    r"|しかし|だが|ところが|けれど|でも|ただし|但し|ただ、|また(?!は)|又、|さらに|更に|なお|尚、|一方|他方|つまり"
    r"|すなわち|即ち|したがって|従って|よって|だから|ですが|ですので|なので|ゆえに|故に|例えば|たとえば|加えて"
    r"|ちなみに|あるいは|または|もっとも、|逆に|[他ほ]か?に[もは、]|前者|後者|上記|[前上先]述|以上の|以[後降来]|翌|次に|続いて"
    r"|いずれ[もの]|他)(?<!他(?=[人国の社]))"
)
_LEAD_IN = Pattern(r"[はがをに、]以下の|(?:以下|下記|次)の(?:よう|とおり|通り|\d[つ点]|表|もの)")
MERE_LINK = "(?:しかし|だが|ところが|また(?!は)|さらに|更に|なお|一方|そして|加えて|ちなみに)、?"

leans_back = only(_OPENING)


@screened(Pattern("、", tail=1), _LEAD_IN)
def leads_in(sentence: str) -> bool:
    return sentence[-1] == "、" or (sentence[-1] == "。" and _LEAD_IN.is_in(sentence))
