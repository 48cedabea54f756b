#include "arrays.hpp"
#include "methods/candidates.hpp"
#include "methods/network.hpp"
#include "methods/tally.hpp"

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

Output<float> bind_tally(size_t size, Input<int32_t> concepts, Input<int32_t> sentences,
                         Input<uint8_t> flags, Input<int32_t> documents, Input<float> weights,
                         Input<float> traits) {
    require(sentences.size() == concepts.size() && flags.size() == concepts.size() &&
                weights.size() && documents.size() == weights.size() && traits.ndim() == 2 &&
                traits.shape(0) == weights.size(),
            "the arrays differ in size");
    require(all_below(flat(concepts), size) && all_below(flat(sentences), weights.size()),
            "an index is out of range");
    const Occurrences found{flat(concepts),  flat(sentences), flat(flags),
                            flat(documents), flat(weights),   flat(traits)};
    return to_numpy(without_gil([&] { return tally(found, size); }));
}

ListsView lists(const Input<int32_t> &offsets, const Input<int32_t> &items, size_t count) {
    require(are_offsets(flat(offsets), count, items.size()), "the offsets do not fit their lists");
    return {flat(offsets), flat(items)};
}

nb::tuple bind_shortlist(Input<int32_t> lengths, Input<double> scores, Input<double> worth,
                         Input<bool> allowed, Input<bool> leans, Input<int32_t> first_copy,
                         Input<int32_t> offsets, Input<int32_t> concepts, int64_t budget,
                         double enough) {
    const size_t size = lengths.size();
    require(scores.size() == size && worth.size() == size && allowed.size() == size &&
                leans.size() == size && first_copy.size() == size &&
                all_below(flat(first_copy), size),
            "the arrays differ in size");
    const Sentences sentences{flat(lengths),
                              flat(scores),
                              flat(worth),
                              flat(allowed),
                              flat(leans),
                              flat(first_copy),
                              lists(offsets, concepts, size)};
    Runs runs = without_gil([&] { return shortlist(sentences, budget, enough); });
    return to_tuple(runs.first, runs.last, runs.lengths, runs.scores, runs.concepts.offsets,
                    runs.concepts.items);
}

nb::tuple bind_repeats(Input<int32_t> first, Input<int32_t> last, Input<int32_t> offsets,
                       Input<int32_t> concepts, int32_t concept_count, Input<int32_t> first_copy,
                       Input<int32_t> term_offsets, Input<int32_t> terms) {
    const size_t size = first_copy.size();
    require(first.size() == last.size() && all_below(flat(first), size) &&
                all_below(flat(last), size) && all_below(flat(first_copy), size),
            "an index is out of range");
    const ListsView held = lists(offsets, concepts, first.size());
    const ListsView words = lists(term_offsets, terms, size);
    Lists all = without_gil([&] {
        return with_repeats(flat(first), flat(last), held, flat(first_copy), words, concept_count);
    });
    return nb::make_tuple(to_numpy(std::move(all.offsets)), to_numpy(std::move(all.items)),
                          concept_count);
}

}  // namespace

void bind_methods(nb::module_ module) {
    module.def("run_network", &bind_network);
    module.def("number_pairs", &bind_pairs);
    module.def("shortlist", &bind_shortlist);
    module.def("with_repeats", &bind_repeats);
    module.def("tally", &bind_tally);
}
