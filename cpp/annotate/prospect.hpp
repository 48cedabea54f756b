// A rough account of the next few characters, by which a matcher drops a way before trying it.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "annotate/syntax.hpp"

namespace compend {

// Characters are of 63 sorts, and what lies past the end of a text is of another.
constexpr uint8_t past_the_end = 63;
constexpr auto sorts_of_buckets = [] {
    std::array<uint8_t, 256> sorts{};
    for (unsigned bucket = 0; bucket < 256; ++bucket) {
        const unsigned letter = (bucket | 0x20) - 'a';
        sorts[bucket] = static_cast<uint8_t>(bucket >= 128       ? 44 + bucket % 19
                                             : letter < 26       ? letter
                                             : bucket - '0' < 10 ? 26
                                             : bucket == ' '     ? 27
                                                                 : 28 + bucket % 16);
    }
    return sorts;
}();

inline uint8_t sort_of(char32_t c) { return sorts_of_buckets[bucket_of(c)]; }

// A set of sorts has a bit for each.
constexpr uint64_t any_sort = ~uint64_t{0};

inline uint64_t sorts_of(char32_t c) { return uint64_t{1} << sort_of(c); }

inline uint64_t sorts_in(const Buckets &buckets) {
    uint64_t sorts = 0;
    for (size_t bucket = 0; bucket < buckets.size(); ++bucket)
        sorts |= uint64_t{buckets[bucket]} << sorts_of_buckets[bucket];
    return sorts;
}

struct Prospect {
    static constexpr size_t depth = 4;
    using Seen = std::array<uint8_t, depth>;

    std::array<uint64_t, depth> sorts{};  // those that may stand at each place

    static Prospect anything() {
        Prospect all;
        all.sorts.fill(any_sort);
        return all;
    }

    template <typename Char>
    static Seen seen_at(std::span<const Char> text, size_t at) {
        Seen seen;
        for (size_t i = 0; i < depth; ++i)
            seen[i] = at + i < text.size() ? sort_of(text[at + i]) : past_the_end;
        return seen;
    }

    bool allows(Seen seen) const {
        uint64_t fits = 1;
        for (size_t i = 0; i < depth; ++i) fits &= sorts[i] >> seen[i];
        return fits;
    }

    // Quicker where the first character mostly decides.
    template <typename Char>
    bool allows(std::span<const Char> text, size_t at) const {
        return (at == text.size() || sorts[0] >> sort_of(text[at]) & 1) &&
               allows(seen_at(text, at));
    }

    // The prospect from one character earlier.
    Prospect after(uint64_t first) const {
        Prospect earlier{{first}};
        std::copy(sorts.begin(), sorts.end() - 1, earlier.sorts.begin() + 1);
        return earlier;
    }

    void operator|=(const Prospect &other) {
        for (size_t i = 0; i < depth; ++i) sorts[i] |= other.sorts[i];
    }
};

}  // namespace compend
