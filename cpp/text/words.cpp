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

void WordNumbering::add_text(PyObject *object, std::vector<int32_t> &tokens) {
    read_text(object, [&](auto text) {
        for (size_t start = 0, end; start < text.size(); start = end) {
            end = start + 1;
            if (is_letter(text[start])) {
                while (end < text.size() && (is_letter(text[end]) || joins(text, start, end)))
                    ++end;
            } else if (Py_UNICODE_ISSPACE(text[start])) {
                continue;
            }
            tokens.push_back(number(text.subspan(start, end - start), untagged));
        }
    });
}

int32_t WordNumbering::add_word(PyObject *word, int32_t tag) {
    return read_text(word, [&](auto text) { return number(text, tag); });
}

template <typename Text>
int32_t WordNumbering::number(Text text, int32_t tag) {
    uint64_t wide = 0xCBF29CE484222325 + tag;  // FNV-1a
    for (const char32_t c : text) wide = (wide ^ c) * 0x100000001B3;
    const auto hash = static_cast<uint32_t>(wide ^ wide >> 32);

    const size_t mask = slots_.size() - 1;
    size_t slot = hash & mask;
    for (int32_t known; (known = slots_[slot].number) >= 0; slot = (slot + 1) & mask) {
        if (slots_[slot].hash == hash && words_[known].tag == tag &&
            std::equal(text.begin(), text.end(), word(known).begin(), word(known).end())) {
            return known;
        }
    }
    const auto added = static_cast<int32_t>(words_.size());
    const auto start = static_cast<uint32_t>(characters_.size());
    characters_.append(text.begin(), text.end());
    words_.push_back({start, static_cast<uint32_t>(text.size()), tag});
    slots_[slot] = {hash, added};
    if (2 * words_.size() > slots_.size()) grow();
    return added;
}

void WordNumbering::grow() {
    std::vector<Slot> wider(2 * slots_.size());
    const size_t mask = wider.size() - 1;
    for (const Slot filled : slots_) {
        if (filled.number < 0) continue;
        size_t slot = filled.hash & mask;
        while (wider[slot].number >= 0) slot = (slot + 1) & mask;
        wider[slot] = filled;
    }
    slots_ = std::move(wider);
}

bool is_tidy(PyObject *object) {
    return read_text(object, [](auto text) {
        // With no early exit, the compiler takes many characters at once.
        uint8_t has_gap = 0, is_beyond_ascii = 0;
        for (size_t i = 1; i < text.size(); ++i) has_gap |= (text[i] == ' ') & (text[i - 1] == ' ');
        for (const auto c : text) is_beyond_ascii |= (c < ' ') | (c > '~');
        const auto is_printable = [](char32_t c) { return Py_UNICODE_ISPRINTABLE(c) != 0; };
        return !has_gap && (!is_beyond_ascii || std::ranges::all_of(text, is_printable));
    });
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
