// Remembers what is known of each word met so far, so that a text's terms cost one look-up a word.
#pragma once

#include <nanobind/nanobind.h>

#include "arrays.hpp"
#include "text/kinds.hpp"
#include "text/words.hpp"

namespace compend {

// A sentence is a string, or a tagger's list of (word, tag). `describe(word[, tag])` gives a new
// word's (term, kind, frequency). The GIL is held throughout, but `describe` may pass it on.
class WordTable {
public:
    // The arrays of Python's `Terms`. The first has this table's number for each of its terms.
    nanobind::tuple find_terms(const nanobind::iterable &sentences, nanobind::handle describe);
    // The place among such numbers of every term, or of those of some terms that are there.
    nanobind::dict vocabulary(Input<int32_t> numbers) const;
    nanobind::list look_up(Input<int32_t> numbers, const nanobind::iterable &terms) const;
    // For each of such numbers, its term's value in `values`, or else its own in `otherwise`.
    Output<int32_t> translate(Input<int32_t> numbers, const nanobind::dict &values,
                              Input<int32_t> otherwise) const;
    // What `describe` gave for each of a sentence's words, without punctuation.
    nanobind::list words_of(nanobind::handle sentence, nanobind::handle describe);
    size_t characters() const { return numbering_.characters(); }

private:
    struct Form {
        int32_t term;
        float zipf;
        int32_t signals;
        uint8_t kind;
    };

    void tokenize(nanobind::handle sentence, std::vector<int32_t> &tokens);
    void describe_new_words(nanobind::handle describe);

    WordNumbering numbering_;
    std::vector<Form> forms_;  // these two by a word's number
    nanobind::list descriptions_;
    nanobind::dict term_numbers_;
    std::vector<nanobind::object> terms_;
};

}  // namespace compend
