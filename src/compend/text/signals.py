"""What a word signals, as bits. Slow rules then read only the sentences that could match them."""

# cpp/text/kinds.hpp has the first two too.
NEGATION = 1
FIGURE = 2  # a number or a date, in words
VOIDING = 4  # may head what is not so: "Myths", "Rejected"
SELLING = 8  # may be in a publisher's plug
FIRST_DENIAL = 16  # this and the higher bits are for `Language.denials`, one each
