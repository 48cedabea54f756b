// From sentences to the candidates that a solver chooses among.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// Lists laid end to end: list i is items[offsets[i]] up to items[offsets[i + 1]].
struct ListsView {
    std::span<const int32_t> offsets, items;
    std::span<const int32_t> from(int32_t first, int32_t last) const {
        return items.subspan(offsets[first], offsets[last + 1] - offsets[first]);
    }
};

struct Lists {
    std::vector<int32_t> offsets{0}, items;
    void add(std::span<const int32_t> more) { items.insert(items.end(), more.begin(), more.end()); }
    void close() { offsets.push_back(static_cast<int32_t>(items.size())); }
};

struct Sentences {
    std::span<const int32_t> lengths;
    std::span<const double> scores, worth;
    std::span<const bool> allowed, leans, may_end;
    std::span<const int32_t> first_copy;
    ListsView concepts;
};

// Candidate i is the run of sentences from first[i] to last[i].
struct Runs {
    std::vector<int32_t> first, last, lengths;
    std::vector<double> scores;
    Lists concepts;
};

// Each allowed sentence with those that it leans on, if they are allowed too and fit the budget.
// A run stops only at a sentence that may end one.
// The densest are kept until their lengths add up to `enough`, in source order.
Runs shortlist(const Sentences &sentences, int64_t budget, double enough);

// The words of every sentence, with the columns of `Wording`.
struct Words {
    ListsView terms;
    std::span<const bool> is_compared;
    std::span<const uint8_t> kinds, signals;
};

// Each run's concepts, and after them one more for each of its sentences and for each earlier
// sentence that one of those nearly repeats. `concept_count` grows by the number of new concepts.
Lists with_repeats(std::span<const int32_t> first, std::span<const int32_t> last,
                   ListsView concepts, std::span<const int32_t> first_copy, const Words &words,
                   int32_t &concept_count);

}  // namespace compend
