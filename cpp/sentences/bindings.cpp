// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "sentences/copies.hpp"
#include "sentences/enclosures.hpp"
#include "sentences/scans.hpp"
#include "sentences/spans.hpp"
#include "sentences/stops.hpp"
#include "text/words.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

std::string_view view(const nb::bytes &bytes) { return {bytes.c_str(), bytes.size()}; }

// For `numpy.frombuffer`, which is quicker than making an array here.
nb::bytearray buffer(const std::vector<uint8_t> &values) {
    return nb::bytearray(values.data(), values.size());
}

void bind_scans(nb::module_ module) {
    module.def("has_controls", [](const nb::str &text) { return has_controls(text.ptr()); });
    module.def("long_runs", [](const nb::bytes &text, const nb::bytes &members, size_t shortest) {
        return long_runs(view(text), view(members), shortest);
    });
    nb::class_<Needles>(module, "Needles")
        .def(nb::init<const std::vector<std::string_view> &>())
        .def("starts_in",
             [](const Needles &self, const nb::bytes &text) { return self.starts_in(view(text)); });
    nb::class_<WordSet>(module, "WordSet")
        .def(nb::init<const std::vector<std::string> &>())
        .def("count_in", [](const WordSet &self, const nb::str &text, size_t enough) {
            return self.count_in(text.ptr(), enough);
        });
}

void bind_spans(nb::module_ module) {
    module.def("split_paragraphs", split_paragraphs);
    module.def("split_blocks", [](const nb::str &text, const nb::iterable &blocks,
                                  const nb::dict &skipped, nb::callable stops, nb::callable cuts,
                                  size_t longest, size_t longest_stopped, nb::type_object span) {
        return split_blocks(text, blocks, skipped, {stops, cuts, longest, longest_stopped}, span);
    });
    module.def("spans_between", spans_between);
    module.def("quote_spans", quote_spans);
    module.def("span_columns", [](const nb::list &spans, const nb::tuple &kinds) {
        const SpanColumns columns = span_columns(spans, kinds);
        return nb::make_tuple(buffer(columns.kind), buffer(columns.is_chatter));
    });
    module.def("block_openings",
               [](const nb::list &spans) { return buffer(block_openings(spans)); });
    module.def("first_copies", [](const nb::list &texts, const nb::str &stops) {
        return to_numpy(first_copies(texts, stops));
    });
}

}  // namespace

void bind_sentences(nb::module_ module) {
    bind_scans(module);
    bind_spans(module);
    module.def("is_tidy", [](const nb::str &text) { return is_tidy(text.ptr()); });
    module.def("count_words", [](const nb::str &text) { return count_words(text.ptr()); });
    module.def("enclosed_stretches",
               [](const nb::str &text) { return enclosed_stretches(text.ptr()); });
    nb::class_<StopFinder>(module, "StopFinder")
        .def(nb::init<WordSet, WordSet, WordSet, WordSet>(), nb::arg("doubtful"),
             nb::arg("before_word"), nb::arg("before_number"), nb::arg("openers"))
        .def("find", [](const StopFinder &self, const nb::str &text) {
            Stops stops = self.find(text.ptr());
            return std::pair(std::move(stops.ends), std::move(stops.open));
        });
}
