"""English words that rules look out for. The lists are model-written."""

from compend.text.forms import FIGURE, NEGATION, SELLING, VOIDING

SIGNAL_WORDS = {
    NEGATION: """not no never none nor neither nobody nothing nowhere without cannot non dont doesnt
        didnt isnt arent wasnt werent cant wont illegal invalid ineffective ineligible incorrect
        incomplete inaccurate inadequate insufficient impossible disallowed disagree""",
    FIGURE: """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty
        thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen half
        first second third fourth fifth today tonight tomorrow yesterday morning afternoon evening
        monday tuesday wednesday thursday friday saturday sunday january february march april june
        july august september october november december""",
    # "NG" is a Japanese heading, but has no kana to show it.
    VOIDING: """myth myths misconception misconceptions mistakes don'ts donts avoid false wrong
        rejected cancelled canceled withdrawn postponed obsolete superseded prohibited exclusions
        scope ng retracted deprecated""",
    SELLING: """affiliate commission commissions qualifying disclosure newsletter newsletters
        journalism inbox subscribe subscriber subscribers subscribing patreon unlimited reading
        reader""",
}
HYPHENATED = (
    r"re-(?:sign|cover|creat|form|sent|sort|solv|serv|leas|count|collect|treat|press|prov|dress"
    r"|fus|fund|lay|mark|pair|plac|present|stor|strain|bound|coil|cit|claim|call|join|pos)"
    r"(?:e?[sd]?|ing|ion|ation)|co-ops?|un-ioni[sz]ed?|pre-(?:date[ds]?|position|text)|multi-ply"
)
