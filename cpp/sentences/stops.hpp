// Finds full stops and their like, and settles the plain cases of English.
#pragma once

#include <Python.h>

#include <utility>
#include <vector>

#include "sentences/word_set.hpp"

namespace compend {

struct Stops {
    // The offset just past each full stop, and its quotation mark, that plainly ends a sentence.
    std::vector<size_t> ends;
    // The offset of each stop that needs rules, and the last of the `ends` before it, or 0.
    std::vector<std::pair<size_t, size_t>> open;
};

// A full stop plainly ends a sentence between an ordinary word and a capital.
struct StopFinder {
    WordSet doubtful;       // short words that are not ordinary
    WordSet before_word;    // those whose full stop ends nothing if a word follows
    WordSet before_number;  // or if a number does
    WordSet openers;        // those that may open a sentence after initials

    // Stops that plainly end nothing are left out, and so is one that ends the text.
    Stops find(PyObject *text) const;
};

}  // namespace compend
