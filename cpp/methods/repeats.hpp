// Finds sentences that say nearly the same thing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// For each sentence, the earlier ones whose terms are much the same. Negative terms do not count.
// The work for each is bounded, so that a million sentences from one template stay linear.
std::vector<std::vector<int32_t>> near_repeats(std::span<const std::span<const int32_t>> sentences);

}  // namespace compend
