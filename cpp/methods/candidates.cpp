#include "methods/candidates.hpp"

#include <algorithm>
#include <set>

#include "methods/repeats.hpp"

namespace compend {
namespace {

constexpr int32_t longest_run = 16;
constexpr size_t fewest_kept = 40;

struct Run {
    int32_t first, last;
    int64_t length;
    double score, worth;
};

std::vector<Run> sound_runs(const Sentences &sentences, int64_t budget) {
    std::vector<Run> runs;
    Run run{};
    bool sound = false;
    for (int32_t i = 0; i < std::ssize(sentences.lengths); ++i) {
        if (i == 0 || !sentences.leans[i]) {
            run = {i, i, 0, 0, 0};
            sound = true;
        }
        run = {run.first, i, run.length + sentences.lengths[i], run.score + sentences.scores[i],
               run.worth + sentences.worth[i]};
        sound = sound && sentences.allowed[i] && i - run.first < longest_run;
        for (int32_t j = run.first; sound && j < i; ++j) {
            sound = sentences.first_copy[j] != sentences.first_copy[i];
        }
        if (sound && sentences.may_end[i] && run.length <= budget) runs.push_back(run);
    }
    return runs;
}

}  // namespace

Runs shortlist(const Sentences &sentences, int64_t budget, double enough) {
    std::vector<Run> ranked = sound_runs(sentences, budget), kept;
    std::ranges::stable_sort(ranked, std::greater{},
                             [](Run run) { return run.worth / run.length; });

    std::set<std::pair<int32_t, int32_t>> seen;
    double total = 0;
    bool has_single = false;
    for (const Run run : ranked) {
        const bool is_wanted = kept.size() < fewest_kept || total < enough;
        // A run may repeat itself and so break a cap. One sentence alone is always a way out.
        const bool is_way_out = !has_single && run.first == run.last;
        if (!is_way_out && !is_wanted) continue;
        // Runs that end alike, as in "This is false.", may be about different things.
        const bool is_new =
            seen.emplace(sentences.first_copy[run.first], sentences.first_copy[run.last]).second;
        if (!is_way_out && !is_new) continue;
        has_single |= is_way_out;
        total += run.length;
        kept.push_back(run);
    }
    std::ranges::sort(kept, {}, &Run::last);

    Runs runs;
    for (const Run run : kept) {
        runs.first.push_back(run.first);
        runs.last.push_back(run.last);
        runs.lengths.push_back(static_cast<int32_t>(run.length));
        runs.scores.push_back(run.score);
        runs.concepts.add(sentences.concepts.from(run.first, run.last));
        runs.concepts.close();
    }
    return runs;
}

Lists with_repeats(std::span<const int32_t> first, std::span<const int32_t> last,
                   ListsView concepts, std::span<const int32_t> first_copy, const Words &words,
                   int32_t &concept_count) {
    std::vector<int32_t> number(first_copy.size(), -1);
    std::vector<Wording> distinct;
    for (size_t run = 0; run < first.size(); ++run) {
        for (int32_t i = first[run]; i <= last[run]; ++i) {
            if (number[first_copy[i]] >= 0) continue;
            number[first_copy[i]] = static_cast<int32_t>(distinct.size());
            const auto terms = words.terms.from(i, i);
            const auto part = [&](auto column) {
                return column.subspan(words.terms.offsets[i], terms.size());
            };
            distinct.push_back(
                {terms, part(words.is_compared), part(words.kinds), part(words.signals)});
        }
    }
    const auto repeated = near_repeats(distinct);

    Lists held;
    std::vector<int32_t> added;
    for (int32_t run = 0; run < std::ssize(first); ++run) {
        added.clear();
        for (int32_t i = first[run]; i <= last[run]; ++i) {
            const int32_t own = number[first_copy[i]];
            added.push_back(concept_count + own);
            for (const int32_t earlier : repeated[own]) added.push_back(concept_count + earlier);
        }
        held.add(concepts.from(run, run));
        held.add(added);
        held.close();
    }
    concept_count += static_cast<int32_t>(distinct.size());
    return held;
}

}  // namespace compend
