#include "methods/script.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "text/kinds.hpp"

namespace compend {
namespace {

// As `Act`, `Cue` and `Part` have them in Python.
namespace act {
enum { reason, outcome, decision, action, empty, bare, ask, answer, put, yes, no, fails, overturn };
}
namespace cue {
constexpr uint32_t question = 1 << 0, negation = 1 << 6, time = 1 << 14, money = 1 << 15;
}
constexpr int32_t seeker = 1, helper = 2;

constexpr int32_t reach = 10;         // sentences, from a question or an offer to its response
constexpr int32_t most_runs = 3;      // and changes of speaker
constexpr int32_t far = 30;           // from any sentence to one that overturns it
constexpr int32_t most_settled = 40;  // decisions, tasks and outcomes before that, which it may too
constexpr float possible = 0.04f, likely = 0.3f;
constexpr float common = 5.3f;  // on the Zipf scale

float clipped(float logit) { return std::clamp(logit, -8.0f, 8.0f); }
float log_of(auto count) { return std::log1p(static_cast<float>(count)); }

float shared(const std::vector<int32_t> &some, const std::vector<int32_t> &others) {
    return std::ranges::count_if(
        some, [&](int32_t id) { return std::ranges::binary_search(others, id); });
}

// Fills one column of a matrix, from a row downwards.
struct Column {
    float *cell;
    size_t width;
    void add(auto... values) { ((*cell = static_cast<float>(values), cell += width), ...); }
};

}  // namespace

Script::Script(const Talk &talk, int32_t start, int32_t end) : sentences_(end - start) {
    std::unordered_map<int32_t, int32_t> spoken;
    std::vector<int32_t> held;  // each term, once for each sentence that holds it
    for (int32_t i = start, run = -1; i < end; ++i) {
        Sentence &each = sentences_[i - start];
        each.takes_floor = i == start || talk.speaker[i] != talk.speaker[i - 1];
        each.run = run += each.takes_floor;
        ++spoken[each.speaker = talk.speaker[i]];
        each.part = talk.part[i];
        each.is_chatter = talk.is_chatter[i];
        each.length = talk.offsets[i + 1] - talk.offsets[i];
        for (size_t c = 0; c < cue_count; ++c) each.cues |= talk.cues[i * cue_count + c] << c;
        for (int32_t at = talk.offsets[i]; at < talk.offsets[i + 1]; ++at) {
            const uint8_t kind = talk.kinds[at];
            each.names += (kind & kinds::name) > 0;
            each.has_number |= (kind & kinds::number) > 0;
            if (kind & kinds::stop) continue;
            each.content.push_back(talk.ids[at]);
            // A formula has few rare words, names aside.
            if (kind & kinds::name) continue;
            each.rarity += std::clamp(common - talk.zipf[talk.ids[at]], 0.0f, 2.0f);
        }
        std::ranges::sort(each.content);
        each.content.erase(std::ranges::unique(each.content).begin(), each.content.end());
        held.insert(held.end(), each.content.begin(), each.content.end());
    }
    std::ranges::sort(held);
    speakers_ = spoken.size();
    for (Sentence &each : sentences_) {
        each.speaker_share = static_cast<float>(spoken[each.speaker]) / size();
        for (const int32_t id : each.content)
            each.echoed += std::ranges::equal_range(held, id).size() > 1;
    }
}

std::vector<float> Script::sentences(std::span<const float> logits) const {
    std::vector<float> features(sentence_rows * size());
    for (size_t at = 0; at < logits.size(); ++at) {
        features[at] = clipped(logits[at]);
        features[logits.size() + at] = 1 / (1 + std::exp(-clipped(logits[at])));
    }
    add_surroundings(features);
    add_facts(features);
    return features;
}

// Each act's chance in the sentences beside this one, and its greatest in the runs beside this one
// and in all that comes before and after.
void Script::add_surroundings(std::span<float> features) const {
    const size_t n = size();
    std::vector<float> runs(sentences_.back().run + 3);
    for (size_t a = 0; a < act_count; ++a) {
        const auto row = [&](size_t block) { return &features[(block * act_count + a) * n]; };
        const float *own = row(1);
        std::ranges::fill(runs, 0);
        for (size_t i = 0; i < n; ++i) {
            float &greatest = runs[sentences_[i].run + 1];
            greatest = std::max(greatest, own[i]);
        }
        for (size_t i = 0; i < n; ++i) {
            row(4)[i] = runs[sentences_[i].run];
            row(5)[i] = runs[sentences_[i].run + 2];
        }
        for (size_t i = 1; i < n; ++i) {
            row(2)[i] = own[i - 1];
            row(3)[i - 1] = own[i];
            row(6)[i] = std::max(row(6)[i - 1], own[i - 1]);
            row(7)[n - 1 - i] = std::max(row(7)[n - i], own[n - i]);
        }
    }
}

void Script::add_facts(std::span<float> features) const {
    const size_t n = size();
    const auto chances = [&](size_t a) { return features.subspan((act_count + a) * n, n); };
    const auto empty = chances(act::empty), reason = chances(act::reason);
    const Sentence &need = sentences_[std::ranges::max_element(reason) - reason.begin()];
    const double total = n - std::accumulate(empty.begin(), empty.end(), 0.0);
    double before = 0;  // places are counted in sentences that say something
    for (size_t i = 0; i < n; before += 1 - empty[i++]) {
        const Sentence &each = sentences_[i];
        const double after = std::max(0.0, total - before - (1 - empty[i]));
        Column column{&features[8 * act_count * n + i], n};
        for (size_t c = 0; c < cue_count; ++c) column.add(each.cues >> c & 1);
        column.add(before / (total + 1), 1 / (1 + before), 1 / (1 + after),
                   log_of(std::min(before, 50.0)), log_of(std::min(after, 50.0)));
        column.add(each.takes_floor, each.run == 0, each.run == sentences_.back().run);
        column.add(each.part == seeker, each.part == helper, each.speaker_share, speakers_ > 2,
                   std::min<size_t>(speakers_, 8) / 8.0);
        column.add(log_of(each.echoed), log_of(each.names), log_of(each.rarity));
        column.add(each.speaker == need.speaker,
                   &each == &need ? 0 : std::min(shared(each.content, need.content), 3.0f));
        column.add(log_of(each.length), log_of(each.content.size()), each.has_number,
                   each.is_chatter);
    }
}

void Script::find_pairs(std::span<const float> acts, Pairs &pairs) const {
    const auto chance = [&](size_t a, int32_t i) { return acts[a * size() + i]; };
    std::vector<int32_t> settled;  // before the sentences that are near
    for (int32_t j = 0; j < std::ssize(sentences_); ++j) {
        const auto add = [&](int32_t i) { pairs.earlier.push_back(i), pairs.later.push_back(j); };
        if (const int32_t i = j - far - 1; i >= 0) {
            const auto is_likely = [&](size_t a) { return chance(a, i) > likely; };
            if (std::ranges::any_of(std::array{act::outcome, act::decision, act::action},
                                    is_likely))
                settled.push_back(i);
        }
        if (chance(act::overturn, j) > possible) {
            std::for_each(settled.end() - std::min<size_t>(settled.size(), most_settled),
                          settled.end(), add);
            for (int32_t i = std::max(0, j - far); i < j; ++i) add(i);
            continue;
        }
        const Sentence &later = sentences_[j];
        const bool responds = chance(act::bare, j) > likely || chance(act::no, j) > possible;
        for (int32_t i = std::max(0, j - reach); i < j; ++i) {
            const Sentence &earlier = sentences_[i];
            if (earlier.speaker == later.speaker || later.run - earlier.run > most_runs) continue;
            const bool is_open = chance(act::ask, i) + chance(act::put, i) > possible;
            if (responds || is_open || earlier.cues & cue::question) add(i);
        }
    }
}

Script::Pairs Script::pairs(std::span<const float> logits, std::span<const float> acts) const {
    Pairs pairs;
    find_pairs(acts, pairs);
    const size_t n = size(), count = pairs.later.size();
    // Running totals of what calls for a response, gives one, says something, and fails to hold.
    std::vector<std::array<double, 4>> totals(n + 1);
    for (size_t i = 0; i < n; ++i) {
        const auto of = [&](auto... a) { return (acts[a * n + i] + ...); };
        const auto [opens, closes, says, claims] = totals[i];
        totals[i + 1] = {opens + of(act::ask, act::put),
                         closes + of(act::answer, act::yes, act::no), says + 1 - of(act::empty),
                         claims + of(act::fails)};
    }
    pairs.features.resize(pair_rows * count);
    for (size_t pair = 0; pair < count; ++pair) {
        const int32_t i = pairs.earlier[pair], j = pairs.later[pair];
        const Sentence &earlier = sentences_[i], &later = sentences_[j];
        Column column{&pairs.features[pair], count};
        for (const int32_t each : {i, j}) {
            for (size_t a = 0; a < act_count; ++a) column.add(clipped(logits[a * n + each]));
            for (size_t a = 0; a < act_count; ++a) column.add(acts[a * n + each]);
        }
        for (size_t k = 0; k < 4; ++k)
            column.add(log_of(std::clamp(totals[j][k] - totals[i + 1][k], 0.0, 10.0)));
        for (const uint32_t bit : {cue::question, cue::time, cue::money, cue::negation})
            column.add((earlier.cues & later.cues & bit) > 0);
        const float both = shared(earlier.content, later.content);
        column.add(log_of(std::min(j - i, far) - 1), later.run == earlier.run,
                   later.run == earlier.run + 1, later.speaker == earlier.speaker,
                   later.takes_floor);
        column.add(std::min(both, 3.0f),
                   both / (1 + std::min(earlier.content.size(), later.content.size())),
                   earlier.has_number && later.has_number);
    }
    return pairs;
}

}  // namespace compend
