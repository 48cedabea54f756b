#include "methods/network.hpp"

#include <algorithm>

// Wider registers change the speed and not the result, since each column is summed in order.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define ON_WIDEST_REGISTERS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define ON_WIDEST_REGISTERS
#endif

namespace compend {
namespace {

constexpr size_t tile_width = 64;  // columns whose sums fit in registers

// Aligned, as a load that straddles two cache lines takes twice as long.
struct alignas(64) Row {
    float cells[tile_width];
};

ON_WIDEST_REGISTERS
void apply(Layer layer, const Row *inputs, Row *outputs, bool rectify) {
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

std::vector<float> run_network(std::span<const float> inputs, size_t columns, Layer hidden,
                               Layer output) {
    const size_t units = hidden.biases.size(), rows = hidden.weights.size() / units;
    const size_t depth = output.biases.size();
    std::vector<Row> first(rows), middle(units), last(depth);
    std::vector<float> outputs(depth * columns);
    for (size_t start = 0; start < columns; start += tile_width) {
        const size_t width = std::min(tile_width, columns - start);
        for (size_t row = 0; row < rows; ++row) {
            std::copy_n(&inputs[row * columns + start], width, first[row].cells);
        }
        apply(hidden, first.data(), middle.data(), true);
        apply(output, middle.data(), last.data(), false);
        for (size_t row = 0; row < depth; ++row) {
            std::copy_n(last[row].cells, width, &outputs[row * columns + start]);
        }
    }
    return outputs;
}

}  // namespace compend
