// Remembers what is known of each word met so far, so that a text's terms cost one look-up a word.
#pragma once

#include <nanobind/nanobind.h>

#include "arrays.hpp"
#include "text/kinds.hpp"
#include "text/word_lists.hpp"
#include "text/words.hpp"

namespace compend {

// A sentence is a string, or a tagger's list of (word, tag). The lists describe new words of
// ASCII, and `describe(word[, tag])` the rest. The GIL is held throughout, but either may pass it
// on.
class WordTable {
public:
    // The arrays of Python's `Terms`. The first has this table's number for each of its terms.
    nanobind::tuple find_terms(const nanobind::iterable &sentences, const WordLists &lists,
                               nanobind::handle describe);
    // The place among such numbers of every term, or of those of some terms that are there.
    nanobind::dict vocabulary(Input<int32_t> numbers) const;
    nanobind::list look_up(Input<int32_t> numbers, const nanobind::iterable &terms) const;
    // For each of such numbers, its term's value in `values`, or else its own in `otherwise`.
    // `values` is read only once, so it must never change.
    Output<int32_t> translate(Input<int32_t> numbers, const nanobind::dict &values,
                              Input<int32_t> otherwise);
    // The `form(term, kind, frequency, signals)` of each of a sentence's words, without
    // punctuation.
    nanobind::list words_of(nanobind::handle sentence, const WordLists &lists,
                            nanobind::handle describe, nanobind::handle form);
    size_t characters() const { return numbering_.characters(); }

private:
    struct Form {
        int32_t term;
        float zipf;
        int32_t signals;
        uint8_t kind;
    };

    struct Translation {
        nanobind::dict values;
        std::vector<int32_t> of_terms;  // by a term's number
    };

    const std::vector<int32_t> &translation_by(const nanobind::dict &values);
    void tokenize(nanobind::handle sentence, std::vector<int32_t> &tokens);
    void describe_new_words(const WordLists &lists, nanobind::handle describe);
    int32_t number_of(const nanobind::object &term);
    void remember(const Description &word);
    std::vector<int32_t> renumber(std::span<const int32_t> tokens, std::span<int32_t> ids);

    WordNumbering numbering_;
    std::vector<Form> forms_;  // these three by a word's number
    std::vector<double> exact_zipfs_;
    std::vector<nanobind::object> made_forms_;  // each made when `words_of` first needs it
    WordNumbering term_numbers_;
    std::vector<nanobind::object> terms_;  // and these two by a term's
    std::vector<int32_t> ids_;             // all -1, except within `renumber`
    std::vector<Translation> translations_;
};

}  // namespace compend
