// A small neural network. BLAS would be as fast, but rounds differently on each processor and
// with each number of threads, and a summary must not depend on either.
#pragma once

#include <span>
#include <vector>

#include "methods/columns.hpp"

namespace compend {

struct Layer {
    std::span<const float> weights;  // a row for each output
    std::span<const float> biases;
};

// output(max(0, hidden(inputs))). Matrices are row-major, and each column is one example.
std::vector<float> run_network(const Columns &inputs, Layer hidden, Layer output);

}  // namespace compend
