#include "solvers/instance.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "solvers/random.hpp"

namespace compend {

// What the kept candidates hold of one concept.
struct Instance::Tally {
    int original = 0;
    int entry = -1;  // its latest place in `entries`
    int total = 0;
    int holders = 0;
    int repeaters = 0;
    int most = 0;
    int kept_as = -1;
    int pool = -1;             // where its gains are pooled, if they are
    uint64_t fingerprint = 0;  // of its holders, and how often each holds it
};

Instance::Instance(const Problem &problem) {
    auto tallies = keep_candidates(problem);
    keep_concepts(problem, tallies);
    keep_arcs(problem);
    weigh_floors();
    index_holders();
}

// Leaves `entries` pointing at the tallies.
std::vector<Instance::Tally> Instance::keep_candidates(const Problem &problem) {
    std::vector<std::pair<int, int>> by_length;
    by_length.reserve(problem.size());
    for (int i = 0; i < problem.size(); ++i)
        if (problem.lengths[i] <= problem.budget) by_length.emplace_back(problem.lengths[i], i);
    std::ranges::sort(by_length);

    std::vector<Tally> tallies(std::min(problem.caps.size(), problem.concepts.size()));
    std::vector<int> tally_of(problem.caps.size(), -1);
    entries.resize(problem.concepts.size());
    int tally_count = 0;
    for (auto *column : {&originals, &lengths, &offsets}) column->reserve(by_length.size() + 1);
    scores.reserve(by_length.size());
    offsets.push_back(0);
    Random random;
    for (auto [length, candidate] : by_length) {
        const int first = offsets.back();
        int end = first;
        bool within_caps = true;
        // Whether a concept is new cannot be foreseen, so nothing branches on it.
        for (int id : problem.concepts_of(candidate)) {
            const bool is_new = tally_of[id] < 0;
            tally_count += is_new;
            const int own = tally_of[id] += is_new * tally_count;
            Tally &tally = tallies[own];
            tally.original = id;
            const bool is_new_here = tally.entry < first;
            tally.entry += is_new_here * (end - tally.entry);
            entries[end] = {own, 0};
            end += is_new_here;
            within_caps &= ++entries[tally.entry].count <= problem.caps[id];
        }
        const auto held = std::span(entries).subspan(first, end - first);
        if (!within_caps) {
            for (auto [id, count] : held) tallies[id].entry = -1;
            continue;
        }
        const uint64_t mark = random.next();
        for (auto [id, count] : held) {
            Tally &tally = tallies[id];
            tally.total += count;
            tally.holders += 1;
            tally.repeaters += count > 1;
            tally.most = std::max(tally.most, count);
            tally.fingerprint += mark * count;
        }
        originals.push_back(candidate);
        lengths.push_back(length);
        scores.push_back(problem.scores[candidate]);
        offsets.push_back(end);
        budget += length;
    }
    budget = std::min(budget, problem.budget);
    tallies.resize(tally_count);
    return tallies;
}

// Concepts that only gain and have the same holders, as the words of a name do, act as one. The
// first of them is kept, with the gains of all.
void Instance::keep_concepts(const Problem &problem, std::vector<Tally> &tallies) {
    const size_t depth = problem.depth;
    std::vector<Tally *> firsts;
    std::vector<double> pooled;
    firsts.reserve(tallies.size());
    pooled.reserve(tallies.size() * depth);
    std::vector<int> slots(std::bit_ceil(tallies.size() + 1), -1);
    for (Tally &tally : tallies) {
        const bool has_floor = problem.floor(tally.original) > 0;
        if (tally.holders <= 1 && !has_floor) continue;
        tally.pool = static_cast<int>(firsts.size());
        if (depth && !has_floor && problem.caps[tally.original] >= tally.total) {
            // A slot remembers only its latest set of holders. To miss a match costs only time.
            int &slot = slots[tally.fingerprint & (slots.size() - 1)];
            if (slot < 0 || firsts[slot]->fingerprint != tally.fingerprint) slot = tally.pool;
            tally.pool = slot;
        }
        if (tally.pool == std::ssize(firsts)) {
            firsts.push_back(&tally);
            pooled.resize(pooled.size() + depth);
        }
        const auto gains = problem.gains_of(tally.original);
        for (size_t k = 0; k < depth; ++k) pooled[tally.pool * depth + k] += gains[k];
    }
    concepts.reserve(firsts.size());
    worths.reserve(firsts.size() * (depth + 1));
    for (Tally *first : firsts)
        first->kept_as =
            add_concept(problem, *first, std::span(pooled).subspan(first->pool * depth, depth));

    int read = 0, written = 0;
    for (int i = 0; i < size(); ++i) {
        for (; read < offsets[i + 1]; ++read) {
            const auto [id, count] = entries[read];
            const Tally &tally = tallies[id];
            if (tally.kept_as >= 0) {
                entries[written++] = {tally.kept_as, count};
            } else if (tally.pool < 0) {
                const auto gains = problem.gains_of(tally.original);
                for (int k = 0; k < count && k < std::ssize(gains); ++k) scores[i] += gains[k];
            }
        }
        offsets[i + 1] = written;
        monotone &= scores[i] >= 0;
    }
    entries.resize(written);
}

// Returns the concept's number, or -1 if it has no gain, cap or floor that could matter.
int Instance::add_concept(const Problem &problem, const Tally &tally,
                          std::span<const double> gains) {
    const int cap = problem.caps[tally.original], reach = std::min(cap, tally.total);
    const int floor = problem.floor(tally.original) <= reach ? problem.floor(tally.original) : 0;
    int depth = static_cast<int>(std::min<size_t>(gains.size(), reach));
    while (depth > 0 && gains[depth - 1] == 0) --depth;
    const int top = std::max(depth, floor);
    if (top == 0 && cap >= tally.total) return -1;

    const int id = static_cast<int>(concepts.size()), begin = id ? concepts.back().end : 0;
    Concept c{.table = worths.size(),
              .top = top,
              .cap = cap < tally.total ? cap : uncapped,
              .floor = floor,
              .most = tally.most,
              .begin = begin,
              .repeaters = begin + tally.holders - tally.repeaters,
              .end = begin + tally.holders,
              .diminishing = floor <= 1};
    worths.push_back(0);
    for (int k = 0; k < top; ++k) {
        const double gain = k < depth ? gains[k] : 0, next = k + 1 < depth ? gains[k + 1] : 0;
        worths.push_back(worths.back() + gain);
        c.diminishing &= next <= gain;
        monotone &= gain >= 0;
    }
    concepts.push_back(c);
    if (floor > 0) floored.push_back(id);
    return id;
}

void Instance::keep_arcs(const Problem &problem) {
    if (problem.arcs.empty()) return;
    monotone = false;
    auto nodes = originals;
    nodes.push_back(problem.size());
    arcs.reserve(nodes.size() * nodes.size());
    for (int from : nodes)
        for (int to : nodes) arcs.push_back(from == to ? 0 : problem.arc(from, to));
}

void Instance::weigh_floors() {
    const auto magnitude = [](const std::vector<double> &values) {
        return std::accumulate(values.begin(), values.end(), 0.0,
                               [](double sum, double value) { return sum + std::abs(value); });
    };
    const double scale = magnitude(scores) + magnitude(worths) + magnitude(arcs);
    floor_bonus = scale > 0 ? 4 * scale : 1;  // two objectives differ by at most twice the scale
    tolerance = 1e-14 * (scale + floor_bonus * static_cast<double>(floored.size()));
    for (int id : floored) {
        const Concept &c = concepts[id];
        for (int count = c.floor; count <= c.top; ++count) worths[c.table + count] += floor_bonus;
    }
}

void Instance::index_holders() {
    std::vector<std::pair<int, int>> next;
    next.reserve(concepts.size());
    for (const Concept &c : concepts) next.emplace_back(c.begin, c.repeaters);
    holders.resize(entries.size());
    for (int i = 0; i < size(); ++i)
        for (auto [id, count] : concepts_of(i))
            holders[count == 1 ? next[id].first++ : next[id].second++] = {i, count};
}

}  // namespace compend
