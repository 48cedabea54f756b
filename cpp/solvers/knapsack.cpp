#include "solvers/solvers.hpp"

namespace compend {
namespace {

// The candidates that a best choice may need. At any price for a unit of length, no choice is worth
// more than the budget's price plus its members' surpluses over their own. So a candidate whose
// deficit would take that below a known choice can go. The greedy choice supplies both figures.
std::vector<int> contenders(const Instance &instance, std::span<const double> values) {
    std::vector<std::pair<double, int>> by_density;
    by_density.reserve(values.size());
    for (int i = 0; i < instance.size(); ++i)
        if (values[i] > 0) by_density.emplace_back(values[i] / instance.lengths[i], i);
    std::ranges::make_heap(by_density);

    double known = 0, price = 0;
    int64_t room = instance.budget;
    for (; !by_density.empty(); by_density.pop_back()) {
        std::ranges::pop_heap(by_density);
        const auto [density, i] = by_density.back();
        if (instance.lengths[i] > room) {
            price = density;
            break;
        }
        room -= instance.lengths[i];
        known += values[i];
    }
    const double bound = known + price * static_cast<double>(room);
    double filler = 0;
    for (auto [_, i] : by_density)
        if (instance.lengths[i] <= room) filler = std::max(filler, values[i]);

    const double largest_deficit = bound - (known + filler) + 1e-9 * bound;
    std::vector<int> kept;
    for (int i = 0; i < instance.size(); ++i)
        if (values[i] > 0 && price * instance.lengths[i] - values[i] <= largest_deficit)
            kept.push_back(i);
    return kept;
}

}  // namespace

double knapsack_table_size(const Instance &instance) {
    return (instance.size() + 1.0 * sizeof(double)) * (static_cast<double>(instance.budget) + 1);
}

std::vector<int> knapsack(const Instance &instance, std::span<const double> values, Work &work) {
    const auto items = contenders(instance, values);
    if (items.empty()) return {static_cast<int>(std::ranges::max_element(values) - values.begin())};

    const size_t width = instance.budget + 1;
    std::vector<double> best(width);
    std::vector<char> taken(items.size() * width);
    for (size_t row = 0; row < items.size(); ++row) {
        const size_t length = instance.lengths[items[row]];
        const double value = values[items[row]];
        double *const cells = best.data();
        char *const marks = &taken[row * width];
        for (size_t room = width - 1; room >= length; --room) {
            const double with = cells[room - length] + value;
            marks[room] = with > cells[room];
            cells[room] = std::max(with, cells[room]);
        }
        work.spend(instance.budget);
    }

    std::vector<int> chosen;
    for (size_t row = items.size(), room = width - 1; row-- > 0;) {
        if (!taken[row * width + room]) continue;
        chosen.push_back(items[row]);
        room -= instance.lengths[items[row]];
    }
    return chosen;
}

}  // namespace compend
