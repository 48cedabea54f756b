// A layer of a small neural network. BLAS would be as fast, but rounds differently on each
// processor and with each number of threads, and a summary must not depend on either.
#pragma once

#include <cstddef>

namespace compend {

// outputs = weights x inputs + biases, with negatives made 0 if `rectify`. Matrices are row-major,
// and each column of `inputs` is one example.
void dense_layer(const float *inputs, const float *weights, const float *biases, float *outputs,
                 size_t input_rows, size_t output_rows, size_t columns, bool rectify);

}  // namespace compend
