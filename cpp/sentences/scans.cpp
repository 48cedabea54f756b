#include "sentences/scans.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "text/characters.hpp"

namespace compend {

bool has_controls(PyObject *object) {
    return read_text(object, [](auto text) {
        // With no early exit, the compiler takes many characters at once.
        typename decltype(text)::value_type found = 0;
        for (const auto c : text) {
            found |= (c < '\t') | ((c > '\r') & (c < ' ')) | ((c >= 0x7F) & (c < 0xA0));
            if constexpr (sizeof(c) > 1) {
                found |= ((c >= 0x202A) & (c <= 0x202E)) | ((c >= 0x2066) & (c <= 0x2069));
            }
        }
        return found != 0;
    });
}

std::vector<std::pair<size_t, size_t>> long_runs(std::string_view text, std::string_view members,
                                                 size_t shortest) {
    if (!shortest) throw std::invalid_argument("a run has at least one byte");
    std::array<bool, 256> listed{};
    for (const uint8_t c : members) listed[c] = true;
    const auto is_member = [&](size_t at) { return listed[static_cast<uint8_t>(text[at])]; };

    std::vector<std::pair<size_t, size_t>> runs;
    // A long run holds the whole of some probe, and most text fails one without a branch.
    const size_t probe = shortest / 4 + 1, stride = shortest - probe + 1;
    for (size_t at = 0; at + probe <= text.size(); at += stride) {
        bool is_in_run = true;
        for (size_t i = 0; i < probe; ++i) is_in_run &= is_member(at + i);
        if (!is_in_run) continue;
        size_t start = at;
        while (start && is_member(start - 1)) --start;
        while (at < text.size() && is_member(at)) ++at;
        if (at - start >= shortest) runs.emplace_back(start, at);
    }
    return runs;
}

Needles::Needles(const std::vector<std::string_view> &needles) {
    size_t place = 0;
    for (const std::string_view needle : needles) {
        if (needle.empty() || place + needle.size() > offset_at_.size()) {
            throw std::invalid_argument("needles must each have a byte, and at most 64 in all");
        }
        firsts_ |= uint64_t{1} << place;
        for (const uint8_t c : needle) {
            places_of_[Py_TOLOWER(c)] |= uint64_t{1} << place;
            places_of_[Py_TOUPPER(c)] |= uint64_t{1} << place++;
        }
        lasts_ |= uint64_t{1} << (place - 1);
        offset_at_[place - 1] = static_cast<uint8_t>(needle.size() - 1);
    }
}

std::vector<size_t> Needles::starts_in(std::string_view text) const {
    std::vector<size_t> starts;
    const uint64_t firsts = firsts_, lasts = lasts_;
    uint64_t matched = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        // With the last bits cleared no sum carries, and it takes one step less than a union.
        matched = (2 * matched + firsts) & places_of_[static_cast<uint8_t>(text[at])];
        while (const uint64_t ended = matched & lasts) {
            starts.push_back(at - offset_at_[std::countr_zero(ended)]);
            matched ^= uint64_t{1} << std::countr_zero(ended);
        }
    }
    return starts;
}

}  // namespace compend
