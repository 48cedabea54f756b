// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "text/word_table.hpp"

namespace nb = nanobind;
using namespace compend;

void bind_text(nb::module_ module) {
    nb::class_<WordTable>(module, "WordTable")
        .def(nb::init<>())
        .def("find_terms", &WordTable::find_terms)
        .def("vocabulary", &WordTable::vocabulary)
        .def("translate", &WordTable::translate)
        .def("look_up", &WordTable::look_up)
        .def("words_of", &WordTable::words_of)
        .def("characters", &WordTable::characters);
}
