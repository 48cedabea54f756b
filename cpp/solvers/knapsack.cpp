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
        if (values[i] > 0) by_density.emplace_back(-values[i] / instance.lengths[i], i);
    std::ranges::sort(by_density);

    double known = 0, price = 0;
    int64_t room = instance.budget;
    for (auto [negated_density, i] : by_density) {
        if (instance.lengths[i] <= room) {
            room -= instance.lengths[i];
            known += values[i];
        } else if (price == 0) {
            price = -negated_density;
        }
    }
    const auto surplus = [&](int i) { return values[i] - price * instance.lengths[i]; };
    double bound = price * static_cast<double>(instance.budget);
    for (auto [_, i] : by_density) bound += std::max(0.0, surplus(i));

    std::vector<int> kept;
    for (auto [_, i] : by_density)
        if (bound + surplus(i) >= known - 1e-9 * bound) kept.push_back(i);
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
