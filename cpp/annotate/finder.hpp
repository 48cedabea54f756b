// A pattern, with how it is to be shown a Python string.
#pragma once

#include "annotate/pattern.hpp"

namespace compend {

class Finder {
public:
    // Space to work in. One serves many texts.
    struct Scratch {
        Scratch() { pending.reserve(64); }

        Pattern::Pending pending;
        std::vector<Py_UCS1> narrow;
        std::vector<Py_UCS4> wide;
    };

    // It reads `text[:head][-tail:]`, as `str.lower` gives that if `small` is set.
    Finder(std::u32string_view source, bool small, size_t head, size_t tail)
        : pattern_(source), small_(small), head_(head), tail_(tail) {}

    bool is_found(PyObject *text, Scratch &scratch) const;

private:
    template <typename Char>
    bool is_found_in_small(std::span<const Char> text, Scratch &scratch) const;

    Pattern pattern_;
    bool small_;
    size_t head_, tail_;
};

}  // namespace compend
