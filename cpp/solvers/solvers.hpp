// The solvers. Each needs an instance with at least one candidate, and chooses at least one.
#pragma once

#include <span>
#include <vector>

#include "solvers/selection.hpp"

namespace compend {

// The most valuable choice within the budget, caps aside.
std::vector<int> knapsack(const Instance &instance, std::span<const double> values, Work &work);

// The bytes that `knapsack` may need, which also measure its time.
double knapsack_table_size(const Instance &instance);

// Adds the candidate with the most gain for its length until none that fits gains anything.
void fill_greedily(const Instance &instance, Selection &selection, Work &work);

// The better of that greedy choice and the best single candidate (Khuller et al., 1999).
Selection greedy(const Instance &instance, Work &work);

// Takes each candidate that fits, from the highest of the problem's own scores down.
Selection fill_by_rank(const Instance &instance, std::span<const double> scores, Work &work);

// Local search from a choice that is not empty. It never returns a worse one. The usual `effort`
// is 1.
Selection improve(const Instance &instance, Selection start, double effort, Work &work);

struct Bounded {
    Selection selection;
    double gap;  // no choice is better by more than this
};

// The Lagrange heuristic for scores and caps (Nishikawa, 2013, chapter 6).
Bounded lagrange(const Instance &instance, int64_t rounds, Work &work);

}  // namespace compend
