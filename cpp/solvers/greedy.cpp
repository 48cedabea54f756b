#include <numeric>
#include <queue>

#include "solvers/solvers.hpp"

namespace compend {
namespace {

struct Offer {
    double density;
    int original;
    int candidate;

    // Among equals, the earlier candidate wins.
    bool operator<(const Offer &other) const {
        return density != other.density ? density < other.density : original > other.original;
    }
};

}  // namespace

// The queue always holds an offer at or above each candidate's density. One that has fallen is
// corrected when it reaches the top; one that has risen must be offered again at once.
void fill_greedily(const Instance &instance, Selection &selection, Work &work) {
    std::priority_queue<Offer> queue;
    std::vector<double> offered(instance.count_within(selection.room()));
    const auto density = [&](int i) { return selection.gain(i) / instance.lengths[i]; };
    const auto offer = [&](int i) {
        offered[i] = density(i);
        if (selection.gain(i) > instance.tolerance)
            queue.push({offered[i], instance.originals[i], i});
    };
    for (int i = 0; i < std::ssize(offered); ++i)
        if (selection.open(i)) offer(i);

    while (!queue.empty() && selection.room() >= instance.lengths.front()) {
        const Offer top = queue.top();
        queue.pop();
        work.spend(32);
        if (!selection.fits(top.candidate) || top.density != offered[top.candidate]) continue;
        if (density(top.candidate) < top.density) {
            offer(top.candidate);
            continue;
        }
        selection.add(top.candidate);
        for (auto [id, count] : instance.concepts_of(top.candidate)) {
            const Concept &c = instance.concepts[id];
            if (c.diminishing || selection.count(id) - count >= c.top) continue;
            for (auto [holder, _] : instance.holders_of(c))
                if (selection.fits(holder) && density(holder) > offered[holder]) offer(holder);
        }
    }
}

Selection greedy(const Instance &instance, Work &work) {
    Selection single(instance, work), filled = single;
    fill_greedily(instance, filled, work);

    const auto merit = [&](int i) { return std::pair(single.gain(i), -instance.originals[i]); };
    int best = 0;
    for (int i = 1; i < instance.size(); ++i)
        if (merit(i) > merit(best)) best = i;
    if (filled.size() > 0 && filled.value() >= single.gain(best)) return filled;
    single.add(best);
    return single;
}

Selection fill_by_rank(const Instance &instance, std::span<const double> scores, Work &work) {
    std::vector<int> ranking(instance.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::sort(ranking, {}, [&](int i) {
        return std::pair(-scores[instance.originals[i]], instance.originals[i]);
    });
    Selection selection(instance, work);
    for (int candidate : ranking)
        if (selection.fits(candidate)) selection.add(candidate);
    return selection;
}

}  // namespace compend
