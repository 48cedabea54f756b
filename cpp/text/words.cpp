#include "text/words.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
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

// These two have no branches, so that the compiler can take many characters at once.
template <typename Char>
bool is_ascii_letter(Char c) {
    return (Char((c | 0x20) - 'a') < 26) | (Char(c - '0') < 10);
}

bool is_space(Py_UCS1 c) {
    return (Py_UCS1(c - '\t') < 5) | (Py_UCS1(c - 0x1C) < 5) | (c == 0x85) | (c == 0xA0);
}

bool is_space(auto c) { return Py_UNICODE_ISSPACE(c); }

bool is_letter(char32_t c) {
    if (c < 0x80) return is_ascii_letter(c);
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

using Key = WordNumbering::Key;

// Most words are short and ASCII. Such a word is its own key, at a byte a letter, so it is found
// without being compared. Any other's key is a hash, with the top bit set.
constexpr size_t most_packed = 12;
constexpr uint64_t hashed = uint64_t{1} << 63;

template <typename Text>
Key key_of(Text word, int32_t tag) {
    const auto is_ascii = [](char32_t c) { return within(c, 1, 0x7F); };
    if (tag == WordNumbering::untagged && word.size() <= most_packed &&
        std::ranges::all_of(word, is_ascii)) {
        uint64_t head = 0, tail = 0;
        for (size_t i = word.size(); i--;) {
            tail = tail << 8 | head >> 56;
            head = head << 8 | word[i];
        }
        return {head, static_cast<uint32_t>(tail)};
    }
    uint64_t hash = 0xCBF29CE484222325 + tag;  // FNV-1a
    for (const char32_t c : word) hash = (hash ^ c) * 0x100000001B3;
    return {hash | hashed, 0};
}

struct Token {
    Key key;
    size_t start, end;
};

// A text at a byte a character, which is read eight bytes at a time. A loop over a word's letters
// would end where the processor cannot predict.
class AsciiRuns {
public:
    template <typename Text>
    AsciiRuns(Text text, std::vector<uint8_t> &room) {
        room.resize(std::max(room.size(), text.size() + 16));
        bytes_ = room.data();
        const auto byte_of = [](auto c) -> uint8_t { return is_ascii_letter(c) ? c : other; };
        std::fill_n(std::ranges::transform(text, bytes_, byte_of).out, 16, other);
    }

    // Up to 16 ASCII letters and digits from `start` on. The key holds if they are few enough.
    Token at(size_t start) const {
        static_assert(std::endian::native == std::endian::little);
        uint64_t head, tail;
        std::memcpy(&head, bytes_ + start, 8);
        std::memcpy(&tail, bytes_ + start + 8, 8);
        const uint64_t in_head = before_other(head);
        const uint64_t in_tail = before_other(tail) * (in_head >> 63);
        const size_t size = ((in_head & ones) + (in_tail & ones)) * ones >> 56;
        return {{head & in_head, static_cast<uint32_t>(tail & in_tail)}, start, start + size};
    }

private:
    static constexpr uint8_t other = 0x80;
    static constexpr uint64_t ones = 0x0101010101010101;

    // A mask of the bytes that come before the first `other`.
    static uint64_t before_other(uint64_t bytes) {
        const uint64_t others = bytes & ones * other;
        return ((others & (0 - others)) >> 7) - 1;
    }

    uint8_t *bytes_;
};

// Makes a run of ASCII, which may be empty, into the whole word or mark that begins there.
template <typename Text>
void complete(Text text, Token &run) {
    const bool is_spaced = run.end < text.size() && text[run.end] == ' ';
    const size_t end = is_spaced ? run.end : token_end(text, run.start, run.end);
    if (end == run.end && end - run.start <= most_packed) return;
    run.key = key_of(text.subspan(run.start, end - run.start), WordNumbering::untagged);
    run.end = end;
}

}  // namespace

void WordNumbering::add_text(PyObject *object, std::vector<int32_t> &tokens) {
    read_text(object, [&](auto text) {
        const AsciiRuns runs(text, room_);
        std::array<Token, 64> batch;  // their slots are on their way before the first is read
        for (size_t at = 0; at < text.size();) {
            size_t count = 0;
            while (at < text.size() && count < batch.size()) {
                if (Py_UNICODE_ISSPACE(text[at])) {
                    ++at;
                    continue;
                }
                Token &token = batch[count++] = runs.at(at);
                complete(text, token);
                prefetch(&slots_[first_slot(token.key)]);
                at = token.end + (token.end < text.size() && text[token.end] == ' ');
            }
            for (const auto &[key, start, end] : std::span(batch).first(count)) {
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
inline int32_t WordNumbering::number(Key key, Text text, int32_t tag) {
    Slot &slot = slots_[slot_of(key, text, tag)];
    return slot.number >= 0 ? slot.number : add(slot, key, text, tag);
}

// The slot that holds the word, or else the empty one where it would go.
template <typename Text>
inline size_t WordNumbering::slot_of(Key key, Text text, int32_t tag) const {
    for (size_t place = first_slot(key);; place = (place + 1) & (slots_.size() - 1)) {
        const Slot &slot = slots_[place];
        if (slot.number < 0) return place;
        if (slot.head != key.head || slot.tail != key.tail) continue;
        if (key.head < hashed || is_word(slot.number, text, tag)) return place;
    }
}

template <typename Text>
bool WordNumbering::is_word(int32_t number, Text text, int32_t tag) const {
    return words_[number].tag == tag && std::ranges::equal(text, word(number));
}

template <typename Text>
int32_t WordNumbering::add(Slot &slot, Key key, Text text, int32_t tag) {
    const auto added = static_cast<int32_t>(words_.size());
    const auto start = static_cast<uint32_t>(characters_.size());
    characters_.insert(characters_.end(), text.begin(), text.end());
    words_.push_back({start, static_cast<uint32_t>(text.size()), tag});
    slot = {key.head, key.tail, added};
    if (2 * words_.size() > slots_.size()) grow();
    return added;
}

size_t WordNumbering::first_slot(Key key) const {
    const uint64_t folded = key.head ^ key.head >> 29 ^ uint64_t { key.tail } << 3;
    return (folded * 0x9E3779B97F4A7C15 >> 32) & (slots_.size() - 1);
}

void WordNumbering::grow() {
    for (const Slot filled : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
        if (filled.number < 0) continue;
        size_t slot = first_slot({filled.head, filled.tail});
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
        int32_t count = !text.empty() && !is_space(text[0]);
        for (size_t i = 1; i < text.size(); ++i)
            count += is_space(text[i - 1]) & !is_space(text[i]);
        return count;
    });
}

}  // namespace compend
