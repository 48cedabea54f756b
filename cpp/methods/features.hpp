// What the gain method measures about each word and bigram. No feature names a word.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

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

// A matrix has a row for each feature and a column for each concept. Rows 13 to 18 are left for
// the caller to take the logarithm of, which NumPy does many times faster.
class Features {
public:
    static constexpr size_t word_rows = 26, bigram_rows = 34;

    // `room` is how many words the summary holds.
    Features(const Text &text, double room, bool has_titles);

    std::vector<float> words() const;
    // The bigram that starts at word `starts[i]` is number `ids[i]`. `of_words` has 7 rows of
    // features of the terms, which a bigram takes over from its left one and its right one.
    std::vector<float> bigrams(std::span<const int32_t> starts, std::span<const int32_t> ids,
                               size_t count, std::span<const float> of_words) const;
    // For each sentence, from 1 at its document's start towards 0 past a summary's length.
    std::vector<double> in_lead() const;

private:
    struct Sentence {
        int32_t document;
        float weight, is_first, earliness, in_lead, centrality, opens_block, leans;
        float nearness_to_start, nearness_to_end;
    };
    struct Tally;

    void place_sentences();
    void weigh_centrality();
    float *write_shared(const Tally &tally, float *cell, size_t stride) const;

    Text text_;
    double room_, total_ = 0;
    bool has_titles_;
    int32_t documents_ = 0;
    std::vector<Sentence> sentences_;
    float context_[4];
};

}  // namespace compend
