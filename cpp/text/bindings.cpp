// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "text/enclosures.hpp"
#include "text/stops.hpp"
#include "text/terms.hpp"
#include "text/words.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

PyObject *as_text(nb::handle text) {
    if (!nb::isinstance<nb::str>(text)) throw nb::type_error("texts must be strings");
    return text.ptr();
}

nb::tuple number_words(const nb::list &texts) {
    WordNumbering numbering;
    std::vector<int32_t> tokens, offsets{0};
    for (const nb::handle text : texts) {
        numbering.add(as_text(text), tokens);
        offsets.push_back(static_cast<int32_t>(tokens.size()));
    }
    nb::list forms;
    for (const auto &form : numbering.forms()) {
        PyObject *made = PyUnicode_Substring(form.text, form.start, form.start + form.size);
        if (!made) throw nb::python_error();
        forms.append(nb::steal(made));
    }
    return nb::make_tuple(forms, to_numpy(std::move(tokens)), to_numpy(std::move(offsets)));
}

nb::tuple number_terms(const nb::list &forms, Input<int32_t> tokens, Input<int32_t> offsets) {
    require(all_below(flat(tokens), forms.size()) &&
                are_offsets(flat(offsets), offsets.size() - 1, tokens.size()),
            "an index is out of range");
    nb::dict vocabulary;
    std::vector<int32_t> terms;
    std::vector<uint8_t> kinds;
    std::vector<float> zipfs;
    for (const nb::handle each : forms) {
        const auto form = nb::cast<nb::tuple>(each);
        require(form.size() == 3, "a form is a term, a kind and a frequency");
        const nb::int_ next(zipfs.size());
        PyObject *number = PyDict_SetDefault(vocabulary.ptr(), as_text(form[0]), next.ptr());
        if (!number) throw nb::python_error();
        const auto term = terms.emplace_back(nb::cast<int32_t>(nb::handle(number)));
        kinds.push_back(nb::cast<uint8_t>(form[1]));
        if (term == std::ssize(zipfs)) zipfs.push_back(0);
        zipfs[term] = std::max(zipfs[term], static_cast<float>(nb::cast<double>(form[2])));
    }
    Words words = drop_marks(flat(tokens), flat(offsets), terms, kinds);
    return nb::make_tuple(vocabulary, to_tuple(zipfs, words.offsets, words.marks, words.ids,
                                               words.sentence, words.kinds));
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

}  // namespace

void bind_text(nb::module_ module) {
    module.def("count_words", [](const nb::str &text) { return count_words(text.ptr()); });
    module.def("number_words", &number_words);
    module.def("number_terms", &number_terms);
    module.def("enclosed_stretches",
               [](const nb::str &text) { return enclosed_stretches(text.ptr()); });
    module.def("find_stops", [](const nb::str &text, const nb::frozenset &doubtful) {
        return find_stops(text.ptr(), [&](const char *word) { return doubtful.contains(word); });
    });
    module.def("half_quotations", &half_quotations);
}
