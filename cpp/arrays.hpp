// NumPy arrays in and out, as flat spans and vectors.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <span>
#include <stdexcept>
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

// Empties each vector into an array.
template <typename... Vectors>
nanobind::tuple to_tuple(Vectors &...vectors) {
    return nanobind::make_tuple(to_numpy(std::move(vectors))...);
}

inline void require(bool holds, const char *message) {
    if (!holds) throw std::invalid_argument(message);
}

inline bool all_below(std::span<const int32_t> indices, size_t size) {
    // With no branch, so that the compiler can vectorize it. A negative index is above any limit.
    const auto limit = static_cast<uint32_t>(std::min<size_t>(size, 1U << 31));
    int outside = 0;
    for (const int32_t i : indices) outside |= static_cast<uint32_t>(i) >= limit;
    return !outside;
}

// Whether these are where `lists` lists begin and end among `items` items.
inline bool are_offsets(std::span<const int32_t> offsets, size_t lists, size_t items) {
    return offsets.size() == lists + 1 && all_below(offsets, items + 1) &&
           std::ranges::is_sorted(offsets);
}

template <typename Work>
auto without_gil(Work work) {
    nanobind::gil_scoped_release released;
    return work();
}

}  // namespace compend
