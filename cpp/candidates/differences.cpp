#include "candidates/differences.hpp"

#include <algorithm>

#include "text/kinds.hpp"

namespace compend {
namespace {

enum Particular { none, negation, name, figure };
constexpr int32_t edge = -1;
constexpr ptrdiff_t longest_swap = 2;

ptrdiff_t size_of(const Wording &words) { return std::ssize(words.terms); }

Particular particular_at(const Wording &words, ptrdiff_t at) {
    if (words.signals[at] & signals::negation) return negation;
    if (words.signals[at] & signals::figure || words.kinds[at] & kinds::number) return figure;
    return words.kinds[at] & kinds::name ? name : none;
}

bool holds(const Wording &words, int32_t term) {
    return std::ranges::find(words.terms, term) != words.terms.end();
}

int32_t term_at(const Wording &words, ptrdiff_t at) {
    return at < 0 || at >= size_of(words) ? edge : words.terms[at];
}

// The same but for a word or two, as "rose" and "fell" or "before" and "after". Nobody says a thing
// again so closely, except to say another thing.
bool is_minimal_pair(const Wording &a, const Wording &b) {
    const ptrdiff_t shorter = std::min(size_of(a), size_of(b));
    if (size_of(a) == size_of(b)) {
        ptrdiff_t changes = 0;
        for (ptrdiff_t at = 0; at < shorter; ++at) {
            changes +=
                a.terms[at] != b.terms[at] && !(a.signals[at] & b.signals[at] & signals::negation);
        }
        return 0 < changes && changes <= longest_swap;
    }
    ptrdiff_t front = 0, back = 0;
    while (front < shorter && a.terms[front] == b.terms[front]) ++front;
    while (front + back < shorter && a.terms.rbegin()[back] == b.terms.rbegin()[back]) ++back;
    // "Will not" for "won't" changes nothing.
    return front + back < shorter &&
           std::max(size_of(a), size_of(b)) - front - back <= longest_swap &&
           !(a.signals.rbegin()[back] & b.signals.rbegin()[back] & signals::negation);
}

// How many negations stand next to content that the other sentence has too.
int denials(const Wording &words, const Wording &other) {
    const auto nearest_is_shared = [&](ptrdiff_t at, int step) {
        do at += step;
        while (term_at(words, at) != edge && !words.is_compared[at]);
        return holds(other, term_at(words, at));
    };
    int count = 0;
    for (ptrdiff_t at = 0; at < size_of(words); ++at) {
        count += particular_at(words, at) == negation &&
                 (nearest_is_shared(at, 1) || nearest_is_shared(at, -1));
    }
    return count;
}

// Whether each has a particular of this kind where the other has another. Two reports of one
// event also name different things, but in different places, and share their main ones.
bool is_swapped(const Wording &a, const Wording &b, Particular kind) {
    bool shares_one = false, each_has_own = false;
    for (ptrdiff_t i = 0; i < size_of(a); ++i) {
        if (particular_at(a, i) != kind) continue;
        const bool is_own = !holds(b, a.terms[i]);
        shares_one |= !is_own;
        for (ptrdiff_t j = 0; j < size_of(b); ++j) {
            if (particular_at(b, j) != kind || a.terms[i] == b.terms[j]) continue;
            const bool same_before = term_at(a, i - 1) == term_at(b, j - 1);
            const bool same_after = term_at(a, i + 1) == term_at(b, j + 1);
            if (same_before && same_after && i == j) return true;  // "to York" and "to Leeds"
            if (!is_own || holds(a, b.terms[j])) continue;
            // Any word has a capital at the start of a sentence.
            const bool is_doubtful = kind == name && i == 0 && j == 0;
            if ((same_before && i > 0) || (same_after && j + 1 < size_of(b))) return true;
            each_has_own |= !is_doubtful;
        }
    }
    return each_has_own && !shares_one;
}

}  // namespace

bool differ(const Wording &a, const Wording &b) {
    return is_minimal_pair(a, b) || denials(a, b) != denials(b, a) || is_swapped(a, b, figure) ||
           is_swapped(a, b, name);
}

}  // namespace compend
