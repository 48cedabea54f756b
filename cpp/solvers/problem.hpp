// A view of Python's Problem, as the method posed it.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

namespace compend {

constexpr int32_t uncapped = std::numeric_limits<int32_t>::max();

struct Assessment {
    double objective = 0;
    int floors_met = 0;
    bool feasible = true;  // within the budget and the caps
};

struct Problem {
    int64_t budget;
    std::span<const int32_t> lengths;
    std::span<const double> scores;
    std::span<const int32_t> offsets;
    std::span<const int32_t> concepts;
    std::span<const double> gains;
    size_t depth;
    std::span<const int32_t> caps;
    std::span<const int32_t> floors;  // empty if there are none
    std::span<const double> arcs;     // likewise

    int size() const { return static_cast<int>(lengths.size()); }
    int floor(int id) const { return floors.empty() ? 0 : floors[id]; }
    std::span<const double> gains_of(int id) const { return gains.subspan(id * depth, depth); }
    double arc(int from, int to) const { return arcs[from * (lengths.size() + 1) + to]; }

    std::span<const int32_t> concepts_of(int candidate) const {
        return concepts.subspan(offsets[candidate], offsets[candidate + 1] - offsets[candidate]);
    }

    // Throws std::invalid_argument unless every value is in range. The shapes must already agree.
    void validate() const;

    // Measures a choice from scratch, free of the rounding that a search accumulates.
    Assessment assess(std::span<const int> chosen) const;
};

// Whether every value is a number, and small enough to add up.
bool all_finite(std::span<const double> values);

// Throws std::invalid_argument, saying what a Problem must be, unless it is.
void require_of_problem(bool holds, const char *rule);

}  // namespace compend
