// Numbers the distinct pairs of neighbouring terms.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

struct Pairs {
    std::vector<int32_t> ids;          // for each start
    std::vector<int32_t> left, right;  // for each id
};

// Numbers the pairs (terms[s], terms[s + 1]) in order of first appearance.
Pairs number_pairs(std::span<const int32_t> terms, std::span<const int32_t> starts);

}  // namespace compend
