// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <array>

#include "arrays.hpp"
#include "text/word_table.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

nb::tuple describe_one(const Lexicon &lexicon, const nb::str &written, const nb::str &plain) {
    require(nb::len(written) && nb::len(plain), "a word is empty");
    const Description word = lexicon.describe(std::array{Spelling{written, plain}})[0];
    return nb::make_tuple(word.term, word.kind, word.zipf);
}

}  // namespace

void bind_text(nb::module_ module) {
    using namespace nb::literals;
    nb::class_<Lexicon>(module, "Lexicon")
        .def(nb::init<nb::callable, nb::callable, double, nb::frozenset, nb::dict, nb::tuple,
                      nb::tuple, nb::tuple, nb::tuple, nb::tuple>(),
             "stems"_a, "frequencies"_a, "rare"_a, "stop_words"_a, "signals"_a, "names"_a,
             "verb_endings"_a, "possessive_endings"_a, "negating_prefixes"_a, "negating_endings"_a)
        .def("describe", &describe_one)
        .def("signals_of", &Lexicon::signals_of);
    nb::class_<WordTable>(module, "WordTable")
        .def(nb::init<>())
        .def("find_terms", &WordTable::find_terms)
        .def("vocabulary", &WordTable::vocabulary)
        .def("translate", &WordTable::translate)
        .def("look_up", &WordTable::look_up)
        .def("words_of", &WordTable::words_of)
        .def("characters", &WordTable::characters);
}
