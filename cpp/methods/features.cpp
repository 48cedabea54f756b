#include "methods/features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "text/kinds.hpp"

namespace compend {
namespace {

constexpr double furniture_weight = 0.2;
constexpr double opening_words = 30;

constexpr auto bits_of = [] {
    std::array<std::array<float, 8>, 256> bits{};
    for (int byte = 0; byte < 256; ++byte)
        for (int bit = 0; bit < 8; ++bit) bits[byte][bit] = byte >> bit & 1;
    return bits;
}();

// Of positive numbers. Unlike the library's, it is vectorized, and the same on every platform.
ON_WIDEST_REGISTERS
void take_logarithms(TileRow &row) {
    constexpr int32_t root_half = std::bit_cast<int32_t>(0.70710678f), mantissa_bits = 23;
    for (float &cell : row.cells) {
        // With the cell as m * 2^exponent, and m near 1, the series for artanh converges quickly.
        const int32_t bits = std::bit_cast<int32_t>(cell);
        const int32_t exponent = (bits - root_half) >> mantissa_bits;
        const float m = std::bit_cast<float>(bits - (exponent << mantissa_bits));
        const float s = (m - 1) / (m + 1), q = s * s;
        const float series = 2 + q * (2 / 3.f + q * (2 / 5.f + q * (2 / 7.f + q * (2 / 9.f))));
        cell = s * series + static_cast<float>(exponent) * std::numbers::ln2_v<float>;
    }
}

// `measure(column, put)` calls `put(name, value)` for each of the `names`.
Columns measured(const std::vector<std::string> &names, size_t count, auto measure) {
    return {names.size(), count,
            [&names, measure = std::move(measure)](size_t start, size_t width, TileRow *tile) {
                for (size_t i = 0; i < tile_width; ++i) {
                    size_t row = 0;
                    const auto put = [&](const char *, float value) {
                        tile[row++].cells[i] = value;
                    };
                    measure(start + std::min(i, width - 1), put);
                }
                for (size_t row = 0; row < names.size(); ++row)
                    if (names[row].starts_with("log ")) take_logarithms(tile[row]);
            }};
}

}  // namespace

// Sums over a concept's occurrences, each by its sentence's weight, and greatest values. They are
// arrays, so that an occurrence is added in a few vector instructions.
struct Features::Tally {
    Lanes<8> sums{};      // as in `Sentence`
    Lanes<8> of_kinds{};  // for each bit of a word's kind
    Lanes<4> peaks{};
    int32_t last_document = -1, documents = 0;

    void add(const Sentence &in, uint8_t kind) {
        const Sentence copy = in;  // which the compiler knows that no store can change
        for (size_t i = 0; i < 8; ++i) sums[i] += copy.sums[i];
        for (size_t i = 0; i < 8; ++i) of_kinds[i] += copy.sums[weight] * bits_of[kind][i];
        for (size_t i = 0; i < 4; ++i)
            peaks[i] = peaks[i] > copy.peaks[i] ? peaks[i] : copy.peaks[i];
        documents += last_document != copy.document;
        last_document = copy.document;
    }
    float to_mean() const { return 1 / (sums[weight] + 1e-9f); }
    float share(uint8_t kind) const { return of_kinds[std::countr_zero(kind)] * to_mean(); }
};

Features::Features(const Text &text, double room, bool has_titles)
    : text_(text),
      room_(std::max(1.0, room)),
      has_titles_(has_titles),
      sentences_(text.leans.size()) {
    place_sentences();
    weigh_centrality();
    // Figures are bounded, so that a book or a single line looks like something seen before.
    log_room_ = static_cast<float>(std::log(std::clamp(room_, 5.0, 600.0)));
    log_compression_ = static_cast<float>(std::log(std::clamp(total_ / room_, 1.0, 300.0)));
    log_documents_ = static_cast<float>(std::log(std::min(documents_, 30)));
}

void Features::place_sentences() {
    const auto size_of = [&](size_t i) { return text_.offsets[i + 1] - text_.offsets[i]; };
    std::vector<double> lengths;  // of each document, less its furniture
    double before_last = 0;
    for (size_t i = 0; i < sentences_.size(); ++i) {
        if (i == 0 || text_.opens_document[i]) lengths.push_back(0);
        lengths.back() += size_of(i) * text_.is_text[i];
        if (i + 1 < sentences_.size()) before_last += size_of(i) * text_.is_text[i];
    }
    double before = 0, position = 0;
    for (size_t i = 0; i < sentences_.size(); ++i) {
        if (i == 0 || text_.opens_document[i]) position = 0, ++documents_;
        const bool is_text = text_.is_text[i];
        Sentence &sentence = sentences_[i];
        sentence.document = documents_ - 1;
        const float its_weight = (is_text ? 1 : furniture_weight) * text_.focus[i];
        sentence.is_first = is_text && position == 0;
        sentence.in_lead = is_text * std::exp(-position / room_);
        sentence.peaks[earliest] = is_text / (1 + position / opening_words);
        sentence.peaks[nearest_start] = is_text * (1 - position / (1 + lengths[sentence.document]));
        sentence.peaks[nearest_end] = before / (1 + before_last);
        sentence.sums[weight] = its_weight;
        sentence.sums[is_first] = its_weight * sentence.is_first;
        sentence.sums[earliness] = its_weight * sentence.peaks[earliest];
        sentence.sums[in_opening] = its_weight * sentence.in_lead;
        sentence.sums[opens_block] = its_weight * text_.opens_block[i];
        sentence.sums[leans] = its_weight * text_.leans[i];
        total_ += its_weight * size_of(i);
        before += size_of(i) * is_text;
        position += size_of(i) * is_text;
    }
    total_ = std::max(1.0, total_);
}

// How thick each sentence is with words that recur here and are rare elsewhere.
void Features::weigh_centrality() {
    const auto terms_of = [&](size_t i) {
        return text_.ids.subspan(text_.offsets[i], text_.offsets[i + 1] - text_.offsets[i]);
    };
    std::vector<double> salience(text_.zipf.size()), density(sentences_.size());
    for (size_t i = 0; i < sentences_.size(); ++i) {
        for (const int32_t term : terms_of(i)) salience[term] += sentences_[i].sums[weight];
    }
    for (size_t term = 0; term < salience.size(); ++term) {
        salience[term] = salience[term] > 1 ? std::log(salience[term]) * text_.rarity[term] : 0;
    }
    double mean = 1e-6, of_first = 0;
    for (size_t i = 0; i < sentences_.size(); ++i) {
        for (const int32_t term : terms_of(i)) density[i] += salience[term];
        density[i] /= terms_of(i).size() + 5;
        mean += density[i] / sentences_.size();
    }
    for (size_t i = 0; i < sentences_.size(); ++i) {
        const float central = std::sqrt(std::max(0.0, density[i] / mean));
        sentences_[i].sums[centrality] = sentences_[i].sums[weight] * central;
        of_first += sentences_[i].is_first * density[i] / mean;
    }
    opening_centrality_ = std::min(3.0, of_first / documents_);
}

// Means are over a concept's occurrences. Saved models depend on the order of the features.
void Features::measure(const Tally &tally, auto put) const {
    const float mean = tally.to_mean(), a_document = 1.0f / documents_;
    const float expected_uses =
        tally.sums[weight] * static_cast<float>(std::min(1.0, room_ / total_));
    put("size of summary", log_room_);
    put("compression", log_compression_);
    put("size of collection", log_documents_);
    put("centrality of openings", opening_centrality_);
    put("quoted", tally.share(kinds::quoted));
    put("bracketed", tally.share(kinds::bracketed));
    put("centrality", tally.sums[centrality] * mean);
    put("opens block", tally.sums[opens_block] * mean);
    put("leans", tally.sums[leans] * mean);
    put("earliest", tally.peaks[earliest]);
    put("nearest start", tally.peaks[nearest_start]);
    put("nearest end", tally.peaks[nearest_end]);
    put("share of documents", tally.documents * a_document);
    put("log in first sentences", tally.sums[is_first] * a_document + 0.02f);
    put("log earliness", tally.sums[earliness] * a_document + 0.01f);
    put("log in lead", tally.sums[in_opening] * a_document + 0.01f);
    put("log documents", std::min(tally.documents, 30) + 0.5f);
    put("log expected uses", std::min(expected_uses, 30.0f) + 0.001f);
    put("log count", std::min(tally.sums[weight], 300.0f) + 0.1f);
}

void Features::measure_word(const Tally &tally, float zipf, float in_titles, auto put) const {
    measure(tally, put);
    put("stop word", tally.share(kinds::stop));
    put("name", tally.share(kinds::name));
    put("number", tally.share(kinds::number));
    put("zipf", zipf);
    put("in titles", in_titles);
    put("verb", tally.share(kinds::verb));
    put("has titles", 1.0f * has_titles_);
}

void Features::measure_bigram(const Tally &tally, auto put) const {
    measure(tally, put);
    put("across mark", tally.share(kinds::after_mark));
}

std::vector<std::string> Features::word_names() {
    std::vector<std::string> names;
    Features().measure_word({}, 0, 0, [&](const char *name, float) { names.push_back(name); });
    return names;
}

std::vector<std::string> Features::bigram_names() {
    std::vector<std::string> names;
    Features().measure_bigram({}, [&](const char *name, float) { names.push_back(name); });
    return names;
}

std::vector<float> Features::words() const {
    std::vector<Tally> tallies(text_.zipf.size());
    for (size_t i = 0; i < sentences_.size(); ++i) {
        const Sentence sentence = sentences_[i];
        for (int32_t at = text_.offsets[i]; at < text_.offsets[i + 1]; ++at)
            tallies[text_.ids[at]].add(sentence, text_.kinds[at]);
    }
    static const auto names = word_names();
    const auto measure_term = [&](size_t term, auto put) {
        measure_word(Tally(tallies[term]), text_.zipf[term], text_.in_titles[term], put);
    };
    return measured(names, tallies.size(), measure_term).matrix();
}

Columns Features::bigrams(std::span<const int32_t> starts, std::span<const int32_t> ids,
                          size_t count, std::span<const float> of_words, size_t taken) const {
    // Most bigrams occur once, so a chain of each one's uses takes far less memory than a tally.
    struct Use {
        int32_t sentence, next;
        uint8_t kind;
    };
    std::vector<Use> uses(starts.size());
    std::vector<int32_t> firsts(count, -1);
    std::vector<std::pair<int32_t, int32_t>> pairs(count);
    for (int32_t i = std::ssize(starts), sentence = std::ssize(sentences_) - 1; i-- > 0;) {
        while (sentence > 0 && text_.offsets[sentence] > starts[i] + 1) --sentence;
        uses[i] = {sentence, std::exchange(firsts[ids[i]], i), text_.kinds[starts[i] + 1]};
        pairs[ids[i]] = {text_.ids[starts[i]], text_.ids[starts[i] + 1]};
    }
    static const auto names = bigram_names();
    auto measure_pair = [this, uses = std::move(uses), firsts = std::move(firsts)](size_t id,
                                                                                   auto put) {
        Tally tally;
        for (int32_t i = firsts[id]; i >= 0; i = uses[i].next)
            tally.add(sentences_[uses[i].sentence], uses[i].kind);
        measure_bigram(tally, put);
    };
    auto fill = [own = measured(names, count, std::move(measure_pair)), pairs = std::move(pairs),
                 of_words = std::vector(of_words.begin(), of_words.end()), taken,
                 terms = text_.zipf.size()](size_t start, size_t width, TileRow *tile) {
        own.fill(start, width, tile);
        for (size_t row = 0; row < taken; ++row) {
            const float *of_terms = &of_words[row * terms];
            TileRow &left = tile[own.rows + row], &right = tile[own.rows + taken + row];
            for (size_t i = 0; i < width; ++i) {
                left.cells[i] = of_terms[pairs[start + i].first];
                right.cells[i] = of_terms[pairs[start + i].second];
            }
        }
    };
    return {names.size() + 2 * taken, count, std::move(fill)};
}

std::vector<double> Features::in_lead() const {
    std::vector<double> values;
    values.reserve(sentences_.size());
    for (const Sentence &sentence : sentences_) values.push_back(sentence.in_lead / documents_);
    return values;
}

}  // namespace compend
