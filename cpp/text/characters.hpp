// Reading a Python string in place.
#pragma once

#include <Python.h>

#include <span>

namespace compend {

inline bool within(char32_t c, char32_t first, char32_t last) { return first <= c && c <= last; }

inline bool is_digit(char32_t c) { return within(c, '0', '9'); }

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

}  // namespace compend
