#include <stdexcept>

#include "arrays.hpp"
#include "text/repeats.hpp"
#include "text/words.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

// Keeps the GIL: it reads Python's strings in place, which is quicker than copying them out.
nb::tuple number_words(const nb::list &texts) {
    WordNumbering numbering;
    std::vector<int32_t> tokens, offsets{0};
    for (const nb::handle text : texts) {
        if (!nb::isinstance<nb::str>(text)) throw nb::type_error("texts must be strings");
        numbering.add(text.ptr(), tokens);
        offsets.push_back(static_cast<int32_t>(tokens.size()));
    }
    nb::list forms;
    for (const auto &form : numbering.forms()) {
        PyObject *made = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, form.data(), form.size());
        if (!made) throw nb::python_error();
        forms.append(nb::steal(made));
    }
    return nb::make_tuple(forms, to_numpy(std::move(tokens)), to_numpy(std::move(offsets)));
}

Output<int32_t> find_similar(Input<int32_t> terms, Input<int32_t> starts, Input<int32_t> ends,
                             double threshold) {
    if (starts.size() != ends.size()) throw std::invalid_argument("starts and ends differ in size");
    for (size_t i = 0; i < starts.size(); ++i) {
        const int32_t start = starts.data()[i], end = ends.data()[i];
        if (start < 0 || end < start || static_cast<size_t>(end) > terms.size()) {
            throw std::invalid_argument("a set lies outside the terms");
        }
    }
    std::vector<int32_t> pairs;
    {
        nb::gil_scoped_release released;
        pairs = similar_pairs(flat(terms), flat(starts), flat(ends), threshold);
    }
    return to_numpy(std::move(pairs));
}

}  // namespace

void bind_text(nb::module_ module) {
    module.def("number_words", &number_words);
    module.def("similar_pairs", &find_similar);
}
