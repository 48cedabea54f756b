// Whether a regular expression is found in a text. It backtracks as Python's `re` does, but
// compiles in microseconds, and passes over the places and branches that cannot match.
#pragma once

#include <span>

#include "annotate/openings.hpp"

namespace compend {

class Pattern {
public:
    // The ways that are still to be tried: a state and a place in the text. One serves many texts.
    using Pending = std::vector<std::pair<uint32_t, size_t>>;

    explicit Pattern(std::u32string_view source);

    template <typename Char>
    bool is_found(std::span<const Char> text, Pending &pending) const;

private:
    static constexpr uint32_t accept = 0;  // the state that ends a match

    struct State {
        Prospect prospect;
        Node::Kind kind = Node::sequence;
        bool is_negated = false, is_possessive = false;
        uint32_t next = accept;
        // Its text in `letters_`, or its branches in `branches_`. Of a run, `begin` is its set. Of
        // a look, `begin` is the first state inside, and `size` is how far behind that starts.
        uint32_t begin = 0, size = 0;
        size_t least = 1, most = 1;
        uint32_t guide = 0;  // of a choice, in `guides_`
    };
    // For each sort of character, a bit for each branch of a choice that may open with it.
    using Guide = std::array<uint64_t, 64>;
    struct Branch {
        Prospect prospect;
        uint32_t state;
    };
    // How far a match that starts within a text has come.
    struct Progress {
        size_t offset = 0;
        Openings::Lanes lanes = 0xFF;
        bool at_boundary = false;  // it has passed \b, and no character yet
    };

    // Each of these gives the first state of something that goes on to `next`.
    uint32_t compile(const Node &node, uint32_t next);
    uint32_t compile_repeat(const Node &node, uint32_t next);
    uint32_t add(const State &state);
    State choice_of(std::vector<uint32_t> states);
    // These fill `openings_`. `traced` has a bit for each way in which each state was reached.
    void trace(uint32_t state, Progress progress, std::vector<uint64_t> &traced);
    Progress step(Progress progress, uint64_t sorts, bool is_in_word);

    template <typename Char>
    bool matches(std::span<const Char> text, uint32_t state, size_t at, Pending &pending) const;

    std::vector<CharacterSet> sets_;
    std::vector<uint64_t> sorts_;  // of each set
    std::vector<State> states_;
    std::vector<Branch> branches_;
    std::vector<Guide> guides_;  // the first, for choices among few, rules nothing out
    std::u32string letters_;
    uint32_t entry_;
    Openings openings_;
    Py_UCS1 sign_ = 0;  // a mark that opens every match, which is far quicker to look for
};

}  // namespace compend
