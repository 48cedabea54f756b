// Reads a regular expression, in the part of Python's syntax that the rules are written in.
#pragma once

#include <Python.h>

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace compend {

// Each ASCII character has a bucket of its own, and all the others share the rest.
using Buckets = std::bitset<256>;
inline size_t bucket_of(char32_t c) { return c < 256 ? c : 128 + c % 128; }

// As \w.
inline bool is_word_character(char32_t c) {
    if (c >= 128) return Py_UNICODE_ISALNUM(c);
    return (c | 0x20) - 'a' < 26 || c - '0' < 10 || c == '_';
}

struct CharacterSet {
    std::vector<std::pair<char32_t, char32_t>> ranges;
    std::string classes;  // the letters of those such as \w
    bool is_negated = false;
    Buckets buckets;  // those that may hold a member

    bool has(char32_t c) const { return buckets[bucket_of(c)] && (c < 128 || lists(c)); }
    bool lists(char32_t c) const;
    void fill_buckets();
};

struct Node {
    enum Kind : uint8_t {
        literal,
        run,
        sequence,
        choice,
        repeat,
        start,
        end,
        boundary,
        ahead,
        behind
    };
    static constexpr size_t unbounded = SIZE_MAX;

    Kind kind = sequence;
    bool is_negated = false;     // of a look ahead or behind
    bool is_possessive = false;  // of a run, which is a repeat of one character of a set
    size_t least = 1, most = 1;
    size_t set = 0;
    std::u32string text{};
    std::vector<Node> parts{};
};

struct Syntax {
    Node root;
    std::vector<CharacterSet> sets;
};

// Throws `std::invalid_argument` for whatever it would not read as Python does.
Syntax parse_pattern(std::u32string_view source);

}  // namespace compend
