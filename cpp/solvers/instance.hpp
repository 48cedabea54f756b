// A problem cut down to what a solver has to decide, and indexed both ways.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "solvers/problem.hpp"

namespace compend {

// A concept that a candidate holds, or a candidate that holds a concept, and how many times.
struct Entry {
    int id;
    int count;
};

struct Concept {
    size_t table;   // where its worth at 0, 1, ..., `top` occurrences starts in Instance::worths
    int top;        // occurrences past this change nothing
    int cap;        // `uncapped` if no choice could break it
    int floor;      // 0 if no choice could meet it
    int most;       // the most occurrences in one candidate
    int begin;      // its holders in Instance::holders: first those that hold it once,
    int repeaters;  // and from here, those that repeat it
    int end;
    bool diminishing;
};

// Keeps only the candidates that are feasible alone, renumbered from shortest to longest, and the
// concepts that tie candidates together. Meeting a floor becomes a gain that outweighs all others.
struct Instance {
    explicit Instance(const Problem &problem);

    int64_t budget = 0;  // at most the candidates' total length
    std::vector<int> originals;
    std::vector<int> lengths;
    std::vector<double> scores;  // with the gains of concepts that no other candidate holds
    std::vector<int> offsets;
    std::vector<Entry> entries;
    std::vector<Concept> concepts;
    std::vector<Entry> holders;
    std::vector<double> worths;
    std::vector<int> floored;  // the concepts that have a floor
    std::vector<double> arcs;  // the mark is size(); empty if there are none
    double floor_bonus = 0;
    double tolerance = 0;  // smaller differences are rounding
    bool monotone = true;  // whether no candidate can ever lower the objective

    int size() const { return static_cast<int>(lengths.size()); }
    double arc(int from, int to) const { return arcs[from * (lengths.size() + 1) + to]; }

    double worth(const Concept &c, int count) const {
        return worths[c.table + std::min(count, c.top)];
    }

    // What `more` occurrences add to `count` of them.
    double gain(const Concept &c, int count, int more) const {
        return worth(c, count + more) - worth(c, count);
    }

    std::span<const Entry> concepts_of(int candidate) const {
        return {entries.data() + offsets[candidate], entries.data() + offsets[candidate + 1]};
    }

    std::span<const Entry> holders_of(const Concept &c) const {
        return {holders.data() + c.begin, holders.data() + c.end};
    }

    // How many candidates, counting from the first, are no longer than `room`.
    int count_within(int64_t room) const {
        return static_cast<int>(std::ranges::upper_bound(lengths, room) - lengths.begin());
    }

private:
    struct Tally;
    std::vector<Tally> keep_candidates(const Problem &problem);
    void keep_concepts(const Problem &problem, std::vector<Tally> &tallies);
    int add_concept(const Problem &problem, const Tally &tally, std::span<const double> gains);
    void keep_arcs(const Problem &problem);
    void weigh_floors();
    void index_holders();
};

}  // namespace compend
