#include "methods/network.hpp"

#include <algorithm>
#include <vector>

// Wider registers change the speed and not the result, since each column is summed in order.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define ON_WIDEST_REGISTERS __attribute__((target_clones("avx2", "default")))
#else
#define ON_WIDEST_REGISTERS
#endif

namespace compend {

ON_WIDEST_REGISTERS
void dense_layer(const float *inputs, const float *weights, const float *biases, float *outputs,
                 size_t input_rows, size_t output_rows, size_t columns, bool rectify) {
    constexpr size_t kTile = 64;  // columns whose sums fit in registers
    std::vector<float> tile(input_rows * kTile);
    for (size_t start = 0; start < columns; start += kTile) {
        const size_t width = std::min(kTile, columns - start);
        for (size_t in = 0; in < input_rows; ++in) {
            std::copy_n(inputs + in * columns + start, width, tile.data() + in * kTile);
        }
        for (size_t out = 0; out < output_rows; ++out) {
            float sums[kTile];
            std::fill_n(sums, kTile, biases[out]);
            for (size_t in = 0; in < input_rows; ++in) {
                const float weight = weights[out * input_rows + in];
                const float *row = tile.data() + in * kTile;
                for (size_t i = 0; i < kTile; ++i) sums[i] += weight * row[i];
            }
            float *row = outputs + out * columns + start;
            for (size_t i = 0; i < width; ++i) row[i] = rectify && sums[i] < 0 ? 0 : sums[i];
        }
    }
}

}  // namespace compend
