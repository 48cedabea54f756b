// Arc scores along a path, which runs from the mark through the chosen candidates and back.
#pragma once

#include <span>

#include "solvers/instance.hpp"
#include "solvers/work.hpp"

namespace compend {

double path_score(const Instance &instance, std::span<const int> path);

// What the arcs gain from the member at `place`, against skipping it.
double detour_at(const Instance &instance, std::span<const int> path, int place);

// Writes, for each of the first candidates, what the arcs would gain from it at its best place.
void best_detours(const Instance &instance, std::span<const int> path, std::span<double> detours);

// Moves the last member to its best place.
void place_last(const Instance &instance, std::span<int> path);

// Moves short runs of members elsewhere until no such move helps.
void reorder(const Instance &instance, std::span<int> path, Work &work);

}  // namespace compend
