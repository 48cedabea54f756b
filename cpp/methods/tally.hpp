// Numbering bigrams, and adding up what is known about each concept's occurrences.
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

struct Occurrences {
    std::span<const int32_t> concepts;  // these three for each occurrence
    std::span<const int32_t> sentences;
    std::span<const uint8_t> flags;
    std::span<const int32_t> documents;  // these three for each sentence; documents ascend
    std::span<const float> weights;
    std::span<const float> traits;  // a row for each sentence
};

constexpr size_t kFlags = 8;

// A column for each concept. The rows: its weighted count; how many documents hold it; the
// weighted mean of each flag, then of each trait; the greatest value of each trait.
std::vector<float> tally(const Occurrences &found, size_t concepts);

}  // namespace compend
