// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include "annotate/phrases.hpp"
#include "arrays.hpp"
#include "sentences/enclosures.hpp"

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

void make_index(PhraseIndex *index, int32_t symbols, int32_t start, Input<int32_t> firsts,
                Input<int32_t> seconds) {
    require(firsts.size() == seconds.size(), "the arrays differ in size");
    require(0 <= start && start < symbols && symbols < 1 << 16 &&
                all_below(flat(firsts), symbols) && all_below(flat(seconds), symbols),
            "an index is out of range");
    new (index) PhraseIndex(symbols, start, flat(firsts), flat(seconds));
}

Sentences checked(const PhraseIndex &index, const Input<int32_t> &symbols,
                  const Input<int32_t> &offsets) {
    require(offsets.size() && are_offsets(flat(offsets), offsets.size() - 1, symbols.size()),
            "the offsets do not fit their lists");
    require(all_below(flat(symbols), index.symbol_count()), "an index is out of range");
    return {flat(symbols), flat(offsets)};
}

nb::tuple find_phrases(const PhraseIndex &index, Input<int32_t> symbols, Input<int32_t> offsets) {
    PhraseIndex::Found found = index.find(checked(index, symbols, offsets));
    return to_tuple(found.offsets, found.rows, found.values);
}

Output<float> weigh_phrases(const PhraseIndex &index, Input<int32_t> symbols,
                            Input<int32_t> offsets, Input<int8_t> table) {
    require(table.ndim() == 2 && table.shape(0) == index.size(), "the arrays differ in size");
    return to_numpy(index.weigh(checked(index, symbols, offsets), table.data(), table.shape(1)));
}

}  // namespace

void bind_annotate(nb::module_ module) {
    nb::class_<PhraseIndex>(module, "PhraseIndex")
        .def("__init__", &make_index)
        .def("find", &find_phrases)
        .def("weigh", &weigh_phrases);
    module.def("half_quotations", &half_quotations);
}
