// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "text/enclosures.hpp"
#include "text/phrases.hpp"
#include "text/stops.hpp"
#include "text/word_table.hpp"
#include "text/words.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

PyObject *as_text(nb::handle text) {
    if (!nb::isinstance<nb::str>(text)) throw nb::type_error("texts must be strings");
    return text.ptr();
}

Output<uint8_t> half_quotations(const nb::list &texts, Input<bool> opens_block) {
    require(opens_block.size() == texts.size(), "the arrays differ in size");
    std::vector<uint8_t> halves;
    bool inside = false;
    for (const nb::handle text : texts) {
        if (opens_block.data()[halves.size()]) inside = false;
        const auto [closes, opens] = quotation_balance(as_text(text));
        halves.push_back(inside || closes || opens);
        inside = opens || (inside && !closes);
    }
    return to_numpy(std::move(halves));
}

nb::tuple bind_phrases(Input<int32_t> symbols, Input<int32_t> offsets, Input<int32_t> starts,
                       Input<int32_t> seconds, int32_t start) {
    require(offsets.size() && are_offsets(flat(offsets), offsets.size() - 1, symbols.size()) &&
                starts.size() && are_offsets(flat(starts), starts.size() - 1, seconds.size()),
            "the offsets do not fit their lists");
    require(all_below(flat(symbols), starts.size() - 1) && all_below({&start, 1}, starts.size() - 1),
            "an index is out of range");
    Found found = find_phrases(flat(symbols), flat(offsets), {flat(starts), flat(seconds)}, start);
    return to_tuple(found.offsets, found.rows, found.values);
}

Output<float> bind_sums(Input<int32_t> offsets, Input<int32_t> rows, Input<float> values,
                        Input<float> table) {
    require(offsets.size() && are_offsets(flat(offsets), offsets.size() - 1, rows.size()) &&
                values.size() == rows.size(),
            "the offsets do not fit their lists");
    require(table.ndim() == 2 && all_below(flat(rows), table.shape(0)), "an index is out of range");
    return to_numpy(sum_rows(flat(offsets), flat(rows), flat(values), flat(table), table.shape(1)));
}

}  // namespace

void bind_text(nb::module_ module) {
    module.def("is_tidy", [](const nb::str &text) { return is_tidy(text.ptr()); });
    module.def("count_words", [](const nb::str &text) { return count_words(text.ptr()); });
    nb::class_<WordTable>(module, "WordTable")
        .def(nb::init<>())
        .def("find_terms", &WordTable::find_terms)
        .def("vocabulary", &WordTable::vocabulary)
        .def("look_up", &WordTable::look_up)
        .def("words_of", &WordTable::words_of)
        .def("characters", &WordTable::characters);
    module.def("enclosed_stretches",
               [](const nb::str &text) { return enclosed_stretches(text.ptr()); });
    module.def("find_stops", [](const nb::str &text, const nb::frozenset &doubtful) {
        return find_stops(text.ptr(), [&](const char *word) { return doubtful.contains(word); });
    });
    module.def("find_phrases", &bind_phrases);
    module.def("sum_rows", &bind_sums);
    module.def("half_quotations", &half_quotations);
}
