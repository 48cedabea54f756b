#include "methods/features.hpp"

#include <algorithm>
#include <cmath>

#include "text/kinds.hpp"

namespace compend {
namespace {

constexpr double furniture_weight = 0.2;
constexpr double opening_words = 30;

}  // namespace

// Sums over a concept's occurrences, each by its sentence's weight, and greatest values.
struct Features::Tally {
    int32_t last_document = -1;
    float documents = 0, count = 0;
    float is_first = 0, earliness = 0, in_lead = 0, centrality = 0, opens_block = 0, leans = 0;
    float quoted = 0, bracketed = 0;
    float earliest = 0, nearest_start = 0, nearest_end = 0;

    void add(const Sentence &in, uint8_t kind) {
        documents += last_document != in.document;
        last_document = in.document;
        count += in.weight;
        is_first += in.weight * in.is_first;
        earliness += in.weight * in.earliness;
        in_lead += in.weight * in.in_lead;
        centrality += in.weight * in.centrality;
        opens_block += in.weight * in.opens_block;
        leans += in.weight * in.leans;
        quoted += in.weight * !!(kind & kinds::quoted);
        bracketed += in.weight * !!(kind & kinds::bracketed);
        earliest = std::max(earliest, in.earliness);
        nearest_start = std::max(nearest_start, in.nearness_to_start);
        nearest_end = std::max(nearest_end, in.nearness_to_end);
    }
    float to_mean() const { return 1 / (count + 1e-9f); }
};

struct Features::WordTally : Tally {
    float stop = 0, name = 0, number = 0, verb = 0, zipf = 0, in_titles = 0;
};

struct Features::BigramTally : Tally {
    int32_t left = 0, right = 0;
    float across_mark = 0;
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
        sentence.weight = (is_text ? 1 : furniture_weight) * text_.focus[i];
        sentence.is_first = is_text && position == 0;
        sentence.earliness = is_text / (1 + position / opening_words);
        sentence.in_lead = is_text * std::exp(-position / room_);
        sentence.opens_block = text_.opens_block[i];
        sentence.leans = text_.leans[i];
        sentence.nearness_to_start = is_text * (1 - position / (1 + lengths[sentence.document]));
        sentence.nearness_to_end = before / (1 + before_last);
        total_ += sentence.weight * size_of(i);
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
        for (const int32_t term : terms_of(i)) salience[term] += sentences_[i].weight;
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
        sentences_[i].centrality = std::sqrt(std::max(0.0, density[i] / mean));
        of_first += sentences_[i].is_first * density[i] / mean;
    }
    opening_centrality_ = std::min(3.0, of_first / documents_);
}

// Means are over a concept's occurrences. Saved models depend on the order of the features.
void Features::measure(const Tally &tally, auto put) const {
    const float mean = tally.to_mean(), a_document = 1.0f / documents_;
    const float expected_uses = tally.count * static_cast<float>(std::min(1.0, room_ / total_));
    put("size of summary", log_room_);
    put("compression", log_compression_);
    put("size of collection", log_documents_);
    put("centrality of openings", opening_centrality_);
    put("quoted", tally.quoted * mean);
    put("bracketed", tally.bracketed * mean);
    put("centrality", tally.centrality * mean);
    put("opens block", tally.opens_block * mean);
    put("leans", tally.leans * mean);
    put("earliest", tally.earliest);
    put("nearest start", tally.nearest_start);
    put("nearest end", tally.nearest_end);
    put("share of documents", tally.documents * a_document);
    put("log in first sentences", tally.is_first * a_document + 0.02f);
    put("log earliness", tally.earliness * a_document + 0.01f);
    put("log in lead", tally.in_lead * a_document + 0.01f);
    put("log documents", std::min(tally.documents, 30.0f) + 0.5f);
    put("log expected uses", std::min(expected_uses, 30.0f) + 0.001f);
    put("log count", std::min(tally.count, 300.0f) + 0.1f);
}

void Features::measure_word(const WordTally &tally, auto put) const {
    const float mean = tally.to_mean();
    measure(tally, put);
    put("stop word", tally.stop * mean);
    put("name", tally.name * mean);
    put("number", tally.number * mean);
    put("zipf", tally.zipf);
    put("in titles", tally.in_titles);
    put("verb", tally.verb * mean);
    put("has titles", 1.0f * has_titles_);
}

void Features::measure_bigram(const BigramTally &tally, auto put) const {
    measure(tally, put);
    put("across mark", tally.across_mark * tally.to_mean());
}

std::vector<std::string> Features::word_names() {
    std::vector<std::string> names;
    Features().measure_word({}, [&](const char *name, float) { names.push_back(name); });
    return names;
}

std::vector<std::string> Features::bigram_names() {
    std::vector<std::string> names;
    Features().measure_bigram({}, [&](const char *name, float) { names.push_back(name); });
    return names;
}

std::vector<float> Features::words() const {
    const size_t count = text_.zipf.size();
    std::vector<WordTally> tallies(count);
    for (size_t i = 0; i < sentences_.size(); ++i) {
        const float weight = sentences_[i].weight;
        for (int32_t at = text_.offsets[i]; at < text_.offsets[i + 1]; ++at) {
            WordTally &tally = tallies[text_.ids[at]];
            const uint8_t kind = text_.kinds[at];
            tally.add(sentences_[i], kind);
            tally.stop += weight * !!(kind & kinds::stop);
            tally.name += weight * !!(kind & kinds::name);
            tally.number += weight * !!(kind & kinds::number);
            tally.verb += weight * !!(kind & kinds::verb);
        }
    }
    static const size_t rows = word_names().size();
    std::vector<float> matrix(rows * count);
    for (size_t term = 0; term < count; ++term) {
        tallies[term].zipf = text_.zipf[term];
        tallies[term].in_titles = text_.in_titles[term];
        size_t row = 0;
        measure_word(tallies[term],
                     [&](const char *, float value) { matrix[count * row++ + term] = value; });
    }
    return matrix;
}

std::vector<float> Features::bigrams(std::span<const int32_t> starts, std::span<const int32_t> ids,
                                     size_t count, std::span<const float> of_words,
                                     size_t taken) const {
    std::vector<BigramTally> tallies(count);
    for (size_t i = 0, sentence = 0; i < starts.size(); ++i) {
        const int32_t second = starts[i] + 1;
        while (text_.offsets[sentence + 1] <= second) ++sentence;
        BigramTally &tally = tallies[ids[i]];
        const uint8_t kind = text_.kinds[second];
        tally.add(sentences_[sentence], kind);
        tally.across_mark += sentences_[sentence].weight * !!(kind & kinds::after_mark);
        tally.left = text_.ids[second - 1];
        tally.right = text_.ids[second];
    }
    static const size_t rows = bigram_names().size();
    const size_t terms = text_.zipf.size();
    std::vector<float> matrix((rows + 2 * taken) * count);
    for (size_t id = 0; id < count; ++id) {
        size_t row = 0;
        const auto put = [&](const char *, float value) { matrix[count * row++ + id] = value; };
        measure_bigram(tallies[id], put);
        for (const int32_t term : {tallies[id].left, tallies[id].right}) {
            for (size_t i = 0; i < taken; ++i) put("", of_words[terms * i + term]);
        }
    }
    return matrix;
}

std::vector<double> Features::in_lead() const {
    std::vector<double> values;
    for (const Sentence &sentence : sentences_) values.push_back(sentence.in_lead / documents_);
    return values;
}

}  // namespace compend
