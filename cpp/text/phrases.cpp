#include "text/phrases.hpp"

#include <algorithm>
#include <cmath>

namespace compend {

Found find_phrases(std::span<const int32_t> symbols, std::span<const int32_t> offsets,
                   KnownPairs pairs, int32_t start) {
    const auto first_pair = static_cast<int32_t>(pairs.starts.size() - 1);
    Found found{{0}, {}, {}};
    found.rows.reserve(2 * symbols.size());
    found.values.reserve(2 * symbols.size());
    for (size_t sentence = 0; sentence + 1 < offsets.size(); ++sentence) {
        const int32_t begin = offsets[sentence], end = offsets[sentence + 1];
        const float scale = 1 / std::sqrt(end - begin + 4.0f);  // so that length decides little
        for (int32_t at = begin, before = start; at < end; before = symbols[at++]) {
            // How a sentence opens and closes says most about what it is for, however long it is.
            const float value = scale + 0.6f / (2 + std::min(at - begin, end - 1 - at));
            found.rows.push_back(symbols[at]);
            found.values.push_back(value);
            const auto last = pairs.seconds.begin() + pairs.starts[before + 1];
            const auto pair =
                std::lower_bound(pairs.seconds.begin() + pairs.starts[before], last, symbols[at]);
            if (pair == last || *pair != symbols[at]) continue;
            found.rows.push_back(first_pair + static_cast<int32_t>(pair - pairs.seconds.begin()));
            found.values.push_back(value);
        }
        found.offsets.push_back(static_cast<int32_t>(found.rows.size()));
    }
    return found;
}

std::vector<float> sum_rows(std::span<const int32_t> offsets, std::span<const int32_t> rows,
                            std::span<const float> values, std::span<const float> table,
                            size_t width) {
    std::vector<float> sums((offsets.size() - 1) * width);
    for (size_t sentence = 0; sentence + 1 < offsets.size(); ++sentence) {
        for (int32_t at = offsets[sentence]; at < offsets[sentence + 1]; ++at) {
            for (size_t column = 0; column < width; ++column) {
                sums[sentence * width + column] += values[at] * table[rows[at] * width + column];
            }
        }
    }
    return sums;
}

}  // namespace compend
