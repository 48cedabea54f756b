// Ruin and recreate: evict a few members, perhaps force an outsider in, refill greedily, and go on
// from the result unless it is much worse. The constants were chosen on the development sets of
// DUC and SPACE.
#include <cmath>

#include "solvers/path.hpp"
#include "solvers/random.hpp"
#include "solvers/solvers.hpp"

namespace compend {
namespace {

constexpr int64_t work_limit = 30'000'000;
constexpr double setback_allowed = 0.4;  // of an average member's worth, falling to 0 by the end
constexpr int warm_up = 15;              // moves, besides one for every two candidates
constexpr int most_evictions = 3;
constexpr int most_draws = 128;

class Search {
public:
    Search(const Instance &instance, Selection start, Work &work)
        : instance_(instance),
          work_(work),
          last_step_(work.spent() + work_limit),
          ordered_(!instance.arcs.empty()),
          trial_(std::move(start)),
          detours_(instance.size()) {}

    Selection run(double effort) {
        settle();
        Selection current = trial_, best = trial_;
        double current_value = value(), best_value = current_value;
        const double setback = setback_allowed * average_worth();
        const double all_moves = moves_for(effort);
        for (double moves = all_moves; moves > 0 && may_go_on(); --moves) {
            ruin();
            settle();
            const double trial_value = value();
            if (trial_value > best_value + instance_.tolerance) {
                best = trial_;
                best_value = trial_value;
            }
            if (trial_value >= current_value - setback * std::min(moves / all_moves, work_left())) {
                current = trial_;
                current_value = trial_value;
            } else {
                trial_ = current;
            }
            work_.spend(instance_.size() + std::ssize(instance_.concepts) / 4);
        }
        return best;
    }

private:
    bool may_go_on() const { return work_.spent() < last_step_; }

    double work_left() const {
        return static_cast<double>(last_step_ - work_.spent()) / work_limit;
    }

    double moves_for(double effort) const {
        const int difficulty = instance_.floored.empty() ? (ordered_ ? 8 : 1) : (ordered_ ? 32 : 8);
        return effort * ((warm_up + instance_.size() / 2.0) * std::max(1.0, trial_.size() / 5.0) *
                         difficulty);
    }

    double value() const {
        return trial_.value() + (ordered_ ? path_score(instance_, trial_.members()) : 0);
    }

    double average_worth() const {
        const double floors_aside = std::remainder(trial_.value(), instance_.floor_bonus);
        return (std::abs(floors_aside) + std::abs(value() - trial_.value())) / trial_.size();
    }

    double loss_at(int place) const {
        return trial_.loss(trial_.members()[place]) +
               (ordered_ ? detour_at(instance_, trial_.members(), place) : 0);
    }

    void ruin() {
        // Plain density always favours the same short candidates. Padding every length by a random
        // amount, up to about an average member's, gives long ones their turn.
        const auto used = static_cast<double>(instance_.budget - trial_.room());
        padding_ = used / trial_.size() * random_.below(120) / 100;
        // A floor's bonus swamps all else, so by density its shortest holder would always win. Most
        // moves count the bonus whole, whatever the length.
        floors_by_content_ = !instance_.floored.empty() && random_.below(4) > 0;

        evicted_.clear();
        const bool forcing = random_.below(5) < 2;
        int evictions = random_.below(most_evictions) + !forcing;
        for (; evictions > 0 && trial_.size() > 0; --evictions) evict();
        if (!forcing) return;
        if (!chase_floor()) force(draw_outsider());
        evicted_.clear();  // the move has changed something, so they may come back
    }

    // The densest of some candidates drawn at random, an outsider if any was drawn.
    int draw_outsider() {
        const auto density = [&](int i) {
            return trial_.has(i) ? -HUGE_VAL : trial_.gain(i) / (instance_.lengths[i] + padding_);
        };
        int best = random_.below(instance_.size());
        double best_density = density(best);
        for (int draws = random_.below(std::min(2 + instance_.size(), most_draws)); draws > 0;
             --draws) {
            const int rival = random_.below(instance_.size());
            if (const double d = density(rival); d > best_density) best = rival, best_density = d;
        }
        return best;
    }

    // Picks a floor at random. If it is unmet, forces in several holders, as one may gain nothing.
    bool chase_floor() {
        if (instance_.floored.empty()) return false;
        const int id = instance_.floored[random_.below(std::ssize(instance_.floored))];
        const Concept &c = instance_.concepts[id];
        if (trial_.count(id) >= c.floor || random_.below(2)) return false;
        const auto holders = instance_.holders_of(c);
        size_t next = random_.below(std::ssize(holders));
        for (int64_t tries = 2LL * c.floor; tries > 0 && may_go_on(); --tries) {
            force(holders[next++ % holders.size()].id);
            if (trial_.count(id) >= c.floor) break;
        }
        return true;
    }

    // Evicts whatever keeps the candidate out, and inserts it.
    void force(int candidate) {
        if (trial_.has(candidate)) return;
        for (auto [id, count] : instance_.concepts_of(candidate)) {
            if (trial_.open(candidate)) break;
            const Concept &c = instance_.concepts[id];
            if (trial_.count(id) <= c.cap - count) continue;
            const auto holders = instance_.holders_of(c);
            size_t next = random_.below(std::ssize(holders));
            while (trial_.count(id) > c.cap - count) {
                const int holder = holders[next++ % holders.size()].id;
                if (trial_.has(holder)) trial_.remove(holder);
            }
        }
        while (!trial_.fits(candidate)) evict();
        insert(candidate);
    }

    // Removes the least dense of a few members drawn at random.
    void evict() {
        const auto density = [&](int place) {
            return loss_at(place) / instance_.lengths[trial_.members()[place]];
        };
        int worst = random_.below(trial_.size());
        int draws = random_.below(std::min(1 + trial_.size() * 2 / 3, most_draws));
        for (double worst_density = draws > 0 ? density(worst) : 0; draws > 0; --draws) {
            const int rival = random_.below(trial_.size());
            if (const double d = density(rival); d < worst_density)
                worst = rival, worst_density = d;
        }
        evicted_.push_back(trial_.members()[worst]);
        trial_.remove(evicted_.back());
    }

    void insert(int candidate) {
        trial_.add(candidate);
        if (ordered_) place_last(instance_, trial_.members());
    }

    // Adds what helps and drops what hurts, until neither is left.
    void settle() {
        do {
            for (int next; may_go_on() && (next = densest_addition()) >= 0;) insert(next);
            if (trial_.size() == 0) force(draw_outsider());
            if (ordered_) reorder(instance_, trial_.members(), work_);
        } while (!instance_.monotone && drop_harmful() && may_go_on());
    }

    // Returns -1 if nothing helps. Those just evicted are passed over, or they would walk back in.
    int densest_addition() {
        const int fitting = instance_.count_within(trial_.room());
        if (ordered_) best_detours(instance_, trial_.members(), std::span(detours_).first(fitting));
        work_.spend(int64_t{fitting} * (ordered_ ? trial_.size() + 3 : 2));
        int densest = -1;
        double density = 0;
        for (int i = 0; i < fitting; ++i) {
            const double size = instance_.lengths[i] + padding_, bonus = instance_.floor_bonus;
            double gain = trial_.gain(i) + detours_[i];
            if (floors_by_content_ && gain > bonus / 2)
                gain += std::round(gain / bonus) * bonus * (size - 1);
            if (gain <= density * size || gain <= instance_.tolerance || !trial_.open(i)) continue;
            if (std::ranges::find(evicted_, i) == evicted_.end())
                densest = i, density = gain / size;
        }
        return densest;
    }

    bool drop_harmful() {
        const int before = trial_.size();
        for (int place = before - 1; place >= 0 && trial_.size() > 1; --place)
            if (loss_at(place) < -instance_.tolerance) trial_.remove(trial_.members()[place]);
        return trial_.size() < before;
    }

    const Instance &instance_;
    Work &work_;
    const int64_t last_step_;
    const bool ordered_;
    Random random_;
    Selection trial_;
    double padding_ = 0;
    bool floors_by_content_ = false;
    std::vector<int> evicted_;
    std::vector<double> detours_;  // all 0 if there are no arcs
};

}  // namespace

Selection improve(const Instance &instance, Selection start, double effort, Work &work) {
    return Search(instance, std::move(start), work).run(effort);
}

}  // namespace compend
