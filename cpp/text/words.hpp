// Cuts text into words and single marks, and numbers the distinct ones.
#pragma once

#include <Python.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace compend {

class WordNumbering {
public:
    static constexpr int32_t untagged = -1;

    struct Key {
        uint64_t head;
        uint32_t tail;
    };

    // Appends the number of each word and mark of a Python string to `tokens`.
    void add_text(PyObject *text, std::vector<int32_t> &tokens);
    // The number of a whole string. With another tag it has another number.
    int32_t add_word(PyObject *word, int32_t tag = untagged);
    void expect(PyObject *word) const;   // that it will soon be added, without a tag
    int32_t find(PyObject *word) const;  // -1 if it was never added without a tag

    size_t size() const { return words_.size(); }
    size_t characters() const { return characters_.size(); }
    int32_t tag(size_t number) const { return words_[number].tag; }
    std::u32string_view word(size_t number) const {
        return {characters_.data() + words_[number].start, words_[number].size};
    }

private:
    struct Word {
        uint32_t start, size;
        int32_t tag;
    };
    struct Slot {
        uint64_t head;  // a `Key`, without its padding
        uint32_t tail;
        int32_t number = -1;
    };

    template <typename Text>
    int32_t number(Key key, Text word, int32_t tag);
    template <typename Text>
    size_t slot_of(Key key, Text word, int32_t tag) const;
    template <typename Text>
    bool is_word(int32_t number, Text word, int32_t tag) const;
    template <typename Text>
    int32_t add(Slot &slot, Key key, Text word, int32_t tag);
    size_t first_slot(Key key) const;
    void grow();

    std::vector<char32_t> characters_;
    std::vector<Word> words_;
    std::vector<Slot> slots_ = std::vector<Slot>(1024);
    std::vector<uint8_t> room_;  // for `add_text` to work in
};

// Whether the text is all printable, with no two spaces together.
bool is_tidy(PyObject *text);

// As many as `str.split` finds.
int32_t count_words(PyObject *text);

}  // namespace compend
