// Describes words by a language's lists, many at a time.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "text/words.hpp"
#include "text/zipf_table.hpp"

namespace compend {

struct Description {  // as Python's `Form`
    nanobind::object term;
    uint8_t kind = 0;
    double zipf = 0;
    int32_t signals = 0;
};

struct Spelling {
    nanobind::str plain;           // never empty
    bool is_capitalised, is_name;  // as it was written
};

// The words of a set and of a dictionary, in one table that is quicker to search than either.
class ListedWords {
public:
    struct Listing {
        bool is_stop = false;
        int32_t signals = 0;
    };

    ListedWords(const nanobind::frozenset &stop_words, const nanobind::dict &signals);
    Listing find(const nanobind::str &plain) const {
        return listings_[words_.find(plain.ptr()) + 1];
    }

private:
    WordNumbering words_;
    std::vector<Listing> listings_;  // the first is of any other word
};

// Its members are Python's, and `Language.word_lists` says what each is.
struct WordLists {
    Spelling spelling(std::u32string_view written, nanobind::str plain) const;
    std::vector<Description> describe(std::span<const Spelling> words) const;
    int32_t signals_of(const nanobind::str &plain) const;

    nanobind::callable stems;
    std::shared_ptr<const ZipfTable> zipfs;
    double rare;
    ListedWords listed;
    nanobind::tuple names, verb_endings, possessive_endings, negating_prefixes, negating_endings;

private:
    uint8_t kind_of(const Spelling &word, bool is_stop) const;
    int32_t affix_signals(const nanobind::str &plain) const;
    double zipf_of_unlisted(const nanobind::str &plain) const;
    bool is_opposite(const nanobind::str &plain) const;
};

// A string that has no UTF-8, as a lone surrogate has none, is in no table.
std::optional<double> find(const ZipfTable &table, const nanobind::str &word);

}  // namespace compend
