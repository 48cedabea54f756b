"""English conversations. The patterns and lists are model-written."""

from compend.text.languages.rules import HANDLE, Cue, Talk, word_set

_NAME = r"(?-i:(?:(?:Mr|Mrs|Ms|Dr)\.? )?(?!\w{3,6}day\b)[A-Z][a-z]+)"
_PAUSE = r"\s*(?:(?! ?\.\d)[,.!…:;–—]+|-+\s|$)"

# These say nothing wherever they stand.
_NOISE = r"u+h+[- ]?huh|m+[- ]?h+m+|u+[hm]+|e+rm*|a+h+|o+h+|h+m+|mm+|yeah|yep|yup|m?'kay"
# "Uh uh" and "mm mm" are a no, "Yeah right" means the opposite, and Oh and Ah are also names.
_NOT_NOISE = r"(?!(?:uh uh|mm mm)(?:[,.!]|$)|yeah right, \w|(?-i:(?:Ah|Oh|Um) [A-Z][a-z]|Mm is\b))"
_GREETING = r"hi|hiya|hello|hey|greetings|good (?:morning|afternoon|evening)"
_THANKS = (
    r"(?:many )?(?:thanks|thank you|thx|cheers)(?: (?:so|very) much| a lot| again| in advance)?"
    r"(?: for (?:that|this|calling|contacting|choosing|holding|waiting|joining|coming|asking"
    r"|confirming|having (?:me|us)|reaching out|(?:getting|being) (?:back|in touch)"
    r"|letting (?:me|us) know|(?:all )?(?:your|the) (?:quick )?(?:help|time|patience|call|message"
    r"|reply|response|update|info(?:rmation)?|feedback|details))"
    r"(?: to)?(?: us| me|(?: (?-i:[A-Z][\w&'’]*)){1,4})?(?: today)?)?"
)
_APOLOGY = (
    r"(?:(?:i|we)(?:['’]m|['’]re| am| are)? )?(?:(?:so|very|really|truly|terribly) )?"
    r"(?:sorry|apologi[sz]e|(?:my |our )?apologies)(?: (?:about|to hear(?: about)?|for)"
    r" (?:that|this|(?:the|any) (?:inconvenience|trouble|delay|wait|confusion|frustration)"
    r"(?: caused)?)| (?:to keep|to have kept|for keeping) you(?: waiting| on hold)?)?"
)
_FAREWELL = (
    r"(?:good)?bye(?:[- ]bye| now| for now)?|take care|see you(?: soon| later| then)?"
    r"|talk (?:to you )?(?:soon|later)|(?:kind|best|warm) regards|regards|best wishes|sincerely"
    r"|(?:you )?have an? (?:good|great|nice|lovely|wonderful) (?:day|one|evening|night|weekend)"
)
# These are words like any other, unless a pause follows: "Right, I see" but "Right click".
_ASIDE = (
    r"well|right|now|like|look|listen|anyway|actually|basically|honestly|please|you know|i mean"
    r"|i see|let['’]s see|let me see|sure(?: thing)?|of course|certainly|absolutely|exactly"
    r"|(?:that['’]s |that is |that would be |sounds |very )?"
    r"(?:great|good|perfect|awesome|wonderful|excellent|lovely|brilliant|cool|nice|fine|kind)"
    r"|(?:great|good) question|got it|gotcha|understood|i understand|no (?:problem|worries)"
    r"|not a problem|you['’]re (?:very )?welcome|my pleasure|welcome(?: back)?|you too|wow|lol|haha"
    r"|(?:i['’]d be |i['’]m |we['’]re )?(?:happy|glad|here) to help(?: you)?(?: with th(?:at|is))?"
    r"|(?:i )?hope (?:this|that) helps"
    r"|(?:just |give me )?(?:one|a) (?:moment|second|sec)(?: please)?"
    r"|bear with me(?: a moment)?|hold on|please hold|(?:no,? )?that['’]s (?:all|it|everything)"
    r"|how are you(?: doing)?(?: today)?|nice to (?:meet|see) you|sir|ma['’]am|madam"
)
# A verb opens a clause only in a question: "can you", but not "Tom can do it" or "So do I."
_QUESTION = (
    r"(?:is|are|was|were|do|does|did|has|have|can|could|will|would|should)(?:n?['’]t)?"
    r" (?:i|you|u|we|he|she|they|it|there|this|that|my|your|any\w*|some\w*|every\w*)(?= )"
)
_CLAUSE_START = (
    r"(?:great|perfect|i|we|you|he|she|they|it|that|this|there|the|my|our|your|let|if|when|what|how"
    rf"|why|so|and|but|okay|to|just|{_QUESTION}|{_NOISE})\b"
)
# What shows that a name was a form of address, and not the subject of what follows.
AFTER_ADDRESS = (
    rf"(?= (?!(?:and|to|just)\b)(?:{_CLAUSE_START}|(?:{_GREETING}|thanks?|please|pls|sorry|yes|no"
    r"|ok|yea|guys|shall|am|im|ive|its|u|ur|a|an|any|where|who|nope|well|nvm)\b))"
)
_OPENING = (
    rf"{_NOT_NOISE}(?:{_NOISE})(?![\w'’]|-\w)(?<!(?-i:ER|UM|OH|AH|MM|HM))"
    rf"|(?:{_GREETING}|dear)(?: (?:there|again|all|everyone|everybody|team|guys|folks))?"
    rf"(?: (?:{_NAME}|{HANDLE})(?:{_PAUSE}|{AFTER_ADDRESS})|{_PAUSE}|(?= {_CLAUSE_START}))"
    rf"|(?:{_GREETING}), {_NAME}{_PAUSE}"
    rf"|(?:{_THANKS}|{_APOLOGY}|{_FAREWELL})(?:,? {_NAME}[.!]*$| {_NAME},|{_PAUSE})"
    # Not as the first of a list, as in "Fine, medium or coarse".
    rf"|(?!now, not\b)(?:{_ASIDE})(?!, (?!{_CLAUSE_START})\w+,? (?:and|or) )(?:{_PAUSE}|\?$)"
    r"|(?:great|perfect|right|cool)(?= (?:so|um|uh|okay)\b)"
    rf"|(?:ok(?:ay)?|alright|all right|so|and|but|well)(?:{_PAUSE}|\?$|(?= {_CLAUSE_START}))"
)
_CLOSING = (
    rf"(?<=[,.!?]) (?:{_THANKS}|{_FAREWELL}|you know|i mean|so|okay|ok|lol)(?:,? {_NAME})?[.!]*"
    # With no pause before them, "mm" and "Ah" are units, and "yeah" is what somebody said.
    rf"|(?:(?<=[,.!?]) (?:{_NOISE})|(?<!\d) (?:u+[hm]+|erm|m*[- ]?hm+)"
    r"|(?<!said| say)(?<!says)(?<! is) (?:yeah|yep|yup|m?'kay))"
    r"(?<!(?-i:ER|UM|OH|AH|MM|HM))(?<!uh uh)(?<!mm mm)[.,]*"
)
# Whole sentences that open or close a call.
_RITUAL = (
    r"(?:(?:(?:this is|my name|you['’]re|you['’]ve reached|welcome|thank|before)[^,]{0,60}"
    r"|[^, ]{1,30}(?: [^, ]{1,30})?|[^,]{1,30} (?:speaking|here)), ){0,2}"
    r"(?:(?:how|what) (?:can|may) (?:i|we) (?:help|assist|do for)"
    r"(?: you)?(?: with)?(?: today)?\W*$|(?:is there |will there be )?anything else"
    r"(?: (?:that )?(?:i|we) can\b.{0,30}| today)?\W*$)"
    rf"|(?:my name is|this is|you['’]re (?:through to|speaking (?:to|with))) {_NAME}"
    rf"(?: {_NAME})?(?: speaking| here| from(?: {_NAME}){{1,4}})?\W*$"
    r"|(?:this|your) call (?:may|will|is)(?: be| being)? (?:recorded|monitored)"
    r"|(?:please )?(?:let (?:me|us) know|feel free to \w+(?: out)?) if you (?:have|need) any"
    r"(?:thing| (?:\w+ )?(?:questions?|queries|concerns|help|assistance|issues|trouble))"
    r"|(?:(?:i |we )?hope you )?(?:have (?:an? )?(?:good|great|nice|lovely|wonderful|safe|smooth"
    r"|pleasant|fantastic) |enjoy (?:your |the (?=rest)))"
    r"(?:\w*day|one|morning|afternoon|evening|night|week|flight|trip|journey|stay|time|rest)"
    r"[^,]{0,30}$"
    r"|(?:please )?(?:do not|don['’]t) hesitate to "
    r"(?:contact|reach|get|let|ask|call|dm|message|tweet)"
    r"(?!.* if (?!.*\b(?:any|need)))[^,]{0,70}$"
    r"|can (?:you|everyone|everybody)(?: all)? (?:hear me|see my screen)"
)

# The rest tell `chatter` when a link, handle, name or number belongs to its sentence.
# "- No" is an answer and "*Tuesday" a correction, though each has the shape of a signature.
NOT_SIGNER = r"(?!(?:not?|never|none|yes|negative|positive|false|wrong|\w{3,6}day)\b)"
NOT_OBJECT = r"(?<! to| by| on| at| in| cc| of| is)(?<! for| ask| and| use| run)(?<! with| from)"
NOT_OPENED = r"(?<!see|try)(?<!open)(?<!visit|check|click)"
PREPOSITION = "at|via|on"
AWAITS_NUMBER = r"(?i)\b(?:a|about|are|only|was|is now|(?:rate|give) \w+)$"
NEGATION = r"(?i)\b(?:not|never|avoid|cannot)\b|n['’]t\b"

_CUES = {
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
        security_question verify email_address surname booking_reference customer_number
        the_password passcode passphrase memorable_word""",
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

TALK = Talk(
    _OPENING,
    _CLOSING,
    _RITUAL,
    asks=r"(?:(?:what|when|where|which|who|why|how)(?: \w+)? )?"
    r"(?:do|does|did|can|could|would|will|is|are|was|have|has|may) (?:you|i|we|it|there|that)\b",
    requests=r"\b(?:please|pls|kindly|dm|"
    r"(?:can|could|would|will) (?:you|u)\b(?! like| prefer| be))",
    points_back=r"(?:which|because|th(?:at|is) (?:\w+ly )?"
    r"(?:means|is why|way|should|will|would))\b",
    unfinished=word_set(
        """a an the and or but because if of my your our their very i I we I'm we're it's
        that's"""
    ),
    cues=_CUES,
)
