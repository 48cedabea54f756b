// The loops over a table of candidates. Each candidate is a list of sentences.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

using Indices = std::span<const int32_t>;

// Lists laid end to end: list i is items[offsets[i]] up to items[offsets[i + 1]].
struct ListsView {
    Indices offsets, items;
    int32_t size() const { return static_cast<int32_t>(offsets.size()) - 1; }
    Indices operator[](int32_t i) const {
        return items.subspan(offsets[i], offsets[i + 1] - offsets[i]);
    }
};

struct Lists {
    // With room for about so many.
    Lists(size_t lists, size_t all_items) {
        offsets.reserve(lists + 1);
        items.reserve(all_items);
        close();
    }
    std::vector<int32_t> offsets, items;
    void add(Indices more) { items.insert(items.end(), more.begin(), more.end()); }
    void close() { offsets.push_back(static_cast<int32_t>(items.size())); }
};

// The columns of Python's `Rules`, and what each sentence costs and copies.
struct Sentences {
    std::span<const bool> allowed, may_end;
    Indices leans_on, skips_to;  // an earlier sentence, or -1
    Indices needers, needed;     // pairs, in the order of the first; the second may be anywhere
    Indices costs, first_copy;
};

struct Table {
    Lists members;
    std::vector<int32_t> costs;
};

// Each sentence in `may_end`, with all that it leans on or needs, directly or not, near or far.
// Where one of those can skip back to another, that shorter way is a candidate too. A candidate
// fits the budget, and holds only allowed sentences, no two of which are copies.
Table stand_together(const Sentences &sentences, int64_t budget);

// The first of the `ranked` candidates that are not copies of earlier ones, until they cost
// `enough` and number `fewest`. The first single sentence is always among them.
std::vector<int32_t> best_candidates(ListsView members, Indices costs, Indices first_copy,
                                     Indices ranked, double enough, size_t fewest);

// For each group, its members' lists joined into one.
Lists join_lists(ListsView groups, ListsView lists);

// For each group, the sum of its members' values.
std::vector<double> sum_groups(ListsView groups, std::span<const double> values);

// The words of every sentence, with the columns of `Wording`.
struct Words {
    ListsView terms;
    std::span<const bool> is_compared;
    std::span<const uint8_t> kinds, signals;
};

// Each candidate's concepts, and after them one more for each of its sentences and for each earlier
// sentence that one of those nearly repeats. `concept_count` grows by the number of new concepts.
Lists with_repeats(ListsView members, ListsView concepts, Indices first_copy, const Words &words,
                   int32_t &concept_count);

}  // namespace compend
