#include "text/words.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "text/characters.hpp"
#include "text/prefetch.hpp"

namespace compend {
namespace {

// Accents and vowel signs belong to their word, though Unicode does not call them letters.
bool is_combining(char32_t c) {
    return within(c, 0x0300, 0x036F) || within(c, 0x0591, 0x05BD) || within(c, 0x064B, 0x065F) ||
           (within(c, 0x0900, 0x0DFF) && !within(c, 0x0964, 0x0965));
}

constexpr auto ascii_letters = [] {
    std::array<bool, 256> table{};
    for (char c = 'a'; c <= 'z'; ++c) table[c] = table[c - 'a' + 'A'] = true;
    for (char c = '0'; c <= '9'; ++c) table[c] = true;
    return table;
}();

bool is_ascii_letter(char32_t c) { return c < ascii_letters.size() && ascii_letters[c]; }

bool is_letter(char32_t c) {
    if (c < 0x80) return ascii_letters[c];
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

// Where the word or mark that begins at `start` ends. It is known to reach `end`.
template <typename Text>
size_t token_end(Text text, size_t start, size_t end) {
    if (!is_letter(text[start])) return start + 1;
    while (end < text.size() && (is_letter(text[end]) || joins(text, start, end))) ++end;
    return end;
}

// Most words are short and ASCII. Such a word is its own key, at 7 bits a letter, so it is found
// without being compared. Any other's key is a hash, with the top bit set.
constexpr size_t most_packed = 9;
constexpr uint64_t hashed = uint64_t{1} << 63;

uint64_t packed(uint64_t key, char32_t c) { return key << 7 | c; }

template <typename Text>
uint64_t hash_of(Text word, int32_t tag) {
    uint64_t hash = 0xCBF29CE484222325 + tag;  // FNV-1a
    for (const char32_t c : word) hash = (hash ^ c) * 0x100000001B3;
    return hash | hashed;
}

template <typename Text>
uint64_t key_of(Text word, int32_t tag) {
    const bool packs = tag == WordNumbering::untagged && word.size() <= most_packed &&
                       std::ranges::all_of(word, is_ascii_letter);
    return packs ? std::accumulate(word.begin(), word.end(), uint64_t{0}, packed)
                 : hash_of(word, tag);
}

struct Token {
    uint64_t key;
    size_t start, end;
};

// The word or mark at `start`. One pass over a short word finds both its end and its key.
template <typename Text>
Token token_at(Text text, size_t start) {
    uint64_t key = 0;
    size_t run = start;
    for (; run < text.size() && is_ascii_letter(text[run]); ++run) key = packed(key, text[run]);
    const size_t end = run < text.size() && text[run] == ' ' ? run : token_end(text, start, run);
    if (end == run && end - start <= most_packed) return {key, start, end};
    return {hash_of(text.subspan(start, end - start), WordNumbering::untagged), start, end};
}

}  // namespace

void WordNumbering::add_text(PyObject *object, std::vector<int32_t> &tokens) {
    read_text(object, [&](auto text) {
        std::array<Token, 64> batch;  // their slots are on their way before the first is read
        for (size_t at = 0; at < text.size();) {
            size_t count = 0;
            while (at < text.size() && count < batch.size()) {
                if (Py_UNICODE_ISSPACE(text[at])) {
                    ++at;
                    continue;
                }
                const Token token = batch[count++] = token_at(text, at);
                prefetch(&slots_[first_slot(token.key)]);
                at = token.end + (token.end < text.size() && text[token.end] == ' ');
            }
            for (const auto [key, start, end] : std::span(batch).first(count)) {
                tokens.push_back(number(key, text.subspan(start, end - start), untagged));
            }
        }
    });
}

void WordNumbering::expect(PyObject *word) const {
    read_text(word, [&](auto text) { prefetch(&slots_[first_slot(key_of(text, untagged))]); });
}

int32_t WordNumbering::add_word(PyObject *word, int32_t tag) {
    return read_text(word, [&](auto text) { return number(key_of(text, tag), text, tag); });
}

int32_t WordNumbering::find(PyObject *word) const {
    return read_text(word, [&](auto text) {
        return slots_[slot_of(key_of(text, untagged), text, untagged)].number;
    });
}

template <typename Text>
int32_t WordNumbering::number(uint64_t key, Text text, int32_t tag) {
    Slot &slot = slots_[slot_of(key, text, tag)];
    return slot.number >= 0 ? slot.number : add(slot, key, text, tag);
}

// The slot that holds the word, or else the empty one where it would go.
template <typename Text>
size_t WordNumbering::slot_of(uint64_t key, Text text, int32_t tag) const {
    for (size_t slot = first_slot(key);; slot = (slot + 1) & (slots_.size() - 1)) {
        const int32_t known = slots_[slot].number;
        if (known < 0) return slot;
        if (slots_[slot].key != key) continue;
        if (key < hashed || (words_[known].tag == tag && std::ranges::equal(text, word(known)))) {
            return slot;
        }
    }
}

template <typename Text>
int32_t WordNumbering::add(Slot &slot, uint64_t key, Text text, int32_t tag) {
    const auto added = static_cast<int32_t>(words_.size());
    const auto start = static_cast<uint32_t>(characters_.size());
    characters_.insert(characters_.end(), text.begin(), text.end());
    words_.push_back({start, static_cast<uint32_t>(text.size()), tag});
    slot = {key, added};
    if (2 * words_.size() > slots_.size()) grow();
    return added;
}

size_t WordNumbering::first_slot(uint64_t key) const {
    return ((key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 32) & (slots_.size() - 1);
}

void WordNumbering::grow() {
    for (const Slot filled : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (filled.number < 0) continue;
        size_t slot = first_slot(filled.key);
        while (slots_[slot].number >= 0) slot = (slot + 1) & (slots_.size() - 1);
        slots_[slot] = filled;
    }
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
