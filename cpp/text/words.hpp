// Cuts text into words and single marks, and numbers the distinct ones.
#pragma once

#include <Python.h>

#include <cstdint>
#include <string>
#include <vector>

namespace compend {

class WordNumbering {
public:
    // Appends the number of each word and mark of a Python string to `tokens`.
    void add(PyObject *text, std::vector<int32_t> &tokens);

    // The distinct words and marks, in order of first appearance.
    const std::vector<std::u32string> &forms() const { return forms_; }

private:
    template <typename Char>
    void scan(const Char *text, size_t size, std::vector<int32_t> &tokens);
    template <typename Char>
    int32_t number(const Char *word, size_t size);
    void grow();

    std::vector<std::u32string> forms_;
    std::vector<uint64_t> hashes_;
    std::vector<int32_t> slots_ = std::vector<int32_t>(1024, -1);
};

}  // namespace compend
