// A feasible choice that knows what every other candidate would add to it, arcs aside.
#pragma once

#include <vector>

#include "solvers/instance.hpp"
#include "solvers/work.hpp"

namespace compend {

class Selection {
public:
    Selection(const Instance &instance, Work &work);

    // Appends a candidate that fits.
    void add(int candidate);
    void remove(int member);

    // In order, which the caller may change.
    std::span<int> members() { return members_; }
    std::span<const int> members() const { return members_; }
    int size() const { return static_cast<int>(members_.size()); }
    bool has(int candidate) const { return blocks_[candidate] < 0; }
    int count(int id) const { return counts_[id]; }
    int64_t room() const { return room_; }
    double value() const { return value_; }

    // Whether the candidate is not yet chosen, and would break no cap.
    bool open(int candidate) const { return blocks_[candidate] == 0; }
    bool fits(int candidate) const {
        return open(candidate) && instance_->lengths[candidate] <= room_;
    }

    double gain(int candidate) const { return gains_[candidate]; }
    double loss(int member) const;

private:
    void recount(int id, int change);

    const Instance *instance_;
    Work *work_;
    std::vector<int> members_;
    std::vector<int> counts_;
    std::vector<double> gains_;
    std::vector<int> blocks_;  // how many caps each candidate would break; negative for members
    int64_t room_;
    double value_ = 0;
};

}  // namespace compend
