#include "annotate/pattern.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "text/characters.hpp"

namespace compend {
namespace {

constexpr size_t most_states = 1 << 16;
constexpr size_t fewest_guided = 5, most_branches = 64;

// The fewest and the most characters that a node matches. The most stops growing at `far`.
std::pair<size_t, size_t> widths_of(const Node &node) {
    constexpr size_t far = 1 << 15;
    const auto times = [&](size_t least, size_t most) {
        return std::pair(std::min(least * node.least, far),
                         std::min(most * std::min(node.most, far), far));
    };
    if (node.kind == Node::literal) return {node.text.size(), node.text.size()};
    if (node.kind == Node::run) return times(1, 1);
    if (node.kind == Node::ahead || node.kind == Node::behind) return {0, 0};
    const bool is_choice = node.kind == Node::choice;
    size_t least = is_choice ? far : 0, most = 0;
    for (const Node &part : node.parts) {
        const auto [fewest, longest] = widths_of(part);
        least = is_choice ? std::min(least, fewest) : least + fewest;
        most = is_choice ? std::max(most, longest) : most + longest;
    }
    return times(least, most);
}

Prospect before_run(Prospect prospect, uint64_t sorts, const Node &run) {
    Prospect all;
    for (size_t count = 0; count <= std::min(run.most, Prospect::depth); ++count) {
        if (count >= std::min(run.least, Prospect::depth)) all |= prospect;
        prospect = prospect.after(sorts);
    }
    return all;
}

const Buckets &outside_words() {
    static const Buckets buckets = [] {
        CharacterSet set{{}, "W", false, {}};
        set.fill_buckets();
        return set.buckets;
    }();
    return buckets;
}

}  // namespace

Pattern::Pattern(std::u32string_view source) {
    Syntax syntax = parse_pattern(source);
    sets_ = std::move(syntax.sets);
    for (const CharacterSet &set : sets_) sorts_.push_back(sorts_in(set.buckets));
    guides_.emplace_back().fill(~uint64_t{0});
    entry_ = compile(syntax.root, add({Prospect::anything()}));
    std::vector<uint64_t> traced(states_.size());
    trace(entry_, {}, traced);
    const State &entry = states_[entry_];
    const char32_t first = entry.kind == Node::literal ? letters_[entry.begin] : 0;
    if (within(first, '!', '~') && !is_word_character(first)) sign_ = static_cast<Py_UCS1>(first);
}

uint32_t Pattern::add(const State &state) {
    if (states_.size() == most_states) throw std::invalid_argument("the pattern is too long");
    states_.push_back(state);
    return static_cast<uint32_t>(states_.size() - 1);
}

Pattern::State Pattern::choice_of(std::vector<uint32_t> states) {
    while (states.size() > most_branches) {
        const uint32_t last = add(choice_of({states.end() - most_branches, states.end()}));
        states.resize(states.size() - most_branches);
        states.push_back(last);
    }
    State choice{{}, Node::choice};
    choice.begin = static_cast<uint32_t>(branches_.size());
    choice.size = static_cast<uint32_t>(states.size());
    std::ranges::reverse(states);  // so that the first is left on top of those pending
    for (const uint32_t state : states) {
        branches_.push_back({states_[state].prospect, state});
        choice.prospect |= states_[state].prospect;
    }
    if (states.size() < fewest_guided) return choice;
    choice.guide = static_cast<uint32_t>(guides_.size());
    Guide &guide = guides_.emplace_back();
    for (size_t branch = 0; branch < states.size(); ++branch)
        for (uint64_t sorts = states_[states[branch]].prospect.sorts[0]; sorts; sorts &= sorts - 1)
            guide[std::countr_zero(sorts)] |= uint64_t{1} << branch;
    return choice;
}

uint32_t Pattern::compile(const Node &node, uint32_t next) {
    State state{states_[next].prospect, node.kind, node.is_negated, node.is_possessive, next};
    switch (node.kind) {
        case Node::sequence:
            for (size_t part = node.parts.size(); part-- > 0;)
                next = compile(node.parts[part], next);
            return next;
        case Node::repeat:
            return compile_repeat(node, next);
        case Node::choice: {
            std::vector<uint32_t> branches;
            for (const Node &part : node.parts) branches.push_back(compile(part, next));
            return add(choice_of(branches));
        }
        case Node::literal:
            for (size_t i = node.text.size(); i-- > 0;)
                state.prospect = state.prospect.after(sorts_of(node.text[i]));
            state.begin = static_cast<uint32_t>(letters_.size());
            state.size = static_cast<uint32_t>(node.text.size());
            letters_ += node.text;
            break;
        case Node::run:
            state.prospect = before_run(state.prospect, sorts_[node.set], node);
            state.begin = static_cast<uint32_t>(node.set);
            state.least = node.least;
            state.most = node.most;
            break;
        case Node::behind: {
            const auto [least, most] = widths_of(node.parts[0]);
            if (least != most)
                throw std::invalid_argument("the pattern looks behind by no one width");
            state.size = static_cast<uint32_t>(least);
        }
            [[fallthrough]];
        case Node::ahead:
            state.begin = compile(node.parts[0], accept);
            break;
        case Node::end:
            state.prospect.sorts[0] &= sorts_of('\n') | uint64_t{1} << past_the_end;
            break;
        default:
            break;
    }
    return add(state);
}

uint32_t Pattern::compile_repeat(const Node &node, uint32_t next) {
    const Node &part = node.parts[0];
    uint32_t first = next;
    if (node.most == Node::unbounded) {
        if (!widths_of(part).first) throw std::invalid_argument("the pattern repeats nothing");
        first = add({Prospect::anything()});
        const State loop = choice_of({compile(part, first), next});
        states_[first] = loop;
    } else {
        for (size_t count = node.least; count < node.most; ++count)
            first = add(choice_of({compile(part, first), next}));
    }
    for (size_t count = 0; count < node.least; ++count) first = compile(part, first);
    return first;
}

Pattern::Progress Pattern::step(Progress progress, uint64_t sorts, bool is_in_word) {
    static const uint64_t between_words = sorts_in(outside_words());
    if (progress.offset == 0)
        return {1, openings_.open(progress.at_boundary && is_in_word ? between_words : any_sort,
                                  sorts)};
    openings_.allow(progress.offset, sorts, progress.lanes);
    return {progress.offset + 1, progress.lanes};
}

void Pattern::trace(uint32_t index, Progress progress, std::vector<uint64_t> &traced) {
    constexpr size_t reach = Openings::reach;
    if (progress.offset >= reach) return;
    const uint64_t ways = uint64_t{progress.lanes}
                          << 8 * (progress.at_boundary ? reach : progress.offset);
    if (!(ways & ~std::exchange(traced[index], traced[index] | ways))) return;
    const State &state = states_[index];
    if (index == accept) {
        while (progress.offset < reach) progress = step(progress, any_sort, false);
    } else if (state.kind == Node::end) {
        step(progress, sorts_of('\n'), false);
    } else if (state.kind == Node::literal) {
        for (const char32_t c : std::span(letters_).subspan(state.begin, state.size))
            progress = step(progress, sorts_of(c), is_word_character(c));
        trace(state.next, progress, traced);
    } else if (state.kind == Node::run) {
        const bool is_in_word = (sets_[state.begin].buckets & outside_words()).none();
        for (size_t count = 0; count <= std::min(state.most, reach); ++count) {
            if (count) progress = step(progress, sorts_[state.begin], is_in_word);
            if (count >= state.least) trace(state.next, progress, traced);
        }
    } else if (state.kind == Node::choice) {
        for (const Branch &branch : std::span(branches_).subspan(state.begin, state.size))
            trace(branch.state, progress, traced);
    } else if (state.kind != Node::start) {
        progress.at_boundary |= state.kind == Node::boundary && progress.offset == 0;
        trace(state.next, progress, traced);
    }
}

template <typename Char>
bool Pattern::matches(std::span<const Char> text, uint32_t index, size_t at,
                      Pending &pending) const {
    const size_t floor = pending.size(), size = text.size();
    const auto is_in_word = [&](size_t place) {
        return place < size && is_word_character(text[place]);
    };
    while (index != accept) {
        const State &state = states_[index];
        bool goes_on = false;  // a run or a choice leaves all its ways pending, the first on top
        switch (state.kind) {
            case Node::literal:
                goes_on = state.size <= size - at &&
                          std::equal(&letters_[state.begin], &letters_[state.begin + state.size],
                                     text.begin() + at);
                at += state.size;
                break;
            case Node::run: {
                const size_t most = std::min(state.most, size - at);
                size_t count = 0;
                while (count < most && sets_[state.begin].has(text[at + count])) ++count;
                const size_t least = std::max(state.least, state.is_possessive ? count : 0);
                for (size_t end = at + least; end <= at + count; ++end)
                    if (states_[state.next].prospect.allows(text, end))
                        pending.emplace_back(state.next, end);
                break;
            }
            case Node::choice: {
                const Prospect::Seen seen = Prospect::seen_at(text, at);
                const uint64_t all = ~uint64_t{0} >> (most_branches - state.size);
                for (uint64_t open = guides_[state.guide][seen[0]] & all; open; open &= open - 1) {
                    const Branch &branch = branches_[state.begin + std::countr_zero(open)];
                    if (branch.prospect.allows(seen)) pending.emplace_back(branch.state, at);
                }
                break;
            }
            case Node::start:
                goes_on = at == 0;
                break;
            case Node::end:
                goes_on = at == size || (at + 1 == size && text[at] == '\n');
                break;
            case Node::boundary:
                goes_on = (at > 0 && is_in_word(at - 1)) != is_in_word(at);
                break;
            default:
                goes_on = state.is_negated !=
                          (state.size <= at &&
                           states_[state.begin].prospect.allows(text, at - state.size) &&
                           matches(text, state.begin, at - state.size, pending));
        }
        index = state.next;
        if (goes_on) continue;
        if (pending.size() == floor) return false;
        std::tie(index, at) = pending.back();
        pending.pop_back();
    }
    pending.resize(floor);
    return true;
}

template <typename Char>
bool Pattern::is_found(std::span<const Char> text, Pending &pending) const {
    const auto matches_at = [&](size_t at) {
        return states_[entry_].prospect.allows(text, at) && matches(text, entry_, at, pending);
    };
    if (sign_) {
        for (size_t at = 0; (at = next_of(text, at, sign_)) < text.size(); ++at)
            if (matches_at(at)) return true;
        return false;
    }
    return matches_at(0) || openings_.any(text, matches_at);
}

template bool Pattern::is_found(std::span<const Py_UCS1>, Pending &) const;
template bool Pattern::is_found(std::span<const Py_UCS2>, Pending &) const;
template bool Pattern::is_found(std::span<const Py_UCS4>, Pending &) const;

}  // namespace compend
