// Linear models over the words of sentences, and over pairs of neighbouring words.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// Sentence i holds the phrases in `rows[offsets[i]:offsets[i + 1]]`, each counting for its value.
struct Found {
    std::vector<int32_t> offsets, rows;
    std::vector<float> values;
};

// The known pairs that open with symbol s end with `seconds[starts[s]:starts[s + 1]]`, ascending.
struct KnownPairs {
    std::span<const int32_t> starts, seconds;
};

// A symbol is its own row, and the pairs follow. `start` is the symbol before each sentence.
Found find_phrases(std::span<const int32_t> symbols, std::span<const int32_t> offsets,
                   KnownPairs pairs, int32_t start);

// For each sentence, the sum of its rows of `table`, which is `width` wide, times their values.
std::vector<float> sum_rows(std::span<const int32_t> offsets, std::span<const int32_t> rows,
                            std::span<const float> values, std::span<const float> table,
                            size_t width);

}  // namespace compend
