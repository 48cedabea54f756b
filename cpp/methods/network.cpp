#include "methods/network.hpp"

#include <algorithm>

namespace compend {
namespace {

ON_WIDEST_REGISTERS
void apply(Layer layer, const TileRow *inputs, TileRow *outputs, bool rectify) {
    const size_t rows = layer.weights.size() / layer.biases.size();
    for (size_t out = 0; out < layer.biases.size(); ++out) {
        float sums[tile_width];
        std::fill_n(sums, tile_width, layer.biases[out]);
        for (size_t in = 0; in < rows; ++in) {
            const float weight = layer.weights[out * rows + in];
            for (size_t i = 0; i < tile_width; ++i) sums[i] += weight * inputs[in].cells[i];
        }
        for (size_t i = 0; i < tile_width; ++i) {
            outputs[out].cells[i] = rectify && sums[i] < 0 ? 0 : sums[i];
        }
    }
}

}  // namespace

std::vector<float> run_network(const Columns &inputs, Layer hidden, Layer output) {
    std::vector<TileRow> first(inputs.rows), middle(hidden.biases.size());
    const auto fill = [&](size_t start, size_t width, TileRow *last) {
        inputs.fill(start, width, first.data());
        apply(hidden, first.data(), middle.data(), true);
        apply(output, middle.data(), last, false);
    };
    return Columns{output.biases.size(), inputs.count, fill}.matrix();
}

}  // namespace compend
