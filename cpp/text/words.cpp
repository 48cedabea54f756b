#include "text/words.hpp"

#include <algorithm>

namespace compend {
namespace {

bool within(char32_t c, char32_t first, char32_t last) { return first <= c && c <= last; }

bool is_digit(char32_t c) { return within(c, '0', '9'); }

// Scripts written without spaces, where each character stands in for a word.
bool is_unspaced(char32_t c) {
    return within(c, 0x0E00, 0x0EFF) || within(c, 0x1000, 0x109F) || within(c, 0x1780, 0x17FF) ||
           within(c, 0x3040, 0x30FF) || within(c, 0x3400, 0x9FFF) || within(c, 0xF900, 0xFAFF) ||
           within(c, 0x20000, 0x3FFFF);
}

// Accents and vowel signs belong to their word, though Unicode does not call them letters.
bool is_combining(char32_t c) {
    return within(c, 0x0300, 0x036F) || within(c, 0x0591, 0x05BD) || within(c, 0x064B, 0x065F) ||
           (within(c, 0x0900, 0x0DFF) && !within(c, 0x0964, 0x0965));
}

bool is_letter(char32_t c) {
    if (c < 0x80) return within(c | 0x20, 'a', 'z') || is_digit(c);
    return !is_unspaced(c) && (is_combining(c) || Py_UNICODE_ISALNUM(c));
}

// Whether the mark at `at` is inside a word, as in "don't", "1,200.50" and "U.S".
template <typename Char>
bool joins(const Char *text, size_t start, size_t at, size_t size) {
    if (at + 1 >= size || !is_letter(text[at + 1])) return false;
    const char32_t mark = text[at];
    if (mark == '\'' || mark == U'\u2019') return true;
    if (mark != '.' && mark != ',') return false;
    if (is_digit(text[at - 1]) && is_digit(text[at + 1])) return true;
    const bool initial_before = at == start + 1 || text[at - 2] == '.';
    const bool initial_after = at + 2 == size || !is_letter(text[at + 2]);
    return mark == '.' && initial_before && initial_after;
}

}  // namespace

void WordNumbering::add(PyObject *text, std::vector<int32_t> &tokens) {
    const auto size = static_cast<size_t>(PyUnicode_GET_LENGTH(text));
    switch (PyUnicode_KIND(text)) {
        case PyUnicode_1BYTE_KIND:
            return scan(PyUnicode_1BYTE_DATA(text), size, tokens);
        case PyUnicode_2BYTE_KIND:
            return scan(PyUnicode_2BYTE_DATA(text), size, tokens);
        default:
            return scan(PyUnicode_4BYTE_DATA(text), size, tokens);
    }
}

template <typename Char>
void WordNumbering::scan(const Char *text, size_t size, std::vector<int32_t> &tokens) {
    for (size_t start = 0, end; start < size; start = end) {
        end = start + 1;
        if (is_letter(text[start])) {
            while (end < size && (is_letter(text[end]) || joins(text, start, end, size))) ++end;
        } else if (Py_UNICODE_ISSPACE(text[start])) {
            continue;
        }
        tokens.push_back(number(text + start, end - start));
    }
}

template <typename Char>
int32_t WordNumbering::number(const Char *word, size_t size) {
    uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
    for (size_t i = 0; i < size; ++i) hash = (hash ^ word[i]) * 0x100000001B3;
    hash ^= hash >> 32;

    const size_t mask = slots_.size() - 1;
    size_t slot = hash & mask;
    for (; slots_[slot] >= 0; slot = (slot + 1) & mask) {
        const int32_t known = slots_[slot];
        const auto &form = forms_[known];
        if (hashes_[known] == hash && std::equal(form.begin(), form.end(), word, word + size)) {
            return known;
        }
    }
    const auto added = slots_[slot] = static_cast<int32_t>(forms_.size());
    forms_.emplace_back(word, word + size);
    hashes_.push_back(hash);
    if (2 * forms_.size() > slots_.size()) grow();
    return added;
}

void WordNumbering::grow() {
    slots_.assign(4 * slots_.size(), -1);
    const size_t mask = slots_.size() - 1;
    for (size_t form = 0; form < forms_.size(); ++form) {
        size_t slot = hashes_[form] & mask;
        while (slots_[slot] >= 0) slot = (slot + 1) & mask;
        slots_[slot] = static_cast<int32_t>(form);
    }
}

}  // namespace compend
