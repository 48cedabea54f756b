#include "candidates/table.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "candidates/repeats.hpp"

namespace compend {
namespace {

constexpr size_t most_members = 16;

// Fills `chain` with a sentence and those that it needs, in order. False if they are unsound.
bool follow(const Sentences &sentences, int32_t seed, bool skips, std::vector<int32_t> &chain) {
    chain.clear();
    const auto take = [&](int32_t i) {
        if (i < 0 || std::ranges::count(chain, i)) return true;
        const auto is_copy = [&](int32_t j) {
            return sentences.first_copy[j] == sentences.first_copy[i];
        };
        if (!sentences.allowed[i] || chain.size() == most_members ||
            std::ranges::any_of(chain, is_copy)) {
            return false;
        }
        chain.push_back(i);
        return true;
    };
    if (!take(seed)) return false;
    for (size_t next = 0; next < chain.size(); ++next) {
        const int32_t i = chain[next];
        const bool is_skipping = skips && sentences.skips_to[i] >= 0;
        if (!take(is_skipping ? sentences.skips_to[i] : sentences.leans_on[i])) return false;
        const auto pairs = std::ranges::equal_range(sentences.needers, i);
        const auto first = pairs.begin() - sentences.needers.begin();
        if (!std::ranges::all_of(sentences.needed.subspan(first, pairs.size()), take)) return false;
    }
    std::ranges::sort(chain);
    return true;
}

}  // namespace

Table stand_together(const Sentences &sentences, int64_t budget) {
    Table table{Lists(sentences.costs.size(), 2 * sentences.costs.size()), {}};
    table.costs.reserve(sentences.costs.size());
    std::vector<int32_t> whole, shorter;
    const auto add = [&](const std::vector<int32_t> &chain) {
        int64_t cost = 0;
        for (const int32_t i : chain) cost += sentences.costs[i];
        if (cost > budget) return;
        table.members.items.insert(table.members.items.end(), chain.begin(), chain.end());
        table.members.close();
        table.costs.push_back(static_cast<int32_t>(cost));
    };
    for (int32_t seed = 0; seed < std::ssize(sentences.costs); ++seed) {
        if (!sentences.may_end[seed]) continue;
        const bool is_sound = follow(sentences, seed, false, whole);
        if (is_sound) add(whole);
        if (is_sound && whole.size() == 1 && sentences.skips_to[seed] < 0) continue;
        if (follow(sentences, seed, true, shorter) && !(is_sound && shorter == whole)) add(shorter);
    }
    return table;
}

std::vector<int32_t> best_candidates(ListsView members, Indices costs, Indices first_copy,
                                     Indices ranked, double enough, size_t fewest) {
    std::vector<int32_t> kept;
    kept.reserve(ranked.size());
    std::set<std::tuple<int32_t, int32_t, size_t>> seen;
    double total = 0;
    bool has_single = false;
    for (const int32_t candidate : ranked) {
        const Indices sentences = members[candidate];
        const bool is_wanted = kept.size() < fewest || total < enough;
        // Sentences together may break a cap, so one alone is kept, which is always feasible.
        const bool is_way_out = !has_single && sentences.size() == 1;
        if (!is_way_out && !is_wanted) continue;
        // Candidates that end alike, as in "This is false.", may be about different things.
        const auto [_, is_new] = seen.emplace(first_copy[sentences.front()],
                                              first_copy[sentences.back()], sentences.size());
        if (!is_new) continue;
        has_single |= is_way_out;
        total += costs[candidate];
        kept.push_back(candidate);
    }
    return kept;
}

Lists join_lists(ListsView groups, ListsView lists) {
    size_t items = 0;
    for (const int32_t member : groups.items) items += lists[member].size();
    Lists joined(groups.size(), items);
    for (int32_t group = 0; group < groups.size(); ++group) {
        for (const int32_t member : groups[group]) joined.add(lists[member]);
        joined.close();
    }
    return joined;
}

std::vector<double> sum_groups(ListsView groups, std::span<const double> values) {
    std::vector<double> sums(groups.size());
    for (int32_t group = 0; group < groups.size(); ++group) {
        double sum = 0;
        for (const int32_t member : groups[group]) sum += values[member];
        sums[group] = sum;
    }
    return sums;
}

Lists with_repeats(ListsView members, ListsView concepts, Indices first_copy, const Words &words,
                   int32_t &concept_count) {
    std::vector<int32_t> number(first_copy.size(), -1);
    std::vector<Wording> distinct;
    distinct.reserve(members.items.size());
    for (const int32_t i : members.items) {
        if (number[first_copy[i]] >= 0) continue;
        number[first_copy[i]] = static_cast<int32_t>(distinct.size());
        const auto terms = words.terms[i];
        const auto part = [&](auto column) {
            return column.subspan(words.terms.offsets[i], terms.size());
        };
        distinct.push_back(
            {terms, part(words.is_compared), part(words.kinds), part(words.signals)});
    }
    const auto repeated = near_repeats(distinct);

    Lists held(members.size(), concepts.items.size() + 2 * members.items.size());
    for (int32_t candidate = 0; candidate < members.size(); ++candidate) {
        held.add(concepts[candidate]);
        for (const int32_t i : members[candidate]) {
            const int32_t own = number[first_copy[i]];
            held.items.push_back(concept_count + own);
            for (const int32_t earlier : repeated[own])
                held.items.push_back(concept_count + earlier);
        }
        held.close();
    }
    concept_count += static_cast<int32_t>(distinct.size());
    return held;
}

}  // namespace compend
