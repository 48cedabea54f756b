// Tells apart sentences that share most of their words and say different things.
#pragma once

#include <cstdint>
#include <span>

namespace compend {

// A sentence, with an entry for each word.
struct Wording {
    std::span<const int32_t> terms;
    std::span<const bool> is_compared;  // whether it counts towards looking alike
    std::span<const uint8_t> kinds, signals;
};

// Whether one denies what the other asserts, or has another name, number or date in its place.
bool differ(const Wording &a, const Wording &b);

}  // namespace compend
