#include "solvers/selection.hpp"

namespace compend {

constexpr int membership = std::numeric_limits<int>::min();

Selection::Selection(const Instance &instance, Work &work)
    : instance_(&instance),
      work_(&work),
      counts_(instance.concepts.size()),
      gains_(instance.scores),
      blocks_(instance.size()),
      room_(instance.budget) {
    for (const Concept &c : instance.concepts)
        if (c.top > 0)
            for (auto [holder, count] : instance.holders_of(c))
                gains_[holder] += instance.worth(c, count);
}

void Selection::add(int candidate) {
    members_.push_back(candidate);
    blocks_[candidate] += membership;
    room_ -= instance_->lengths[candidate];
    value_ += instance_->scores[candidate];
    for (auto [id, count] : instance_->concepts_of(candidate)) recount(id, count);
    work_->spend(1 + 8 * std::ssize(instance_->concepts_of(candidate)));
}

void Selection::remove(int member) {
    std::erase(members_, member);
    blocks_[member] -= membership;
    room_ += instance_->lengths[member];
    value_ -= instance_->scores[member];
    for (auto [id, count] : instance_->concepts_of(member)) recount(id, -count);
    work_->spend(size() + 8 * std::ssize(instance_->concepts_of(member)));
}

double Selection::loss(int member) const {
    double total = instance_->scores[member];
    for (auto [id, count] : instance_->concepts_of(member))
        total += instance_->gain(instance_->concepts[id], counts_[id] - count, count);
    work_->spend(1 + 2 * std::ssize(instance_->concepts_of(member)));
    return total;
}

// A concept's holders are visited only while its count is below its top or near its cap, so a run
// of additions takes time linear in the input, however common the concept.
inline void Selection::recount(int id, int change) {
    const Instance &instance = *instance_;
    const Concept &c = instance.concepts[id];
    const int before = counts_[id], after = before + change;
    counts_[id] = after;

    if (std::min(before, after) < c.top) {
        value_ += instance.worth(c, after) - instance.worth(c, before);
        const auto shift = [&](int count) {
            return instance.gain(c, after, count) - instance.gain(c, before, count);
        };
        const auto holders = instance.holders_of(c);
        const double usual = shift(1);
        for (auto [holder, _] : holders.first(c.repeaters - c.begin)) gains_[holder] += usual;
        for (auto [holder, count] : holders.last(c.end - c.repeaters))
            gains_[holder] += shift(count);
        work_->spend(c.end - c.begin);
    }
    if (std::max(before, after) > c.cap - c.most) {
        const int spare_before = c.cap - before, spare_after = c.cap - after;
        for (auto [holder, count] : instance.holders_of(c))
            blocks_[holder] += (count > spare_after) - (count > spare_before);
        work_->spend(c.end - c.begin);
    }
}

}  // namespace compend
