// The loops over a text's blocks and sentences. They read and make Python's `Block` and `Span`,
// which are named tuples, and call back for whatever takes a rule.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace compend {

namespace nb = nanobind;

// The paragraphs within a block. One that is a single line, and opens with a quotation mark or a
// letter other than a to z, has no mark of a list, and is a block like the `outer` one. For any
// other, `parse(start, end, outer)` gives the blocks.
nb::list split_paragraphs(const nb::str &text, const nb::tuple &outer, const nb::callable &parse);

struct SentenceRules {
    nb::callable stops;  // where sentences may end, in a block with spaces for its line breaks
    nb::callable cuts;   // where else a long one ends, given it with those spaces and as written
    size_t longest, longest_stopped;  // that `cuts` is not asked about; and if it ends in "."
};

// The sentences of the blocks. None ends within a quotation or a bracket, and a block that is not
// running text is one. `skipped` has, by a block's start, the length of an opening to leave out.
nb::list split_blocks(const nb::str &text, const nb::iterable &blocks, const nb::dict &skipped,
                      const SentenceRules &rules, nb::type_object span);

// The stretches between neighbouring bounds that hold a word, without white space at their ends.
nb::list spans_between(const nb::str &text, const std::vector<size_t> &bounds,
                       const nb::tuple &block, nb::type_object span);

// The words of each span. Where they are not tidy, `tidied(words, block)` gives them.
nb::list quote_spans(const nb::str &text, const nb::list &spans, const nb::callable &tidied);

struct SpanColumns {
    std::vector<uint8_t> kind, is_chatter;
};

// `kind` is the place of the kind of each span's block among the `kinds`.
SpanColumns span_columns(const nb::list &spans, const nb::tuple &kinds);

// Whether each span is in another block than the one before it.
std::vector<uint8_t> block_openings(const nb::list &spans);

}  // namespace compend
