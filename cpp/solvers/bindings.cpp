#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "solvers/beam.hpp"
#include "solvers/solvers.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace compend {

void check_interrupt() {
    nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

namespace {

using Ints = Input<int32_t>;
using Floats = Input<double>;

template <typename T>
bool has_shape(const Input<T> &array, std::initializer_list<size_t> shape) {
    return std::equal(shape.begin(), shape.end(), array.shape_ptr(),
                      array.shape_ptr() + array.ndim(), std::cmp_equal<size_t, int64_t>);
}

// A validated problem, its instance, and the arrays that it views.
class Prepared {
public:
    Prepared(int64_t budget, Ints lengths, Floats scores, Ints offsets, Ints concepts, Floats gains,
             Ints caps, std::optional<Ints> floors, std::optional<Floats> arcs)
        : ints_{lengths, offsets, concepts, caps, floors.value_or(Ints())},
          floats_{scores, gains, arcs.value_or(Floats())} {
        const size_t n = lengths.size(), m = caps.size();
        require_of_problem(
            has_shape(lengths, {n}) && has_shape(scores, {n}) && has_shape(offsets, {n + 1}),
            "there must be a length and a score for each candidate, and one more offset");
        require_of_problem(concepts.ndim() == 1, "concepts must be flat");
        require_of_problem(has_shape(caps, {m}) && gains.ndim() == 2 && gains.shape(0) == m &&
                               (!floors || has_shape(*floors, {m})),
                           "caps, gains and floors must have a row for each concept");
        require_of_problem(!arcs || has_shape(*arcs, {n + 1, n + 1}),
                           "arcs must have a row and a column for each candidate and for the mark");
        problem = {.budget = budget,
                   .lengths = flat(lengths),
                   .scores = flat(scores),
                   .offsets = flat(offsets),
                   .concepts = flat(concepts),
                   .gains = flat(gains),
                   .depth = gains.shape(1),
                   .caps = flat(caps),
                   .floors = floors ? flat(*floors) : std::span<const int32_t>(),
                   .arcs = arcs ? flat(*arcs) : std::span<const double>()};
        nb::gil_scoped_release released;
        problem.validate();
        instance.emplace(problem);
    }

    // Runs a solver without the GIL, and returns its choice by the problem's own numbers.
    template <typename Solver>
    std::vector<int> choose(Solver solver) const {
        if (instance->size() == 0) return {};
        nb::gil_scoped_release released;
        Work work;
        std::vector<int> chosen = solver(*instance, work);
        for (int &candidate : chosen) candidate = instance->originals[candidate];
        if (problem.arcs.empty()) std::ranges::sort(chosen);
        return chosen;
    }

    Problem problem;
    std::optional<Instance> instance;

private:
    Ints ints_[5];
    Floats floats_[3];
};

std::vector<int> members(const Selection &selection) {
    return {selection.members().begin(), selection.members().end()};
}

std::vector<int> run_dp(const Prepared &self) {
    return self.choose(
        [](auto &instance, Work &work) { return knapsack(instance, instance.scores, work); });
}

std::vector<int> run_greedy(const Prepared &self) {
    return self.choose([](auto &instance, Work &work) { return members(greedy(instance, work)); });
}

std::vector<int> run_rank(const Prepared &self) {
    return self.choose([&](auto &instance, Work &work) {
        return members(fill_by_rank(instance, self.problem.scores, work));
    });
}

std::vector<int> run_search(const Prepared &self) {
    return self.choose([](auto &instance, Work &work) {
        return members(improve(instance, greedy(instance, work), 1, work));
    });
}

std::tuple<std::vector<int>, double> run_lagrange(const Prepared &self, int64_t rounds) {
    double gap = 0;
    auto chosen = self.choose([&](auto &instance, Work &work) {
        const Bounded result = lagrange(instance, rounds, work);
        gap = result.gap;
        return members(result.selection);
    });
    return {chosen, gap};
}

std::tuple<double, int, bool> assess(const Prepared &self, const std::vector<int> &chosen) {
    for (int candidate : chosen)
        if (candidate < 0 || candidate >= self.problem.size()) throw nb::index_error();
    const Assessment result = self.problem.assess(chosen);
    return {result.objective, result.floors_met, result.feasible};
}

std::vector<int> run_beam(Floats arcs, int width) {
    require_of_problem(arcs.ndim() == 2 && arcs.shape(0) > 0 && arcs.shape(0) == arcs.shape(1),
                       "arcs must have a row and a column for each candidate and for the mark");
    require_of_problem(all_finite(flat(arcs)), "arcs must be finite");
    require_of_problem(width > 0, "the beam must hold a path");
    nb::gil_scoped_release released;
    return beam_path(flat(arcs), static_cast<int>(arcs.shape(0)) - 1, width);
}

}  // namespace
}  // namespace compend

void bind_solvers(nb::module_ module) {
    using namespace compend;
    nb::class_<Prepared>(module, "Prepared")
        .def(nb::init<int64_t, Ints, Floats, Ints, Ints, Floats, Ints, std::optional<Ints>,
                      std::optional<Floats>>(),
             "budget"_a, "lengths"_a, "scores"_a, "offsets"_a, "concepts"_a, "gains"_a, "caps"_a,
             "floors"_a.none(), "arcs"_a.none())
        .def("eligible", [](const Prepared &self) { return self.instance->originals; })
        .def("table_size", [](const Prepared &self) { return knapsack_table_size(*self.instance); })
        .def("assess", assess, "chosen"_a)
        .def("dp", run_dp)
        .def("greedy", run_greedy)
        .def("rank", run_rank)
        .def("search", run_search)
        .def("lagrange", run_lagrange, "rounds"_a);
    module.def("beam_path", run_beam, "arcs"_a, "width"_a);
}
