// Ruin and recreate: force a candidate in, evict others to make room, refill, and keep the result
// unless it is much worse.
#include <cmath>

#include "solvers/path.hpp"
#include "solvers/solvers.hpp"

namespace compend {
namespace {

constexpr int64_t work_limit = 40'000'000;
constexpr double lowest = std::numeric_limits<double>::lowest();

// SplitMix64. The standard library's distributions differ between platforms.
class Random {
public:
    int below(int limit) {
        uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return static_cast<int>((bits >> 32) * limit >> 32);
    }

private:
    uint64_t state_ = 0;
};

class Search {
public:
    Search(const Instance &instance, Selection start, Work &work)
        : instance_(instance),
          work_(work),
          ordered_(!instance.arcs.empty()),
          trial_(std::move(start)),
          gains_(instance.size()),
          best_before_(instance.size() + 1) {}

    Selection run() {
        const int64_t deadline = work_.spent() + work_limit;
        settle(deadline);
        Selection current = trial_, best = trial_;
        double current_value = value(), best_value = current_value;
        const double slack = 0.1 * typical_worth();
        const int64_t moves =
            (ordered_ ? 4 : 1) * (40 + instance_.size()) * std::max(1.0, trial_.size() / 5.0);
        const int64_t start = work_.spent();
        for (int64_t move = 0; move < moves && work_.spent() < deadline; ++move) {
            ruin();
            settle(deadline);
            const double trial_value = value();
            if (trial_value > best_value + instance_.tolerance) {
                best = trial_;
                best_value = trial_value;
            }
            const double progress =
                std::max(1.0 * move / moves, 1.0 * (work_.spent() - start) / (deadline - start));
            if (trial_value >= current_value - slack * (1 - progress)) {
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
    double value() const {
        return trial_.value() + (ordered_ ? path_score(instance_, trial_.members()) : 0);
    }

    // The size of one member's share of the objective, floors aside.
    double typical_worth() const {
        const double content = std::remainder(trial_.value(), instance_.floor_bonus);
        return (std::abs(content) + std::abs(value() - trial_.value())) / trial_.size();
    }

    double loss_at(int place) const {
        return trial_.loss(trial_.members()[place]) +
               (ordered_ ? detour_at(instance_, trial_.members(), place) : 0);
    }

    void insert(int candidate) {
        trial_.add(candidate);
        if (ordered_) place_last(instance_, trial_.members());
    }

    void ruin() {
        for (int extra = random_.below(2); extra > 0 && trial_.size() > 0; --extra) evict();
        if (!instance_.floored.empty() && random_.below(2) && chase_floor()) return;
        const int entrant = draw_entrant();
        make_room(entrant);
        insert(entrant);
    }

    // The densest of a few outsiders, drawn at random.
    int draw_entrant() {
        int entrant = -1;
        double best = lowest;
        for (int draws = 1 + random_.below(2 + instance_.size() / 8); draws > 0; --draws) {
            const int i = random_.below(instance_.size());
            const double density = trial_.has(i) ? lowest : trial_.gain(i) / instance_.lengths[i];
            if (entrant < 0 || density > best) entrant = i, best = density;
        }
        if (trial_.has(entrant)) trial_.remove(entrant);
        return entrant;
    }

    // Forces in holders of a random floor's concept, since one alone may gain nothing.
    bool chase_floor() {
        const int id = instance_.floored[random_.below(std::ssize(instance_.floored))];
        const Concept &c = instance_.concepts[id];
        if (trial_.count(id) >= c.floor) return false;
        const auto holders = instance_.holders_of(c);
        for (int tries = 2 * std::min(c.floor, 50); tries > 0 && trial_.count(id) < c.floor;
             --tries) {
            const int holder = holders[random_.below(std::ssize(holders))].id;
            if (trial_.has(holder)) continue;
            make_room(holder);
            insert(holder);
        }
        return true;
    }

    void make_room(int entrant) {
        for (auto [id, count] : instance_.concepts_of(entrant)) {
            if (trial_.open(entrant)) break;
            const Concept &c = instance_.concepts[id];
            if (trial_.count(id) <= c.cap - count) continue;
            const auto holders = instance_.holders_of(c);
            for (size_t at = random_.below(std::ssize(holders));
                 trial_.count(id) > c.cap - count;) {
                if (trial_.has(holders[at].id)) trial_.remove(holders[at].id);
                if (++at == holders.size()) at = 0;
            }
        }
        while (!trial_.fits(entrant)) evict();
    }

    // Removes the least dense of a few members, drawn at random.
    void evict() {
        const auto density = [&](int place) {
            return loss_at(place) / instance_.lengths[trial_.members()[place]];
        };
        int place = random_.below(trial_.size());
        if (int rivals = random_.below(1 + trial_.size() / 4); rivals > 0) {
            for (double least = density(place); rivals > 0; --rivals) {
                const int rival = random_.below(trial_.size());
                if (const double d = density(rival); d < least) place = rival, least = d;
            }
        }
        trial_.remove(trial_.members()[place]);
    }

    // Adds what helps and drops what hurts, until neither is left.
    void settle(int64_t deadline) {
        do {
            for (int next; work_.spent() < deadline && (next = best_addition()) >= 0;) insert(next);
            if (ordered_) reorder(instance_, trial_.members(), work_);
        } while (!instance_.monotone && drop_harmful() && work_.spent() < deadline);
    }

    bool drop_harmful() {
        const int before = trial_.size();
        for (int place = before - 1; place >= 0 && trial_.size() > 1; --place)
            if (loss_at(place) < -instance_.tolerance) trial_.remove(trial_.members()[place]);
        return trial_.size() < before;
    }

    // The densest candidate while there is ample room. Near the end density misleads, since room
    // left over is worth nothing: then, the longer of the best pair that fits. -1 if none helps.
    int best_addition() {
        const auto &lengths = instance_.lengths;
        const int64_t room = trial_.room();
        const int fitting = instance_.count_within(room);
        if (ordered_) best_detours(instance_, trial_.members(), std::span(gains_).first(fitting));
        work_.spend(int64_t{fitting} * (ordered_ ? trial_.size() + 4 : 3));

        int densest = -1;
        double density = 0;
        for (int i = 0; i < fitting; ++i) {
            gains_[i] = trial_.open(i) ? trial_.gain(i) + (ordered_ ? gains_[i] : 0) : 0;
            best_before_[i + 1] = std::max(best_before_[i], gains_[i]);
            if (gains_[i] > density * lengths[i] && gains_[i] > instance_.tolerance)
                densest = i, density = gains_[i] / lengths[i];
        }
        if (densest < 0 || room >= int64_t{3} * lengths[densest]) return densest;

        int choice = densest;
        double best = 0;
        for (int i = 0, partners = fitting; i < fitting; ++i) {
            while (partners > 0 && lengths[partners - 1] > room - lengths[i]) --partners;
            const double pair = gains_[i] + best_before_[std::min(i, partners)];
            if (pair > best && gains_[i] > instance_.tolerance) choice = i, best = pair;
        }
        return choice;
    }

    const Instance &instance_;
    Work &work_;
    const bool ordered_;
    Random random_;
    Selection trial_;
    std::vector<double> gains_;        // each candidate's, with arcs
    std::vector<double> best_before_;  // the highest of those before each candidate
};

}  // namespace

Selection improve(const Instance &instance, Selection start, Work &work) {
    return Search(instance, std::move(start), work).run();
}

}  // namespace compend
