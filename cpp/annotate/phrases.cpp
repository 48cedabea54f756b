#include "annotate/phrases.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "registers.hpp"
#include "text/prefetch.hpp"

namespace compend {
namespace {

uint32_t key_of(uint32_t first, uint32_t second) { return first << 16 | second; }

// One sentence. Each symbol ends the pair that has the row beside it, or none if that is 0.
struct Phrased {
    std::span<const int32_t> symbols, pairs;

    // Calls `put(row, value)` twice for each symbol. A missing pair counts for 0, which is
    // quicker than a branch that nothing can predict.
    void each(auto put) const {
        const auto size = static_cast<int32_t>(symbols.size());
        const float scale = 1 / std::sqrt(size + 4.0f);  // so that length decides little
        for (int32_t at = 0; at < size; ++at) {
            // How a sentence opens and closes says most about what it is for, however long it is.
            const float value = scale + 0.6f / (2 + std::min(at, size - 1 - at));
            put(symbols[at], value);
            put(pairs[at], value * (static_cast<uint32_t>(-pairs[at]) >> 31));  // 1, if above 0
        }
    }
};

Phrased phrased(Sentences sentences, std::span<const int32_t> pairs, size_t sentence) {
    const size_t begin = sentences.offsets[sentence],
                 size = sentences.offsets[sentence + 1] - begin;
    return {sentences.symbols.subspan(begin, size), pairs.subspan(begin, size)};
}

// A fixed number of columns can be summed in registers.
template <size_t columns>
ON_WIDEST_REGISTERS void sum_rows(Phrased sentence, const int8_t *table, size_t width,
                                  float *sums) {
    float own[columns] = {};
    sentence.each([&](int32_t row, float value) {
#pragma GCC unroll 1
        for (size_t column = 0; column < columns; ++column)
            own[column] += value * table[row * width + column];
    });
    std::ranges::copy(own, sums);
}

}  // namespace

PhraseIndex::PhraseIndex(int32_t symbols, int32_t start, std::span<const int32_t> firsts,
                         std::span<const int32_t> seconds)
    : symbols_(symbols),
      start_(start),
      size_(symbols + firsts.size()),
      buckets_(std::bit_ceil(firsts.size() / 4 + 1)) {
    for (int32_t pair = static_cast<int32_t>(firsts.size()); pair-- > 0;) {
        const uint32_t key = key_of(firsts[pair], seconds[pair]);
        if (row_of(key)) continue;
        size_t at = home_of(key);
        while (buckets_[at].rows.back()) at = (at + 1) & (buckets_.size() - 1);
        Bucket &bucket = buckets_[at];
        const size_t place = std::ranges::find(bucket.rows, 0) - bucket.rows.begin();
        bucket.keys[place] = key;
        bucket.rows[place] = symbols + pair;
    }
}

size_t PhraseIndex::home_of(uint32_t key) const {
    return (key * uint64_t{0x9E3779B97F4A7C15} >> 32) & (buckets_.size() - 1);
}

inline int32_t PhraseIndex::row_of(uint32_t key) const {
    for (size_t at = home_of(key);; at = (at + 1) & (buckets_.size() - 1)) {
        const Bucket &bucket = buckets_[at];
        int32_t row = 0;
#pragma GCC unroll 1  // unrolled, it is not vectorised
        for (size_t place = 0; place < bucket.keys.size(); ++place)
            row |= bucket.rows[place] & -int32_t{bucket.keys[place] == key};
        if (!bucket.rows.back() || row) return row;
    }
}

ON_WIDEST_REGISTERS void PhraseIndex::to_rows(std::span<int32_t> keys) const {
    constexpr size_t ahead = 48;
    for (size_t at = 0; at < keys.size(); ++at) {
        if (at + ahead < keys.size()) prefetch(&buckets_[home_of(keys[at + ahead])]);
        keys[at] = row_of(keys[at]);
    }
}

std::vector<int32_t> PhraseIndex::pairs_in(Sentences sentences) const {
    const auto [symbols, offsets] = sentences;
    std::vector<int32_t> pairs(symbols.size());
    for (size_t at = 1; at < pairs.size(); ++at) pairs[at] = key_of(symbols[at - 1], symbols[at]);
    for (const size_t first : offsets) {
        if (first < pairs.size()) pairs[first] = key_of(start_, symbols[first]);
    }
    to_rows(pairs);
    return pairs;
}

PhraseIndex::Found PhraseIndex::find(Sentences sentences) const {
    const std::vector<int32_t> pairs = pairs_in(sentences);
    Found found{{0}, {}, {}};
    for (size_t sentence = 0; sentence + 1 < sentences.offsets.size(); ++sentence) {
        phrased(sentences, pairs, sentence).each([&](int32_t row, float value) {
            if (value == 0) return;
            found.rows.push_back(row);
            found.values.push_back(value);
        });
        found.offsets.push_back(static_cast<int32_t>(found.rows.size()));
    }
    return found;
}

std::vector<float> PhraseIndex::weigh(Sentences sentences, const int8_t *table,
                                      size_t width) const {
    const std::vector<int32_t> pairs = pairs_in(sentences);
    std::vector<float> sums((sentences.offsets.size() - 1) * width);
    for (size_t sentence = 0; sentence + 1 < sentences.offsets.size(); ++sentence) {
        if (sentence + 2 < sentences.offsets.size()) {
            phrased(sentences, pairs, sentence + 1).each([&](int32_t row, float) {
                prefetch(table + row * width);
            });
        }
        const Phrased phrases = phrased(sentences, pairs, sentence);
        float *own = sums.data() + sentence * width;
        size_t at = 0;
        for (; at + 16 <= width; at += 16) sum_rows<16>(phrases, table + at, width, own + at);
        for (; at + 4 <= width; at += 4) sum_rows<4>(phrases, table + at, width, own + at);
        for (; at < width; ++at) sum_rows<1>(phrases, table + at, width, own + at);
    }
    return sums;
}

}  // namespace compend
