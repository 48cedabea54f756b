#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <optional>
#include <tuple>

#include "arrays.hpp"
#include "methods/bigrams.hpp"
#include "methods/features.hpp"
#include "methods/network.hpp"
#include "methods/script.hpp"
#include "methods/surnames.hpp"

namespace nb = nanobind;
using namespace compend;

namespace {

Output<float> run_on_columns(const Columns &inputs, Input<float> hidden_weights,
                             Input<float> hidden_biases, Input<float> output_weights,
                             Input<float> output_biases) {
    const size_t units = hidden_biases.size();
    require(units && output_biases.size() && hidden_weights.size() == units * inputs.rows &&
                output_weights.size() == output_biases.size() * units,
            "the network does not fit its inputs");
    return to_numpy(without_gil([&] {
        return run_network(inputs, {flat(hidden_weights), flat(hidden_biases)},
                           {flat(output_weights), flat(output_biases)});
    }));
}

Output<float> run_on_matrix(Input<float> inputs, Input<float> hidden_weights,
                            Input<float> hidden_biases, Input<float> output_weights,
                            Input<float> output_biases) {
    require(inputs.ndim() == 2, "the network does not fit its inputs");
    return run_on_columns(Columns::of(flat(inputs), inputs.shape(0), inputs.shape(1)),
                          hidden_weights, hidden_biases, output_weights, output_biases);
}

nb::tuple bind_pairs(Input<int32_t> terms, Input<int32_t> starts) {
    require(all_below(flat(starts), std::max<size_t>(terms.size(), 1) - 1),
            "a pair lies outside the terms");
    Pairs pairs = without_gil([&] { return number_pairs(flat(terms), flat(starts)); });
    return to_tuple(pairs.ids, pairs.left, pairs.right);
}

Output<int32_t> bind_starts(Input<int32_t> offsets) {
    require(offsets.size() && are_offsets(flat(offsets), offsets.size() - 1, INT32_MAX),
            "the offsets do not fit their lists");
    return to_numpy(starts_of_pairs(flat(offsets)));
}

Output<int32_t> bind_words_and_pairs(Input<int32_t> terms, Input<int32_t> starts,
                                     Input<int32_t> ids, int32_t first_pair, int32_t no_pair) {
    require(starts.size() == ids.size() && all_below(flat(starts), terms.size()) &&
                0 <= first_pair && first_pair <= no_pair &&
                all_below(flat(ids), no_pair - first_pair),
            "an index is out of range");
    return to_numpy(words_and_pairs(flat(terms), flat(starts), flat(ids), first_pair, no_pair));
}

// Holds the arrays that the features read after they are constructed.
struct BoundFeatures {
    BoundFeatures(Input<int32_t> ids, Input<uint8_t> kinds, Input<int32_t> offsets,
                  Input<bool> is_text, Input<bool> opens_document, Input<bool> opens_block,
                  Input<bool> leans, Input<double> focus, Input<float> zipf, Input<double> rarity,
                  Input<double> in_titles, double room, bool has_titles)
        : held{ids, kinds, offsets, zipf, in_titles}, words(ids.size()), terms(zipf.size()) {
        const size_t size = leans.size();
        require(size && is_text.size() == size && opens_document.size() == size &&
                    opens_block.size() == size && focus.size() == size && kinds.size() == words &&
                    rarity.size() == terms && in_titles.size() == terms,
                "the arrays differ in size");
        require(are_offsets(flat(offsets), size, words), "the offsets do not fit their lists");
        require(all_below(flat(ids), terms) && offsets.data()[size] == std::ssize(flat(ids)),
                "an index is out of range");
        const Text text{flat(ids),     flat(kinds),          flat(offsets),
                        flat(is_text), flat(opens_document), flat(opens_block),
                        flat(leans),   flat(focus),          flat(zipf),
                        flat(rarity),  flat(in_titles)};
        without_gil([&] { features.emplace(text, room, has_titles); });
    }

    Columns bigrams(Input<int32_t> starts, Input<int32_t> ids, size_t count,
                    Input<float> of_words) const {
        require(starts.size() == ids.size() && of_words.ndim() == 2 && of_words.shape(1) == terms &&
                    all_below(flat(starts), std::max<size_t>(words, 1) - 1) &&
                    all_below(flat(ids), count) && count <= ids.size(),
                "an index is out of range");
        return without_gil([&] {
            return features->bigrams(flat(starts), flat(ids), count, flat(of_words),
                                     of_words.shape(0));
        });
    }

    std::tuple<Input<int32_t>, Input<uint8_t>, Input<int32_t>, Input<float>, Input<double>> held;
    size_t words, terms;
    std::optional<Features> features;
};

Output<double> bind_surnames(Input<int32_t> ids, Input<uint8_t> kinds, Input<int32_t> offsets,
                             Input<float> doubt) {
    require(offsets.size() && kinds.size() == ids.size() && all_below(flat(ids), doubt.size()),
            "an index is out of range");
    require(are_offsets(flat(offsets), offsets.size() - 1, ids.size()),
            "the offsets do not fit their lists");
    return to_numpy(bare_surnames(flat(ids), flat(kinds), flat(offsets), flat(doubt)));
}

void make_script(Script *script, Input<int32_t> ids, Input<uint8_t> kinds, Input<float> zipf,
                 Input<int32_t> offsets, Input<int32_t> speaker, Input<int32_t> part,
                 Input<bool> is_chatter, Input<bool> cues, uint32_t start, uint32_t end) {
    const size_t size = speaker.size();
    require(kinds.size() == ids.size() && offsets.size() == size + 1 && part.size() == size &&
                is_chatter.size() == size && cues.size() == size * Script::cue_count,
            "the arrays differ in size");
    // Only its own stretch is checked, or many conversations would take quadratic time.
    require(start < end && end <= size, "an index is out of range");
    const auto own = flat(offsets).subspan(start, end - start + 1);
    require(are_offsets(own, end - start, ids.size()), "the offsets do not fit their lists");
    require(all_below(flat(ids).subspan(own.front(), own.back() - own.front()), zipf.size()),
            "an index is out of range");
    const Talk talk{flat(ids),     flat(kinds), flat(zipf),       flat(offsets),
                    flat(speaker), flat(part),  flat(is_chatter), flat(cues)};
    without_gil([&] { new (script) Script(talk, start, end); });
}

std::span<const float> of_acts(const Script &script, const Input<float> &matrix) {
    require(matrix.size() == Script::act_count * script.size(), "the arrays differ in size");
    return flat(matrix);
}

Output<float> bind_sentences(const Script &script, Input<float> logits) {
    return to_numpy(without_gil([&] { return script.sentences(of_acts(script, logits)); }));
}

nb::tuple bind_linked(const Script &script, Input<float> logits, Input<float> acts) {
    auto pairs =
        without_gil([&] { return script.pairs(of_acts(script, logits), of_acts(script, acts)); });
    return to_tuple(pairs.earlier, pairs.later, pairs.features);
}

}  // namespace

void bind_methods(nb::module_ module) {
    nb::class_<Columns>(module, "Columns").def("matrix", [](const Columns &columns) {
        return to_numpy(without_gil([&] { return columns.matrix(); }));
    });
    module.def("run_network", &run_on_columns);
    module.def("run_network", &run_on_matrix);
    module.def("number_pairs", &bind_pairs);
    module.def("starts_of_pairs", &bind_starts);
    module.def("words_and_pairs", &bind_words_and_pairs);
    module.def("bare_surnames", &bind_surnames);
    nb::class_<Script>(module, "ScriptFeatures")
        .def("__init__", &make_script)
        .def_static("rows", [] { return nb::make_tuple(Script::sentence_rows, Script::pair_rows); })
        .def("sentences", &bind_sentences)
        .def("pairs", &bind_linked);
    nb::class_<BoundFeatures>(module, "GainFeatures")
        .def(nb::init<Input<int32_t>, Input<uint8_t>, Input<int32_t>, Input<bool>, Input<bool>,
                      Input<bool>, Input<bool>, Input<double>, Input<float>, Input<double>,
                      Input<double>, double, bool>())
        .def_static("word_names", &Features::word_names)
        .def_static("bigram_names", &Features::bigram_names)
        .def("words",
             [](const BoundFeatures &bound) {
                 return to_numpy(without_gil([&] { return bound.features->words(); }));
             })
        .def("bigrams", &BoundFeatures::bigrams, nb::keep_alive<0, 1>())
        .def("in_lead",
             [](const BoundFeatures &bound) { return to_numpy(bound.features->in_lead()); });
}
