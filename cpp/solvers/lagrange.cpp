#include "solvers/solvers.hpp"

namespace compend {
namespace {

constexpr double swap_effort = 0.6;  // the repaired choices are already close to the optimum
constexpr double slowdown = 0.9;     // of the steps, after a round that fails to lower the bound

// The caps, moved into the objective: each occurrence of a concept pays that concept's multiplier.
class Relaxation {
public:
    Relaxation(const Instance &instance, Work &work)
        : instance_(instance), work_(work), multipliers_(instance.concepts.size()) {}

    // Finds `choice`, and returns the Lagrangian value, which no feasible choice exceeds.
    double solve() {
        auto values = instance_.scores;
        double total = 0;
        for (size_t id = 0; id < multipliers_.size(); ++id) {
            if (multipliers_[id] == 0) continue;
            const Concept &c = instance_.concepts[id];
            total += multipliers_[id] * c.cap;
            for (auto [holder, count] : instance_.holders_of(c))
                values[holder] -= multipliers_[id] * count;
        }
        work_.spend(std::ssize(instance_.entries) + 32 * std::ssize(values));
        choice = knapsack(instance_, values, work_);
        for (int candidate : choice) total += values[candidate];
        return total;
    }

    // A subgradient step that aims to lower the Lagrangian value by `drop`.
    void step(double drop) {
        std::vector<double> excess(multipliers_.size());
        for (int candidate : choice)
            for (auto [id, count] : instance_.concepts_of(candidate)) excess[id] += count;
        double norm = 0;
        for (size_t id = 0; id < excess.size(); ++id) {
            excess[id] -= instance_.concepts[id].cap;
            // Slack caps whose multipliers cannot fall would otherwise swamp the norm.
            if (multipliers_[id] > 0 || excess[id] > 0) norm += excess[id] * excess[id];
        }
        if (norm == 0) return;
        const double size = drop / norm;
        for (size_t id = 0; id < excess.size(); ++id)
            multipliers_[id] = std::max(0.0, multipliers_[id] + size * excess[id]);
    }

    std::vector<int> choice;

private:
    const Instance &instance_;
    Work &work_;
    std::vector<double> multipliers_;
};

// Keeps the highest scores that the caps allow, and fills the room left greedily.
Selection repair(const Instance &instance, Selection empty, std::vector<int> choice, Work &work) {
    std::ranges::sort(choice, {}, [&](int i) { return std::pair(-instance.scores[i], i); });
    Selection repaired = std::move(empty);
    for (int candidate : choice)
        if (repaired.fits(candidate)) repaired.add(candidate);
    fill_greedily(instance, repaired, work);
    return repaired;
}

}  // namespace

Bounded lagrange(const Instance &instance, int64_t rounds, Work &work) {
    const Selection empty(instance, work);
    Relaxation relaxation(instance, work);
    double value = relaxation.solve(), bound = value, pace = 1;
    Selection best = repair(instance, empty, relaxation.choice, work);
    const auto proven = [&] { return bound <= best.value() + instance.tolerance; };

    for (int64_t round = 1; round < rounds && !proven(); ++round) {
        relaxation.step(pace * (value - best.value()));
        value = relaxation.solve();
        if (value >= bound) pace *= slowdown;
        bound = std::min(bound, value);
        Selection repaired = repair(instance, empty, relaxation.choice, work);
        if (repaired.value() > best.value()) best = std::move(repaired);
    }
    if (!proven()) best = improve(instance, best, swap_effort, work);
    return {best, proven() ? 0 : bound - best.value()};
}

}  // namespace compend
