// Sentences that have the same words.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <vector>

namespace compend {

// For each text, the first that is the same in small letters and without the `stops` at its end.
std::vector<int32_t> first_copies(const nanobind::list &texts, const nanobind::str &stops);

}  // namespace compend
