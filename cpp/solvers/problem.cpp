#include "solvers/problem.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <vector>

namespace compend {
namespace {

// These checks read every value without branching, so that the compiler can vectorize them.
bool all_within(std::span<const int32_t> values, int32_t least, int32_t most = uncapped) {
    int outside = 0;
    for (int32_t value : values) outside |= (value < least) | (value > most);
    return !outside;
}

}  // namespace

// Below 2^257 no sum overflows. Larger numbers, infinities and NaN carry into the sign bit here.
bool all_finite(std::span<const double> values) {
    constexpr uint64_t sign = 1ULL << 63, headroom = sign - std::bit_cast<uint64_t>(0x1p257);
    uint64_t carried = 0;
    for (double value : values) carried |= (std::bit_cast<uint64_t>(value) & ~sign) + headroom;
    return !(carried & sign);
}

void require_of_problem(bool holds, const char *rule) {
    if (!holds) throw std::invalid_argument(std::string("Malformed problem: ") + rule + ".");
}

void Problem::validate() const {
    require_of_problem(budget >= 0, "the budget must not be negative");
    require_of_problem(all_within(lengths, 1), "lengths must be at least 1");
    require_of_problem(offsets.front() == 0 && offsets.back() == std::ssize(concepts) &&
                           std::is_sorted(offsets.begin(), offsets.end()),
                       "offsets must rise from 0 to the size of concepts");
    require_of_problem(all_within(concepts, 0, static_cast<int32_t>(caps.size()) - 1),
                       "concepts must index caps");
    require_of_problem(all_within(caps, 0) && all_within(floors, 0),
                       "caps and floors must not be negative");
    require_of_problem(all_finite(scores) && all_finite(gains) && all_finite(arcs),
                       "scores, gains and arcs must be finite");
}

Assessment Problem::assess(std::span<const int> chosen) const {
    Assessment result;
    std::vector<int> counts(caps.size());
    int64_t length = 0;
    for (int candidate : chosen) {
        length += lengths[candidate];
        result.objective += scores[candidate];
        for (int id : concepts_of(candidate)) {
            const int count = ++counts[id];
            if (static_cast<size_t>(count) <= depth) result.objective += gains_of(id)[count - 1];
            if (count == floor(id)) ++result.floors_met;
            if (count > caps[id]) result.feasible = false;
        }
    }
    if (length > budget) result.feasible = false;
    if (!arcs.empty() && !chosen.empty()) {
        int last = size();
        for (int candidate : chosen) {
            result.objective += arc(last, candidate);
            last = candidate;
        }
        result.objective += arc(last, size());
    }
    return result;
}

}  // namespace compend
