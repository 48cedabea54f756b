// Ordering alone: a path through every node.
#pragma once

#include <span>
#include <vector>

namespace compend {

// The nodes 0 to `size` - 1 in the best order that a beam of `width` finds. `arcs` has a row and a
// column for each of them and, last, for the mark.
std::vector<int> beam_path(std::span<const double> arcs, int size, int width);

}  // namespace compend
