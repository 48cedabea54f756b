#include "arrays.hpp"
#include "candidates/table.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

ListsView lists(const Input<int32_t> &offsets, const Input<int32_t> &items) {
    require(offsets.size() && are_offsets(flat(offsets), offsets.size() - 1, items.size()),
            "the offsets do not fit their lists");
    return {flat(offsets), flat(items)};
}

// Lists of indices into something of this size.
ListsView groups(const Input<int32_t> &offsets, const Input<int32_t> &members, size_t size) {
    require(all_below(flat(members), size), "an index is out of range");
    return lists(offsets, members);
}

bool point_back(Indices targets) {
    for (int32_t i = 0; i < std::ssize(targets); ++i) {
        if (targets[i] >= i) return false;
    }
    return true;
}

nb::tuple bind_together(Input<bool> allowed, Input<bool> may_end, Input<int32_t> leans_on,
                        Input<int32_t> skips_to, Input<int32_t> needs, Input<int32_t> costs,
                        Input<int32_t> first_copy, int64_t budget) {
    const size_t size = costs.size();
    require(allowed.size() == size && may_end.size() == size && leans_on.size() == size &&
                skips_to.size() == size && first_copy.size() == size,
            "the arrays differ in size");
    require(point_back(flat(leans_on)) && point_back(flat(skips_to)),
            "a sentence leans on a later one");
    const size_t pairs = needs.size() / 2;
    const Indices needers = flat(needs).first(pairs), needed = flat(needs).last(pairs);
    require(all_below(flat(needs), size) && std::ranges::is_sorted(needers),
            "the needs are out of range or out of order");
    const Sentences sentences{flat(allowed), flat(may_end), flat(leans_on), flat(skips_to),
                              needers,       needed,        flat(costs),    flat(first_copy)};
    Table table = without_gil([&] { return stand_together(sentences, budget); });
    return to_tuple(table.members.offsets, table.members.items, table.costs);
}

Output<int32_t> bind_best(Input<int32_t> offsets, Input<int32_t> members, Input<int32_t> costs,
                          Input<int32_t> first_copy, Input<int32_t> ranked, double enough,
                          size_t fewest) {
    const ListsView table = groups(offsets, members, first_copy.size());
    require(table.size() == std::ssize(flat(costs)) && all_below(flat(ranked), costs.size()),
            "an index is out of range");
    require(std::ranges::adjacent_find(table.offsets) == table.offsets.end(),
            "a candidate is empty");
    return to_numpy(without_gil([&] {
        return best_candidates(table, flat(costs), flat(first_copy), flat(ranked), enough, fewest);
    }));
}

nb::tuple bind_join(Input<int32_t> offsets, Input<int32_t> members, Input<int32_t> list_offsets,
                    Input<int32_t> items) {
    const ListsView all = lists(list_offsets, items), table = groups(offsets, members, all.size());
    Lists joined = without_gil([&] { return join_lists(table, all); });
    return to_tuple(joined.offsets, joined.items);
}

Output<double> bind_sums(Input<int32_t> offsets, Input<int32_t> members, Input<double> values) {
    return to_numpy(sum_groups(groups(offsets, members, values.size()), flat(values)));
}

nb::tuple bind_repeats(Input<int32_t> offsets, Input<int32_t> members,
                       Input<int32_t> concept_offsets, Input<int32_t> concepts,
                       int32_t concept_count, Input<int32_t> first_copy,
                       Input<int32_t> term_offsets, Input<int32_t> terms, Input<bool> is_compared,
                       Input<uint8_t> kinds, Input<uint8_t> signals) {
    const size_t size = first_copy.size();
    const ListsView table = groups(offsets, members, size), held = lists(concept_offsets, concepts);
    const Words words{groups(term_offsets, terms, INT32_MAX), flat(is_compared), flat(kinds),
                      flat(signals)};
    require(held.size() == table.size() && term_offsets.size() == size + 1 &&
                is_compared.size() == terms.size() && kinds.size() == terms.size() &&
                signals.size() == terms.size(),
            "the arrays differ in size");
    require(all_below(flat(first_copy), size), "an index is out of range");
    Lists all = without_gil(
        [&] { return with_repeats(table, held, flat(first_copy), words, concept_count); });
    return nb::make_tuple(to_numpy(std::move(all.offsets)), to_numpy(std::move(all.items)),
                          concept_count);
}

}  // namespace

void bind_candidates(nb::module_ module) {
    module.def("stand_together", &bind_together);
    module.def("best_candidates", &bind_best);
    module.def("join_lists", &bind_join);
    module.def("sum_groups", &bind_sums);
    module.def("with_repeats", &bind_repeats);
}
