// Finds sentences that say nearly the same thing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "candidates/differences.hpp"

namespace compend {

// For each sentence, the earlier ones whose terms are much the same. A pair that
// `differ` is no repeat.
// The work for each is bounded, so that a million sentences from one template stay linear.
std::vector<std::vector<int32_t>> near_repeats(std::span<const Wording> sentences);

}  // namespace compend
