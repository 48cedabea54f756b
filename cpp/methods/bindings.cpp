#include <algorithm>
#include <stdexcept>

#include "arrays.hpp"
#include "methods/network.hpp"
#include "methods/tally.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

void require(bool holds, const char *message) {
    if (!holds) throw std::invalid_argument(message);
}

bool all_below(std::span<const int32_t> indices, size_t size) {
    return std::ranges::all_of(indices, [=](int32_t i) { return static_cast<size_t>(i) < size; });
}

template <typename Work>
auto without_gil(Work work) {
    nb::gil_scoped_release released;
    return work();
}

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
    return nb::make_tuple(to_numpy(std::move(pairs.ids)), to_numpy(std::move(pairs.left)),
                          to_numpy(std::move(pairs.right)));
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

}  // namespace

void bind_methods(nb::module_ module) {
    module.def("run_network", &bind_network);
    module.def("number_pairs", &bind_pairs);
    module.def("tally", &bind_tally);
}
