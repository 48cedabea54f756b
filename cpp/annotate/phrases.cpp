#include "annotate/phrases.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace compend {
namespace {

uint32_t key_of(uint32_t first, uint32_t second) { return first << 16 | second; }

}  // namespace

PhraseIndex::PhraseIndex(int32_t symbols, int32_t start, std::span<const int32_t> firsts,
                         std::span<const int32_t> seconds)
    : symbols_(symbols),
      start_(start),
      size_(symbols + firsts.size()),
      slots_(std::bit_ceil(2 * firsts.size() + 1)) {
    for (int32_t pair = 0; pair < std::ssize(firsts); ++pair) {
        const uint32_t key = key_of(firsts[pair], seconds[pair]);
        slots_[slot_of(key)] = {key, symbols + pair};
    }
}

size_t PhraseIndex::slot_of(uint32_t key) const {
    const size_t mask = slots_.size() - 1;
    size_t slot = (key * uint64_t{0x9E3779B97F4A7C15} >> 32) & mask;
    while (slots_[slot].row >= 0 && slots_[slot].key != key) slot = (slot + 1) & mask;
    return slot;
}

void PhraseIndex::each_phrase(Sentences sentences, size_t sentence, auto put) const {
    const int32_t begin = sentences.offsets[sentence], end = sentences.offsets[sentence + 1];
    const float scale = 1 / std::sqrt(end - begin + 4.0f);  // so that length decides little
    for (int32_t at = begin, before = start_; at < end; before = sentences.symbols[at++]) {
        // How a sentence opens and closes says most about what it is for, however long it is.
        const float value = scale + 0.6f / (2 + std::min(at - begin, end - 1 - at));
        put(sentences.symbols[at], value);
        const int32_t pair = slots_[slot_of(key_of(before, sentences.symbols[at]))].row;
        if (pair >= 0) put(pair, value);
    }
}

PhraseIndex::Found PhraseIndex::find(Sentences sentences) const {
    Found found{{0}, {}, {}};
    for (size_t sentence = 0; sentence + 1 < sentences.offsets.size(); ++sentence) {
        each_phrase(sentences, sentence, [&](int32_t row, float value) {
            found.rows.push_back(row);
            found.values.push_back(value);
        });
        found.offsets.push_back(static_cast<int32_t>(found.rows.size()));
    }
    return found;
}

std::vector<float> PhraseIndex::weigh(Sentences sentences, const int8_t *table,
                                      size_t width) const {
    std::vector<float> sums((sentences.offsets.size() - 1) * width);
    for (size_t sentence = 0; sentence + 1 < sentences.offsets.size(); ++sentence) {
        float *__restrict own = sums.data() + sentence * width;
        each_phrase(sentences, sentence, [=](int32_t row, float value) {
            const int8_t *__restrict weights = table + row * width;
            for (size_t column = 0; column < width; ++column)
                own[column] += value * weights[column];
        });
    }
    return sums;
}

}  // namespace compend
