// Each step inserts the next node into every gap of every path kept. A path that grew only at its
// end would put off its awkward nodes until the beam had no good place left for them.
#include "solvers/beam.hpp"

#include <algorithm>
#include <tuple>

#include "solvers/work.hpp"

namespace compend {
namespace {

struct Path {
    double score;
    std::vector<int> nodes;  // from the mark to the mark
};

struct Insertion {
    double score;
    int path;
    int place;

    // Among equals, the later place wins, so that nodes with no preference keep their order.
    bool operator<(const Insertion &other) const {
        return std::tie(other.score, path, other.place) < std::tie(score, other.path, place);
    }
};

}  // namespace

std::vector<int> beam_path(std::span<const double> arcs, int size, int width) {
    const auto arc = [&](int from, int to) { return arcs[from * (size + size_t{1}) + to]; };
    std::vector<Path> beam{{arc(size, size), {size, size}}};
    std::vector<Insertion> insertions;
    Work work;
    for (int node = 0; node < size; ++node) {
        insertions.clear();
        for (int path = 0; path < std::ssize(beam); ++path) {
            const auto &[score, nodes] = beam[path];
            for (int place = 1; place < std::ssize(nodes); ++place) {
                const int from = nodes[place - 1], to = nodes[place];
                const double detour = arc(from, node) + arc(node, to) - arc(from, to);
                insertions.push_back({score + detour, path, place});
            }
        }
        work.spend(8 * std::ssize(insertions));
        const auto kept = std::min<ptrdiff_t>(width, std::ssize(insertions));
        std::partial_sort(insertions.begin(), insertions.begin() + kept, insertions.end());

        std::vector<Path> grown;
        for (auto [score, path, place] : std::span(insertions).first(kept)) {
            auto &nodes = grown.emplace_back(Path{score, beam[path].nodes}).nodes;
            nodes.insert(nodes.begin() + place, node);
        }
        beam = std::move(grown);
    }
    return {beam.front().nodes.begin() + 1, beam.front().nodes.end() - 1};
}

}  // namespace compend
