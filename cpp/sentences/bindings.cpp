// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "sentences/enclosures.hpp"
#include "sentences/stops.hpp"
#include "text/words.hpp"

namespace nb = nanobind;
using namespace compend;

void bind_sentences(nb::module_ module) {
    module.def("is_tidy", [](const nb::str &text) { return is_tidy(text.ptr()); });
    module.def("count_words", [](const nb::str &text) { return count_words(text.ptr()); });
    module.def("enclosed_stretches",
               [](const nb::str &text) { return enclosed_stretches(text.ptr()); });
    module.def("find_stops", [](const nb::str &text, const nb::frozenset &doubtful) {
        return find_stops(text.ptr(), [&](const char *word) { return doubtful.contains(word); });
    });
}
