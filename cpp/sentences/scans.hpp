// Quick looks through a whole text, which spare the patterns that would find nothing in it.
#pragma once

#include <Python.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace compend {

// Whether it has a control code other than a tab or a line's end, or one that sets the direction.
bool has_controls(PyObject *text);

// Each whole run of the `members` that is at least `shortest` bytes long.
std::vector<std::pair<size_t, size_t>> long_runs(std::string_view text, std::string_view members,
                                                 size_t shortest);

// Finds several strings in one pass, by shift-and, in either case. They may have 64 bytes in all.
class Needles {
public:
    explicit Needles(const std::vector<std::string_view> &needles);

    // Where each begins, in the order in which they end.
    std::vector<size_t> starts_in(std::string_view text) const;

private:
    // There is a bit for each byte of each needle.
    std::array<uint64_t, 256> places_of_{};
    uint64_t firsts_ = 0, lasts_ = 0;
    std::array<uint8_t, 64> offset_at_{};
};

}  // namespace compend
