#include "text/repeats.hpp"

#include <algorithm>

namespace compend {
namespace {

constexpr size_t kHoldersKept = 24;    // for each term, the earliest sets that hold it
constexpr size_t kPairsKept = 8;       // for each set, its earliest matches
constexpr size_t kLeastContained = 5;  // fewer terms than this fit inside another set by chance
constexpr double kContained = 0.8;

bool alike(size_t shared, size_t a, size_t b, double threshold) {
    const size_t smaller = std::min(a, b);
    if (smaller >= kLeastContained && shared >= kContained * smaller) return true;
    return static_cast<double>(shared * shared) >= threshold * threshold * a * b;
}

}  // namespace

std::vector<int32_t> similar_pairs(std::span<const int32_t> terms, std::span<const int32_t> starts,
                                   std::span<const int32_t> ends, double threshold) {
    const auto count = static_cast<int32_t>(starts.size());
    const size_t vocabulary = terms.empty() ? 0 : 1 + std::max(0, std::ranges::max(terms));
    std::vector<std::vector<int32_t>> sets(count), holders(vocabulary);
    std::vector<int32_t> held_by(vocabulary, -1), met_by(count, -1), meetings(count), met, pairs;

    for (int32_t later = 0; later < count; ++later) {
        auto &set = sets[later];
        set.reserve(ends[later] - starts[later]);
        met.clear();
        size_t crowded = 0;  // terms whose holders are not all listed
        for (const int32_t term : terms.subspan(starts[later], ends[later] - starts[later])) {
            if (term < 0 || held_by[term] == later) continue;
            held_by[term] = later;
            set.push_back(term);
            for (const int32_t earlier : holders[term]) {
                if (met_by[earlier] != later) {
                    met_by[earlier] = later;
                    meetings[earlier] = 0;
                    met.push_back(earlier);
                }
                ++meetings[earlier];
            }
            if (holders[term].size() < kHoldersKept) {
                holders[term].push_back(later);
            } else {
                ++crowded;
            }
        }

        std::erase_if(met, [&](int32_t earlier) {
            const auto &other = sets[earlier];
            // Crowded terms may be shared unseen, but hardly by sets that meet just once.
            const size_t most = meetings[earlier] + (meetings[earlier] > 1 ? crowded : 0);
            if (!alike(most, set.size(), other.size(), threshold)) return true;
            const auto shared =
                std::ranges::count_if(other, [&](int32_t term) { return held_by[term] == later; });
            return !alike(shared, set.size(), other.size(), threshold);
        });
        std::ranges::sort(met);
        for (size_t i = 0; i < std::min(met.size(), kPairsKept); ++i) {
            pairs.insert(pairs.end(), {met[i], later});
        }
    }
    return pairs;
}

}  // namespace compend
