// Describes words by a language's lists, many at a time.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "text/zipf_table.hpp"

namespace compend {

struct Description {  // as Python's `Form`
    nanobind::object term;
    uint8_t kind = 0;
    double zipf = 0;
    int32_t signals = 0;
};

struct Spelling {
    nanobind::str written, plain;  // neither is empty
};

// Its members are Python's, and `Language.word_lists` says what each is.
struct WordLists {
    std::vector<Description> describe(std::span<const Spelling> words) const;
    int32_t signals_of(const nanobind::str &plain) const;

    nanobind::callable stems;
    std::shared_ptr<const ZipfTable> zipfs;
    double rare;
    nanobind::frozenset stop_words;
    nanobind::dict signals;
    nanobind::tuple names, verb_endings, possessive_endings, negating_prefixes, negating_endings;

private:
    uint8_t kind_of(const Spelling &word) const;
    double zipf_of_unlisted(const nanobind::str &plain) const;
    bool is_opposite(const nanobind::str &plain) const;
};

// A string that has no UTF-8, as a lone surrogate has none, is in no table.
std::optional<double> find(const ZipfTable &table, const nanobind::str &word);

}  // namespace compend
