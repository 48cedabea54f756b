// Loops over the columns that Python's `Terms` has for each token.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// A row for each mask: how many of each sentence's tokens have any of its bits.
std::vector<int32_t> count_bits(std::span<const uint8_t> bits, std::span<const int32_t> offsets,
                                std::span<const uint8_t> masks);

struct Tokens {
    std::span<const int32_t> ids, offsets;
    std::span<const uint8_t> kinds, signals;
};

// The sentences that deny a term of the sentence before. A negation denies the nearest word of
// content after it, or before it if `negation_follows`. Failing that, it looks the other way.
std::vector<int32_t> denying_the_last(Tokens tokens, bool negation_follows);

}  // namespace compend
