// How the matches of a pattern may open, so that a search can pass over most places in a text.
#pragma once

#include <bit>

#include "annotate/prospect.hpp"

namespace compend {

// This is shift-or. Matches fall into eight lanes by their first character, so that the letters
// of one word are seldom taken together with those of another.
class Openings {
public:
    static constexpr size_t reach = 7;  // how many of a match's characters are known
    using Lanes = uint8_t;

    Openings() { barred_.fill(~uint64_t{0}); }

    // Lets a match open with one of `sorts`, after one of `before`, and gives its lanes.
    Lanes open(uint64_t before, uint64_t sorts) {
        Lanes lanes = 0;
        for (unsigned lane = 0; lane < 8; ++lane) {
            const uint64_t own = sorts & (in_each_byte << lane);
            add(1, own, 1 << lane);
            lanes |= (own != 0) << lane;
        }
        add(0, before, lanes);
        is_empty_ = false;
        return lanes;
    }

    // Lets one of `sorts` stand `offset` characters into the matches in some lanes.
    void allow(size_t offset, uint64_t sorts, Lanes lanes) {
        if (offset < reach) add(1 + offset, sorts, lanes);
    }

    // Whether `matches(at)` holds at some place after the first. The text is read from its end.
    template <typename Char>
    bool any(std::span<const Char> text, auto matches) const {
        uint64_t misfits = 0;  // byte n: the lanes that the text does not fit from place n on
        for (size_t at = is_empty_ ? 0 : text.size(); at > 0; --at) {
            misfits = misfits >> 8 | barred_[sort_of(text[at - 1])];
            if (static_cast<Lanes>(misfits) != 0xFF && matches(at)) [[unlikely]]
                return true;
        }
        return false;
    }

private:
    static constexpr uint64_t in_each_byte = 0x0101010101010101;

    void add(size_t place, uint64_t sorts, uint64_t lanes) {
        for (; sorts; sorts &= sorts - 1) barred_[std::countr_zero(sorts)] &= ~(lanes << 8 * place);
    }

    // For each sort, byte n has the lanes in which it cannot be a match's nth character. Byte 0 is
    // for the character before the match.
    std::array<uint64_t, 64> barred_;
    bool is_empty_ = true;
};

}  // namespace compend
