// Reading a Python string in place.
#pragma once

#include <Python.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace compend {

inline bool within(char32_t c, char32_t first, char32_t last) { return first <= c && c <= last; }

inline bool is_digit(char32_t c) { return within(c, '0', '9'); }

inline char32_t in_small(char32_t c) { return within(c, 'A', 'Z') ? c | 0x20 : c; }

// Scripts written without spaces, where each character stands in for a word.
inline bool is_unspaced(char32_t c) {
    return within(c, 0x0E00, 0x0EFF) || within(c, 0x1000, 0x109F) || within(c, 0x1780, 0x17FF) ||
           within(c, 0x3040, 0x30FF) || within(c, 0x3400, 0x9FFF) || within(c, 0xF900, 0xFAFF) ||
           within(c, 0x20000, 0x3FFFF);
}

// Calls `read` with the string's code points, at whichever width Python holds them.
template <typename Read>
auto read_text(PyObject *text, Read read) {
    const auto size = static_cast<size_t>(PyUnicode_GET_LENGTH(text));
    switch (PyUnicode_KIND(text)) {
        case PyUnicode_1BYTE_KIND:
            return read(std::span(PyUnicode_1BYTE_DATA(text), size));
        case PyUnicode_2BYTE_KIND:
            return read(std::span(PyUnicode_2BYTE_DATA(text), size));
        default:
            return read(std::span(PyUnicode_4BYTE_DATA(text), size));
    }
}

// The offset of the first character from `at` on that passes a test, or else the text's size. If
// the test has no branches, the compiler tries many characters at once.
template <typename Text, typename Test>
size_t next_where(Text text, size_t at, Test passes) {
    constexpr size_t stride = 16;
    for (; at + stride <= text.size(); at += stride) {
        uint8_t passed[stride];
        for (size_t i = 0; i < stride; ++i) passed[i] = passes(text[at + i]);
        uint64_t halves[2];
        std::memcpy(halves, passed, stride);
        if (!(halves[0] | halves[1])) continue;
        if constexpr (std::endian::native != std::endian::little) break;
        const size_t half = !halves[0];
        return at + 8 * half + std::countr_zero(halves[half]) / 8;
    }
    while (at < text.size() && !passes(text[at])) ++at;
    return at;
}

// As `next_where`, for one ASCII character.
template <typename Text>
size_t next_of(Text text, size_t at, Py_UCS1 sign) {
    if constexpr (sizeof(text[0]) == 1) {
        if (at >= text.size()) return text.size();  // an empty text may have no address
        const void *found = std::memchr(text.data() + at, sign, text.size() - at);
        return found ? static_cast<const Py_UCS1 *>(found) - text.data() : text.size();
    } else {
        return next_where(text, at, [=](auto c) { return c == sign; });
    }
}

}  // namespace compend
