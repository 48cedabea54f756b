// A matrix that is made a few columns at a time, so that it need never leave the cache.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

// Wider registers change the speed and not the result, since each column is worked out by itself.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define ON_WIDEST_REGISTERS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define ON_WIDEST_REGISTERS
#endif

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
