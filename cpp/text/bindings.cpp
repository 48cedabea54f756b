// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <array>

#include "arrays.hpp"
#include "text/characters.hpp"
#include "text/word_table.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

nb::tuple describe_one(const WordLists &lists, const nb::str &written, const nb::str &plain) {
    require(nb::len(written) && nb::len(plain), "a word is empty");
    const std::u32string letters = read_text(
        written.ptr(), [](auto text) { return std::u32string(text.begin(), text.end()); });
    const Description word = lists.describe(std::array{lists.spelling(letters, plain)})[0];
    return nb::make_tuple(word.term, word.kind, word.zipf);
}

}  // namespace

void bind_text(nb::module_ module) {
    using namespace nb::literals;
    nb::class_<ZipfTable>(module, "ZipfTable")
        .def(nb::init<>())
        .def("__init__",
             [](ZipfTable *self, const nb::bytes &file, const nb::bytes &stem_sizes) {
                 new (self) ZipfTable(std::string(file.c_str(), file.size()),
                                      {stem_sizes.c_str(), stem_sizes.size()});
             })
        .def("__contains__", [](const ZipfTable &table,
                                const nb::str &word) { return find(table, word).has_value(); })
        .def("get", [](const ZipfTable &table, const nb::str &word,
                       double otherwise) { return find(table, word).value_or(otherwise); })
        .def("at_least", &ZipfTable::at_least);
    nb::class_<ListedWords>(module, "ListedWords").def(nb::init<nb::frozenset, nb::dict>());
    nb::class_<WordLists>(module, "WordLists")
        .def(nb::init<nb::callable, std::shared_ptr<const ZipfTable>, double, ListedWords,
                      nb::tuple, nb::tuple, nb::tuple, nb::tuple, nb::tuple>(),
             "stems"_a, "zipfs"_a, "rare"_a, "listed"_a, "names"_a, "verb_endings"_a,
             "possessive_endings"_a, "negating_prefixes"_a, "negating_endings"_a)
        .def("describe", &describe_one)
        .def("signals_of", &WordLists::signals_of);
    nb::class_<WordTable>(module, "WordTable")
        .def(nb::init<>())
        .def("find_terms", &WordTable::find_terms)
        .def("vocabulary", &WordTable::vocabulary)
        .def("translate", &WordTable::translate)
        .def("look_up", &WordTable::look_up)
        .def("words_of", &WordTable::words_of)
        .def("characters", &WordTable::characters);
}
