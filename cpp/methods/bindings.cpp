#include <stdexcept>

#include "arrays.hpp"
#include "methods/network.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

Output<float> apply_layer(Input<float> inputs, Input<float> weights, Input<float> biases,
                          bool rectify) {
    if (inputs.ndim() != 2 || weights.ndim() != 2 || weights.shape(1) != inputs.shape(0) ||
        weights.shape(0) != biases.size()) {
        throw std::invalid_argument("the layer does not fit its inputs");
    }
    std::vector<float> outputs(biases.size() * inputs.shape(1));
    {
        nb::gil_scoped_release released;
        dense_layer(inputs.data(), weights.data(), biases.data(), outputs.data(), inputs.shape(0),
                    biases.size(), inputs.shape(1), rectify);
    }
    return to_numpy(std::move(outputs));
}

}  // namespace

void bind_methods(nb::module_ module) { module.def("dense_layer", &apply_layer); }
