#include "methods/bigrams.hpp"

#include <bit>

namespace compend {

Pairs number_pairs(std::span<const int32_t> terms, std::span<const int32_t> starts) {
    Pairs pairs;
    pairs.ids.reserve(starts.size());
    std::vector<int32_t> slots(std::bit_ceil(2 * starts.size() + 1), -1);
    const size_t mask = slots.size() - 1;
    for (const int32_t start : starts) {
        const int32_t left = terms[start], right = terms[start + 1];
        const uint64_t key = static_cast<uint64_t>(left) << 32 | static_cast<uint32_t>(right);
        size_t slot = ((key ^ key >> 29) * 0x9E3779B97F4A7C15 >> 32) & mask;
        for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
            if (pairs.left[slots[slot]] == left && pairs.right[slots[slot]] == right) break;
        }
        if (slots[slot] < 0) {
            slots[slot] = static_cast<int32_t>(pairs.left.size());
            pairs.left.push_back(left);
            pairs.right.push_back(right);
        }
        pairs.ids.push_back(slots[slot]);
    }
    return pairs;
}

}  // namespace compend
