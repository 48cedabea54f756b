// These keep the GIL: they read Python's strings in place, which is quicker than copying them out.
#include <nanobind/stl/vector.h>

#include "annotate/finder.hpp"
#include "annotate/phrases.hpp"
#include "annotate/tokens.hpp"
#include "arrays.hpp"
#include "sentences/enclosures.hpp"
#include "text/characters.hpp"

namespace nb = nanobind;
using namespace compend;
using namespace nb::literals;

namespace {

PyObject *as_text(nb::handle text) {
    if (!nb::isinstance<nb::str>(text)) throw nb::type_error("texts must be strings");
    return text.ptr();
}

nb::list half_quotations(const nb::list &texts, Input<bool> opens_block) {
    require(opens_block.size() == texts.size(), "the arrays differ in size");
    nb::list halves;
    bool inside = false;
    for (size_t index = 0; index < opens_block.size(); ++index) {
        if (opens_block.data()[index]) inside = false;
        const auto [closes, opens] = quotation_balance(as_text(texts[index]));
        if (inside || closes || opens) halves.append(index);
        inside = opens || (inside && !closes);
    }
    return halves;
}

void check_offsets(const Input<int32_t> &offsets, size_t items) {
    require(offsets.size() && are_offsets(flat(offsets), offsets.size() - 1, items),
            "the offsets do not fit their lists");
}

Output<int32_t> count_kinds(Input<uint8_t> kinds, Input<int32_t> offsets, const nb::bytes &masks) {
    check_offsets(offsets, kinds.size());
    const std::span each(static_cast<const uint8_t *>(masks.data()), masks.size());
    return to_numpy(count_bits(flat(kinds), flat(offsets), each));
}

std::vector<int32_t> denying(Input<int32_t> ids, Input<int32_t> offsets, Input<uint8_t> kinds,
                             Input<uint8_t> signals, bool negation_follows) {
    check_offsets(offsets, ids.size());
    require(kinds.size() == ids.size() && signals.size() == ids.size(),
            "the arrays differ in size");
    return denying_the_last({flat(ids), flat(offsets), flat(kinds), flat(signals)},
                            negation_follows);
}

void make_finder(Finder *finder, const nb::str &source, bool small, size_t head, size_t tail) {
    const auto copy = [](auto text) { return std::u32string(text.begin(), text.end()); };
    new (finder) Finder(read_text(source.ptr(), copy), small, head, tail);
}

bool is_found_in(const Finder &finder, const nb::str &text) {
    Finder::Scratch scratch;
    return finder.is_found(text.ptr(), scratch);
}

nb::list found_among(const Finder &finder, const nb::list &texts, nb::handle indices) {
    Finder::Scratch scratch;
    nb::list found;
    const auto look_at = [&](size_t index) {
        require(index < texts.size(), "an index is out of range");
        const nb::object text = texts[index];
        if (finder.is_found(as_text(text), scratch)) found.append(index);
    };
    if (indices.is_none())
        for (size_t index = 0; index < texts.size(); ++index) look_at(index);
    else
        for (const nb::handle index : indices) look_at(nb::cast<size_t>(index));
    return found;
}

nb::list with_bits(const Input<int32_t> &values, int32_t bits) {
    nb::list found;
    for (size_t index = 0; index < values.size(); ++index)
        if (values.data()[index] & bits) found.append(index);
    return found;
}

nb::dict with_each_bit(Input<int32_t> values, const std::vector<int32_t> &bits) {
    nb::dict found;
    for (const int32_t bit : bits) found[nb::int_(bit)] = with_bits(values, bit);
    return found;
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
    check_offsets(offsets, symbols.size());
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
    nb::class_<Finder>(module, "Pattern")
        .def("__init__", &make_finder, "source"_a, nb::kw_only(), "small"_a = false,
             "head"_a = SIZE_MAX, "tail"_a = SIZE_MAX)
        .def("is_in", &is_found_in)
        .def("among", &found_among, "texts"_a, "indices"_a = nb::none());
    module.def("count_kinds", &count_kinds);
    module.def("denying_the_last", &denying);
    module.def("with_bits", &with_bits);
    module.def("with_each_bit", &with_each_bit);
    module.def("half_quotations", &half_quotations);
}
