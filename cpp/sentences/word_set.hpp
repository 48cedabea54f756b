// A list of ASCII words, which a stretch of text is looked up in without being copied.
#pragma once

#include <Python.h>

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "text/characters.hpp"

namespace compend {

class WordSet {
public:
    // The words are in small letters.
    explicit WordSet(const std::vector<std::string> &words)
        : slots_(std::bit_ceil(4 * words.size() + 1)) {
        for (const std::string &word : words) slots_[slot_of(word)] = word;
    }

    // Whether it is listed, whatever the case of its ASCII letters.
    template <typename Text>
    bool contains(const Text &word) const {
        return !slots_[slot_of(word)].empty();
    }

    // How many of the words that white space parts are listed. Counting stops at `enough`.
    size_t count_in(PyObject *object, size_t enough) const {
        return read_text(object, [&](auto text) {
            size_t count = 0;
            for (size_t start = 0, end; start < text.size() && count < enough; start = end + 1) {
                for (end = start; end < text.size() && !Py_UNICODE_ISSPACE(text[end]);) ++end;
                count += contains(text.subspan(start, end - start));
            }
            return count;
        });
    }

private:
    // Where the word is, or else an empty slot.
    template <typename Text>
    size_t slot_of(const Text &word) const {
        size_t slot = 0;
        for (const char32_t c : word) slot = 31 * slot + in_small(c);
        for (;; ++slot) {
            const std::string &listed = slots_[slot &= slots_.size() - 1];
            if (listed.empty() || std::ranges::equal(listed, word, {}, in_small, in_small))
                return slot;
        }
    }

    std::vector<std::string> slots_;
};

}  // namespace compend
