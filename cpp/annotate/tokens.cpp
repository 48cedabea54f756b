#include "annotate/tokens.hpp"

#include <algorithm>

#include "text/kinds.hpp"

namespace compend {

std::vector<int32_t> count_bits(std::span<const uint8_t> bits, std::span<const int32_t> offsets,
                                std::span<const uint8_t> masks) {
    const size_t sentences = offsets.size() - 1;
    std::vector<int32_t> counts(masks.size() * sentences);
    // Four masks are counted at once, each in 16 bits of one sum.
    for (size_t row = 0; row < masks.size(); row += 4) {
        const size_t lanes = std::min<size_t>(4, masks.size() - row);
        uint64_t ones[256] = {};
        for (size_t lane = 0; lane < lanes; ++lane)
            for (unsigned value = 0; value < 256; ++value)
                ones[value] |= uint64_t{(value & masks[row + lane]) != 0} << 16 * lane;
        for (size_t sentence = 0; sentence < sentences; ++sentence) {
            for (size_t at = offsets[sentence], end = offsets[sentence + 1]; at < end;) {
                uint64_t sum = 0;
                for (const size_t last = std::min(end, at + 0xFFFF); at < last; ++at)
                    sum += ones[bits[at]];
                for (size_t lane = 0; lane < lanes; ++lane)
                    counts[(row + lane) * sentences + sentence] += sum >> 16 * lane & 0xFFFF;
            }
        }
    }
    return counts;
}

std::vector<int32_t> denying_the_last(Tokens tokens, bool negation_follows) {
    const auto &[ids, offsets, kinds_of, signals_of] = tokens;
    std::vector<int32_t> content(ids.size()), found;
    std::vector<std::pair<int32_t, size_t>> negations;  // a sentence, and the content so far
    size_t count = 0;
    for (int32_t sentence = 0; sentence + 1 < std::ssize(offsets); ++sentence) {
        for (int32_t at = offsets[sentence]; at < offsets[sentence + 1]; ++at) {
            if (signals_of[at] & signals::negation) {
                negations.emplace_back(sentence, count);
            } else {
                content[count] = ids[at];
                count += !(kinds_of[at] & kinds::stop);
            }
        }
    }
    for (const auto &[sentence, before] : negations) {
        if (!count || !sentence || (!found.empty() && found.back() == sentence)) continue;
        const int32_t denied = content[std::min(before - (negation_follows && before), count - 1)];
        const auto last = ids.first(offsets[sentence]).subspan(offsets[sentence - 1]);
        if (std::ranges::find(last, denied) != last.end()) found.push_back(sentence);
    }
    return found;
}

}  // namespace compend
