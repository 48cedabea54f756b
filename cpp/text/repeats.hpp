// Finds sentences that say nearly the same thing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// Pairs (earlier, later), flattened, of sets whose cosine is at least `threshold`, or of which one
// nearly contains the other. Set i is the terms in [starts[i], ends[i]) that are not negative.
// The work for each set is bounded, so that a million sentences from one template stay linear.
std::vector<int32_t> similar_pairs(std::span<const int32_t> terms, std::span<const int32_t> starts,
                                   std::span<const int32_t> ends, double threshold);

}  // namespace compend
