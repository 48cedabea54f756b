#include <optional>
#include <tuple>

#include "arrays.hpp"
#include "methods/bigrams.hpp"
#include "methods/candidates.hpp"
#include "methods/features.hpp"
#include "methods/network.hpp"
#include "methods/surnames.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

Output<float> bind_network(Input<float> inputs, Input<float> hidden_weights,
                           Input<float> hidden_biases, Input<float> output_weights,
                           Input<float> output_biases) {
    const size_t units = hidden_biases.size();
    require(inputs.ndim() == 2 && units && output_biases.size() &&
                hidden_weights.size() == units * inputs.shape(0) &&
                output_weights.size() == output_biases.size() * units,
            "the network does not fit its inputs");
    return to_numpy(without_gil([&] {
        return run_network(flat(inputs), inputs.shape(1),
                           {flat(hidden_weights), flat(hidden_biases)},
                           {flat(output_weights), flat(output_biases)});
    }));
}

nb::tuple bind_pairs(Input<int32_t> terms, Input<int32_t> starts) {
    require(all_below(flat(starts), std::max<size_t>(terms.size(), 1) - 1),
            "a pair lies outside the terms");
    Pairs pairs = without_gil([&] { return number_pairs(flat(terms), flat(starts)); });
    return to_tuple(pairs.ids, pairs.left, pairs.right);
}

ListsView lists(const Input<int32_t> &offsets, const Input<int32_t> &items, size_t count) {
    require(are_offsets(flat(offsets), count, items.size()), "the offsets do not fit their lists");
    return {flat(offsets), flat(items)};
}

nb::tuple bind_shortlist(Input<int32_t> lengths, Input<double> scores, Input<double> worth,
                         Input<bool> allowed, Input<bool> leans, Input<bool> may_end,
                         Input<int32_t> first_copy, Input<int32_t> offsets, Input<int32_t> concepts,
                         int64_t budget, double enough) {
    const size_t size = lengths.size();
    require(scores.size() == size && worth.size() == size && allowed.size() == size &&
                leans.size() == size && may_end.size() == size && first_copy.size() == size &&
                all_below(flat(first_copy), size),
            "the arrays differ in size");
    const Sentences sentences{
        flat(lengths), flat(scores),  flat(worth),      flat(allowed),
        flat(leans),   flat(may_end), flat(first_copy), lists(offsets, concepts, size)};
    Runs runs = without_gil([&] { return shortlist(sentences, budget, enough); });
    return to_tuple(runs.first, runs.last, runs.lengths, runs.scores, runs.concepts.offsets,
                    runs.concepts.items);
}

nb::tuple bind_repeats(Input<int32_t> first, Input<int32_t> last, Input<int32_t> offsets,
                       Input<int32_t> concepts, int32_t concept_count, Input<int32_t> first_copy,
                       Input<int32_t> term_offsets, Input<int32_t> terms,
                       Input<bool> is_compared, Input<uint8_t> kinds, Input<uint8_t> signals) {
    const size_t size = first_copy.size();
    require(first.size() == last.size() && all_below(flat(first), size) &&
                all_below(flat(last), size) && all_below(flat(first_copy), size),
            "an index is out of range");
    const ListsView held = lists(offsets, concepts, first.size());
    require(is_compared.size() == terms.size() && kinds.size() == terms.size() &&
                signals.size() == terms.size(),
            "the arrays differ in size");
    require(all_below(flat(terms), INT32_MAX), "an index is out of range");
    const Words words{lists(term_offsets, terms, size), flat(is_compared), flat(kinds),
                      flat(signals)};
    Lists all = without_gil([&] {
        return with_repeats(flat(first), flat(last), held, flat(first_copy), words, concept_count);
    });
    return nb::make_tuple(to_numpy(std::move(all.offsets)), to_numpy(std::move(all.items)),
                          concept_count);
}

// Holds the arrays that the features read after they are constructed.
struct BoundFeatures {
    BoundFeatures(Input<int32_t> ids, Input<uint8_t> kinds, Input<int32_t> offsets,
                  Input<bool> is_text, Input<bool> opens_document, Input<bool> opens_block,
                  Input<bool> leans, Input<double> focus, Input<float> zipf, Input<double> rarity,
                  Input<double> in_titles, double room, bool has_titles)
        : held{ids, kinds, offsets, zipf, in_titles}, words(ids.size()), terms(zipf.size()) {
        const size_t size = leans.size();
        require(size && is_text.size() == size && opens_document.size() == size &&
                    opens_block.size() == size && focus.size() == size && kinds.size() == words &&
                    rarity.size() == terms && in_titles.size() == terms,
                "the arrays differ in size");
        lists(offsets, ids, size);
        require(all_below(flat(ids), terms) && offsets.data()[size] == std::ssize(flat(ids)),
                "an index is out of range");
        const Text text{flat(ids),     flat(kinds),          flat(offsets),
                        flat(is_text), flat(opens_document), flat(opens_block),
                        flat(leans),   flat(focus),          flat(zipf),
                        flat(rarity),  flat(in_titles)};
        without_gil([&] { features.emplace(text, room, has_titles); });
    }

    Output<float> bigrams(Input<int32_t> starts, Input<int32_t> ids, size_t count,
                          Input<float> of_words) const {
        require(starts.size() == ids.size() && of_words.size() == 7 * terms &&
                    all_below(flat(starts), std::max<size_t>(words, 1) - 1) &&
                    all_below(flat(ids), count),
                "an index is out of range");
        return to_numpy(without_gil(
            [&] { return features->bigrams(flat(starts), flat(ids), count, flat(of_words)); }));
    }

    std::tuple<Input<int32_t>, Input<uint8_t>, Input<int32_t>, Input<float>, Input<double>> held;
    size_t words, terms;
    std::optional<Features> features;
};

Output<double> bind_surnames(Input<int32_t> ids, Input<uint8_t> kinds, Input<int32_t> offsets,
                             Input<float> doubt) {
    require(offsets.size() && kinds.size() == ids.size() && all_below(flat(ids), doubt.size()),
            "an index is out of range");
    lists(offsets, ids, offsets.size() - 1);
    return to_numpy(bare_surnames(flat(ids), flat(kinds), flat(offsets), flat(doubt)));
}

}  // namespace

void bind_methods(nb::module_ module) {
    module.def("run_network", &bind_network);
    module.def("number_pairs", &bind_pairs);
    module.def("shortlist", &bind_shortlist);
    module.def("with_repeats", &bind_repeats);
    module.def("bare_surnames", &bind_surnames);
    nb::class_<BoundFeatures>(module, "Tallies")
        .def(nb::init<Input<int32_t>, Input<uint8_t>, Input<int32_t>, Input<bool>, Input<bool>,
                      Input<bool>, Input<bool>, Input<double>, Input<float>, Input<double>,
                      Input<double>, double, bool>())
        .def("words",
             [](const BoundFeatures &bound) {
                 return to_numpy(without_gil([&] { return bound.features->words(); }));
             })
        .def("bigrams", &BoundFeatures::bigrams)
        .def("in_lead",
             [](const BoundFeatures &bound) { return to_numpy(bound.features->in_lead()); });
}
