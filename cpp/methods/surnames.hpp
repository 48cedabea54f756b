// Finds names that a sentence gives without introducing them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// For each sentence, the greatest `doubt` of a term that it uses as a name by itself, and that was
// first met at the end of a longer name: "Okafor said", after "Mayor Ada Okafor".
std::vector<double> bare_surnames(std::span<const int32_t> ids, std::span<const uint8_t> word_kinds,
                                  std::span<const int32_t> offsets, std::span<const float> doubt);

}  // namespace compend
