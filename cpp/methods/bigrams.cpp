#include "methods/bigrams.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace compend {

std::vector<int32_t> starts_of_pairs(std::span<const int32_t> offsets) {
    std::vector<int32_t> starts(offsets.back());
    auto end = starts.begin();
    for (size_t i = 0; i + 1 < offsets.size(); ++i) {
        const auto begin = std::exchange(end, end + std::max(0, offsets[i + 1] - offsets[i] - 1));
        std::iota(begin, end, offsets[i]);
    }
    starts.erase(end, starts.end());
    return starts;
}

std::vector<int32_t> words_and_pairs(std::span<const int32_t> terms,
                                     std::span<const int32_t> starts, std::span<const int32_t> ids,
                                     int32_t first_pair, int32_t no_pair) {
    std::vector<int32_t> concepts(2 * terms.size());
    for (size_t at = 0; at < terms.size(); ++at)
        concepts[2 * at] = terms[at], concepts[2 * at + 1] = no_pair;
    for (size_t i = 0; i < starts.size(); ++i) concepts[2 * starts[i] + 1] = first_pair + ids[i];
    return concepts;
}

Pairs number_pairs(std::span<const int32_t> terms, std::span<const int32_t> starts) {
    const size_t size = starts.size();
    Pairs pairs{std::vector<int32_t>(size), std::vector<int32_t>(size), std::vector<int32_t>(size)};
    // Whether a pair is new cannot be foreseen, so nothing branches on it. The table is sparse, so
    // that a slot seldom holds another pair.
    std::vector<int32_t> slots(std::bit_ceil(4 * size + 1), -1);
    const size_t mask = slots.size() - 1;
    int32_t count = 0;
    for (size_t i = 0; i < size; ++i) {
        const int32_t left = terms[starts[i]], right = terms[starts[i] + 1];
        pairs.left[count] = left;
        pairs.right[count] = right;
        const uint64_t key = static_cast<uint64_t>(left) << 32 | static_cast<uint32_t>(right);
        size_t slot = (key ^ key >> 29) * 0x9E3779B97F4A7C15 >> 32;
        int32_t id;
        do {
            id = static_cast<int32_t>(std::min<uint32_t>(slots[++slot & mask], count));
        } while ((pairs.left[id] ^ left) | (pairs.right[id] ^ right));
        pairs.ids[i] = slots[slot & mask] = id;
        count += id == count;
    }
    pairs.left.resize(count);
    pairs.right.resize(count);
    return pairs;
}

}  // namespace compend
