// NumPy arrays in and out, as flat spans and vectors.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <span>
#include <utility>
#include <vector>

namespace compend {

template <typename T>
using Input = nanobind::ndarray<const T, nanobind::c_contig, nanobind::device::cpu>;

template <typename T>
using Output = nanobind::ndarray<nanobind::numpy, T>;

template <typename T>
std::span<const T> flat(const Input<T> &array) {
    return {array.data(), array.size()};
}

// Hands the vector's memory to NumPy without a copy. Needs the GIL.
template <typename T>
Output<T> to_numpy(std::vector<T> &&values) {
    auto *owned = new std::vector<T>(std::move(values));
    nanobind::capsule owner(owned,
                            [](void *p) noexcept { delete static_cast<std::vector<T> *>(p); });
    return Output<T>(owned->data(), {owned->size()}, owner);
}

}  // namespace compend
