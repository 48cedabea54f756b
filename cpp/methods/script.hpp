// What the tagger of conversations measures about each sentence, and about pairs of them.
// Saved models depend on the number and the order of these features.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace compend {

// The columns of all the conversations in an analysis.
struct Talk {
    std::span<const int32_t> ids;  // these two for each word
    std::span<const uint8_t> kinds;
    std::span<const float> zipf;       // for each term
    std::span<const int32_t> offsets;  // from here, for each sentence
    std::span<const int32_t> speaker, part;
    std::span<const bool> is_chatter;
    std::span<const bool> cues;  // a row of `cue_count`
};

// A matrix has a column for each sentence or pair, and a row for each act or feature.
class Script {
public:
    static constexpr size_t act_count = 13, cue_count = 23;
    static constexpr size_t sentence_rows = 8 * act_count + cue_count + 22;
    static constexpr size_t pair_rows = 4 * act_count + 16;

    struct Pairs {
        std::vector<int32_t> earlier, later;
        std::vector<float> features;
    };

    // One conversation: the sentences from `start` to `end`, which are counted here from 0.
    Script(const Talk &talk, int32_t start, int32_t end);

    size_t size() const { return sentences_.size(); }
    // From the logits of the acts that each sentence's own words suggest.
    std::vector<float> sentences(std::span<const float> logits) const;
    // Those that may be linked, given also the chances of the acts in their context.
    Pairs pairs(std::span<const float> logits, std::span<const float> acts) const;

private:
    struct Sentence {
        std::vector<int32_t> content;  // its distinct content words, in order
        int32_t speaker, run, part, length, names, echoed;
        uint32_t cues;
        float rarity, speaker_share;
        bool takes_floor, has_number, is_chatter;
    };

    void add_surroundings(std::span<float> features) const;
    void add_facts(std::span<float> features) const;
    void find_pairs(std::span<const float> acts, Pairs &pairs) const;

    std::vector<Sentence> sentences_;
    size_t speakers_;
};

}  // namespace compend
