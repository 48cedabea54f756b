// What the gain method measures about each word and bigram. No feature names a word.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "methods/columns.hpp"

namespace compend {

struct Text {
    std::span<const int32_t> ids;  // these two for each word of the text
    std::span<const uint8_t> kinds;
    std::span<const int32_t> offsets;  // from here, for each sentence
    std::span<const bool> is_text, opens_document, opens_block, leans;
    std::span<const double> focus;  // what an occurrence there counts for
    std::span<const float> zipf;    // from here, for each term
    std::span<const double> rarity, in_titles;
};

// A matrix has a row for each feature and a column for each concept. Where a feature's name opens
// with "log", it is the logarithm of what is measured.
class Features {
public:
    // The names of the rows. A bigram's are followed by those that it takes from its words.
    static std::vector<std::string> word_names();
    static std::vector<std::string> bigram_names();

    // `room` is how many words the summary holds.
    Features(const Text &text, double room, bool has_titles);

    std::vector<float> words() const;
    // The bigram that starts at word `starts[i]` is number `ids[i]`. `of_words` has `taken` rows
    // of features of the terms, which a bigram takes from its left one and then its right one.
    Columns bigrams(std::span<const int32_t> starts, std::span<const int32_t> ids, size_t count,
                    std::span<const float> of_words, size_t taken) const;
    // For each sentence, from 1 at its document's start towards 0 past a summary's length.
    std::vector<double> in_lead() const;

private:
    template <size_t count>
    using Lanes = std::array<float, count>;
    enum Sum { weight, is_first, earliness, in_opening, centrality, opens_block, leans };
    enum Peak { earliest, nearest_start, nearest_end };
    // What an occurrence in a sentence adds to a tally.
    struct Sentence {
        Lanes<8> sums{};  // its weight, and each other `Sum` times that
        Lanes<4> peaks{};
        int32_t document = 0;
        float is_first = 0, in_lead = 0;
    };
    struct Tally;

    Features() : total_(1), documents_(1) {}  // for the names alone

    void place_sentences();
    void weigh_centrality();
    // Each calls `put(name, value)` for the features of one concept, in the order of their rows.
    void measure(const Tally &tally, auto put) const;
    void measure_word(const Tally &tally, float zipf, float in_titles, auto put) const;
    void measure_bigram(const Tally &tally, auto put) const;

    Text text_;
    double room_ = 1, total_ = 0;
    bool has_titles_ = false;
    int32_t documents_ = 0;
    std::vector<Sentence> sentences_;
    float log_room_ = 0, log_compression_ = 0, log_documents_ = 0, opening_centrality_ = 0;
};

}  // namespace compend
