#include "text/words.hpp"

#include <algorithm>

#include "text/characters.hpp"

namespace compend {
namespace {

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
template <typename Text>
bool joins(Text text, size_t start, size_t at) {
    const size_t size = text.size();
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

void WordNumbering::add(PyObject *object, std::vector<int32_t> &tokens) {
    read_text(object, [&](auto text) {
        for (size_t start = 0, end; start < text.size(); start = end) {
            end = start + 1;
            if (is_letter(text[start])) {
                while (end < text.size() && (is_letter(text[end]) || joins(text, start, end)))
                    ++end;
            } else if (Py_UNICODE_ISSPACE(text[start])) {
                continue;
            }
            tokens.push_back(number(object, start, text.subspan(start, end - start)));
        }
    });
}

template <typename Word>
int32_t WordNumbering::number(PyObject *text, size_t start, Word word) {
    uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
    for (const char32_t c : word) hash = (hash ^ c) * 0x100000001B3;
    hash ^= hash >> 32;

    const size_t mask = slots_.size() - 1;
    size_t slot = hash & mask;
    for (; slots_[slot] >= 0; slot = (slot + 1) & mask) {
        const Form &form = forms_[slots_[slot]];
        const auto is_same = [&](auto other) {
            return std::ranges::equal(other.subspan(form.start, form.size), word);
        };
        if (form.hash == hash && read_text(form.text, is_same)) return slots_[slot];
    }
    const auto added = slots_[slot] = static_cast<int32_t>(forms_.size());
    forms_.push_back({text, start, word.size(), hash});
    if (2 * forms_.size() > slots_.size()) grow();
    return added;
}

void WordNumbering::grow() {
    slots_.assign(4 * slots_.size(), -1);
    const size_t mask = slots_.size() - 1;
    for (size_t form = 0; form < forms_.size(); ++form) {
        size_t slot = forms_[form].hash & mask;
        while (slots_[slot] >= 0) slot = (slot + 1) & mask;
        slots_[slot] = static_cast<int32_t>(form);
    }
}

int32_t count_words(PyObject *object) {
    return read_text(object, [](auto text) {
        int32_t count = 0;
        bool after_space = true;
        for (const char32_t c : text) {
            const bool is_space = Py_UNICODE_ISSPACE(c);
            count += after_space && !is_space;
            after_space = is_space;
        }
        return count;
    });
}

}  // namespace compend
