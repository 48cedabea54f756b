#include "solvers/path.hpp"

namespace compend {
namespace {

constexpr int longest_run = 4;

// The mark stands before the first place and after the last.
int node_at(const Instance &instance, std::span<const int> path, int place) {
    return place < 0 || place >= std::ssize(path) ? instance.size() : path[place];
}

// What the arcs gain by going from one node to another through the run from `first` to `last`.
double detour(const Instance &instance, int from, int first, int last, int to) {
    return instance.arc(from, first) + instance.arc(last, to) - instance.arc(from, to);
}

// Moves the run [begin, end) to the best gap between other members, if that is an improvement.
bool move_run(const Instance &instance, std::span<int> path, int begin, int end) {
    const auto through = [&](int from, int to) {
        return detour(instance, node_at(instance, path, from), path[begin], path[end - 1],
                      node_at(instance, path, to));
    };
    double best = through(begin - 1, end) + instance.tolerance;
    int best_gap = -1;
    for (int gap = 0; gap <= std::ssize(path); ++gap) {
        if (gap >= begin && gap <= end) continue;
        if (const double gain = through(gap - 1, gap); gain > best) best = gain, best_gap = gap;
    }
    if (best_gap < 0) return false;
    const auto at = path.begin();
    if (best_gap < begin)
        std::rotate(at + best_gap, at + begin, at + end);
    else
        std::rotate(at + begin, at + end, at + best_gap);
    return true;
}

}  // namespace

double path_score(const Instance &instance, std::span<const int> path) {
    double total = 0;
    for (int place = 0; place <= std::ssize(path); ++place)
        total += instance.arc(node_at(instance, path, place - 1), node_at(instance, path, place));
    return total;
}

double detour_at(const Instance &instance, std::span<const int> path, int place) {
    return detour(instance, node_at(instance, path, place - 1), path[place], path[place],
                  node_at(instance, path, place + 1));
}

void best_detours(const Instance &instance, std::span<const int> path, std::span<double> detours) {
    std::ranges::fill(detours, std::numeric_limits<double>::lowest());
    for (int gap = 0; gap <= std::ssize(path); ++gap) {
        const int from = node_at(instance, path, gap - 1), to = node_at(instance, path, gap);
        for (int i = 0; i < std::ssize(detours); ++i)
            detours[i] = std::max(detours[i], detour(instance, from, i, i, to));
    }
}

void place_last(const Instance &instance, std::span<int> path) {
    const int size = static_cast<int>(path.size());
    move_run(instance, path, size - 1, size);
}

void reorder(const Instance &instance, std::span<int> path, Work &work) {
    const int size = static_cast<int>(path.size());
    for (bool moved = true; moved;) {
        moved = false;
        for (int begin = 0; begin < size; ++begin) {
            for (int end = begin + 1; end <= std::min(size, begin + longest_run); ++end)
                moved |= move_run(instance, path, begin, end);
            work.spend(2 * longest_run * size);
        }
    }
}

}  // namespace compend
