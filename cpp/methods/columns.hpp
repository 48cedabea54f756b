// A matrix that is made a few columns at a time, so that it need never leave the cache.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "registers.hpp"

namespace compend {

constexpr size_t tile_width = 64;  // columns whose sums fit in registers

// Aligned, as a load that straddles two cache lines takes twice as long.
struct alignas(64) TileRow {
    float cells[tile_width];
};

struct Columns {
    size_t rows, count;
    // Writes `width` columns, from the one at `start`, into a tile of `rows` rows.
    std::function<void(size_t start, size_t width, TileRow *tile)> fill;

    static Columns of(std::span<const float> matrix, size_t rows, size_t count) {
        return {rows, count, [=](size_t start, size_t width, TileRow *tile) {
                    for (size_t row = 0; row < rows; ++row)
                        std::copy_n(&matrix[row * count + start], width, tile[row].cells);
                }};
    }

    std::vector<float> matrix() const {
        std::vector<float> cells(rows * count);
        std::vector<TileRow> tile(rows);
        for (size_t start = 0; start < count; start += tile_width) {
            const size_t width = std::min(tile_width, count - start);
            fill(start, width, tile.data());
            for (size_t row = 0; row < rows; ++row)
                std::copy_n(tile[row].cells, width, &cells[row * count + start]);
        }
        return cells;
    }
};

}  // namespace compend
