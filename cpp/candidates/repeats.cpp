#include "candidates/repeats.hpp"

#include <algorithm>

namespace compend {
namespace {

constexpr int32_t holders_kept = 24;  // for each term, the earliest sets that hold it
constexpr size_t pairs_kept = 8;      // for each set, its earliest matches

bool alike(size_t shared, size_t a, size_t b) {
    const uint64_t square = shared * shared, product = a * b;  // the cosine's square is their ratio
    // "The room was clean" and "The room was noisy" share half their terms, and differ.
    if (shared < 4) return 25 * square >= 16 * product;
    return 4 * square >= product || shared >= 0.8 * std::min(a, b);
}

}  // namespace

std::vector<std::vector<int32_t>> near_repeats(std::span<const Wording> sentences) {
    const auto count = static_cast<int32_t>(sentences.size());
    int32_t vocabulary = 0;
    size_t words = 0;
    for (const Wording &sentence : sentences) {
        words += sentence.terms.size();
        for (const int32_t term : sentence.terms) vocabulary = std::max(vocabulary, term + 1);
    }
    std::vector<std::vector<int32_t>> repeated(count);
    std::vector<int32_t> room(words);  // for all the sets, end to end
    std::vector<std::span<int32_t>> sets(count);
    std::span<int32_t> unused = room;
    // Each term's holders are a chain, from the latest back.
    struct Holding {
        int32_t set, previous, rank;
    };
    std::vector<Holding> holdings{{-1, 0, 0}};
    holdings.reserve(words + 1);
    std::vector<int32_t> latest(vocabulary, 0);
    std::vector<int32_t> held_by(vocabulary, -1), met_by(count, -1), meetings(count), met;

    for (int32_t later = 0; later < count; ++later) {
        const Wording &sentence = sentences[later];
        // Which words count cannot be foreseen, so they are gathered without a branch.
        size_t size = 0;
        for (size_t at = 0; at < sentence.terms.size(); ++at) {
            const int32_t term = unused[size] = sentence.terms[at];
            const bool is_new = sentence.is_compared[at] & (held_by[term] != later);
            held_by[term] += is_new * (later - held_by[term]);
            size += is_new;
        }
        const auto set = sets[later] = unused.first(size);
        unused = unused.subspan(size);
        met.clear();
        size_t crowded = 0;  // terms whose holders are not all listed
        for (const int32_t term : set) {
            for (int32_t link = latest[term]; link; link = holdings[link].previous) {
                const int32_t earlier = holdings[link].set;
                if (met_by[earlier] != later) {
                    met_by[earlier] = later;
                    meetings[earlier] = 0;
                    met.push_back(earlier);
                }
                ++meetings[earlier];
            }
            if (const int32_t rank = holdings[latest[term]].rank; rank < holders_kept) {
                holdings.push_back({later, latest[term], rank + 1});
                latest[term] = static_cast<int32_t>(holdings.size()) - 1;
            } else {
                ++crowded;
            }
        }

        std::erase_if(met, [&](int32_t earlier) {
            const auto &other = sets[earlier];
            // Crowded terms may be shared unseen, but hardly by sets that meet just once.
            const size_t most = meetings[earlier] + (meetings[earlier] > 1 ? crowded : 0);
            if (!alike(most, set.size(), other.size())) return true;
            const auto shared =
                std::ranges::count_if(other, [&](int32_t term) { return held_by[term] == later; });
            return !alike(shared, set.size(), other.size()) || differ(sentence, sentences[earlier]);
        });
        std::ranges::sort(met);
        repeated[later].assign(met.begin(), met.begin() + std::min(met.size(), pairs_kept));
    }
    return repeated;
}

}  // namespace compend
