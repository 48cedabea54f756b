#include "methods/tally.hpp"

#include <algorithm>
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

std::vector<float> tally(const Occurrences &found, size_t concepts) {
    const size_t traits = found.traits.size() / found.weights.size();
    std::vector<float> table((2 + kFlags + 2 * traits) * concepts);
    float *const counts = table.data(), *const documents = counts + concepts;
    float *const flags = documents + concepts, *const means = flags + kFlags * concepts;
    float *const greatest = means + traits * concepts;

    std::vector<int32_t> last_document(concepts, -1);
    for (size_t i = 0; i < found.concepts.size(); ++i) {
        const size_t column = found.concepts[i], sentence = found.sentences[i];
        const float weight = found.weights[sentence];
        counts[column] += weight;
        documents[column] += last_document[column] != found.documents[sentence];
        last_document[column] = found.documents[sentence];
        for (unsigned bits = found.flags[i]; bits; bits &= bits - 1) {
            flags[std::countr_zero(bits) * concepts + column] += weight;
        }
        for (size_t trait = 0; trait < traits; ++trait) {
            const float value = found.traits[sentence * traits + trait];
            const size_t cell = trait * concepts + column;
            means[cell] += weight * value;
            greatest[cell] = std::max(greatest[cell], value);
        }
    }
    for (float *row = flags; row < greatest; row += concepts) {
        for (size_t i = 0; i < concepts; ++i) row[i] /= counts[i] + 1e-9f;
    }
    return table;
}

}  // namespace compend
