// Cuts text into words and single marks, and numbers the distinct ones.
#pragma once

#include <Python.h>

#include <cstdint>
#include <vector>

namespace compend {

class WordNumbering {
public:
    // Where a word or mark first appeared. The text must outlive the numbering.
    struct Form {
        PyObject *text;
        size_t start, size;
        uint64_t hash;
    };

    // Appends the number of each word and mark of a Python string to `tokens`.
    void add(PyObject *text, std::vector<int32_t> &tokens);

    const std::vector<Form> &forms() const { return forms_; }

private:
    template <typename Word>
    int32_t number(PyObject *text, size_t start, Word word);
    void grow();

    std::vector<Form> forms_;
    std::vector<int32_t> slots_ = std::vector<int32_t>(1024, -1);
};

// As many as `str.split` finds.
int32_t count_words(PyObject *text);

}  // namespace compend
