#include "text/terms.hpp"

namespace compend {

Words drop_marks(std::span<const int32_t> tokens, std::span<const int32_t> offsets,
                 std::span<const int32_t> form_terms, std::span<const uint8_t> form_kinds) {
    Words words;
    words.ids.reserve(tokens.size());
    words.sentence.reserve(tokens.size());
    words.kinds.reserve(tokens.size());
    for (int32_t sentence = 0; sentence + 1 < std::ssize(offsets); ++sentence) {
        uint8_t setting = kAfterMark;
        int32_t marks = 0;
        for (int32_t at = offsets[sentence]; at < offsets[sentence + 1]; ++at) {
            const uint8_t kind = form_kinds[tokens[at]];
            if (kind & kPunctuation) {
                if (kind & kQuoteMark) setting ^= kQuoted;
                if (kind & kBracket) setting ^= kBracketed;
                setting |= kAfterMark;
                ++marks;
                continue;
            }
            words.ids.push_back(form_terms[tokens[at]]);
            words.sentence.push_back(sentence);
            words.kinds.push_back(kind | setting);
            setting &= ~kAfterMark;
        }
        words.offsets.push_back(static_cast<int32_t>(words.ids.size()));
        words.marks.push_back(marks);
    }
    return words;
}

}  // namespace compend
