// Numbers the distinct pairs of neighbouring terms.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

struct Pairs {
    std::vector<int32_t> ids;          // for each start
    std::vector<int32_t> left, right;  // for each id
};

// Numbers the pairs (terms[s], terms[s + 1]) in order of first appearance.
Pairs number_pairs(std::span<const int32_t> terms, std::span<const int32_t> starts);

// Every word but the last of its sentence.
std::vector<int32_t> starts_of_pairs(std::span<const int32_t> offsets);

// For each word, its term and then `first_pair` plus the number of the pair that it starts.
std::vector<int32_t> words_and_pairs(std::span<const int32_t> terms,
                                     std::span<const int32_t> starts, std::span<const int32_t> ids,
                                     int32_t first_pair, int32_t no_pair);

}  // namespace compend
