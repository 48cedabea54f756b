// Linear models over the words of sentences, and over pairs of neighbouring words.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// Sentence i holds the symbols in `symbols[offsets[i]:offsets[i + 1]]`.
struct Sentences {
    std::span<const int32_t> symbols, offsets;
};

// Numbers phrases as the rows of a table: first the symbols, and then some pairs of them.
class PhraseIndex {
public:
    // Sentence i holds `rows[offsets[i]:offsets[i + 1]]`, each counting for its value.
    struct Found {
        std::vector<int32_t> offsets, rows;
        std::vector<float> values;
    };

    // Symbols are below `symbols`, which is below 65,536. `start` is that before each sentence.
    PhraseIndex(int32_t symbols, int32_t start, std::span<const int32_t> firsts,
                std::span<const int32_t> seconds);

    size_t symbol_count() const { return symbols_; }
    size_t size() const { return size_; }
    Found find(Sentences sentences) const;
    // The product of what `find` gives and a table of weights, which is `width` wide.
    std::vector<float> weigh(Sentences sentences, const int8_t *table, size_t width) const;

private:
    // Each fills one line of the cache, and is searched with no branch. No pair's row is 0.
    struct alignas(64) Bucket {
        std::array<uint32_t, 8> keys{};
        std::array<int32_t, 8> rows{};
    };

    size_t home_of(uint32_t key) const;
    int32_t row_of(uint32_t key) const;
    void to_rows(std::span<int32_t> keys) const;
    // For each symbol, the row of the pair that it ends, or 0.
    std::vector<int32_t> pairs_in(Sentences sentences) const;

    int32_t symbols_, start_;
    size_t size_;
    std::vector<Bucket> buckets_;
};

}  // namespace compend
