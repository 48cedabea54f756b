// From tokens, which include punctuation, to words that know the marks around them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// The bits of a kind, as text/forms.py has them.
enum Kind : uint8_t {
    kPunctuation = 16,  // of a form
    kQuoteMark = 32,
    kBracket = 64,
    kQuoted = 16,  // of a word in a sentence
    kBracketed = 32,
    kAfterMark = 64,
};

struct Words {
    std::vector<int32_t> offsets{0}, marks;  // for each sentence
    std::vector<int32_t> ids, sentence;      // for each word
    std::vector<uint8_t> kinds;
};

// Sentence i holds tokens[offsets[i]] up to tokens[offsets[i + 1]], each the index of a form.
Words drop_marks(std::span<const int32_t> tokens, std::span<const int32_t> offsets,
                 std::span<const int32_t> form_terms, std::span<const uint8_t> form_kinds);

}  // namespace compend
